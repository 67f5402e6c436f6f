"""The one renderer: a widget's figure as HTML and SVG, at build time and in the browser alike."""

from binascii import b2a_base64
from collections.abc import Sequence
from typing import TypeAlias, TypedDict

import numpy as np

from .panels.base import Panel, Room, Stack
from .readouts import Download, Goal, Options, Progress, Readout, Stop
from .scales import Limits
from .text import Locale
from .widget import Figure

Size: TypeAlias = tuple[float, float]
HeldLimits: TypeAlias = dict[int, dict[str, Limits]]

PHONE_WIDTH = 366
_COLUMN_GAP, _ROW_GAP = 20, 8  # as in static/css/widget.css


class Frame(TypedDict):
    skeleton: str  # the columns, with "{}" where each panel goes
    panels: list[str]
    strip: str  # the readouts under the figure
    readouts: dict[str, dict[str, str]]  # name: exact value, and value as HTML
    stops: list[tuple[str, float, str]]  # control, value, label as HTML
    progress: tuple[float, str] | None
    options: list[tuple[str, list[str], list[str]]]  # control, offered, chosen; plain text
    downloads: list[tuple[str, str, str]]  # file name, base64, label as HTML
    met: bool  # whether the slide's goal is
    untranslated: list[str]  # labels that the catalogue lacks, for `pizarra check`


def render(
    figure: Figure,
    locale: Locale,
    size: Size | None,
    held: HeldLimits | None = None,
    goal: Goal | None = None,
) -> Frame:
    """Draw `figure` within `size`, or for a phone if that is None.

    Automatic axes only grow from the limits in `held`, which gets the new ones.
    """
    held = {} if held is None else held
    readouts = readouts_of(figure)
    for name, readout in readouts.items():
        readout.goal = goal if goal and goal.readout == name else None
    columns = [
        item if isinstance(item, Stack) else Stack(item, weight=item.weight)
        for item in figure
        if isinstance(item, Panel | Stack)
    ]
    width, height = size or (0, 0)
    skeleton = ""
    panels: list[str] = []
    for column, column_width in zip(columns, _shares(width, columns, _COLUMN_GAP), strict=True):
        skeleton += f'<div class="stack" style="flex-grow:{column.weight:g}">'
        heights = _shares(height, column.panels, _ROW_GAP)
        for panel, panel_height in zip(column.panels, heights, strict=True):
            skeleton += f'<div class="panel" style="flex-grow:{panel.weight:g}">{{}}</div>'
            own = (column_width, panel_height) if size else _on_a_phone(panel)
            room = Room(*own, locale, size is None, held.setdefault(len(panels), {}))
            with np.errstate(all="ignore"):
                panels.append(panel.html(room))
        skeleton += "</div>"

    stops = [item for item in figure if isinstance(item, Stop) and np.isfinite(item.value)]
    progress = next((item for item in figure if isinstance(item, Progress)), None)
    return Frame(
        skeleton=skeleton,
        panels=panels,
        strip="".join(_chip(item, locale) for item in figure if isinstance(item, Readout)),
        readouts={
            name: {"value": readout.exact(), "html": readout.text(locale)}
            for name, readout in readouts.items()
        },
        stops=[(s.control, float(s.value), locale.phrase(s.label).html()) for s in stops],
        progress=progress and (_fraction(progress.fraction), locale.phrase(progress.label).html()),
        options=[
            (o.control, [*map(str, o.offered)], [*map(str, o.chosen)])
            for o in figure
            if isinstance(o, Options)
        ],
        downloads=[
            (item.name, b2a_base64(item.data).decode(), locale.phrase(item.label).html())
            for item in figure
            if isinstance(item, Download)
        ],
        met=any(r.goal and r.goal.is_met(r.value) for r in readouts.values()),
        untranslated=sorted(locale.untranslated),
    )


def panels_of(figure: Figure) -> list[Panel]:
    nested = (item.panels if isinstance(item, Stack) else [item] for item in figure)
    return [item for items in nested for item in items if isinstance(item, Panel)]


def readouts_of(figure: Figure) -> dict[str, Readout]:
    """Every readout of `figure` by name, those in tables too."""
    in_tables = (readout for panel in panels_of(figure) for readout in panel.readouts())
    found: dict[str, Readout] = {}
    for readout in (*in_tables, *(item for item in figure if isinstance(item, Readout))):
        if found.setdefault(readout.name, readout) is not readout:
            raise ValueError(f"Two readouts are named '{readout.name}'")
    return found


def _on_a_phone(panel: Panel) -> Size:
    return PHONE_WIDTH, round(PHONE_WIDTH / (panel.aspect or 1))


def _fraction(value: float) -> float:
    return min(float(value), 1.0) if value > 0 else 0.0


def _shares(total: float, parts: Sequence[Panel | Stack], gap: float) -> list[float]:
    free, weight = total - gap * (len(parts) - 1), sum(part.weight for part in parts)
    return [round(free * part.weight / weight) for part in parts]


def _chip(readout: Readout, locale: Locale) -> str:
    if not readout.shown:
        return f"<div hidden>{readout.html(locale)}</div>"
    label = locale.phrase(readout.label).html()
    return f'<div class="readout"><span class="name">{label}</span> {readout.html(locale)}</div>'
