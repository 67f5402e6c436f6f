"""The one renderer: a widget's figure as HTML and SVG, at build time and in the browser alike."""

import re
from binascii import b2a_base64
from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypedDict

import numpy as np

from .panels.base import Panel, Room, Stack
from .panels.layout import HIDDEN, PHONE, alone, on_a_phone, side_by_side
from .readouts import Download, Goal, Options, Progress, Readout, Stop, Unused
from .scales import Limits
from .text import Locale, escape
from .widget import Caption, Figure

Size: TypeAlias = tuple[float, float]
HeldLimits: TypeAlias = dict[int, dict[str, Limits]]

_LAYOUT = -1  # among the held limits, which are otherwise filed by panel
_MOST_ECHOES = 4
_BRIEF, _ASIDE = 16, re.compile(r"(?<=...)(?:: | \().*")


class Frame(TypedDict):
    skeleton: str  # the columns, with "{}" where each panel goes
    panels: list[str]
    names: list[str]  # of the panels, as HTML
    strip: str  # the readouts under the figure
    readouts: dict[str, dict[str, str]]  # name: exact value, and value as HTML
    stops: list[tuple[str, float, str]]  # control, value, label as HTML
    unused: list[str]  # the controls to disable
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
    only: int | None = None,
    narrow: bool = False,
    sharp: bool = False,
    view: tuple[float, float] | None = None,
    ranges: Mapping[str, Sequence[Limits]] | None = None,
) -> Frame:
    """Draw `figure` within `size`; if `narrow`, or with no size, each panel for a phone.

    Automatic axes only grow from the limits in `held`, which gets the new ones. The panel
    numbered `only` gets all the room, and the others are hidden. The rest are
    as in `Room`.
    """
    held = {} if held is None else held
    readouts = readouts_of(figure)
    for name, readout in readouts.items():
        readout.goal = goal if goal and goal.readout == name else None
    stacks = [
        item if isinstance(item, Stack) else Stack(item, weight=item.weight)
        for item in figure
        if isinstance(item, Panel | Stack)
    ]
    width, height = size or PHONE
    narrow = narrow or not size
    whole = Room(max(width, 1), max(height, 1), locale, narrow, held.setdefault(_LAYOUT, {}))
    if narrow:
        columns = on_a_phone(stacks, whole)
    elif only is not None and only < len(panels_of(figure)):
        columns = alone(stacks, whole, only)
    else:
        columns = side_by_side(stacks, whole)
    skeleton = ""
    panels: list[str] = []
    for stack, column in zip(stacks, columns, strict=True):
        skeleton += f'<div class="stack" style="{column.style}">'
        for panel, place in zip(stack.panels, column.places, strict=True):
            skeleton += f'<div class="panel" style="{place.style}">{{}}</div>'
            limits = held.setdefault(len(panels), {})
            room = Room(
                place.width,
                place.height,
                locale,
                whole.narrow,
                limits,
                sharp,
                view if panel.turns else None,
                ranges or {},
            )
            with np.errstate(all="ignore"):
                panels.append("" if place.style == HIDDEN and panel.aspect else panel.html(room))
        skeleton += "</div>"

    stops = [item for item in figure if isinstance(item, Stop) and np.isfinite(item.value)]
    progress = next((item for item in figure if isinstance(item, Progress)), None)
    return Frame(
        skeleton=skeleton,
        panels=panels,
        names=_told_apart([locale.phrase(panel.name()).html() for panel in panels_of(figure)]),
        strip=_strip(figure, locale),
        readouts={
            name: {"value": readout.exact(), "html": readout.text(locale)}
            for name, readout in readouts.items()
        },
        stops=[(s.control, float(s.value), locale.phrase(s.label).html()) for s in stops],
        unused=sorted({name for u in figure if isinstance(u, Unused) for name in u.controls}),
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


def _told_apart(names: list[str]) -> list[str]:
    """For buttons, which have no room for an aside. Those that are alike are numbered."""
    brief = [_ASIDE.sub("", name) if len(name) > _BRIEF else name for name in names]
    names = brief if len({*brief}) == len({*names}) else names
    return [
        f"{name} {names[: k + 1].count(name)}" if names.count(name) > 1 else name
        for k, name in enumerate(names)
    ]


def _fraction(value: float) -> float:
    return min(float(value), 1.0) if value > 0 else 0.0


def _strip(figure: Figure, locale: Locale) -> str:
    """A phone shows one panel at a time, so there it repeats what only a table would tell."""
    own = [item for item in figure if isinstance(item, Readout)]
    panels = panels_of(figure)
    in_tables = [r for panel in panels for r in panel.readouts()] if len(panels) > 1 else []
    first = [] if any(readout.shown for readout in own) else in_tables[:_MOST_ECHOES]
    chips = [_chip(readout, locale) for readout in own]
    chips += [f"<samp>{escape(item.text)}</samp>" for item in figure if isinstance(item, Caption)]
    return "".join(chips) + "".join(
        f'<div class="echo"><span class="name">{locale.phrase(readout.label).html()}</span> '
        f"<b>{readout.text(locale)}</b></div>"
        for readout in in_tables
        if readout.goal or readout in first
    )


def _chip(readout: Readout, locale: Locale) -> str:
    if not readout.shown:
        return f"<div hidden>{readout.html(locale)}</div>"
    label = locale.phrase(readout.label).html()
    return f'<div class="readout"><span class="name">{label}</span> {readout.html(locale)}</div>'
