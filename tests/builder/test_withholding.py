"""What is withheld is in no published file."""

import pytest

from pizarra.builder.deck import read_deck
from pizarra.builder.problems import BuildError
from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.homework import BOWL, DECK, LECTURE


def telling(site, word=b"SECRET"):
    """Among the deck's own files, for the runtime is packed and has words of its own."""
    own = (name for name in site if name.endswith((".html", "python.json", ".csv", ".py")))
    return [name for name in own if word in site[name] or word in name.encode()]


def test_no_solution_hidden_check_or_helper_of_theirs_is_published(tmp_path):
    words = '"SECRET advice" = "SECRET consejo"\n"The derivative of the loss." = "La derivada."'
    more = {"slides/es/week.md": LECTURE.replace("solution: false", "")}
    site = build_site(write_deck(tmp_path, DECK | more | {"widgets/lang/es/bowl.toml": words}))
    assert telling(site) == []
    assert (
        telling(site, b"def loss") and telling(site, b"check_slope") and telling(site, b"La deri")
    )
    page = site["week/index.html"].decode()
    assert page.count('data-action="solution"') == 1
    assert "once you have checked your slope" in page and 'data-live="bowl.rise">—' in page


def test_a_figure_that_needs_the_solution_itself_is_named(tmp_path):
    assert read_deck(write_deck(tmp_path, DECK)).warnings == []
    write_deck(tmp_path, {"widgets/bowl.py": BOWL.replace("safely", "solution")})
    assert "asks for slope.solution" in str(read_deck(tmp_path).warnings)


def test_a_solution_returns_on_its_date_but_a_hidden_check_never(tmp_path):
    lecture = LECTURE.replace("2099", "2020").replace("false", "true")
    site = build_site(write_deck(tmp_path, DECK | {"slides/week.md": lecture}))
    assert telling(site, b"_SECRET_twice") and not telling(site, b"SECRET_check")
    assert not telling(site, b"SECRET_POINTS") and not telling(site, b"SECRET_SHIFT")


@pytest.mark.parametrize(
    ("matter", "option"), [("draft: true", "solution: false"), ("release: 2099-01-01", "")]
)
def test_a_lecture_that_is_not_out_keeps_its_solution_in_a_shared_file(tmp_path, matter, option):
    later = f"---\n{matter}\n---\n```exercise descend\n{option}\n```"
    files = {"slides/week.md": "```exercise slope\nsolution: no\n```", "slides/later.md": later}
    assert telling(build_site(write_deck(tmp_path, DECK | files))) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"slides/week.md": LECTURE.replace("false", "later")}, r"week\.md:\d: 'solution' is"),
        ({"slides/week.md": LECTURE + "\n[Code](../widgets/bowl.py)"}, "all of bowl.py"),
        (
            {"slides/week.md": LECTURE + "\n```python\n{{< include ../widgets/bowl.py >}}\n```"},
            "all of bowl.py",
        ),
        ({"slides/week.md": "```exercise twice\nsolution: false\n```"}, "need more of a withheld"),
        (
            {"widgets/bowl.py": BOWL + "slope.check(hidden=True)(lambda attempt: None)"},
            r"bowl\.py:\d+: To keep this unpublished",
        ),
        (
            {"widgets/more.py": "from .bowl import *\n@slope.check(hidden=True)\ndef c(a): ..."},
            r"more\.py:2: This check would never run",
        ),
        ({"widgets/bowl.py": BOWL.replace("== slope", "!= slope")}, "does not pass: SECRET"),
    ],
    ids=["date", "link", "include", "function", "unmarked", "apart", "wrong"],
)
def test_what_would_leak_or_could_not_work_stops_the_build(tmp_path, change, message):
    recorded = BOWL.replace("attempt(lambda x: x + 1)(1)", "twice(lambda x: x + 1)(1)")
    with pytest.raises(BuildError, match=message):
        build_site(write_deck(tmp_path, DECK | {"widgets/bowl.py": recorded} | change))
