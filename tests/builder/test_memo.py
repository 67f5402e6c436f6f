"""A build in a new process redoes only what has changed since the last."""

from collections import OrderedDict
from unittest.mock import Mock

import pytest

from pizarra.builder import memo
from pizarra.builder.deck import read_deck
from pizarra.builder.widgets import loaded
from tests.support.decks import write_deck

FILES = {
    "slides/es/a.md": "```widget sum\nx: 1\n```",
    "widgets/sum.py": """
        from pizarra import Slider, Words, widget
        from part import PART

        @widget
        def sum(x=Slider(0, 9, 0, step=1)):
            return [Words("total"), Words(f"<{x + PART + int(open('more.txt').read()):.0f}>")]
    """,
    "widgets/part.py": "PART = 10",
    "widgets/more.txt": "100",
    "widgets/lang/es/sum.toml": '"total" = "suma"',
}


@pytest.fixture
def rebuild(tmp_path, monkeypatch):
    """Gives the still frame, and whether any widget was run for it."""

    def rebuild(files):
        monkeypatch.setattr(memo, "_results", OrderedDict())
        monkeypatch.setattr(memo, "_on_disk", {})
        with monkeypatch.context() as patch:
            patch.setattr(loaded, "ask", ask := Mock(wraps=loaded.ask))
            [page] = read_deck(write_deck(tmp_path, files)).pages
        return page.widgets["sum"].still.html, ask.called

    return rebuild


def test_a_still_is_drawn_again_only_when_something_that_it_depends_on_changes(rebuild):
    first, _ = rebuild(FILES)
    assert "111" in first
    assert rebuild({}) == (first, False)
    for name, text, shown in [
        ("widgets/part.py", "PART = 20", "121"),
        ("widgets/more.txt", "200", "221"),
        ("slides/es/a.md", "```widget sum\nx: 2\n```", "222"),
        ("widgets/lang/es/sum.toml", '"total" = "en total"', "en total"),
    ]:
        assert shown in rebuild({name: text})[0]


def test_a_damaged_cache_or_another_installations_is_not_used(rebuild, tmp_path, monkeypatch):
    first = rebuild(FILES)
    [path] = (tmp_path / ".pizarra-cache" / "results").iterdir()
    path.write_bytes(path.read_bytes()[:-9])
    assert rebuild({}) == first
    for share in 0.2, 0.5, 0.8:
        content = bytearray(path.read_bytes())
        content[int(share * len(content))] ^= 1
        path.write_bytes(content)
        assert rebuild({}) == first  # which says that the widget ran again
    monkeypatch.setattr(memo, "_installation", lambda: "other")
    assert rebuild({}) == first
    assert [each.name for each in path.parent.iterdir()] == ["other"]
