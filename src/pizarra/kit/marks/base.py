"""A mark is some data and a function that draws it on a canvas."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..bitmap import Ramp
from ..colors import checked_color
from ..inputs import NOTHING, Column, Floats
from ..options import one_of, opacity
from ..placement import AROUND, Placer, Request
from ..scales import Axis, Scale
from ..svg import Box, Color, Dash, Shape
from ..text import Content, Label, Locale, Text, as_text

Names: TypeAlias = tuple[tuple[str, ...], tuple[str, ...]]  # the categories along x and along y

# What a plot says of values that it does not show.
BEYOND = "{count} beyond the axes"
ZEROS = "{count} at zero, off the log axis"
UNBINNED = "{count} outside the bins"
CUT_IMAGE = "The axes cut the image"

# The sides for a label that belongs on its anchor, if there is room.
UPON = np.array([(0, 0), (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1)], float)


class Style(NamedTuple):
    color: Color = "ink"
    dash: Dash = "solid"
    shape: Shape = "circle"

    def classes(self) -> str:
        return f"{self.color} {self.dash}"


def style_of(
    color: object, dash: Dash | None = None, shape: Shape | None = None, usual: Color = "ink"
) -> Style:
    return Style(
        usual if color is None else checked_color(color),
        "solid" if dash is None else one_of(dash, Dash, "dash"),
        "circle" if shape is None else one_of(shape, Shape, "shape"),
    )


class ColorKey(NamedTuple):
    axis: Axis
    ramp: Ramp
    alpha: float = 1


class Samples(NamedTuple):
    """A function's values across a plot, and how long they took."""

    values: Floats
    seconds: float


class Canvas:
    """A plot's frame and scales, and what its marks ask for besides their own ink."""

    def __init__(
        self, frame: Box, x: Scale, y: Scale, locale: Locale, font: float, is_sharp: bool = False
    ) -> None:
        self.is_sharp = is_sharp  # whether there is time for detail
        self.takes_clicks = False  # whether a click moves a handle there
        self.frame, self.x, self.y, self.locale, self.font = frame, x, y, locale, font
        self.placer = Placer(frame, font)
        self.on_top: list[str] = []  # drawn last, and not clipped
        self.facts: list[Label] = []  # for readers who cannot see the figure
        self.color_key: ColorKey | None = None
        self.shaded = False  # whether a heatmap lies behind the marks
        self.not_finite = False
        self.unseen: Counter[str] = Counter()  # how many values each note is about
        self.samples: dict[object, Samples] = {}  # a heatmap and its contours share them

    def pixels(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        self._inspect(x, y)
        return self.x(x), self.y(y)

    def along(self, x: Floats, y: Floats) -> tuple[Floats, Floats, np.ndarray | slice]:
        """Enough points to draw the line through these, and where these are among them."""
        return x, y, slice(None)

    def _inspect(self, x: Floats, y: Floats) -> None:
        for scale, values in ((self.x, x), (self.y, y)):
            self.not_finite |= int(np.count_nonzero(np.isfinite(values))) < values.size
            if scale.log and values.size and (low := values.min()) <= 0:
                # Zeros among other values are counted apart, and a band may stand on them.
                self.not_finite |= bool(low < 0 or not values.any())

    def place(self, x: Floats, y: Floats) -> tuple[Floats, Floats, np.ndarray]:
        """The points in pixels, and which are in the frame. The others are reported."""
        px, py = self.x(x), self.y(y)
        inside = self.frame.grown(0.5).holds(px, py)
        if np.count_nonzero(inside) < inside.size:
            self._inspect(x, y)
            self.miss(x[~inside], y[~inside])
        return px, py, inside

    def miss(self, x: Floats, y: Floats) -> None:
        """Report these points as not shown."""
        known = np.isfinite(x) & np.isfinite(y)
        self.unseen[ZEROS] += int((known & self.on_log(x, y, np.equal)).sum())
        self.unseen[BEYOND] += int((known & ~self.on_log(x, y, np.less_equal)).sum())

    def on_log(self, x: Floats, y: Floats, compare: np.ufunc) -> np.ndarray:
        """Which points `compare` so with zero on a log axis."""
        return np.asarray((compare(x, 0) & self.x.log) | (compare(y, 0) & self.y.log))

    def label(
        self,
        label: Label,
        color: Color,
        x: ArrayLike,
        y: ArrayLike,
        gap: float = 5,
        sides: Floats = AROUND,
    ) -> None:
        """Write `label` beside the best of the anchors `x`, `y`, in pixels."""
        if label:
            phrase = self.locale.phrase(label)
            anchors = np.array(x, float, ndmin=1), np.array(y, float, ndmin=1)
            self.placer.requests.append(Request(phrase, color, *anchors, gap, sides))

    def describe(self, label: Label, template: str, **values: Content) -> None:
        """Say what a mark shows; `template` calls the mark {name}."""
        name = as_text(label or "series")
        self.facts.append(Text(template, name=name, **values))


class Categories(NamedTuple):
    names: Names
    placed: Callable[[Names], "Mark"]  # the mark again, among the names of a whole plot


class Mark(NamedTuple):
    draw: Callable[[Canvas, "Mark"], str]  # gets the mark back with its final style and label
    x: Column = NOTHING  # what an automatic axis must hold
    y: Column = NOTHING
    label: Label = ""
    style: Style | None = None  # None takes the plot's next one
    swatch: Callable[[Style, float, float], str] | None = None  # its sample in a legend
    family: str = ""  # marks of one family and style look alike
    any_color: bool = False  # whether the plot may choose another colour than its style's
    direct: bool = True  # whether it writes its own label, unless the plot asks for a legend
    keyed: bool = False  # whether it needs room for a colour key
    shades: object = None  # its ramp and limits, if it knows them before it is drawn
    parts: tuple["Mark", ...] = ()  # series to draw in its place
    places: tuple[Floats | None, Floats | None] = (None, None)  # where its bars or pixels stand
    held_on_log: Callable[[], tuple[Floats, Floats]] | None = None  # if not x and y
    reach: Callable[[Scale, bool], Floats] | None = None  # its y, given x and whether y is log
    fills: bool = False  # whether automatic axes run from its first x and y to its last
    categories: Categories | None = None
    kind: str = ""  # what to call an untitled plot that it fills, whose y says little
    drapes: bool = False  # whether it can lie on a surface
    drags: str = ""  # the Point that it sets

    @property
    def look(self) -> Style:
        return self.style or Style()

    def in_legend(self, asked: bool) -> bool:
        return bool(self.label and self.swatch and (asked or not self.direct))


def key_entry(label: Label, style: Style, swatch: Callable[[Style, float, float], str]) -> Mark:
    """A mark that is only in the legend."""
    return Mark(lambda canvas, mark: "", label=label, style=style, swatch=swatch, direct=False)


def faded(mark: Mark, alpha: object) -> Mark:
    """`mark` with the opacity `alpha`, in place of the usual one for its kind."""
    if alpha is None:
        return mark
    level = opacity(alpha)
    group = f'<g style="--alpha:{level:g}">%s</g>'

    def draw(canvas: Canvas, final: Mark) -> str:
        others = len(canvas.on_top)
        ink = mark.draw(canvas, final)
        canvas.on_top[others:] = [group % part for part in canvas.on_top[others:]]
        if mark.keyed and canvas.color_key:
            canvas.color_key = canvas.color_key._replace(alpha=level)
        return group % ink

    return mark._replace(draw=draw)
