"""A rough size for a still frame, on a 1280×720 slide. Live frames measure their own room."""

import math
from collections.abc import Collection

from ...kit.controls.base import Control
from ...kit.frame import Size
from ..markdown.lecture import PLACE, CellBlock, Slide

TERSE = "terse"  # a slide's class, if the code in its guide needs no wider one

_WIDTH, _WIDTH_BESIDE_GUIDE, _HEIGHT = 1208, 840, 528
_WIDTH_BESIDE_CODE, _HEIGHT_BESIDE_CODE = 700, 496  # under the line that says whose code ran
_CONTROL_WIDTH, _CONTROL_HEIGHT = 200, 58
_CELL_LINES, _MOST_ZOOM = 18, 1.35


def has_guide(slide: Slide) -> bool:
    return bool(slide.message or slide.tabs or any(block.goal for block in slide.widgets))


def arrange(slide: Slide, controls: Collection[Control]) -> tuple[int, Size]:
    """How many columns of controls fill their rows about equally, and what is left to draw in."""
    width = _WIDTH_BESIDE_GUIDE if has_guide(slide) else _WIDTH
    height = _HEIGHT
    if PLACE.search(slide.message) and TERSE not in slide.classes:
        width, height = _WIDTH_BESIDE_CODE, _HEIGHT_BESIDE_CODE
    width //= len(slide.widgets)
    cells, most = sum(control.cells for control in controls), max(1, width // _CONTROL_WIDTH)
    rows = math.ceil(cells / most)
    columns = max(math.ceil(cells / max(1, rows)), min(2, most))
    width -= sum(control.figure_width for control in controls)
    return columns, (max(width, 200), max(height - rows * _CONTROL_HEIGHT, 200))


def for_cell(slide: Slide, cell: CellBlock) -> Size:
    """The room of a cell's pictures: beside its code, or without it. They shrink to fit less."""
    if slide.widgets or 'class="column' in slide.body:
        return 520, 250 if cell.echo else 380
    if not cell.echo:
        return 1100, 420
    if cell.saved:  # a notebook's, whose code scrolls if it is long
        return 560, 400
    # Long code makes the whole slide smaller, which leaves more room beside it.
    zoom = min(max(cell.text.count("\n") / _CELL_LINES, 1), _MOST_ZOOM)
    return round(520 * zoom), round(380 * zoom**1.5)
