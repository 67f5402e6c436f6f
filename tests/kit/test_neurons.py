import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import pizarra as pz
from pizarra.kit.frame import render
from pizarra.kit.text import Locale


def drawn(*arguments, size=(500, 300)):
    return ElementTree.fromstring(render([pz.Neurons(*arguments)], Locale(), size)["panels"][0])


def flat(*levels, side=6):
    return [np.full((side, side), level) for level in levels]


@pytest.mark.parametrize("side", [1, 5, 24])
def test_each_picture_fills_its_own_square(side):
    picture = drawn([flat(3, -1, 0.125, side=side), flat(0)], [[[1], [1], [1]]])
    image, outline = picture.find("image"), picture.find("path[@class='stroke ink']")
    pixels = np.array(Image.open(io.BytesIO(base64.b64decode(image.get("href").split(",")[1]))))
    per_row = float(image.get("height")) / len(pixels)
    squares = np.array(re.findall(r"M\S+ ([\d.]+)H[\d.]+V([\d.]+)", outline.get("d")), float)
    rows = np.rint((squares - float(image.get("y"))) / per_row).astype(int)
    assert [np.unique(pixels[a:b]).tolist() for a, b in rows] == [[254], [0], [191]]
    assert np.all(pixels[rows[0, 1] : rows[1, 0]] == 127)


def test_an_edge_joins_its_two_neurons_and_shows_its_weight():
    picture = drawn([flat(0, 0), flat(0, 0)], [[[0, 3], [-0.5, 0]]])
    gold = picture.find("path[@class='stroke gold']")
    grey = picture.find("path[@stroke-dasharray]")
    assert float(gold.get("d").split()[-1]) > 0 > float(grey.get("d").split()[-1])  # down, and up
    assert float(gold.get("stroke-width")) > 2 * float(grey.get("stroke-width"))


def test_names_stay_text_and_undefined_values_are_announced():
    picture = drawn([flat(np.nan), flat(np.inf)], [[[np.nan]]], ["<b>"], ["in", "out"], size=(9, 9))
    words = [text.text for text in picture.iter("text")]
    assert words == ["Some values are infinite or undefined", "<b>", "in", "out"]


@pytest.mark.parametrize(
    ("layers", "weights", "message"),
    [
        ([flat(0)], [], "two layers or more"),
        ([flat(0, 0), flat(0)], [[[1, 1]]], r"shapes \[\(2, 1\)\], not \[\(1, 2\)\]"),
        ([flat(0), []], [[[]]], "one or more square arrays"),
        ([flat(0), [np.zeros((2, 3))]], [[[1]]], "square arrays"),
    ],
)
def test_mistakes_are_named(layers, weights, message):
    with pytest.raises(ValueError, match=message):
        pz.Neurons(layers, weights)
