"""What stands under a cell, and what its author and its readers are told about that."""

from collections.abc import Callable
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

_OF_CALLBACKS = "This cell uses {}, which needs a running kernel. interact() would work here."
_OF_A_DISPLAY = (
    "A {} has a display of its own that needs Jupyter, and is not shown. "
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
    warnings: list[Remark]


def outcome_of(
    block: CellBlock, step: Step, ran: Ran, locale: Locale, line_of: Callable[[Failure], int]
) -> Outcome:
    outputs = block.saved.outputs if block.saved and step.size else []
    broken = next((figure.failure for figure in ran.figures if figure.failure), None)
    html, error, note, warnings = ran.html, "", "", []
    takes_saved = False
    if ran.failure and ran.kept is not None and ran.lacks_only_imports and not broken:
        message = f"The rest of this cell runs, but not this: {ran.failure['message']}"
        warnings.append(Remark(line_of(ran.failure), message, is_advice=True))
    elif failure := (ran.failure if ran.kept is not None else None) or broken:
        has_figures = any(figure.html for figure in ran.figures)
        takes_saved = bool(outputs) and not has_figures
        # A magic's cell is right as far as it goes, but any other may show half a figure.
        html = html if has_figures or broken or "Jupyter's" in failure["message"] else ""
        note = _SAVED if takes_saved else _NOT_RUN
        shows = "its saved output" if takes_saved else "no saved output, as it has none"
        said = f", and shows {shows}" if step.size else ""
        message = f"This cell cannot run here{said}: {failure['message']}"
        warnings.append(Remark(line_of(failure), message, is_advice=takes_saved or not step.size))
    elif ran.failure:
        error = ran.failure["message"]
        if not block.error:
            advice = "The slide shows this error. If it should, tag the cell raises-exception."
            message = f"{error}\n  {advice}"
            warnings.append(Remark(line_of(ran.failure), message))

    idle = [figure.name for figure in ran.figures if not (figure.html or figure.failure)]
    uses = ", ".join(ran.callbacks) or ("a control that no function takes" * ran.has_loose_controls)
    uses = uses or "".join(f"a function that shows nothing, {name}" for name in idle[:1])
    if uses and step.size:
        note = note or _DEAD
        warnings.append(Remark(block.line, _OF_CALLBACKS.format(uses), is_advice=True))
    if ran.unshown or (uses and not any(figure.html for figure in ran.figures)):
        takes_saved |= has_picture(outputs)
    if ran.unshown and not takes_saved:
        note = note or _UNSHOWN
        warnings += (Remark(block.line, _OF_A_DISPLAY.format(name)) for name in ran.unshown)

    if takes_saved and step.size:
        html, is_whole = saved_html(outputs, locale, step.size, step.warns)
        if not is_whole:
            note = _UNSHOWN
            warnings.append(Remark(block.line, _OF_A_DISPLAY.format("saved output")))
    return Outcome(in_full(html), error, note * bool(step.size), warnings)
