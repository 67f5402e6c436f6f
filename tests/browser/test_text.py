"""What a lecture's text does in the browser: steps through code, references, tabs and layout."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import Host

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

    page.keyboard.press("PageUp")
    page.get_by_role("tab", name="y2").click()
    expect(page.locator("[role=tabpanel] p:visible")).to_have_text(["first x", "second y"])
