"""What stands under a cell, and what its author and its readers are told about that."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ...kit.running.loading import Failure
from ...kit.text import Locale
from ..markdown.lecture import CellBlock
from ..widgets.answers import Ran, Step
from .saved import has_picture, in_full, saved_html

# For readers. templates/lang/ translates them.
_SAVED = "Saved output: this cell could not be run for the slides."
_NOT_RUN = "This cell could not be run for the slides."
_DEAD = "Its controls work only in Jupyter."
_UNSHOWN = "Some of its output shows only in Jupyter."

_OF_CALLBACKS = "This cell's controls need a running kernel, for {}. interact() would work here."
_OF_A_DISPLAY = (
    "The output {} needs Jupyter's scripts, and is not shown. "
    "Save it as a picture, or else print() it, or end its line with a semicolon."
)


class Remark(NamedTuple):
    line: int
    message: str
    is_advice: bool = False


class Outcome(NamedTuple):
    html: str
    error: str  # to show under it
    note: str
    remarks: list[Remark]


def outcome_of(
    block: CellBlock, step: Step, ran: Ran, locale: Locale, line_of: Callable[[Failure], int]
) -> Outcome:
    outputs = block.saved.outputs if block.saved and step.size else []
    saved = cache(lambda: saved_html(outputs, locale, step.size or (0, 0), step.warns))
    broken = next((figure.failure for figure in ran.figures if figure.failure), None)
    has_figures = any(not (figure.failure or figure.is_idle) for figure in ran.figures)
    html, error, note, remarks = ran.html, "", "", []
    takes_saved = False
    if ran.failure and ran.kept is not None and ran.lacks_only_imports and not broken:
        message = f"The rest of this cell runs, but not this: {_sentence(ran.failure)}"
        remarks.append(Remark(line_of(ran.failure), message, is_advice=True))
    elif failure := (ran.failure if ran.kept is not None else None) or broken:
        takes_saved = not has_figures and saved() != ("", True)
        # Without a magic it is right as far as it goes, but else it may show half a figure.
        html = html if has_figures or broken or "Jupyter's" in failure["message"] else ""
        note = _SAVED if takes_saved else _NOT_RUN * bool(ran.failure)
        error = "" if note else failure["message"]
        said = ", and shows its saved output" if takes_saved else ", and has no saved output"
        message = f"This cell cannot run here{said * bool(step.size)}: {_sentence(failure)}"
        remarks.append(Remark(line_of(failure), message, is_advice=takes_saved or not step.size))
    elif ran.failure:
        error = ran.failure["message"]
        if not block.error:
            advice = "The slide shows this error. If it should, tag the cell raises-exception."
            remarks.append(Remark(line_of(ran.failure), f"{_sentence(ran.failure)} {advice}"))

    if (uses := _needs_a_kernel(ran)) and step.size:
        note = note or _DEAD
        remarks.append(Remark(block.line, _OF_CALLBACKS.format(uses), is_advice=True))
    if (ran.unshown or uses) and not has_figures:
        takes_saved |= has_picture(outputs)
    unshown = [f"of this {name}" for name in ran.unshown]
    if takes_saved:
        html, is_whole = saved()
        unshown = [] if is_whole else ["that was saved"]
    remarks += (Remark(block.line, _OF_A_DISPLAY.format(which)) for which in unshown)
    note = _UNSHOWN if unshown and note != _DEAD else note
    return Outcome(in_full(html), error, note * bool(step.size), remarks)


def _needs_a_kernel(ran: Ran) -> str:
    """Why, if it does."""
    idle = (f"{f.name} shows nothing itself" for f in ran.figures if f.is_idle)
    loose = "no function takes them" * ran.has_loose_controls
    return "it uses " * bool(ran.callbacks) + ", ".join(ran.callbacks) or loose or next(idle, "")


def _sentence(failure: Failure) -> str:
    return f"{failure['message'].removesuffix('.')}."
