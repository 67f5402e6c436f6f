"""Each lecture as a handout or as slides, with its still frames, printed by Chromium."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from playwright.sync_api import Browser, Route
from playwright.sync_api import Page as Tab
from rich.console import Console
from rich.progress import track

from ..deck import Page, read_deck
from ..deck.quoting import NO_NUMBER, readout_after
from ..problems import BuildError, Problem
from ..site.assets import Assets
from ..site.output import MANIFEST, write_site
from ..site.pages import Pages
from .chromium import NOT_DRAWN, chromium, wait_until_drawn
from .memory_host import MIME_TYPES

_ORIGIN = "http://localhost"  # answered from memory; nothing listens there
_SCALE = 0.78  # so that the 900 pixels of static/css/handout.css fill an A4 page


def write_handouts(deck: Path, out: Path, *, slides: bool = False) -> list[Path]:
    """Writes `out`/NAME.pdf for each lecture, all or none. Raises BuildError."""
    if (out / MANIFEST).exists() and (out / "index.html").exists():
        message = "A built site is here, and each would replace the other. Choose another folder."
        raise BuildError([Problem(out, None, message)])
    course = read_deck(deck.resolve())
    assets = Assets(course)
    pages = Pages(course, assets, preview=False)
    console = Console(stderr=True)
    handouts = {}
    with chromium() as browser:
        for page in track(course.pages, "Printing", console=console):
            files = {f"{page.folder}/{n}": p.read_bytes() for n, p in page.lecture.files.items()}
            template = "lecture.html" if slides else "handout.html"
            files[f"{page.folder}/index.html"] = pages.lecture(page, template, is_still=True)
            with _open(browser, assets.files | files, page) as tab:
                handouts[f"{page.folder}.pdf"] = (
                    _print_slides(tab, course.settings.url) if slides else _print_handout(tab, page)
                )
    write_site(handouts, out)
    return [out / name for name in handouts]


@contextmanager
def _open(browser: Browser, files: Mapping[str, bytes], page: Page) -> Iterator[Tab]:
    """The lecture's page, once all of it is drawn."""

    def answer(route: Route) -> None:
        path = unquote(urlsplit(route.request.url).path).removeprefix("/")
        if path in files:
            route.fulfill(body=files[path], content_type=MIME_TYPES.get(Path(path).suffix.lower()))
        else:
            route.abort()

    with browser.new_page(service_workers="block") as tab:
        tab.route(f"{_ORIGIN}/**", answer)
        tab.goto(f"{_ORIGIN}/{quote(page.folder)}/index.html")
        if not wait_until_drawn(tab):
            raise BuildError([Problem(page.lecture.path, None, NOT_DRAWN)])
        yield tab


def _print_handout(tab: Tab, page: Page) -> bytes:
    tab.emulate_media(media="print")
    _quote_after_moves(tab, page)
    tab.evaluate(_script("paper.js"))
    tab.evaluate(_script("gaps.js"))
    return _pdf(tab, _SCALE)


def _print_slides(tab: Tab, published: str) -> bytes:
    """As the lecture prints itself: see static/js/lecture/print.js."""
    tab.wait_for_function("window.Reveal?.isReady()")
    tab.add_script_tag(content=_script("slides.js"))
    tab.evaluate("published => prepareSlides(published)", published)
    return _pdf(tab, 1)


def _pdf(tab: Tab, scale: float) -> bytes:
    return tab.pdf(
        scale=scale, prefer_css_page_size=True, print_background=True, outline=True, tagged=True
    )


def _quote_after_moves(tab: Tab, page: Page) -> None:
    numbers = []
    for name, queries in tab.evaluate(_script("quotes.js")):
        widget_id, _, readout = name.partition(".")
        try:
            numbers.append(readout_after(page.widgets[widget_id], readout, queries))
        except BuildError as error:  # a move may be meant to end in an error
            Console(stderr=True).print(f"No number for {name}: {error}", markup=False)
            numbers.append(NO_NUMBER)
    write = "(quotes, numbers) => quotes.forEach((quote, i) => { quote.innerHTML = numbers[i] })"
    tab.locator("[data-live]").evaluate_all(write, numbers)


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
