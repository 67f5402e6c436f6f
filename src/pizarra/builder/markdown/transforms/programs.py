"""Cells and exercises: blocks of Python that leave the text, to be run and put back."""

import re

from ....kit.notebook.magics import HARMLESS
from .. import limits
from ..attributes import opens_with
from ..dates import HOW, moment_of
from ..dialects.quarto import SWITCHES
from ..document import Document
from ..files import plain_spaces
from ..lecture import WIDGET_ID, CellBlock, ExerciseBlock
from ..options import NO, YES
from ..tree import Node
from ..yaml_fields import read_fields
from .private import PRIVATE

_SETUP_MAGIC = re.compile(rf"(?m)^(?:{HARMLESS})\b.*")
is_name = re.compile(WIDGET_ID).fullmatch


def take_programs(root: Node, doc: Document) -> None:
    programs = doc.lecture.programs
    for node in root.find("#cell", "#unseen", "#code"):
        program: CellBlock | ExerciseBlock | None = None
        if len(node.text) > limits.CODE_CHARACTERS:
            limit = f"{limits.CODE_CHARACTERS:,} characters"
            doc.complain(node.line, f"This code is over the limit of {limit}.")
        elif node.tag != "#code":
            program = _cell(node, doc)
        elif opens_with(node, "exercise"):
            program = _exercise(node, doc)
        else:
            _warn_of_annotations(node, doc)
            continue
        place = Node("div", node.line, {"data-program": str(len(programs)), "data-uses": "code"})
        programs += [program] if program else []
        if isinstance(program, CellBlock) and (program.is_private or not program.is_seen):
            program = None
        node.replace(*[place] * bool(program))
        if isinstance(program, CellBlock):
            _frame(place, node, program, doc)


def _frame(place: Node, node: Node, cell: CellBlock, doc: Document) -> None:
    if cell.echo:
        _warn_of_annotations(node, doc)
    if node.classes:
        place.wrap(Node("div", node.line, {"class": node.attrs["class"]}))
    if cell.label.startswith(("fig-", "tbl-")):  # as any other figure, so that @fig-name finds it
        caption = doc.inline(node.attrs.get("fig-cap") or node.attrs.get("tbl-cap", ""), node.line)
        place.wrap(Node("div", node.line, {"id": cell.label}, [Node("p", node.line, {}, caption)]))


def _warn_of_annotations(code: Node, doc: Document) -> None:
    if any(row.replace(" ", "").endswith(("#<1>", "//<1>")) for row in code.text.split("\n")):
        advice = "Write the words in the comments, or step through the lines."
        doc.warn(code.line, f"Annotations such as <1> stay in the code, as comments. {advice}")


def _exercise(code: Node, doc: Document) -> ExerciseBlock | None:
    words = code.typed.split()
    if len(words) != 2 or not is_name(words[1]):
        doc.complain(code.line, "Open an exercise with ```exercise NAME, the name of its function.")
        return None
    own_id, solution = words[1], "true"
    for key, field in read_fields(code.text, code.line + 1, "exercise block", doc.complain).items():
        if key == "solution":
            said = str(field.value)
            solution = "true" if said.lower() in YES else said if moment_of(said) else "false"
            if solution == "false" and said.lower() not in NO:
                doc.complain(field.line, f"'solution' is false, or the date to publish it. {HOW}")
        elif key != "id":
            message = f"An exercise block takes 'id' and 'solution', not '{key}'."
            doc.complain(field.line, message)
        elif isinstance(field.value, str) and is_name(field.value):
            own_id = field.value
        else:
            doc.complain(field.line, "An id has only letters, digits, _ and -.")
    return ExerciseBlock(code.line, words[1], own_id, solution)


def _cell(node: Node, doc: Document) -> CellBlock:
    attrs = node.attrs
    rows = map(_with_plain_indent, node.text.split("\n"))
    label, caption = attrs.get("label", ""), attrs.get("fig-cap") or attrs.get("tbl-cap", "")
    return CellBlock(
        node.line,
        node.line + int(attrs["first-line"]),
        _SETUP_MAGIC.sub(r"# \g<0>", "\n".join(rows).rstrip()),
        **{key: attrs[key] == "true" for key in SWITCHES if key in attrs},
        timeout=int(attrs.get("timeout", 0)),
        label=label,
        caption="" if label.startswith(("fig-", "tbl-")) else caption,
        alt=attrs.get("fig-alt", ""),
        is_private=PRIVATE in attrs,
        saved=doc.saved.get(node),
    )


def _with_plain_indent(row: str) -> str:
    code = row.lstrip()
    return plain_spaces(row[: len(row) - len(code)]).expandtabs(4) + code
