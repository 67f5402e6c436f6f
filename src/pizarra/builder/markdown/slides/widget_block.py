"""Read a ```widget block. Whether such a widget exists is for the rest of the builder to say."""

import math
import re

from ....kit.readouts import Goal
from ..lecture import WidgetBlock
from ..source import Complain, Line
from ..yaml_fields import Field, read_fields

WIDGET_ID = r"\w[\w-]*"
NAME = r"[^\W\d]\w*"  # of a control or a readout

_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_GOAL = re.compile(rf"({NAME})\s*(<=|>=|==|!=|<|>)\s*({_NUMBER})")
_TYPESET_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "−": "-"})


def read_widget_block(line: Line, complain: Complain) -> WidgetBlock | None:
    assert line.code
    words = line.code.info.split()
    if len(words) != 2 or words[0].lower() != "widget" or not re.fullmatch(WIDGET_ID, words[1]):
        complain(
            line.number, "Open a widget with ```widget NAME, and put its values on the lines below."
        )
        return None
    name = words[1]
    fields = read_fields(line.code.text, line.number + 1, "widget block", complain)
    key_lines = {key: field.line for key, field in fields.items()}
    widget_id = _id(fields.pop("id"), complain) if "id" in fields else None
    hide = _hide(fields.pop("hide"), complain) if "hide" in fields else ()
    goal = _goal(fields.pop("goal"), complain) if "goal" in fields else None

    values = {}
    for key, field in fields.items():
        if not isinstance(field.value, str | list) or field.value == "":
            complain(field.line, f"'{key}' needs one value, or a list such as [1, 2].")
        else:
            values[key] = _joined(field)
    return WidgetBlock(name, widget_id or name, line.number, values, hide, goal, key_lines)


def _joined(field: Field) -> str:
    return ",".join(field.value) if isinstance(field.value, list) else str(field.value or "")


def _id(field: Field, complain: Complain) -> str | None:
    if isinstance(field.value, str) and re.fullmatch(WIDGET_ID, field.value):
        return field.value
    complain(
        field.line,
        f"The id '{_joined(field)}' cannot stand in a link such as ?ID.CONTROL=1. "
        "Use only letters, digits, _ and -.",
    )
    return None


def _hide(field: Field, complain: Complain) -> tuple[str, ...]:
    names = tuple(_joined(field).replace(",", " ").split())
    if field.value is not None and all(re.fullmatch(NAME, name) for name in names):
        return names
    complain(field.line, "'hide' takes names of controls, as in hide: [seed, noise].")
    return ()


def _goal(field: Field, complain: Complain) -> Goal | None:
    text = field.value if isinstance(field.value, str) else ""
    goal = _GOAL.fullmatch(text.translate(_TYPESET_SIGNS))
    if goal and math.isfinite(float(goal[3])):
        return Goal(goal[1], goal[2], float(goal[3]))
    complain(
        field.line,
        "A goal is a readout, one of < <= > >= == != and a plain number with a decimal point, "
        "as in goal: mse < 0.5.",
    )
    return None
