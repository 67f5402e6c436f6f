"""A figure's grid of subplots, which a room may not suit."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, BboxTransform

_MOST_PARTS = 6
_PLOT_SHAPE = 1.5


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


def keep_level(figure: Figure, plot: Any) -> None:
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


def best_shape(figure: Figure, width: float, height: float, narrow: bool) -> tuple[int, int]:
    """The rows and columns that make its plots largest in this room. A phone folds a row, and a
    slide lays out a column that is far too tall for it."""
    rows, columns = shape(figure)
    count, each = rows * columns, plots(figure)
    if count == 1 or not _is_plain(figure):
        return rows, columns
    if narrow and (rows == 1 or not _has_scales(figure)):
        wide = 1 if all(axes.get_aspect() != "auto" for axes in each) else _PLOT_SHAPE
        choices, gain = range(1, columns + 1), 1.0
    elif columns == 1 and not narrow and not _share_x(figure):
        wide, choices, gain = shape_of(each[0]), range(1, count + 1), 1.8
    else:
        return rows, columns

    def size(n: int) -> float:
        return min(width / n / wide, height / math.ceil(count / n)) * (gain if n == columns else 1)

    best = max(choices, key=size)
    return math.ceil(count / best), best


def shape_of(axes: Any) -> float:
    """The width of its place over the height, as its author had them."""
    width, height = axes.get_position(original=True).size * axes.figure.bbox.size
    return float(width / max(height, 1))


def regridded(homes: dict[Any, Bbox], rows: int, columns: int) -> dict[Any, Bbox]:
    """The same cells in reading order, in another grid over the same part of the figure."""
    cells: dict[int, list[Any]] = {}
    for axes in filter(cell_of, homes):
        cells.setdefault(cell_of(axes).num1, []).append(axes)
    whole = Bbox.union([homes[axes] for cell in cells.values() for axes in cell])
    step = whole.size / (columns - 0.1, rows - 0.1)
    moved = {}
    for number, cell in cells.items():
        corner = whole.min + step * np.array([number % columns, rows - 1 - number // columns])
        old = Bbox.union([homes[axes] for axes in cell])
        move = BboxTransform(old, Bbox([corner, corner + 0.9 * step]))
        for axes in cell:
            moved[axes] = homes[axes].transformed(move)
    return homes | moved


def number_y_axis(axes: Any) -> None:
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
