"""Slides on paper, from the command and from a reader's browser."""

import io
import re
from concurrent.futures import ThreadPoolExecutor

import pdfplumber
import pytest
from click.testing import CliRunner

from pizarra.builder.commands import pizarra
from tests.support.decks import write_deck
from tests.support.long_talk import LECTURE, LONG_TALK, SLIDES
from tests.support.long_talk import long_talk as long_talk
from tests.support.visit import PHONE

pytestmark = pytest.mark.browser

LATE = """

<p id="late" data-drawing></p>
<script>
addEventListener("load", () => setTimeout(() => {
  late.textContent = "finished";
  delete late.dataset.drawing;
}, 700));
</script>
"""


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    lecture = LECTURE.replace("## Wide", f"## Wide{LATE}")
    deck = write_deck(tmp_path_factory.mktemp("deck"), LONG_TALK | {"slides/es/long.md": lecture})
    with ThreadPoolExecutor() as pool:  # this thread's Playwright may be in use
        result = pool.submit(CliRunner().invoke, pizarra, ["pdf", "--slides", str(deck)]).result()
    assert result.exit_code == 0, result.exception
    with pdfplumber.open(deck / "handouts/slides/es/long.pdf") as document:
        yield document


def words_on(page):
    """Those that lie wholly within its margins."""
    inside = page.within_bbox((20, 10, page.width - 20, page.height - 24))
    return set(inside.extract_text(use_text_flow=True).split())


def assert_each_slide_is_a_page(document):
    assert [(page.width, page.height) for page in document.pages] == [(960, 540)] * len(SLIDES)
    for page, (title, text) in zip(document.pages, SLIDES.items(), strict=True):
        wanted = {title, *re.findall(r"\w+\dx|lastcell", text)}
        assert wanted <= words_on(page)
        assert "Whisper" not in page.extract_text()
        assert not page.images
    assert "lastterm" in document.pages[3].extract_text()
    assert document.pages[4].curves


def test_each_slide_is_whole_on_a_page_once_it_is_drawn(printed):
    assert_each_slide_is_a_page(printed)
    assert "finished" in words_on(printed.pages[3])


def test_headings_are_bookmarks_and_links_lead_somewhere(printed):
    assert [entry[1] for entry in printed.doc.get_outlines()] == list(SLIDES)
    links = printed.pages[0].annots
    assert [link["uri"] for link in links if link["uri"]] == [
        "https://example.org/",
        "https://example.org/deck/es/long/index.html?plot.width=5",
    ]
    ids = [page.page_obj.pageid for page in printed.pages]
    targets = [printed.doc.get_dest(link["data"]["Dest"].name) for link in links if not link["uri"]]
    assert [ids.index(target[0].objid) for target in targets] == [3, 4]


def test_a_dark_phone_prints_the_same_and_is_left_as_it_was(visit, long_talk):
    page = visit(long_talk, "es/long/#/2", python=False, color_scheme="dark", **PHONE).page
    page.keyboard.press("PageDown")
    before = page.screenshot(animations="disabled")
    with pdfplumber.open(io.BytesIO(page.pdf(prefer_css_page_size=True))) as document:
        assert_each_slide_is_a_page(document)
        picture = document.pages[1].to_image(resolution=10).original.convert("RGB")
        assert max(picture.getcolors(10**6))[1] == (255, 255, 255)
    assert page.screenshot(animations="disabled") == before
