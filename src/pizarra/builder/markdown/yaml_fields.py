"""`key: value` lines, read without YAML's guesses: `no`, `010` and `1e-3` stay as typed."""

import re
from textwrap import dedent
from typing import NamedTuple

import yaml

from . import limits
from .options import Tree
from .source import Complain, plain_spaces

_KEY_AND_VALUE = re.compile(r"([\w-]+): +(\S.*)")
Value = str | list[str] | dict[str, str] | None  # None for anything deeper


class Field(NamedTuple):
    line: int
    value: Value
    comment: str  # what a # cut off the end of an unquoted value
    tree: Tree  # the value at any depth


def read_fields(text: str, first_line: int, what: str, complain: Complain) -> dict[str, Field]:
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
    for key, node in root.value:
        line = first_line + key.start_mark.line
        if not isinstance(key, yaml.ScalarNode):
            complain(line, f"The {what} has a key that is not a name. {_advice('')}")
        elif key.value in fields:
            complain(line, f"'{key.value}' is already given on line {fields[key.value].line}.")
        elif re.match(r'"(?:[^"\\]|\\["\\])*+\\', text[node.start_mark.index :]):
            complain(line, "YAML alters a backslash between double quotes. Use single quotes.")
        else:
            unquoted = isinstance(node, yaml.ScalarNode) and not node.style
            rest = text[node.end_mark.index :].partition("\n")[0].strip() if unquoted else ""
            fields[key.value] = Field(line, _value(node), rest, _tree(node))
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


def _tree(node: yaml.Node, depth: int = 4) -> Tree:
    """No deeper than any option goes: an alias can hold itself."""
    if isinstance(node, yaml.ScalarNode):
        return str(node.value).strip()
    if not depth:
        return ""
    if isinstance(node, yaml.SequenceNode):
        return [_tree(item, depth - 1) for item in node.value]
    return {str(key.value): _tree(value, depth - 1) for key, value in node.value}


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
