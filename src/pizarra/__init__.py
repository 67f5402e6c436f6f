"""Lecture slides whose figures are live Python. These names are all that a widget needs."""

from typing import TYPE_CHECKING

from .kit.colors import Color
from .kit.controls.everyone import Everyone
from .kit.controls.field import Field
from .kit.controls.file import File, Pick, Upload
from .kit.controls.pad import Pad, Strokes
from .kit.controls.range import Range
from .kit.controls.simple import Button, Choice, Point, Seed, Toggle
from .kit.controls.slider import Slider
from .kit.marks.areas import band, bars, histogram
from .kit.marks.arrows import arrows
from .kit.marks.base import Mark
from .kit.marks.dots import dots
from .kit.marks.estimates import density, errorbars
from .kit.marks.fields import contours, heatmap, image
from .kit.marks.lines import curve, hrule, line, segments, steps, vrule
from .kit.marks.points import annotation, handle, point
from .kit.marks.polygon import polygon
from .kit.marks.regions import regions
from .kit.panels.base import Stack
from .kit.panels.diagram import Diagram
from .kit.panels.gallery import Gallery
from .kit.panels.graph import Graph
from .kit.panels.neurons import Neurons
from .kit.panels.nodes import Edge, Emphasis, Node
from .kit.panels.plot import Plot
from .kit.panels.shared import SharedX
from .kit.panels.sound import Sound
from .kit.panels.surface import Surface
from .kit.panels.table import Cell, Table, Words
from .kit.readouts import Download, Options, Progress, Readout, Stop, Unused
from .kit.scales import Axis
from .kit.svg import Dash, Shape
from .kit.text import Label, Text
from .kit.widget import Figure, widget

if TYPE_CHECKING:
    from .kit.practice.attempt import Attempt as Attempt
    from .kit.practice.exercise import exercise as exercise
else:

    def __getattr__(name: str) -> object:
        """What exercises need is no part of Python's start, nor of `import *`."""
        if name == "exercise":
            from .kit.practice.exercise import exercise

            return exercise
        if name == "Attempt":
            from .kit.practice.attempt import Attempt

            return Attempt
        raise AttributeError(f"module 'pizarra' has no attribute '{name}'")


__all__ = [
    "Axis",
    "Button",
    "Cell",
    "Choice",
    "Color",
    "Dash",
    "Diagram",
    "Download",
    "Edge",
    "Emphasis",
    "Everyone",
    "Field",
    "Figure",
    "File",
    "Gallery",
    "Graph",
    "Label",
    "Mark",
    "Neurons",
    "Node",
    "Options",
    "Pad",
    "Pick",
    "Plot",
    "Point",
    "Progress",
    "Range",
    "Readout",
    "Seed",
    "Shape",
    "SharedX",
    "Slider",
    "Sound",
    "Stack",
    "Stop",
    "Strokes",
    "Surface",
    "Table",
    "Text",
    "Toggle",
    "Unused",
    "Upload",
    "Words",
    "annotation",
    "arrows",
    "band",
    "bars",
    "contours",
    "curve",
    "density",
    "dots",
    "errorbars",
    "handle",
    "heatmap",
    "histogram",
    "hrule",
    "image",
    "line",
    "point",
    "polygon",
    "regions",
    "segments",
    "steps",
    "vrule",
    "widget",
]
