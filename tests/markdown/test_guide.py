"""The examples and limits of docs/slides.md."""

import re
from pathlib import Path

from pizarra.builder.markdown import limits

GUIDE = (Path(__file__).parents[2] / "docs" / "slides.md").read_text(encoding="utf-8")
EXAMPLES = [text for _, text in re.findall(r"^(`{3,})markdown\n(.*?)^\1$", GUIDE, re.M | re.S)]
LECTURE, LOOK, COLUMNS = EXAMPLES


def test_the_lecture(deck):
    lecture = deck.lecture(LECTURE)
    opening, valley = lecture.slides
    assert lecture.title == "Topic 1: descending a valley"
    assert "for the speaker" in opening.notes
    assert valley.widgets[0].values == {"eta": "0.02"}
    assert [tab.title for tab in valley.tabs] == ["Try it", "Takeaway"]
    assert (len(lecture.live_numbers), len(lecture.presets)) == (1, 1)


def test_fragments_and_columns(deck):
    markup = deck.html(COLUMNS)
    assert (markup.count('class="column"'), markup.count('class="fragment')) == (2, 4)


def test_a_slides_look(deck):
    deck.add("slides/img/site.jpg")
    deck.add("slides/img/map.png")
    lecture = deck.lecture(LOOK)
    assert [s.classes for s in lecture.slides] == [
        ["smaller", "pale"],
        ["pictured"],
        ["split-right"],
    ]
    assert (lecture.slides[0].id, lecture.warnings) == ("residuals", [])


def test_the_limits_are_those_of_the_code():
    rows = re.findall(r"^\|.*?\|(.*?)\|", GUIDE.partition("## Limits")[2], re.M)
    stated = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", " ".join(rows))]
    assert stated == [
        limits.NESTING,
        limits.PARAGRAPH_CHARACTERS,
        limits.TABLE_CELLS,
        limits.FORMULA_CHARACTERS,
        limits.CODE_CHARACTERS,
        limits.YAML_CHARACTERS,
        limits.INCLUDES,
    ]
