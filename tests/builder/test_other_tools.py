"""The example deck, and the features of a slide where they meet."""

import io

import pdfplumber
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from pizarra.builder.commands import pizarra
from pizarra.builder.commands.check import check_deck
from pizarra.builder.deck import read_deck
from pizarra.builder.problems import BuildError
from pizarra.builder.site import build_site
from tests.support.decks import ROOT, write_deck
from tests.support.visit import PHONE

ITEMS = "".join(f"- item{i}x\n" for i in range(30))
CROWDED = f"""---
footer: A footer
---
## Beside
![bg right](a.svg)

{ITEMS}
## Printed
```{{python}}
for i in range(40):
    print(f"row{{i}}x")
```
## Stretched
{ITEMS[:54]}

![The caption here](a.svg){{.r-stretch}}

Below ^[A footnote.]

## Film
```
{"wide " * 19}end
```
{{{{< video https://example.org/film >}}}}

## Wide
```mermaid
flowchart LR
  a[The first step] --> b[The second step] --> c[The third step] --> d[The fourth step]
```
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"/>'


def test_the_example_builds_with_no_warning():
    deck = read_deck(ROOT / "examples/other-tools")
    assert [len(page.lecture.slides) for page in deck.pages] == [20, 20]
    assert deck.warnings == []


def test_a_hidden_slides_cell_runs_and_is_not_published(tmp_path):
    text = "## A {visibility=hidden}\n```{python}\na = 'SECRET'\n```\n"
    text += "## B\n```{python}\nlen(a)\n```"
    site = build_site(write_deck(tmp_path, {"slides/a.qmd": text}))
    assert b"an unpublished cell" in site["a/index.html"]
    assert b"SECRET" not in site["a/index.html"]


def test_an_included_cell_fails_at_its_own_line(tmp_path):
    files = {
        "slides/a.qmd": "{{< include _b.qmd >}}",
        "slides/_b.qmd": "a\n```{python}\n\n1/0\n```",
    }
    with pytest.raises(BuildError, match=r"_b\.qmd:4: ZeroDivisionError"):
        read_deck(write_deck(tmp_path, files))


@pytest.mark.browser
def test_crowded_slides_are_whole_on_a_phone_and_on_paper(publish, visit):
    host = publish({"slides/a.md": CROWDED, "slides/a.svg": PICTURE})
    page = visit(host, "a/index.html#/4", python=False, **PHONE).page
    expect(page.locator(".mermaid-diagram svg:visible")).to_be_in_viewport(ratio=1)

    with pdfplumber.open(io.BytesIO(page.pdf(prefer_css_page_size=True))) as document:
        beside, printed, stretched, film, _ = (
            {word["text"]: word for word in each.extract_words(x_tolerance=1)}
            for each in document.pages
        )
    assert beside["item29x"]["x1"] < 480  # the picture's edge, in points
    assert printed["row39x"]["bottom"] < printed["footer"]["top"]
    assert stretched["caption"]["bottom"] < stretched["Below"]["top"]
    assert stretched["footnote."]["bottom"] < stretched["footer"]["top"]
    assert film["end"]["top"] == film["wide"]["top"] < 140  # smaller, and on one line
    assert "https://example.org/film" in film


def test_the_build_says_what_it_took_a_file_for(tmp_path):
    files = {"slides/a.md": "# A", "slides/b.Rmd": "## B", "slides/c.md": "---\nmarp: true\n---\nc"}
    output = CliRunner().invoke(pizarra, ["build", str(write_deck(tmp_path, files))]).output
    assert [
        line.rpartition("slides")[2][1:] for line in output.split("\n") if "dialect" in line
    ] == [
        "b.Rmd: Read with 'dialect: pandoc', since it is a .Rmd.",
        "c.md: Read with 'dialect: marp', since it has 'marp'.",
    ]


def test_check_reads_the_notes_that_a_build_leaves_out(tmp_path):
    deck = write_deck(tmp_path, {"slides/a.md": "# A\n\nNote: $\\oops$"})
    assert "a/index.html" in build_site(deck)
    with pytest.raises(BuildError, match=r"a\.md:3: Bad TeX"):
        check_deck(deck)
