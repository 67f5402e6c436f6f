"""Widgets and their live numbers. Whether such a widget exists is for `deck` to say."""

import math
import re

from ....kit.readouts import Goal
from ..attributes import opens_with
from ..document import Document
from ..lecture import NAME, WIDGET_ID, LiveNumber, WidgetBlock
from ..options import Complain
from ..tree import Node
from ..yaml_fields import Field, read_fields
from .programs import is_name

_LIVE_NUMBER = re.compile(rf"=({WIDGET_ID})\.({NAME})")
_NEAR_MISS = re.compile(
    r"=(?:\s*[a-z_][\w-]*\s*\.[^()]*|[a-z_][\w-]*)"
)  # `=B2*2` is a spreadsheet's
_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_GOAL = re.compile(rf"({NAME})\s*(<=|>=|==|!=|<|>)\s*({_NUMBER})")
_TYPESET_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "−": "-"})


def arrange(root: Node, doc: Document) -> None:
    """Each slide gets a #body and, after a widget, a #message and a #tab for each `###`."""
    for code in root.find("#code"):
        if opens_with(code, "widget"):
            _place(code, doc)
    for slide in doc.slides:
        parts = [Node("#body")]
        apart = [node for node in slide.children if node.tag in ("#notes", "#backdrop")]
        for node in (node for node in slide.children if node not in apart):
            if node.tag == "#widget" and len(parts) == 1:
                parts.append(Node("#message"))
            elif len(parts) > 1 and node.level == 3 and node.content and not node.is_raw:
                parts.append(Node("#tab"))
            parts[-1].add(node)
        slide.hold([*parts, *apart])


def _place(code: Node, doc: Document) -> None:
    if code.within("#notes"):
        doc.complain(code.line, "A widget cannot be in the notes. Move it above them.")
    elif code.parent and code.parent.tag != "#slide":
        doc.complain(code.line, "A widget cannot be inside a list, a quote, a tag or a ::: block.")
    if not (block := _read_block(code, doc.complain)):
        code.replace()
        return
    line = block.key_lines.get("id", block.line)
    if first := next((each for each in doc.widgets.values() if each.id == block.id), None):
        path, first_use = doc.lecture.place(first.key_lines.get("id", first.line))
        of_file = "" if path == doc.lecture.place(line)[0] else f" of {path.name}"
        doc.complain(
            line,
            f"The widget id '{block.id}' is already used on line {first_use}{of_file}. "
            f"Give this one its own, as in id: {block.id}2.",
        )
    code.tag, doc.widgets[code] = "#widget", block


def read_live_numbers(root: Node, doc: Document) -> None:
    for node in root.find("code"):
        code = node.text.strip() if node.typed == "`" else ""
        if live := _LIVE_NUMBER.fullmatch(code):
            doc.lecture.live_numbers.append(LiveNumber(live[1], live[2], node.line))
            node.hold([]).tag, node.text, node.attrs = "span", "", {"data-live": code[1:]}
        elif _NEAR_MISS.fullmatch(code):
            doc.complain(
                node.line,
                f"`{code}` is not a live number, which is written `=ID.READOUT`. "
                f"To show it as code, use two backticks: ``{code}``.",
            )


def _read_block(code: Node, complain: Complain) -> WidgetBlock | None:
    words = code.typed.split()
    if len(words) != 2 or not is_name(words[1]):
        message = "Open a widget with ```widget NAME, and put its values on the lines below."
        complain(code.line, message)
        return None
    name = words[1]
    fields = read_fields(code.text, code.line + 1, "widget block", complain)
    key_lines = {key: field.line for key, field in fields.items()}
    widget_id = _id(fields.pop("id"), complain) if "id" in fields else None
    hide = _hide(fields.pop("hide"), complain) if "hide" in fields else ()
    goal = _goal(fields.pop("goal"), complain) if "goal" in fields else None
    alt = _joined(fields.pop("fig-alt")) if "fig-alt" in fields else ""

    values = {}
    for key, field in fields.items():
        if not isinstance(field.value, str | list) or field.value == "":
            complain(field.line, f"'{key}' needs one value, or a list such as [1, 2].")
        else:
            values[key] = _joined(field)
    return WidgetBlock(name, widget_id or name, code.line, values, hide, goal, key_lines, alt)


def _joined(field: Field) -> str:
    return ",".join(field.value) if isinstance(field.value, list) else str(field.value or "")


def _id(field: Field, complain: Complain) -> str | None:
    if isinstance(field.value, str) and is_name(field.value):
        return field.value
    complain(
        field.line,
        f"The id '{_joined(field)}' cannot stand in a link such as ?ID.CONTROL=1. "
        "Use only letters, digits, _ and -.",
    )
    return None


def _hide(field: Field, complain: Complain) -> tuple[str, ...]:
    names = tuple(_joined(field).replace(",", " ").split())
    if field.value is not None and all(name.isidentifier() for name in names):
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
