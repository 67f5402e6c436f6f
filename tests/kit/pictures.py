"""Reads a drawn plot back, as someone with a ruler would."""

import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from pizarra.kit.frame import render
from pizarra.kit.text import Locale


def html(panel, size=(600, 400), language="en"):
    return render([panel], Locale(language), size)["panels"][0]


class Picture:
    def __init__(self, panel, **options):
        self.root = ElementTree.fromstring(html(panel, **options))
        self.words = "|".join("".join(text.itertext()) for text in self.root.iter("text"))

    def all(self, *classes):
        return [e for e in self.root.iter() if set(classes) <= set(e.get("class", "").split())]

    def limits(self, axis):
        return tuple(map(float, self.root.get(f"data-{axis}").split()[2:4]))

    def pixel(self, axis, values):
        start, end, low, high, log = map(float, self.root.get(f"data-{axis}").split())
        low, high, values = (np.log10(v) if log else np.asarray(v) for v in (low, high, values))
        return start + (values - low) / (high - low) * (end - start)

    def ticks(self, axis):
        return ["".join(e.itertext()) for e in self.all("tick", "middle" if axis == "x" else "end")]

    def strokes(self, *classes):
        """Each run of the pen, as rows of x and y. A symbol is a run of one point."""
        runs = (run for e in self.all(*classes) for run in re.findall(r"M([-\d. ]+)", e.get("d")))
        return [np.array(run.split(), float).reshape(-1, 2) for run in runs]

    def boxes(self, *classes):
        names = ("x", "y", "width", "height")
        return np.array([[float(e.get(name)) for name in names] for e in self.all(*classes)])

    def ink(self):
        """The first image's opacity, from 0 to 1."""
        png = base64.b64decode(next(self.root.iter("image")).get("href").partition(",")[2])
        return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))[..., 3] / 255

    def reported(self):
        return sum(map(int, re.findall(r"(\d+) (?:beyond the|at zero|outside the)", self.words)))
