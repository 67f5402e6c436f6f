import subprocess
import sys

import pytest

from pizarra.builder.commands.check import check_deck
from pizarra.builder.commands.check.files import broken_links
from pizarra.builder.commands.check.trials import Trials
from pizarra.builder.deck import read_deck
from pizarra.builder.site import render_site
from tests.support.decks import ROOT, write_deck
from tests.support.host import Host

pytestmark = pytest.mark.browser


def check(deck):
    command = [sys.executable, "-m", "pizarra", "check"]
    return subprocess.run(command, cwd=deck, capture_output=True, text=True, check=False)


@pytest.mark.usefixtures("course")  # whose build fills the cache, so that it is done once
def test_the_course_has_no_findings():
    result = check(ROOT)
    assert result.returncode == 0, result.stderr


def test_each_kind_of_fault_is_found_by_file_and_slide(tmp_path):
    faulty = """
        import numpy as np
        from pizarra import Choice, Readout, Slider, widget

        @widget
        def faulty(n=Slider(-1, 9, 2), kind=Choice(["a", "b"])):
            if n == 5:
                pass
            label = "hidden words" if kind == "b" else "n"
            return [Readout("root", np.sqrt(n), label), Readout("r", 1 / (9 - n) / (3 - n))]
    """
    first = "## Sweep\n\n```widget faulty\n```\n\n[Three](?faulty.n=3)\n\n---\n\n"
    files = {
        "widgets/faulty.py": faulty,
        "widgets/lang/es/faulty.toml": '"kind" = "tipo"',
        "slides/es/a.md": first + "## Long\n\n" + "- item\n" * 30 + "\n[Nowhere](#/nowhere)\n",
        "slides/en/a.md": first.replace("faulty\n", "faulty\nhide: [n, kind]\n") + "## Short",
        "slides/en/b.md": "# Alone",
    }
    result = check(write_deck(tmp_path, files))
    assert result.returncode == 1
    for start, rest in [
        ("es/a.md:3: slide 1 (Sweep)", "widgets/faulty.py:9: ZeroDivisionError"),
        ("es/a.md:3: slide 1 (Sweep)", "The readout faulty.root is NaN (with n=-1)"),
        ("es/a.md:3: slide 1 (Sweep)", "\"hidden words\" has no translation into 'es'"),
        ("es/a.md:10: slide 2 (Long)", "too tall"),
        ("es/a.md:10: slide 2 (Long)", "The link to #/nowhere is broken"),
        ("en/a.md:3: slide 1 (Sweep)", "ZeroDivisionError: division by zero (with n=3)"),
        ("en/b.md:1", "no translation into 'es'"),
    ]:
        lines = result.stderr.replace("\\", "/").splitlines()
        assert any(s.startswith(f"slides/{start}") and rest in s for s in lines), result.stderr


CROWDED = """
    from pizarra import Slider, Table, widget

    @widget
    def crowded(n=Slider(1, 40, 1, stops={"the first one": 20, "the second one": 21})):
        return [Table([["row"]] * n), Table([["w" * 5 * n]])]
"""


def test_each_fault_of_layout_links_and_languages_is_found(tmp_path):
    other = Host({})
    widget = "```widget crowded\n```\n"
    slides = {
        "Crowded": widget
        + "[go](?crowded.n=2){data-panel=7}\n\n### Short\n\n### Long\n\n"
        + "- item\n" * 40,
        "Shrunk": "- item\n" * 16,
        "Wide": '<div style="width: 3000px">wide</div>',
        "Formula": "$${" + "a + " * 90 + "a}$$",
        "Script": "<script>throw new Error('oops')</script>",
        "Links": "[a](#/99) [b](b.md?crowded.m=1) [c](b.md#/crowdd)",
        "Host": f"<script>fetch('{other.url}').catch(() => {{}})</script>",
    }
    files = {
        "widgets/crowded.py": CROWDED,
        "slides/en/a.md": "\n\n---\n\n".join(f"## {t}\n\n{text}" for t, text in slides.items()),
        "slides/en/b.md": f"## One\n{widget}",
        "slides/fr/b.md": f"## Un\n{widget}\n---\n## Deux",
    }
    result = check(write_deck(tmp_path, files))
    other.stop()
    assert other.requests == []
    assert "(Shrunk)" not in result.stderr
    for findings in [
        ("(Crowded)", "too tall with the tab 'Long' open"),
        ("(Crowded)", "a table or text is", "(with n="),
        ("(Crowded)", "'wwww", "too wide"),
        ("(Crowded)", "data-panel=7 is not a panel's number, from 1 to 2"),
        ("(Crowded)", "the labels of a slider's stops overlap"),
        ("(Wide)", "At 1280×720, the slide is", "too wide"),
        ("(Wide)", "On a phone, the slide is", "too wide"),
        ("(Formula)", "too wide"),
        ("a.md", "A script failed: oops"),
        ("a.md", f"The page asks another host for {other.url}"),
        ("(Links)", "The last slide is #/6."),
        ("(Links)", "That lecture has no control crowded.m."),
        ("(Links)", "Did you mean 'crowded'?"),
        ("b.md", "has the same labels in 'fr' and 'en'"),
        ("b.md", "The slides and widgets differ"),
    ]:
        lines = result.stderr.splitlines()
        assert any(all(part in line for part in findings) for line in lines), findings


def test_a_block_with_no_style_is_a_warning_and_no_finding(tmp_path, capsys):
    assert check_deck(write_deck(tmp_path, {"slides/a.md": "## A\n::: mine\nWords\n:::"})) == []
    assert "a.md:2: warning: The class 'mine' has no style" in capsys.readouterr().err


def test_a_translation_repeats_only_the_positions_that_can_show_it_something_new(tmp_path):
    slide = "```widget crowded\n```"
    files = {"widgets/w.py": CROWDED, "slides/en/a.md": slide, "slides/es/a.md": slide}
    first, second = (p.widgets["crowded"] for p in read_deck(write_deck(tmp_path, files)).pages)
    trials, moves = Trials(), [{"n": "1"}, {"n": "5"}, {"n": "6"}, {"n": "7"}]
    tried = []
    for trial in trials.of(first, moves):
        tried.append(n := trial.values.get("n", "1"))
        if n != "6":
            trials.note_sound(first, trial, ["row", "five"] if n == "5" else ["row"])
    assert sorted(map(int, tried)) == [1, 5, 6, 7, 20, 21, 40]
    again = {t.values.get("n", "1"): t.is_repeat for t in trials.of(second, [*moves, {"n": "8"}])}
    last_end = first.shown["n"].extremes()[-1]
    assert again == {"1": True, last_end: True, "5": True, "6": False, "8": False}


def test_a_python_that_cannot_start_is_a_finding(tmp_path, monkeypatch):
    def without_python(deck):
        return {name: data for name, data in render_site(deck).items() if ".wasm" not in name}

    monkeypatch.setattr("pizarra.builder.commands.check.render_site", without_python)
    deck = write_deck(tmp_path, {"widgets/w.py": CROWDED, "slides/a.md": "```widget crowded\n```"})
    findings = check_deck(deck)
    assert any("Python could not start: Could not load" in str(each) for each in findings)


def test_a_link_to_a_file_that_the_site_lacks_is_a_finding(tmp_path):
    deck = read_deck(write_deck(tmp_path, {"slides/a.md": "[b](b.txt)", "slides/b.txt": ""}))
    site = render_site(deck)
    assert list(broken_links(deck, site)) == []
    del site["a/b.txt"]
    assert "The site has no such file" in str(*broken_links(deck, site))


NUMBERS = """
    import sys
    from functools import cache
    import numpy as np
    from pizarra import Plot, Readout, Seed, Slider, Toggle, dots, widget

    RNG = np.random.default_rng(0)
    IN_BROWSER = sys.platform == "emscripten"
    ones = cache(lambda: np.ones(3))

    @widget
    def right(n=Slider(1, 20, 5), seed=Seed(3)):
        noise = np.random.poisson(4, n).mean() + np.random.default_rng().normal()
        return [Readout("v", np.prod(np.arange(1, n + 1))), Readout("noise", noise)]

    @widget
    def rounded():
        for step in range(3):
            yield [Readout("loss", np.random.rand() + 0.001 * IN_BROWSER)]

    @widget
    def differs(n=Slider(1, 9, 2)):
        return [Readout("v", 10**12 + (IN_BROWSER and n == 9))]

    @widget
    def drifts():
        yield [Readout("v", 1.0)]
        yield [Readout("v", 1.0 + IN_BROWSER)]

    @widget
    def shares():
        return [Plot(dots([0, 1], RNG.normal(size=2)))]

    @widget
    def spoils(k=Slider(1, 5, 1)):
        x = ones()
        x *= k
        return [Readout("v", x.sum())]

    @widget
    def lacks(n=Slider(0, 1, 0)):
        return [Readout("v", np.loadtxt(f"{n}.txt"))]

    @widget
    def only_there(on=Toggle()):
        return [Readout("v", 1 / (IN_BROWSER or not on))]
"""


def test_wrong_numbers_are_found_and_right_ones_are_not(tmp_path):
    expected = {
        "differs": "differs.v differs in the browser: 1000000000001 there, and 1000000000000 in",
        "drifts": "drifts.v differs in the browser: 2.0 there, and 1.0 in",
        "shares": "is not pure",
        "spoils": "is not pure",
        "lacks": "opens widgets/1.txt, which is not published",
        "only_there": "fails in this computer's Python",
    }
    slides = [f"## {name}\n```widget {name}\n```" for name in ["right", "rounded", *expected]]
    files = {"widgets/w.py": NUMBERS, "widgets/0.txt": "1", "widgets/1.txt": "2"}
    result = check(write_deck(tmp_path, files | {"slides/a.md": "\n---\n".join(slides)}))
    lines = result.stderr.splitlines()
    for name, finding in expected.items():
        assert any(f"({name})" in line and finding in line for line in lines), result.stderr
    assert "(right)" not in result.stderr
    assert "(rounded)" not in result.stderr


def test_silent_figures_and_lectures_to_come_are_named_and_fail_nothing(tmp_path):
    plot = "pz.Plot(pz.line([0, 1], [0, 1]))"
    slides = [
        "## Bare\n\n```widget w\n```",
        "## Told\n\n```widget w\nid: v\nfig-alt: A line\n```",
        '## Pictures\n\n![](a.svg)\n\n![](a.svg){fig-alt="A dot"}',
        f"## Cell\n\n```{{python}}\nimport pizarra as pz\n{plot}\n```",
        f"## Told cell\n\n```{{python}}\n#| fig-alt: A line\n{plot}\n```",
        "## Diagram\n\n```mermaid\ngraph LR\nA-->B\n```",
        "## Told diagram\n\n```mermaid\ngraph LR\naccDescr: A leads to B\nA-->B\n```",
    ]
    files = {
        "widgets/w.py": f"import pizarra as pz\n@pz.widget\ndef w():\n    return [{plot}]",
        "slides/a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
        "slides/a.md": "\n\n---\n\n".join(slides),
        "slides/b.md": "---\nrelease: 2999-01-01\n---\n## Later\n\n[Lost](#/nowhere)",
    }
    result = check(write_deck(tmp_path, files))
    assert result.returncode == 0, result.stderr
    silent = [line for line in result.stderr.splitlines() if "says nothing" in line]
    assert [line.partition("(")[2].partition(")")[0] for line in silent] == [
        "Bare",
        "Pictures",
        "Cell",
        "Diagram",
    ]
    assert "The link to #/nowhere is broken" in result.stderr
