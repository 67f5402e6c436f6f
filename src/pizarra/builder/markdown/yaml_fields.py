"""`key: value` lines, read without YAML's guesses: `no`, `010` and `1e-3` stay as typed."""

import re
from collections.abc import Collection, Iterator
from textwrap import dedent
from typing import NamedTuple

import yaml

from . import limits
from .files import plain_spaces
from .options import Complain, Tree

_KEY_AND_VALUE = re.compile(r"([\w-]+): +(\S.*)")
# In these a # is text, as in `title: Physics #2` and `color: #fff`, unless a space follows it.
_PROSE = ("title", "description", "author", "name", "institute", "footer", "color")
_AFTER_HASH = re.compile(r"(?m) *#[^\s#].*?(?= # |$)")
Value = str | list[str] | dict[str, str] | None  # None for anything deeper


class Field(NamedTuple):
    line: int
    value: Value
    tree: Tree  # the value at any depth


def read_fields(
    text: str, first_line: int, what: str, complain: Complain, own: Collection[str] | None = None
) -> dict[str, Field]:
    """Given `own`, other keys are another tool's: only YAML's own rules hold for them."""
    if len(text) > limits.YAML_CHARACTERS:
        complain(first_line, f"The {what} is over {limits.YAML_CHARACTERS:,} characters long.")
        return {}
    text = dedent(plain_spaces(text).expandtabs(4))
    rows = text.split("\n")
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        row = _row_at_fault(error, rows)
        advice = _advice(rows[row])
        complain(first_line + row, f"The {what} is not valid YAML: {error.problem}. {advice}")
        return {}
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        complain(first_line, f"The {what} is not valid YAML. {_advice('')}")
        return {}
    if root is None:
        return {}
    if not isinstance(root, yaml.MappingNode):
        row = root.start_mark.line
        complain(first_line + row, f"The {what} has a line with no key. {_advice(rows[row])}")
        return {}

    fields: dict[str, Field] = {}
    budget = iter(range(limits.YAML_CHARACTERS))
    for key, node in root.value:
        line = first_line + key.start_mark.line
        typed = text[node.start_mark.index : node.end_mark.index]
        if not isinstance(key, yaml.ScalarNode):
            complain(line, f"The {what} has a key that is not a name. {_advice('')}")
            continue
        is_own = own is None or key.value in own
        if is_own and key.value in fields:
            complain(line, f"'{key.value}' is already given on line {fields[key.value].line}.")
        elif typed == r'"\today"':
            fields[key.value] = Field(line, "today", "today")
        elif is_own and re.match(r'"(?:[^"\\]|\\["\\])*+\\', typed):
            complain(line, "YAML alters a backslash between double quotes. Use single quotes.")
        else:
            fields[key.value] = Field(line, _value(node), _tree(key.value, node, text, budget))
    return fields


def _value(node: yaml.Node) -> Value:
    if isinstance(node, yaml.ScalarNode):
        return str(node.value).strip()
    if isinstance(node, yaml.SequenceNode) and all(
        isinstance(item, yaml.ScalarNode) for item in node.value
    ):
        return [item.value for item in node.value]
    if isinstance(node, yaml.MappingNode) and all(
        isinstance(part, yaml.ScalarNode) for pair in node.value for part in pair
    ):
        return {key.value: value.value.strip() for key, value in node.value}
    return None


def _tree(key: str, node: yaml.Node, text: str, budget: Iterator[int], depth: int = 6) -> Tree:
    """No deeper or larger than any option is: an alias can hold itself, many times over."""
    if isinstance(node, yaml.ScalarNode):
        rest = _AFTER_HASH.match(text, node.end_mark.index)
        is_cut = rest and not node.style and key.lower().endswith(_PROSE)
        return f"{node.value}{rest[0] if rest and is_cut else ''}".strip()
    if key == "title" and isinstance(node, yaml.SequenceNode) and not node.flow_style and depth:
        parts = (_tree(key, item, text, budget, 0) for item in node.value)  # as Pandoc allows
        return " ".join(map(str, parts))
    if not depth:
        return ""
    children = (child for child, _ in zip(node.value, budget, strict=False))
    if isinstance(node, yaml.SequenceNode):
        return [_tree(key, item, text, budget, depth - 1) for item in children]
    named = ((name.value, value) for name, value in children if isinstance(name.value, str))
    return {name: _tree(name, value, text, budget, depth - 1) for name, value in named}


def _row_at_fault(error: yaml.MarkedYAMLError, rows: list[str]) -> int:
    """YAML notices an open quote or a missing colon only on a later line."""
    opened_earlier = error.context_mark and "block" not in (error.context or "")
    mark = error.context_mark if opened_earlier else error.problem_mark
    row = min(mark.line if mark else 0, len(rows) - 1)
    unspaced = (i for i in range(row) if re.match(r"[\w-]+(?::\S| *=)", rows[i]))
    return next(unspaced, row)


def _advice(row: str) -> str:
    pair = _KEY_AND_VALUE.fullmatch(row.strip())
    if pair and row.startswith(" "):
        return "Start every key in the same column."
    if pair and pair[2].count("[") > pair[2].count("]"):
        return "Close the list with ]."
    if pair and pair[2][0] in "\"'" and pair[2].count(pair[2][0]) == 1:
        return "Close the quotes."
    if pair:
        value = pair[2].replace("'", "''")
        quoted = f"'{value}'" if set('"\\') & set(value) else f'"{pair[2]}"'
        return f"Put the value in quotes: {pair[1]}: {quoted}"
    return "Write each line as 'key: value', with a space after the colon."
