r"""TeX's definitions, each restated as a \def that goes in front of the formulas that need it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .. import limits
from ..options import Tree

DEFINING = (
    r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|DeclarePairedDelimiter|g?def|let)"
    r"(?![a-zA-Z])"
)
_NAME = r"\\(?:[a-zA-Z@]++|[^\s{}])"
_HEAD = re.compile(
    rf"(?P<command>{DEFINING})(?P<star>\*?)\s*+"
    rf"(?:\{{\s*+(?P<braced>{_NAME})\s*+\}}|(?P<name>{_NAME}))"
)
_COUNT = re.compile(r"\s*+(?:\[\s*+([0-9])\s*+\]\s*+(?:\[([^\]]*+)\])?)?")
_PARAMETERS = re.compile(r"[^{}$\n]*+")
_COMMAND = re.compile(rf"\s*+=?\s*+({_NAME})")
_COMMENT = re.compile(r"(?<!\\)((?:\\\\)*)%.*")
# TeX would take the % of "95%" or "p% + q" for a comment, and silently drop the rest of the line.
_PER_CENT = re.compile(r"(?<=\d )%|(?<=\d)%|(?<=\\,)%|(?<=[a-zA-Z])%(?= *\S)|(?<!\\)%(?=.*\Z)")


class Macro(NamedTuple):
    name: str
    tex: str


def without_comments(tex: str) -> str:
    return _COMMENT.sub(r"\1", _PER_CENT.sub(r"\\%", tex))


def group_at(
    text: str, position: int, most: int = limits.FORMULA_CHARACTERS
) -> tuple[str, int] | None:
    """What is inside the braces that open there, and where they end."""
    reach = text[position : position + most]
    if not reach.lstrip().startswith("{") or "}" not in reach:
        return None
    depth = 0
    for sign in re.finditer(r"\\.|[{}]", reach):
        depth += {"{": 1, "}": -1}.get(sign[0], 0)
        if not depth:
            return reach[reach.index("{") + 1 : sign.start()], position + sign.end()
    return None


def definition_at(text: str, position: int) -> tuple[Macro, int] | None:
    """The definition that starts there, and where it ends."""
    head = _HEAD.match(text, position)
    if not head:
        return None
    command, name = head["command"], head["braced"] or head["name"]
    if command == r"\let":
        other = _COMMAND.match(text, head.end())
        return (Macro(name, rf"\let{name}{other[1]} "), other.end()) if other else None

    is_plain = command.endswith("def")
    between = (_PARAMETERS if is_plain else _COUNT).match(text, head.end())
    assert between  # it can be empty
    alias = _COMMAND.match(text, between.end())
    if not (group := (alias[1], alias.end()) if alias else group_at(text, between.end())):
        return None
    body, end = _as_body(_COMMENT.sub(r"\1", group[0])), group[1]
    if is_plain:
        return Macro(name, rf"\def{name}{between[0]}{{{body}}}"), end
    if command == r"\DeclareMathOperator":
        return _macro(name, rf"\operatorname{head['star']}{{{body}}}"), end
    if command == r"\DeclarePairedDelimiter":
        right = group_at(text, end)
        if not right:
            return None
        pair = rf"\def{name}@#1{{\left{body} #1\right{right[0]} }}"
        return Macro(name, rf"{pair}\def{name}{{\@ifstar{name}@{name}@}}"), right[1]
    return _macro(name, body, int(between[1] or 0), between[2]), end


def take_macros(tex: str) -> tuple[list[Macro], str]:
    """The definitions, and the TeX with only their line breaks in their place."""
    macros, rest, position = [], "", 0
    for opening in re.finditer(DEFINING, tex):
        if opening.start() >= position and (found := definition_at(tex, opening.start())):
            macros.append(found[0])
            rest += tex[position : opening.start()] + "\n" * tex.count(
                "\n", opening.start(), found[1]
            )
            position = found[1]
    return macros, rest + tex[position:]


def macros_in(value: Tree) -> tuple[list[Macro], str]:
    """Of an option, and what else it holds. It is TeX, or a table as KaTeX and MathJax take."""
    if isinstance(value, str):
        return take_macros(_COMMENT.sub(r"\1", value))
    if isinstance(value, list):
        parts = [macros_in(item) for item in value]
        return [m for macros, _ in parts for m in macros], "\n".join(rest for _, rest in parts)
    macros, rest = [], ""
    for key, given in value.items():
        name = "\\" + key.removeprefix("\\")
        body, *more = given if isinstance(given, list) and given else [given]
        if isinstance(body, str) and body and re.fullmatch(_NAME, name):
            body = _as_body(body)
            count = max(map(int, re.findall(r"(?<!#)#([1-9])", body)), default=0)
            default = str(more[1]) if more[1:] else None
            macros.append(_macro(name, body, count, default))
        else:
            rest += f"{key}\n"
    return macros, rest


def preamble_for(tex: str, macros: Sequence[Macro]) -> str:
    """Only what the formula needs, so that no other definition can break it or outdate it."""
    needed, unread = set[str](), [tex] if macros else []
    while unread:
        names = set(re.findall(_NAME, unread.pop())) - needed
        needed |= names
        unread += (macro.tex for macro in macros if macro.name in names)
    return "".join(macro.tex for macro in macros if macro.name in needed)


def _as_body(tex: str) -> str:
    """On one line, and with no colour such as {#1f77b4} that would pass for an argument."""
    return re.sub(r"(?<=\{)#(?=(?:[0-9a-fA-F]{3}){1,2}\})", "##", tex).replace("\n", " ")


def _macro(name: str, body: str, count: int = 0, default: str | None = None) -> Macro:
    parameters = "".join(f"#{n}" for n in range(1, count + 1))
    if default is None:
        return Macro(name, rf"\def{name}{parameters}{{{body}}}")
    with_option = rf"\def{name}@[#1]{parameters[2:]}{{{body}}}"
    choice = rf"\@ifnextchar[{{{name}@}}{{{name}@[{{{default}}}]}}"
    return Macro(name, rf"{with_option}\def{name}{{{choice}}}")
