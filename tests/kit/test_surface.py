"""A surface is seen as matplotlib would see it, and hides only what lies behind it."""

import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from mpl_toolkits.mplot3d import proj3d

import pizarra as pz
from pizarra.kit.camera import HEIGHT, Camera
from pizarra.kit.frame import render
from pizarra.kit.relief import SIDE, Relief
from pizarra.kit.svg import Box
from pizarra.kit.text import Locale

FRAME = Box(0, 0, 400, 300)
X, Y = np.meshgrid(*[np.linspace(-1, 1, SIDE)] * 2)


def drawn(panel, size=(400, 300), **options):
    return ElementTree.fromstring(render([panel], Locale(), size, **options)["panels"][0])


@pytest.mark.parametrize("seed", range(5))
def test_the_camera_is_matplotlibs_without_perspective(seed):
    rng = np.random.default_rng(seed)
    around, above, points = rng.uniform(0, 360), rng.uniform(0, 89), rng.uniform(-1, 1, (3, 20))
    axes = Figure().add_subplot(projection="3d", proj_type="ortho", box_aspect=(1, 1, 1))
    axes.set(xlim=(-1, 1), ylim=(-1, 1), zlim=(-1, 1))
    axes.view_init(above, around - 90)
    x, y, _ = proj3d.proj_transform(*points, axes.get_proj())
    ours, theirs = np.array(Camera(around, above, FRAME)(*points)), np.array([x, -y])
    ours, theirs = (each - each.mean(axis=1, keepdims=True) for each in (ours, theirs))
    np.testing.assert_allclose(ours / ours.std(), theirs / theirs.std(), atol=1e-9)


@pytest.mark.parametrize("around", [10, 100, 200, 315])
def test_a_point_is_hidden_where_a_later_tile_covers_it(around):
    relief, camera = Relief(np.exp(-5 * (X**2 + Y**2))), Camera(around, 15, FRAME)
    tiles = re.findall('points="([^"]+)"', relief.drawn(camera))
    shapes = [Path(np.array(tile.split(), float).reshape(4, 2) / 4) for tile in tiles]
    middles = np.array([shape.vertices.mean(axis=0) for shape in shapes])
    covered = np.zeros(len(shapes), bool)
    for k, shape in enumerate(shapes):
        covered[:k] |= shape.contains_points(middles[:k])
    x, y = (each[:-1, :-1].ravel() + 1 / (SIDE - 1) for each in (X, Y))
    z = relief.height(x, y)
    own = np.hypot(*(middles[:, None] - np.transpose(camera(x, y, z))).T).argmin(axis=0)
    assert covered.mean() > 0.15
    assert (relief.hides(x, y, z, camera)[own] == covered).mean() > 0.95


def test_a_line_lies_on_it_and_is_faint_behind_it():
    hill = pz.Surface(
        lambda x, y: np.exp(-(x**2) - y**2), pz.line([0, 0], [-2, 2]), x=(-2, 2), y=(-2, 2)
    )
    assert drawn(hill, view=(0, 90)).find(".//g[@opacity]") is None
    faint, seen = drawn(hill, view=(0, 10)).findall(".//path[@class='stroke ink solid']")
    heights = [np.array(re.findall(r"[\d.]+", p.get("d")), float)[1::2] for p in (faint, seen)]
    assert len(heights[0]) > len(heights[1]) > 5
    assert np.ptp(heights[1]) > 0.8 * HEIGHT * 100


@pytest.mark.parametrize("seed", range(12))
def test_any_function_from_any_side_is_well_formed_and_its_words_are_in_the_room(seed):
    rng = np.random.default_rng(seed)
    f = [
        lambda x, y: math.sqrt(1 - x * x - y * y),
        lambda x, y: 3,
        lambda x, y: 1 / (x * y),
        lambda x, y: 1e300 * x,
        lambda x, y: np.nan * x,
        lambda x, y: np.sin(9 * x) * y * 1e-9,
    ][seed % 6]
    path = rng.normal(size=(2, 9))
    marks = pz.line(*path, "path", dots=True), pz.dots(*path, "dots"), pz.point(0, 0, "here")
    surface = pz.Surface(f, *marks, x=pz.Axis("across", (-1, 1)), y=np.linspace(1, -1, 5), z="up")
    svg = drawn(surface, view=(45 * seed, rng.choice([0, 30, 90])))
    for element in svg.iter():
        assert not re.search("nan|inf", element.get("d", "") + element.get("points", ""))
    for text in svg.iter("text"):
        assert 0 <= float(text.get("x")) <= 400 and 0 <= float(text.get("y")) <= 300


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: pz.Surface(np.ones(3)), "function f"),
        (lambda: pz.Surface(np.add, (-1, 1), (-1, 1)), "axes by name"),
        (lambda: pz.Surface(np.add, pz.bars([1], [1])), "line, dots, point"),
        (lambda: pz.Surface(np.add, x=3), "pair of limits"),
        (lambda: pz.Surface(np.add, view=(0, 120)), "outside 0 to 90"),
        (lambda: drawn(pz.Plot(pz.arrows(np.add))), "two numbers"),
        (lambda: pz.polygon(np.eye(3), np.eye(3)), "one for each shape"),
        (lambda: pz.Slider(0, 1, 0, loop=True), "needs play="),
    ],
)
def test_a_mistake_names_its_remedy(make, said):
    with pytest.raises((TypeError, ValueError), match=said):
        make()


def tiles_of(surface):
    return np.array([tile.get("points").split() for tile in drawn(surface).iter("polygon")], float)


def test_a_grid_of_heights_is_drawn_as_its_function_is():
    def f(x, y):
        return x + 2 * y + x * y

    x, y = np.array([0, 0.1, 1, 3]), np.array([2, 1.5, 0])
    across, along = np.meshgrid(x, y)
    even = f(*np.meshgrid(np.linspace(0, 3, 4), np.linspace(0, 2, 3)))
    for surface in (
        pz.Surface(f(across, along), x=x, y=y),
        pz.Surface(f(across, along), x=across, y=along),
        pz.Surface(even, x=(0, 3), y=pz.Axis("y", (0, 2))),
        pz.Surface(even.tolist()),
    ):
        expected = tiles_of(pz.Surface(f, x=(0, 3), y=(0, 2)))
        np.testing.assert_allclose(tiles_of(surface), expected, atol=1)
    for wrong in ({"x": y}, {"x": along}, {"x": [0, 1, 1, 2]}):
        with pytest.raises(ValueError, match="each of the 4 columns"):
            pz.Surface(even, **wrong)


@pytest.mark.parametrize(
    ("f", "said"),
    [
        (lambda x, y: np.sin(9 * np.hypot(x, y)) / np.hypot(x, y), ""),
        (lambda x, y: np.sin(x) ** 2 + np.cos(x) ** 2, ""),
        (lambda x, y: np.floor(3 * x), ""),
        (lambda x, y: x / (x * x + y * y), "Some values are infinite or undefined"),
        (lambda x, y: np.sin(25 * np.pi * x), "This surface is finer than its tiles"),
        (lambda x, y: np.sin(28 * np.pi * y), "This surface is finer than its tiles"),
    ],
)
def test_a_surface_says_only_what_it_cannot_show(f, said):
    texts = drawn(pz.Surface(f, x=(-1, 1), y=(-1, 1))).iter("text")
    assert "".join(text.text for text in texts if "alert" in text.get("class")) == said
