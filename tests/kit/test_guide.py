"""The widgets in the manual build as they are written there."""

import re

import pytest

import pizarra
from pizarra.builder.deck import read_deck
from pizarra.builder.site import build_site
from tests.support.decks import ROOT, write_deck

GUIDE = (ROOT / "docs" / "widgets.md").read_text(encoding="utf-8")
PAGES = GUIDE + (ROOT / "README.md").read_text(encoding="utf-8")
EXAMPLES = [
    (name[1], code)
    for code in re.findall(r"```python\n(.*?)```", PAGES, re.DOTALL)
    if (name := re.search(r"@(?:pz\.)?widget\ndef (\w+)", code))
]


@pytest.mark.parametrize(("name", "code"), EXAMPLES, ids=[name for name, _ in EXAMPLES])
def test_an_example_draws_a_plot(tmp_path, name, code):
    files = {
        "slides/es/a.md": f"```widget {name}\n```",
        "widgets/example.py": code,
        "widgets/lang/es/example.toml": re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1],
    }
    [page] = read_deck(write_deck(tmp_path, files)).pages
    frame = page.widgets[name].still.frame
    assert 'class="stroke' in frame["panels"][0]
    assert "half life" not in frame["strip"]


def test_the_guide_covers_every_public_name():
    assert len(EXAMPLES) >= 3
    assert [name for name in pizarra.__all__ if not re.search(rf"`(@?pz\.)?{name}\b", GUIDE)] == []


def test_the_readmes_slide_shows_its_widgets_number(tmp_path):
    slide = re.search(r"````markdown\n(.*?)````", PAGES, re.DOTALL)[1]
    deck = write_deck(tmp_path, {"slides/decay.md": slide, "widgets/decay.py": EXAMPLES[-1][1]})
    assert '"decay.half_life">0.693<' in build_site(deck)["decay/index.html"].decode()
