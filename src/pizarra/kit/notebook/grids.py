"""A figure's grid of subplots, which a phone cannot show side by side."""

import math
from typing import Any

from matplotlib.figure import Figure

_MOST_PARTS = 6
_PLOT_SHAPE = 1.5


def plots(figure: Figure) -> list[Any]:
    """Its axes, but for colour bars."""
    return [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]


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
    if not (_is_plain(figure) and _has_scales(figure) and all(map(cell_of, figure.axes))):
        return []
    share_x = any(len(axes.get_shared_x_axes().get_siblings(axes)) > 1 for axes in plots(figure))
    has_own_words = figure.legends or len(figure.texts) > bool(figure.get_suptitle())
    if columns == 1 or rows * columns > _MOST_PARTS or has_own_words or (rows > 1 and share_x):
        return []
    used = sorted({cell_of(axes).num1 for axes in figure.axes})
    found = ([number for number in used if number % columns == i] for i in range(columns))
    return [column for column in found if column]


def isolate(figure: Figure, number: int, narrow: bool) -> None:
    """Leaves only this cell. Beside the others, it keeps room for the words that they have."""
    own = [axes for axes in figure.axes if cell_of(axes).num1 == number]
    cell = cell_of(own[0])
    row = [axes for axes in plots(figure) if cell_of(axes).rowspan == cell.rowspan]
    if not narrow:
        for labels in ([a.title for a in row], [a.xaxis.label for a in row]):
            blank = " " * any(label.get_text() for label in labels)
            for label in labels:
                label.set_text(label.get_text() or blank)
        if number != (shape(figure)[1] - 1) // 2:
            for title in figure.texts:
                title.set(alpha=0, visible=not cell.rowspan.start)
    for axes in own:
        cell_of(axes).num1 = cell_of(axes).num2 = 0
    for axes in figure.axes:
        if axes not in own:
            # `remove` would take its data out of the limits that it shares.
            figure._axstack.remove(axes)  # type: ignore[attr-defined]
            figure._localaxes.remove(axes)  # type: ignore[attr-defined]
    _reshape(figure, 1, 1)


def fold(figure: Figure, width: float, height: float) -> None:
    """Gives a grid the number of columns that makes its plots largest in this room."""
    rows, columns = shape(figure)
    if columns == 1 or not _is_plain(figure) or (rows > 1 and _has_scales(figure)):
        return
    count = rows * columns
    is_square = all(axes.get_aspect() != "auto" for axes in plots(figure))
    wide = 1 if is_square else _PLOT_SHAPE
    best = max(range(1, columns + 1), key=lambda n: min(width / n / wide, height / -(-count // n)))
    if best != columns:
        _reshape(figure, math.ceil(count / best), best)


def _is_plain(figure: Figure) -> bool:
    """Whether each plot has one cell of one grid, and none is another's margin."""
    cells = [cell_of(axes) for axes in plots(figure)]
    if not cells or not all(cell and cell.num1 == cell.num2 for cell in cells):
        return False
    grid, *others = {cell.get_gridspec() for cell in cells}
    return not others and (grid.nrows == 1 or len(set(grid.get_width_ratios())) == 1)


def _has_scales(figure: Figure) -> bool:
    return any(a.name == "3d" or (a.axison and len(a.get_xticks())) for a in plots(figure))


def _reshape(figure: Figure, rows: int, columns: int) -> None:
    """Cells are numbered in reading order, so they and their colour bars follow."""
    grid = cell_of(plots(figure)[0]).get_gridspec()
    grid._nrows, grid._ncols = rows, columns
    grid.set_height_ratios(None)
    grid.set_width_ratios(None)
    grid.hspace = grid.wspace = None
    for axes in figure.axes:
        if spec := axes.get_subplotspec():
            axes.set_subplotspec(spec)
    for axes in plots(figure):
        if axes.name == "rectilinear" and len(axes.get_shared_y_axes().get_siblings(axes)) > 1:
            axes.tick_params(labelleft=axes.yaxis.get_label_position() == "left")
