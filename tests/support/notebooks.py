"""Widgets that are written as for a notebook, and what they draw."""

from xml.etree import ElementTree

from pizarra.kit.text import Locale

HEAD = "import matplotlib.pyplot as plt, numpy as np, pizarra as pz\n"
SLIDE, PHONE = (1100, 450), None


def panels(run, size=SLIDE, locale=None):
    return run.draw(locale or Locale(), size)["panels"]


def words(html, tag="text"):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(html).iter(tag)]


def plot_boxes(svg):
    """Each plot clips its marks with an inner <svg>."""
    inner = list(ElementTree.fromstring(svg).iter("svg"))[1:]
    return sorted({tuple(map(float, each.get("viewBox").split())) for each in inner})
