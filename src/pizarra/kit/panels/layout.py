"""Shares a figure's room among its panels: by their weights, or else by what they hold."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from .base import PLOT_ASPECT, Panel, Room, Stack

PHONE = (366, 260)  # about what a figure gets there
HIDDEN = "display:none"
_COLUMN_GAP, _ROW_GAP = 20, 8  # as in static/css/widget.css
_PLOT_WIDTH = 0.85  # what a plot as tall as the figure asks for, over that height
_TALLEST = 1.1  # on a phone, the height of a plot over its width
_MOST_SHRUNK = 1.2  # a crowded picture is drawn this much larger than its room, at most
_UNDER_WORDS = 8  # keeps a table apart from the readouts
_LEAST = 40  # the height of a picture whose neighbours leave it nothing


class Place(NamedTuple):
    width: float
    height: float
    style: str  # its share of the column, as CSS


class Column(NamedTuple):
    style: str  # its share of the row, as CSS
    places: list[Place]


def side_by_side(stacks: Sequence[Stack], room: Room) -> list[Column]:
    free = room.width - _COLUMN_GAP * (len(stacks) - 1)
    if len(stacks) < 2 or any(stack.weight for stack in stacks):
        shares = [stack.weight or 1 for stack in stacks]
    else:
        even = room.sized(free / len(stacks), room.height)
        shares = [_held(room, f"{i}/{len(stacks)}", _width(s, even)) for i, s in enumerate(stacks)]
    widths = _shared(free, shares)
    return [
        Column(_grow(share, shares), _places(stack.panels, room.sized(width, room.height)))
        for stack, share, width in zip(stacks, shares, widths, strict=True)
    ]


def alone(stacks: Sequence[Stack], room: Room, only: int) -> list[Column]:
    numbers, columns = count(), []
    for stack in stacks:
        styles = ["flex-grow:1" if next(numbers) == only else HIDDEN for _ in stack.panels]
        places = [Place(room.width, room.height, style) for style in styles]
        columns.append(Column("flex-grow:1" if "flex-grow:1" in styles else HIDDEN, places))
    return columns


def on_a_phone(stacks: Sequence[Stack], room: Room) -> list[Column]:
    """Panels take turns in the same room."""
    return [Column("", [_in_turn(panel, room) for panel in stack.panels]) for stack in stacks]


def _in_turn(panel: Panel, room: Room) -> Place:
    need = panel.height_for(room) if panel.aspect else room.height
    if panel.aspect and panel.has_own_aspect:
        need = room.width / panel.aspect
    zoom = min(max((need or 0) / room.height, 1), _MOST_SHRUNK) if panel.gets_crowded else 1
    height = min(need or _TALLEST * room.width, zoom * room.height)
    return Place(round(zoom * room.width), max(round(height), 1), "")


def _width(stack: Stack, room: Room) -> float:
    """What the column's widest panel asks for. A lower plot needs less, but not in proportion."""
    if len(stack.panels) == 1:
        return stack.panels[0].width_for(room, _PLOT_WIDTH * room.height)
    widths = []
    for panel, place in zip(stack.panels, _places(stack.panels, room), strict=True):
        usual = _PLOT_WIDTH * (place.height * room.height) ** 0.5
        widths.append(panel.width_for(room.sized(room.width, place.height), usual))
    return max(widths)


def _places(panels: Sequence[Panel], room: Room) -> list[Place]:
    free = room.height - _ROW_GAP * (len(panels) - 1)
    if len(panels) == 1:
        return [Place(room.width, max(round(free), 1), "flex-grow:1")]
    if any(panel.weight for panel in panels):
        weights = [panel.weight or 1 for panel in panels]
        return [
            Place(room.width, height, _grow(weight, weights))
            for weight, height in zip(weights, _shared(free, weights), strict=True)
        ]

    pictures = [i for i, panel in enumerate(panels) if panel.aspect]
    # The browser knows the height of words exactly. With no picture, they share what is spare.
    if not pictures:
        return [Place(room.width, room.height, "flex:1 0 auto")] * len(panels)
    places = [Place(room.width, room.height, "flex:none")] * len(panels)
    if not panels[-1].aspect:
        free -= _UNDER_WORDS
        places[-1] = Place(room.width, room.height, f"flex:none;margin-bottom:{_UNDER_WORDS}px")
    needs = [panel.height_for(room) for panel in panels]
    free -= sum(need or 0 for i, need in enumerate(needs) if i not in pictures)
    free = max(free, _LEAST * len(pictures))
    heights = _picture_heights([needs[i] for i in pictures], free, room)
    for i, height in zip(pictures, heights, strict=True):
        places[i] = Place(room.width, height, _grow(height, heights))
    return places


def _picture_heights(needs: Sequence[float | None], free: float, room: Room) -> list[float]:
    """Those with a shape take no more than they need, if there are plots to take the rest."""
    usual = min(room.width / PLOT_ASPECT, room.height)
    wishes = [min(need or usual, room.height) for need in needs]
    if (spare := free - sum(wishes)) > 0 and None in needs:
        plot = usual + spare / needs.count(None)
        wishes = [min(need, room.height) if need else plot for need in needs]
    return _shared(free, wishes)


def _shared(total: float, shares: Sequence[float]) -> list[float]:
    return [max(round(total * share / sum(shares)), 1) for share in shares]


def _grow(share: float, shares: Sequence[float]) -> str:
    return f"flex-grow:{100 * share / sum(shares):.4g}"


def _held(room: Room, name: str, size: float) -> float:
    """Panels hold still while a control is dragged, as automatic axes do."""
    return room.limits.setdefault(name, (0, size))[1]
