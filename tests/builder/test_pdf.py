"""Handouts, as a PDF reader finds them."""

import re
from concurrent.futures import ThreadPoolExecutor

import pdfplumber
import pytest

from pizarra.builder.commands.pdf import write_handouts
from pizarra.builder.problems import BuildError
from pizarra.builder.site.output import write_site
from tests.support.decks import write_deck
from tests.support.talk import LECTURE, WIDGETS

pytestmark = pytest.mark.browser

WIDE = rf"""
    ---

    ## Wide

    $${{{"a + " * 60}}} \text{{lastterm}}$$

    |{" heading |" * 20} lastcell |
    |{"---|" * 21}
    |{" 1 |" * 21}

    [Elsewhere](https://example.org/paper)

    ---

    ## Alone

    ```widget plot
    id: alone
    at: 1.5,2
    ```
"""
MOVES = """
    ## Moves

    ```widget box
    ```

    It starts at `=box.volume` litres.

    ### Try it
    1. [Widen it](?box.width=5): now `=box.volume` litres.
    2. See `=box.volume` litres once you [raise it](?box.height=3).
    3. [Narrow it](?box.width=1) to `=box.volume`, or [not](?box.width=4) to `=box.volume` litres.
    4. [Flatten it](?box.height=0) for `=box.volume` litres.

    ### Takeaway
    It was `=box.volume` litres, and [wider](?box.width=7) it is `=box.volume` litres.
"""
BOX = """
    from pizarra import Readout, Slider, widget

    @widget
    def box(
        width=Slider(1, 9, 2),
        height=Slider(0, 9, 1),
        third=Slider(0.0, 1.0, 1 / 3),
        exact=Slider(0.0, 1.0, 0.123456),
    ):
        return [Readout("volume", 10 * width * height), Readout("slope", width / height)]
"""
LONG = "\n\n---\n\n".join(
    f"## Slide {n}\n\n```widget plot\nid: p{n}\n```\n\n### Guide\n\n" + "A line of it.\n\n" * lines
    for n, lines in enumerate([16, 24, 30, 20, 36, 18])
)
DECK = {
    "widgets/talk.py": WIDGETS,
    "widgets/box.py": BOX,
    "slides/es/día 1.md": LECTURE + WIDE,
    "slides/b.md": MOVES,
    "slides/c.md": LONG,
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    deck = write_deck(tmp_path_factory.mktemp("deck"), DECK | {"handouts/mine.pdf": b"mine"})
    # In a thread, because Playwright may be running in this one for other tests.
    with ThreadPoolExecutor() as pool:
        written = pool.submit(write_handouts, deck, deck / "handouts").result()
    assert written == [deck / f"handouts/{name}.pdf" for name in ("b", "c", "es/día 1")]
    return deck / "handouts"


@pytest.fixture(scope="module")
def pages(out):
    with pdfplumber.open(out / "es/día 1.pdf") as document:
        yield document.pages


@pytest.fixture(scope="module")
def text(pages):
    return " ".join(" ".join(page.extract_text(use_text_flow=True) for page in pages).split())


def test_every_tab_and_answer_is_there_as_text_and_no_note_is(text):
    tabs = ["One side", "Widen it more", "Along the diagonal", "Areas grow", "A later slide"]
    for words in [*tabs, "Its area is 9", "Nine, to begin with", "area > 50"]:
        assert words in text
    assert "Whisper" not in text
    assert "Welcome" not in text


def test_the_controls_values_are_stated_in_the_lectures_language(text):
    for setting in "width: 3 cm", "shape: arc", "grid: no", "Muestra: 7", "at: (1,5; 2)":
        assert setting in text


def test_a_move_quotes_the_number_that_it_leads_to_and_a_third_is_short(out):
    with pdfplumber.open(out / "b.pdf") as document:
        text = " ".join(document.pages[0].extract_text(use_text_flow=True).split())
    numbers = re.findall(r"(\d+|—)(?: litres|, or)", text)
    assert numbers == ["20", "50", "150", "30", "120", "—", "20", "70"]
    assert "third: 0.3333 exact: 0.123456" in text


def test_no_page_but_the_last_is_left_a_third_empty(out):
    with pdfplumber.open(out / "c.pdf") as document:
        assert len(document.pages) > 2
        for page in document.pages[:-1]:
            above_the_number = page.crop((0, 0, page.width, 0.95 * page.height)).chars
            assert max(c["bottom"] for c in above_the_number) > 0.67 * page.height


def test_figures_are_vectors_on_white_paper(pages):
    assert not any(page.images for page in pages)
    assert pages[0].curves
    assert {"0", "2", "4", "6", "8", "10"} <= {word["text"] for word in pages[0].extract_words()}
    picture = pages[0].to_image(resolution=20).original.convert("RGB")
    assert max(picture.getcolors(10**6))[1] == (255, 255, 255)


def test_nothing_is_cut_off(pages, text):
    assert "lastterm" in text
    assert "lastcell" in text
    for page in pages:
        assert all(c["x0"] > 25 and c["x1"] < page.width - 25 for c in page.chars)
    # Chromium would otherwise shrink every page to fit the widest thing.
    assert max(c["x1"] for c in pages[0].chars) > 0.85 * pages[0].width


def test_only_links_that_lead_somewhere_are_kept(pages):
    assert [link["uri"] for page in pages for link in page.hyperlinks] == [
        "https://example.org/paper"
    ]


def test_other_files_are_left_alone(out, tmp_path):
    assert (out / "mine.pdf").read_bytes() == b"mine"
    write_site({"index.html": b"site"}, tmp_path)
    with pytest.raises(BuildError, match="A built site is here"):
        write_handouts(out.parent, tmp_path)
    assert (tmp_path / "index.html").read_bytes() == b"site"
