"""The examples of docs/text.md."""

import re
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs" / "text.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^(`{3,})(?:markdown|yaml)\n(.*?)^\1$", GUIDE, re.M | re.S)
TEXT, MATHS, MACROS, CAPTIONS, CITATIONS, CODE, CALLOUTS = (text for _, text in EXAMPLES)


def test_text(deck):
    tags = " ".join(re.findall(r"<(ol|ul|pre|table|tex-i|strong)>", deck.shape(TEXT)))
    assert tags == "ol pre ul table tex-i strong"


def test_maths(deck):
    shape = deck.shape(MATHS)
    assert (shape.count("<tex-i>"), shape.count("<tex-d>")) == (3, 2)
    assert "$5todayand$8tomorrow" in shape
    assert shape.endswith("Put<a>(2)</a>into<a>Equation\xa01</a>.")


def test_the_rest_builds_with_no_warning(deck):
    deck.add("slides/img/error.svg")
    deck.add("slides/refs.bib", "@article{rumelhart1986, author={D. Rumelhart}, year=1986}")
    text = CITATIONS.replace("---\n", f"---\n{MACROS}", 1)
    lecture = deck.lecture(
        "\n---\n".join([text, r"$\argmin_\RR \norm x$", CAPTIONS, CODE, CALLOUTS])
    )
    assert (len(lecture.slides), lecture.warnings) == (6, [])
    assert lecture.features == ["callout", "listing", "scholarly"]
