"""A scatter, whose dots may take their colours and sizes from values."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .. import bitmap, svg
from ..bitmap import Ramp, given_limits, shade_limits
from ..colors import Color, find_color, paint
from ..crowds import topmost_dots
from ..inputs import Column, Data, Floats, aligned, is_single, names_in, read
from ..options import control_name, flag, measure, one_of, opacity
from ..scales import Axis, Limits, Scale
from ..svg import Shape
from ..text import Label, Text, as_text, checked_label
from ..ticks import round_ticks
from .base import Canvas, ColorKey, Mark, Style, faded, key_entry, style_of
from .categories import categorical
from .series import CLASSES, are_classes

_LARGEST, _SMALLEST = 11.0, 1.0  # radii, when the area stands for a value


class _Cloud(NamedTuple):
    x: Column
    y: Column
    rows: Floats  # what a click sets
    radii: Floats | float
    values: Floats | None  # what the colours stand for

    def part(self, chosen: np.ndarray) -> "_Cloud":
        x, y = (Column(values[chosen], kind) for values, kind in (self.x, self.y))
        radii = self.radii if isinstance(self.radii, float) else self.radii[chosen]
        return _Cloud(x, y, self.rows[chosen], radii, None)


@categorical
def dots(
    x: Data,
    y: Data,
    label: Label = "",
    *,
    color: Color | Data | None = None,
    shape: Shape | None = None,
    size: float | Data = 3.6,
    hollow: bool = False,
    alpha: float | None = None,
    ramp: Ramp | None = None,
    limits: Limits | None = None,
    size_label: Label = "",
    picks: str = "",
    rows: Data | None = None,
) -> Mark:
    """A scatter. A click sets the slider `picks` to the dot's index, or its entry in `rows`.

    `color` may give each dot a colour, a class (a name, or 0 to 9), or a number on the `ramp`.
    `size` is a radius, or a value for each dot, which its area shows.
    """
    label, size_label = checked_label(label), checked_label(size_label, "size_label")
    picks, hollow = control_name(picks, "picks"), flag(hollow, "hollow")
    ends, shades = given_limits(limits), "viridis" if ramp is None else one_of(ramp, Ramp, "ramp")
    named = {"x": read(x, "x"), "y": read(y, "y")}
    names: list[str] = []
    if not is_single(color):
        named["color"], names = _colors(color)
    if not is_single(size):
        named["size"] = _numbers(size, "size")
    if rows is not None:
        named["rows"] = read(rows, "rows")
    given = dict(zip(named, aligned(named), strict=True))
    radii, size_key = _radii(given["size"], size_label) if "size" in given else (None, [])
    cloud = _Cloud(
        given["x"],
        given["y"],
        given["rows"].values if "rows" in given else np.arange(float(len(given["x"].values))),
        measure(size, "size") if radii is None else radii,
        given["color"].values if "color" in given else None,
    )

    def series(cloud: _Cloud, label: Label, style: Style | None) -> Mark:
        span = (0, 1) if cloud.values is None else shade_limits(cloud.values, ends, shades)

        def draw(canvas: Canvas, mark: Mark) -> str:
            px, py, inside = _placed(canvas, cloud, label, picks)
            outline = " hollow" if hollow else ""
            if cloud.values is None and alpha is None and isinstance(cloud.radii, float):
                symbols = svg.symbols(px[inside], py[inside], mark.look.shape, cloud.radii)
                return svg.path(symbols, f"dots {mark.look.classes()}{outline}")
            fills, classes = None, f"dots {mark.look.classes()}{outline}"
            if cloud.values is not None:
                canvas.color_key = ColorKey(Axis(label, span), shades)
                canvas.not_finite |= not np.isfinite(cloud.values).all()
                fills = bitmap.colors(Scale(span, (0, 1))(cloud.values), shades)
                classes = f"dots valued ramp-{shades}"
            ink = _one_by_one(px, py, inside, mark.look.shape, cloud.radii, fills, alpha)
            return f"<g {paint(classes)}>{ink}</g>"

        keyed = cloud.values is not None
        swatch = None if keyed else _swatch(4.5, hollow)
        family = "rings" if hollow else "dots"
        mark = Mark(draw, cloud.x, cloud.y, label, style, swatch, family, color is None)
        return faded(
            mark._replace(direct=False, drapes=True, keyed=keyed, shades=(shades, span)), alpha
        )

    if cloud.values is None:
        style = None if color is None and shape is None else style_of(color, shape=shape)
        parts = [series(cloud, label, style)]
    elif names or (ramp is None and ends is None and _are_whole(color, cloud.values)):
        classes = _classes(cloud.values, names, label, shape)
        parts = [series(cloud.part(chosen), name, style) for chosen, name, style in classes]
    else:
        parts = [series(cloud, label, style_of(None, shape=shape))]
    parts += size_key
    return parts[0] if len(parts) == 1 else Mark(lambda canvas, mark: "", parts=tuple(parts))


def _numbers(given: object, name: str) -> Column:
    column = read(given, name)
    if column.kind != "number":
        raise TypeError(f"{name} takes numbers, not {column.kind}s")
    return column


def _colors(given: object) -> tuple[Column, list[str]]:
    """Numbers; or, for names, each one's place among them all."""
    names = names_in(given, numerals=True)
    if not names:
        return _numbers(given, "color"), []
    places = {name: k for k, name in enumerate(sorted(set(names)))}
    return Column(np.array([places[name] for name in names], float)), list(places)


def _are_whole(given: object, values: Floats) -> bool:
    """By type, so that a measurement that happens to be round keeps its ramp."""
    return np.asarray(given).dtype.kind in "biu" and are_classes(values)


def _classes(
    codes: Floats, names: list[str], label: Label, shape: Shape | None
) -> list[tuple[np.ndarray, Label, Style]]:
    """Each class's members, name and style. Names that are all colours are taken at their word."""
    colors = [find_color(name) for name in names]
    are_colors = bool(names) and all(colors)
    if len(names) > len(CLASSES) and not are_colors:
        raise ValueError(f"color tells up to {len(CLASSES)} classes apart, not {len(names):,}")
    classes: list[tuple[np.ndarray, Label, Style]] = []
    for k in sorted(set(codes.astype(int).tolist())):
        name: Label
        if are_colors:
            name, style = "" if classes else label, style_of(colors[k], shape=shape)
        else:
            name = checked_label(names[k]) if names else _captioned(label, k)
            style = style_of(CLASSES[k].color, shape=CLASSES[k].shape if shape is None else shape)
        classes.append((codes == k, name, style))
    return classes


def _captioned(label: Label, value: float) -> Text:
    return Text("{name} {k:g}" if label else "{k:g}", name=as_text(label), k=value)


def _radii(sizes: Column, label: Label) -> tuple[Floats, list[Mark]]:
    """Radii that make areas proportional to `sizes`, and a key to them."""
    known = sizes.values[np.isfinite(sizes.values)]
    if (known < 0).any():
        raise ValueError("size has negative values, which no area can show; give abs(…)")
    most = min(max(float(known.max(initial=0)), 1e-300), 1e300)

    def radius(values: Floats) -> Floats:
        return np.asarray(np.maximum(_LARGEST * np.sqrt(values / most), _SMALLEST).round(1))

    samples = np.array([at for at in round_ticks((0, most), 4) if at and known.any()])
    key = [
        key_entry(_captioned("" if k else label, value), Style("grey"), _swatch(r, hollow=True))
        for k, (value, r) in enumerate(zip(samples.tolist(), radius(samples), strict=True))
    ]
    return radius(np.minimum(sizes.values, most)), key


def _placed(
    canvas: Canvas, cloud: _Cloud, label: Label, picks: str
) -> tuple[Floats, Floats, np.ndarray]:
    px, py, inside = canvas.place(cloud.x.values, cloud.y.values)
    if not isinstance(cloud.radii, float):
        canvas.not_finite |= bool(np.isnan(cloud.radii).any())
        inside &= ~np.isnan(cloud.radii)
    x, y = px[inside], py[inside]
    canvas.placer.avoid(x, y)
    canvas.describe(label, "{name}: {count} points", count=len(px))
    if picks:
        sets = svg.sets_attribute({picks: "ROW"}).replace("%", "%%").replace("=ROW", "=%.12g")
        target = f'<circle class="spot" cx="%.1f" cy="%.1f" r="%g"{sets}/>'
        radii = np.broadcast_to(cloud.radii, px.shape)[inside]
        spots = np.array([x, y, radii + 3, cloud.rows[inside]])
        canvas.on_top.append(svg.repeated(target, *spots[:, topmost_dots(x, y, radii)[0]]))
    return px, py, inside


def _one_by_one(
    x: Floats,
    y: Floats,
    shown: np.ndarray,
    shape: Shape,
    radii: Floats | float,
    fills: list[str] | None,
    alpha: float | None,
) -> str:
    """An element for each dot, so that overlaps add up. The small ones lie on top."""
    sizes = np.broadcast_to(radii, x.shape)
    order = np.flatnonzero(shown)[np.argsort(-sizes[shown], kind="stable")]
    seen, depths = topmost_dots(x[order], y[order], sizes[order])
    order = order[seen]
    columns = order, x[order], y[order], sizes[order], depths
    return "".join(
        f'<path d="M{px:.1f} {py:.1f}{svg.symbol(shape, radius)}"'
        + (_piled(opacity(alpha), depth) if depth > 1 and alpha is not None else "")
        + (f' fill="{fills[k]}"/>' if fills else "/>")
        for k, px, py, radius, depth in zip(*(column.tolist() for column in columns), strict=True)
    )


def _piled(alpha: float, depth: int) -> str:
    """Makes one dot as dark as `depth` of them."""
    level = f"{1 - (1 - alpha) ** depth:.2g}"
    return f' fill-opacity="{level}" stroke-opacity="{level}"'


def _swatch(radius: float, hollow: bool) -> Callable[[Style, float, float], str]:
    def swatch(style: Style, x: float, y: float) -> str:
        outline = svg.symbols(np.array([x]), np.array([y]), style.shape, radius)
        return svg.path(outline, f"dots {style.classes()}" + (" hollow" if hollow else ""))

    return swatch
