"""How much of a slide a figure gets, so that it is drawn at the size at which it is shown.

These are the measures of static/css/slides.css and widget.css, in pixels of a 1280×720 slide.
The page scales a figure to the room that it really has, so a small error costs little.
"""

import math
from collections.abc import Collection

from markupsafe import Markup

from ...kit.controls.base import Control
from ...kit.frame import Size
from ..markdown.lecture import Slide

_CONTENT_WIDTH, _CONTENT_HEIGHT = 1208, 656
_GUIDE_WIDTH = 340 + 28
_HEADING_HEIGHT = 58
_LINE_HEIGHT, _LINE_CHARACTERS = 30, 125
_READOUTS_HEIGHT = 58
_CONTROL_WIDTH, _CONTROL_HEIGHT, _CONTROLS_PADDING = 200, 58, 12
_WIDGET_GAP = 28


def widget_width(slide: Slide) -> int:
    free = _CONTENT_WIDTH - (_GUIDE_WIDTH if has_guide(slide) else 0)
    return (free + _WIDGET_GAP) // len(slide.widgets) - _WIDGET_GAP


def has_guide(slide: Slide) -> bool:
    return bool(slide.message or slide.tabs or any(block.goal for block in slide.widgets))


def control_grid(slide: Slide, controls: Collection[Control]) -> tuple[int, int]:
    """Columns and rows, with the rows about equally full."""
    cells = sum(control.cells for control in controls)
    rows = math.ceil(cells / max(1, widget_width(slide) // _CONTROL_WIDTH))
    return max(
        math.ceil(cells / max(1, rows)), min(2, widget_width(slide) // _CONTROL_WIDTH), 1
    ), rows


def figure_size(slide: Slide, controls: Collection[Control]) -> Size:
    rows = control_grid(slide, controls)[1]
    prose = len(Markup(slide.body).striptags()) - len(slide.title)
    height = _CONTENT_HEIGHT - _READOUTS_HEIGHT - (_HEADING_HEIGHT if slide.body else 0)
    height -= _LINE_HEIGHT * math.ceil(max(0, prose - 2) / _LINE_CHARACTERS)
    height -= rows * _CONTROL_HEIGHT + (_CONTROLS_PADDING if rows else 0)
    width = widget_width(slide) - sum(control.figure_width for control in controls)
    return max(width, 200), max(height, 200)
