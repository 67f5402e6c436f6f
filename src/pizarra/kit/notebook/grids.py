"""A figure's grid of subplots, which a room may not suit."""

import math
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.quiver import Quiver
from matplotlib.transforms import Bbox, BboxTransform

from ..panels.base import Room

_MOST_PARTS = 6
_PLOT_SHAPE = 1.5
_MOST_STRETCH = 2.25  # of the shape that its author gave a plot
_NUMBERS, _LABEL = 52, 24  # the pixels that a y axis usually needs


class Plan(NamedTuple):
    homes: dict[Any, Bbox]  # of the axes, in fractions of the figure
    grid: tuple[int, int]
    widest: float  # the first plot's width over its height, at most
    margins: tuple[float, ...] = (0, 0, 0, 0)  # at least, so that panels line up
    is_astride: bool = False  # whether the figure's title belongs between this panel and the next


def is_bar(axes: Any) -> bool:
    return hasattr(axes, "_colorbar")


def plots(figure: Figure) -> list[Any]:
    """Its axes, but for colour bars."""
    return [axes for axes in figure.axes if not is_bar(axes)]


def cell_of(axes: Any) -> Any:
    """A colour bar, or a twin, has its plot's cell. Axes that were placed by hand have none."""
    # `make_axes_locatable` leaves the cell with the locator.
    holders = (axes, axes.get_axes_locator())
    specs = (each.get_subplotspec() for each in holders if hasattr(each, "get_subplotspec"))
    return next((spec.get_topmost_subplotspec() for spec in specs if spec), None)


def shape(figure: Figure) -> tuple[int, int]:
    """Its rows and columns."""
    cells = filter(None, map(cell_of, plots(figure)))
    return max((cell.get_gridspec().get_geometry() for cell in cells), default=(1, 1))


def separable(figure: Figure) -> list[list[int]]:
    """The numbers of its cells, column by column, if each can be a panel of its own."""
    rows, columns = shape(figure)
    if columns == 1 or not (_is_plain(figure) and _has_scales(figure)):
        return []
    has_own_words = figure.legends or len(figure.texts) > bool(figure.get_suptitle())
    if rows * columns > _MOST_PARTS or has_own_words or not all(map(cell_of, figure.axes)):
        return []
    if rows > 1 and _share_x(figure):
        return []
    used = sorted({cell_of(axes).num1 for axes in figure.axes})
    found = ([number for number in used if number % columns == i] for i in range(columns))
    return [column for column in found if column]


def plan(figure: Figure, shown: list[Any], cell: int | None, room: Room) -> Plan:
    """For the `shown` axes of a borrowed figure, which are all of them or those of one `cell`."""
    homes = {axes: axes.get_position(original=True) for axes in shown}
    own = [axes for axes in shown if not is_bar(axes)]
    if not own:
        return Plan(homes, (1, 1), math.inf)
    rows, columns = shape(figure)
    grid = _best_shape(figure, room) if cell is None else (1, 1)
    if grid != (rows, columns):
        homes = _regridded(homes, *grid) if cell is None else homes
        for axes in own:
            _number_y_axis(axes)
    if cell is None or room.narrow:
        return Plan(homes, grid, _widest(own[0]))
    _keep_level(figure, own[0])
    column = [axes for axes in plots(figure) if cell_of(axes).num1 % columns == cell % columns]
    left = _NUMBERS + _LABEL * any(axes.get_ylabel() for axes in column)
    margins = (left, 0, _LABEL / 2, 0) if len(column) > 1 else (0, 0, 0, 0)
    return Plan(homes, grid, math.inf, margins, is_astride=columns % 2 == 0)


def _widest(axes: Any) -> float:
    # Arrows grow with the width, and `axis("equal")` would fill it with nothing.
    if axes.get_aspect() == "auto" and not any(isinstance(c, Quiver) for c in axes.collections):
        return max(_MOST_STRETCH * _shape_of(axes), _PLOT_SHAPE)
    is_free = axes.get_aspect() == "auto" or axes.get_adjustable() == "datalim"
    return max(_shape_of(axes), _PLOT_SHAPE) if is_free else math.inf


def _keep_level(figure: Figure, plot: Any) -> None:
    """A plot that is drawn alone keeps room for the words that the others in its row have."""
    cell = cell_of(plot)
    row = [axes for axes in plots(figure) if cell_of(axes).rowspan == cell.rowspan]
    for label, others in (
        (plot.title, [axes.title for axes in row]),
        (plot.xaxis.label, [axes.xaxis.label for axes in row]),
    ):
        label.set_text(label.get_text() or " " * any(other.get_text() for other in others))
    if cell.num1 != (shape(figure)[1] - 1) // 2:
        for title in figure.texts:
            title.set(alpha=0, visible=not cell.rowspan.start)


def _best_shape(figure: Figure, room: Room) -> tuple[int, int]:
    """The rows and columns that make its plots largest in this room. A phone folds a row, and a
    slide lays out a column that is far too tall for it."""
    rows, columns = shape(figure)
    count, each = rows * columns, plots(figure)
    if count == 1 or not _is_plain(figure):
        return rows, columns
    is_loose = rows == 1 or (count <= _MOST_PARTS and not _share_x(figure))
    if room.narrow and (is_loose or not _has_scales(figure)):
        wide = 1 if all(axes.get_aspect() != "auto" for axes in each) else _PLOT_SHAPE
        choices, gain = range(1, columns + 1), 1.0
    elif columns == 1 and not room.narrow and not _share_x(figure):
        wide, choices, gain = _shape_of(each[0]), range(1, count + 1), 1.8
    else:
        return rows, columns

    def size(n: int) -> float:
        height = min(room.width / n / wide, room.height / math.ceil(count / n))
        return height * (gain if n == columns else 1)

    best = max(choices, key=size)
    return math.ceil(count / best), best


def _shape_of(axes: Any) -> float:
    """The width of its place over the height, as its author had them."""
    width, height = axes.get_position(original=True).size * axes.figure.bbox.size
    return float(width / max(height, 1))


def _regridded(homes: dict[Any, Bbox], rows: int, columns: int) -> dict[Any, Bbox]:
    """The same cells in reading order, in another grid over the same part of the figure."""
    cells: dict[int, list[Any]] = {}
    for axes in filter(cell_of, homes):
        cells.setdefault(cell_of(axes).num1, []).append(axes)
    whole = Bbox.union([homes[axes] for cell in cells.values() for axes in cell])
    step = np.divide(whole.size, (columns - 0.1, rows - 0.1))
    moved = {}
    for number, cell in cells.items():
        corner = whole.min + step * np.array([number % columns, rows - 1 - number // columns])
        old = Bbox.union([homes[axes] for axes in cell])
        move = BboxTransform(old, Bbox([corner, corner + 0.9 * step]))
        for axes in cell:
            moved[axes] = homes[axes].transformed(move)
    return homes | moved


def _number_y_axis(axes: Any) -> None:
    """Away from its neighbours, a plot cannot rely on their numbers."""
    is_shared = len(axes.get_shared_y_axes().get_siblings(axes)) > 1
    if axes.name == "rectilinear" and is_shared and axes.yaxis.get_label_position() == "left":
        for tick in axes.yaxis.majorTicks:
            tick.label1.set_visible(True)


def _is_plain(figure: Figure) -> bool:
    """Whether each plot has one cell of one grid, and none is another's margin."""
    cells = [cell_of(axes) for axes in plots(figure)]
    if not cells or not all(cell and cell.num1 == cell.num2 for cell in cells):
        return False
    grid, *others = {cell.get_gridspec() for cell in cells}
    return not others and (grid.nrows == 1 or len(set(grid.get_width_ratios())) == 1)


def _has_scales(figure: Figure) -> bool:
    return any(a.name == "3d" or (a.axison and len(a.xaxis.get_ticklocs())) for a in plots(figure))


def _share_x(figure: Figure) -> bool:
    return any(len(axes.get_shared_x_axes().get_siblings(axes)) > 1 for axes in plots(figure))
