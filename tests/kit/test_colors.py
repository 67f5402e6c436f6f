import base64
import io
import random
import re

import numpy as np
import pytest
from PIL import Image, ImageColor

import pizarra as pz
from pizarra import Plot
from pizarra.kit import bitmap
from pizarra.kit.colors import THEMED
from tests.kit.pictures import Picture, html
from tests.support.decks import ROOT

THEME = (ROOT / "static/css/theme.css").read_text(encoding="utf-8")
PAIR = r"var\(--if-light, ?(#\w+)\) var\(--if-dark, ?(#\w+)\)"
PAPERS = re.search(f"--paper: {PAIR}", THEME).groups()


def contrast(*colors):
    """By WCAG's formula."""
    levels = np.array([ImageColor.getrgb(color) for color in colors]) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    dim, bright = sorted(linear @ [0.2126, 0.7152, 0.0722] + 0.05)
    return bright / dim


def pixels(picture):
    png = base64.b64decode(next(picture.root.iter("image")).get("href").partition(",")[2])
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))


def test_any_colour_is_legible_on_both_papers_and_kept_where_it_is():
    rng = random.Random(0)
    for color in ["#000000", "#ffffff", *(f"#{rng.randrange(2**24):06x}" for _ in range(60))]:
        [line] = Picture(Plot(pz.line([0, 1], [0, 1], color=color))).all("stroke")
        tint, text = re.findall(PAIR, line.get("style"))
        assert min(map(contrast, text, PAPERS)) >= 4.5
        assert contrast(tint[1], PAPERS[1]) >= 4.5
        assert tint[0] == color or contrast(color, PAPERS[0]) < 1.4 <= contrast(tint[0], PAPERS[0])


@pytest.mark.parametrize("name", THEMED[1:])
def test_a_data_colour_owes_nothing_to_the_brand(name):
    assert contrast(re.search(f"--data-{name}: {PAIR}", THEME)[2], PAPERS[1]) >= 4.5
    figure = (ROOT / "static/css/figure.css").read_text(encoding="utf-8")
    assert f".{name} {{\n  --tint: var(--data-{name});" in figure


def test_viridis_is_matplotlibs():
    theirs = [
        [68, 1, 84],
        [66, 64, 134],
        [38, 130, 142],
        [63, 188, 115],
        [216, 226, 25],
        [253, 231, 37],
    ]
    ours = bitmap.colors(np.array([0, 48, 112, 176, 240, 255]) / 255, "viridis")
    assert np.abs(np.array([ImageColor.getrgb(c)[:3] for c in ours]) - theirs).max() <= 8


def test_dots_take_their_values_colours_and_a_key():
    picture = Picture(Plot(pz.dots([1, 2, 3], [1, 2, 3], "age", color=[40.0, 20.0, np.nan])))
    [group] = picture.all("valued")
    assert [dot.get("fill") for dot in group] == ["#fde725ff", "#440154ff", "#00000000"]
    assert {"age", "20", "40"} <= set(picture.words.split("|"))


def test_two_scales_cannot_share_one_key():
    with pytest.raises(ValueError, match="same limits"):
        Plot(pz.dots([1, 2], 1, color=[0.5, 2]), pz.dots([1, 2], 2, color=[5.0, 9]))
    both = (pz.dots([1, 2], y, color=[y, 2.0], limits=(0, 9)) for y in (1, 2))
    assert len(Picture(Plot(*both)).all("valued")) == 2


def test_a_dots_area_is_its_value():
    picture = Picture(Plot(pz.dots([1, 2, 3], 0, size=[100, 400, 25], size_label="people")))
    [group] = [e for e in picture.all("dots") if e.tag == "g"]
    radii = np.array([float(re.search(r"a([\d.]+)", dot.get("d"))[1]) for dot in group])
    assert (radii / radii[0]) ** 2 == pytest.approx([1, 1 / 4, 1 / 16], rel=0.05)
    assert "people 100|200|300|400" in picture.words


def test_a_class_has_one_colour_in_dots_and_regions_whichever_others_there_are():
    regions = pz.regions(lambda x, y: 2 * (x > 0.25), ["left", "none", "right"])
    picture = Picture(Plot(regions, pz.dots([0.1, 1], [0, 1], color=[0, 2], picks="row")))
    border = picture.pixel("x", 0.25)
    assert (
        picture.strokes("dots", "blue")[-1][0, 0]
        < border
        < picture.strokes("dots", "red")[-1][0, 0]
    )
    [wash] = [e for e in picture.all("band", "red") if e.get("d")]
    assert min(map(float, wash.get("d")[1:].split()[::2])) == pytest.approx(border, abs=4)
    assert [spot.get("data-sets") for spot in picture.all("spot")] == ["row=0", "row=1"]


def test_names_are_classes_unless_all_are_colours():
    assert "cat|red" in Picture(Plot(pz.dots([1, 2], 0, color=["red", "cat"]))).words
    assert len(Picture(Plot(pz.dots([1, 2], 0, color=["red", "green"]))).all("green")) == 1


def test_faint_dots_add_up():
    drawn = html(Plot(pz.dots([1, 1, 1], 0, alpha=0.2)))
    assert re.search(r'--alpha:0.2"><g [^>]*>(<path [^>]*>){3}</g>', drawn)


@pytest.mark.parametrize("channels", [3, 4])
def test_a_colour_picture_keeps_every_pixel(channels):
    given = np.random.default_rng(0).integers(0, 256, (4, 5, channels), np.uint8)
    for values in (given, given / 255, given.tolist()):
        for panel in (Plot(pz.image(values)), pz.Gallery([values])):
            assert (pixels(Picture(panel))[..., :channels] == given).all()
