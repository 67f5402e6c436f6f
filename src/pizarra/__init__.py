"""Lecture slides whose figures are live Python. These names are all that a widget needs."""

from .kit.controls.file import File, Pick, Upload
from .kit.controls.pad import Pad, Strokes
from .kit.controls.simple import Button, Choice, Point, Seed, Toggle
from .kit.controls.slider import Slider
from .kit.marks.areas import band, bars, histogram
from .kit.marks.base import Mark
from .kit.marks.fields import contours, heatmap, image
from .kit.marks.lines import curve, hrule, line, segments, vrule
from .kit.marks.points import annotation, dots, handle, point
from .kit.panels.base import Stack
from .kit.panels.diagram import Diagram, Edge, Emphasis, Node
from .kit.panels.gallery import Gallery
from .kit.panels.plot import Plot
from .kit.panels.table import Cell, Table, Words
from .kit.readouts import Download, Options, Progress, Readout, Stop, Unused
from .kit.scales import Axis
from .kit.svg import Color, Dash, Shape
from .kit.text import Label, Text
from .kit.widget import Figure, widget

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
    "Figure",
    "File",
    "Gallery",
    "Label",
    "Mark",
    "Node",
    "Options",
    "Pad",
    "Pick",
    "Plot",
    "Point",
    "Progress",
    "Readout",
    "Seed",
    "Shape",
    "Slider",
    "Stack",
    "Stop",
    "Strokes",
    "Table",
    "Text",
    "Toggle",
    "Unused",
    "Upload",
    "Words",
    "annotation",
    "band",
    "bars",
    "contours",
    "curve",
    "dots",
    "handle",
    "heatmap",
    "histogram",
    "hrule",
    "image",
    "line",
    "point",
    "segments",
    "vrule",
    "widget",
]
