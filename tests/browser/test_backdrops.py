"""Backgrounds, the footer and the bar, as a browser paints them."""

import io

import pytest
from PIL import Image

from tests.support.visit import PHONE, PROJECTOR

LECTURE = """---
footer: A footer
---
## Dark {#dark background-color="darkred"}
## Pale {background-color="ivory"}
## Over a picture {background-image="blue.svg"}
Some text.
## Beside one
![bg right:40%](blue.svg)
Some text.
"""
BLUE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
<path d="M0 0h1v1H0" fill="blue"/></svg>"""


def contrast(element):
    """WCAG's, between the commonest colour on screen and the one that differs most from it."""

    def luminance(colour):
        parts = (part / 255 for part in colour)
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    colours = Image.open(io.BytesIO(element.screenshot())).convert("RGB").getcolors(2**16)
    ground = luminance(max(colours)[1])
    return max(max(luminance(c) / ground, ground / luminance(c)) for _, c in colours)


@pytest.mark.parametrize(
    "screen", [PROJECTOR, PHONE | {"color_scheme": "dark"}], ids=["projector", "dark-phone"]
)
def test_text_is_legible_on_any_background_and_clear_of_the_footer(publish, visit, screen):
    host = publish({"slides/a.md": LECTURE, "slides/blue.svg": BLUE})
    page = visit(host, "a/index.html#/dark", **screen).page
    assert Image.open(io.BytesIO(page.screenshot())).getpixel((5, 300))[:3] == (139, 0, 0)
    for index in range(4):
        page.evaluate("index => Reveal.slide(index)", index)
        for part in (".present h2", ".bar .count"):
            assert contrast(page.locator(part)) >= 4.5, (index, part)

    text, picture, footer, bar = (
        page.locator(part).bounding_box()
        for part in (".present p", ".beside", ".present footer", ".bar")
    )
    assert text["x"] + text["width"] <= picture["x"] or text["y"] >= picture["height"]
    assert text["y"] + text["height"] <= footer["y"]
    assert footer["y"] + footer["height"] <= bar["y"] + 1
