"""What a lecture's text does in the browser: steps through code, references, tabs and layout."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import Host
from tests.support.talk import open_speaker_view

TABS = "::: panel-tabset\n### {0}1\nfirst {0}\n### {0}2\nsecond {0}\n:::\n"
LECTURE = f"""
## Code

```python [1|2-3]
a = 1
b = 2
c = 3
```

See @eq-line.^[At the foot.]

---

## Tabs

{TABS.format("x")}
{TABS.format("y")}

---

## Line

$$y = 2x$$ {{#eq-line}}

![](axes.svg){{.r-stretch}}

---

## Steps

Seen^[Early foot.]

::: panel-tabset
### One
{"".join(f"- row {i}{chr(10)}" for i in range(24))}
### Two
Opened^[Tab foot.]

. . .

Paused^[Late foot.]
### Three
Third
:::

---

## End
"""
AXES = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900">'
    '<path d="M9 9V890H890" stroke="black" fill="none"/></svg>'
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"slides/es/talk.md": LECTURE, "slides/es/axes.svg": AXES}
    host = Host(build_site(write_deck(tmp_path_factory.mktemp("text"), files)))
    yield host
    host.stop()


def lit_lines(page):
    bands = [band.bounding_box() for band in page.locator(".lit:visible").all()]
    middles = {
        line.inner_text().strip(): line.bounding_box()["y"] + 5
        for line in page.locator(".numbered .line").all()
    }
    return [text for text, y in middles.items() if any(0 < y - b["y"] < b["height"] for b in bands)]


def test_a_lecture_from_its_code_to_its_equation(visit, site):
    page = visit(site, "es/talk/", python=False, color_scheme="dark").page
    assert lit_lines(page) == ["a = 1"]
    page.keyboard.press("PageDown")
    assert lit_lines(page) == ["b = 2", "c = 3"]
    page.keyboard.press("PageUp")
    assert lit_lines(page) == ["a = 1"]
    assert page.get_by_text("At the foot.").bounding_box()["y"] > 0.8 * page.viewport_size["height"]

    page.get_by_role("link", name="Ecuación 1").click()
    expect(page.locator(".present .katex-tag")).to_have_text("(1)")
    picture = page.locator(".present img")
    box = picture.bounding_box()
    assert box["height"] > 300
    assert box["y"] + box["height"] < page.viewport_size["height"]
    shot = Image.open(io.BytesIO(picture.screenshot())).convert("L")
    assert shot.getpixel((shot.width // 2, shot.height // 2)) > 200  # under its black lines

    for _ in range(3):  # back through both sets of tabs
        page.keyboard.press("PageUp")
    page.get_by_role("tab", name="y2").click()
    expect(page.locator("[role=tabpanel] p:visible")).to_have_text(["first x", "second y"])


def test_the_clicker_opens_tabs_and_each_footnote_comes_with_its_call(visit, site):
    page = visit(site, "es/talk/#/3", python=False).page
    speaker, current = open_speaker_view(page)
    upcoming = speaker.locator(".upcoming")

    def shows(tab, footnotes, screens=(page, current)):
        for screen in screens:
            expect(screen.locator(".present [aria-selected=true]")).to_have_text(tab)
            expect(screen.locator(".present .footnotes > li:visible")).to_have_count(footnotes)

    shows("One", 1)
    page.keyboard.press("PageDown")  # a long tab is read to its end first
    expect(page.get_by_text("row 23", exact=True)).to_be_in_viewport()
    shows("One", 1)
    shows("Two", 2, [upcoming])
    speaker.keyboard.press("PageDown")
    shows("Two", 2)
    page.keyboard.press("PageDown")
    shows("Two", 3)
    page.keyboard.press("PageDown")
    shows("Three", 1)
    page.keyboard.press("PageDown")
    expect(page.locator(".present h2")).to_have_text("End")
    for tab, footnotes in [("Three", 1), ("Two", 3), ("Two", 2), ("One", 1)]:
        page.keyboard.press("PageUp")
        shows(tab, footnotes)

    current.get_by_role("tab", name="Two").click()
    shows("Two", 2)
    page.keyboard.press("PageDown")  # goes on from there
    shows("Two", 3)
    page.get_by_role("tab", name="One").click()
    shows("One", 1)
    page.emulate_media(media="print")
    expect(page.locator(".present .footnotes > li").last).to_have_css("visibility", "visible")
