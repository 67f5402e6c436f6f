"""Cells and exercises: blocks of Python that leave the text, to be run and put back."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from ..problems import suggest
from . import limits
from .options import Tree
from .source import Code, Complain, Line, div_step, plain_spaces
from .yaml_fields import read_fields

# What stands in the HTML for the lecture's program of that number.
PLACE = re.compile(r'<div data-program="(\d+)" data-uses="code"></div>')

_CHUNK = re.compile(r"\{\s*([A-Za-z]\w*)((?:[\s,][^{}]*)?)\}")
_PYTHON = ("python", "python3", "py", "pyodide")
_DRAWN = ("mermaid",)  # by a later step
_EXERCISE = re.compile(r"exercise(?![\w-])", re.IGNORECASE)
_OPTION_LINE = re.compile(r"# ?\| ?(.*)")
_IN_HEADER = re.compile(r"""([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s,]+))""")
_SETUP_MAGIC = re.compile(
    r"(?m)^(?:%(?:matplotlib|config|load_ext|autoreload)|[%!] ?(?:pip3?|conda) install)\b.*"
)
_NUMBERED = re.compile(r"(?:fig|tbl)-[\w-]+")
_NAME = r"\w[\w-]*"

_SWITCHES = dict.fromkeys(("echo", "eval", "include", "output", "warning"), True) | {"error": False}
_YES, _NO = ("true", "yes", "on", "t", "fenced"), ("false", "no", "off", "f")
_WORDS = ("label", "fig-cap", "tbl-cap")
# These ask for what happens anyway, or for a size, which here the slide decides.
_HARMLESS = {"message", "cache", "freeze", "enabled", "daemon", "tags", "fig-alt"}
_HARMLESS |= {"fig-width", "fig-height", "fig-align", "fig-dpi", "fig-format", "out-width"}


@dataclass(frozen=True)
class CellBlock:
    line: int
    first_line: int  # of `text`
    text: str
    echo: bool = True
    eval: bool = True
    include: bool = True
    output: bool = True
    warning: bool = True
    error: bool = False
    timeout: int = 0  # seconds, if not the usual
    label: str = ""
    caption: str = ""
    has_place: bool = True  # in the HTML

    @property
    def is_seen(self) -> bool:
        return self.include and (self.echo or (self.eval and self.output))


@dataclass(frozen=True)
class ExerciseBlock:
    line: int
    name: str
    id: str


Program = CellBlock | ExerciseBlock


def place_of(number: int) -> str:
    return f'<div data-program="{number}" data-uses="code"></div>'


def take_programs(
    lines: list[Line], options: Mapping[str, tuple[Tree, int]], complain: Complain, warn: Complain
) -> tuple[list[Program], list[Line]]:
    """`options` are the lecture's, each with its line."""
    programs: list[Program] = []
    rest = []
    defaults = _defaults(options, warn)
    depth = 0  # of ::: blocks and <aside>, which may be left out of the site
    for line in lines:
        depth += div_step(line.text) + line.text.count("<aside") - line.text.count("</aside")
        program: Program | None = None
        if line.code and _EXERCISE.match(line.code.info):
            program = _exercise(line.number, line.code, complain)
        elif line.code and len(line.code.text) > limits.CODE_CHARACTERS:
            pass  # it is refused as any code is
        elif line.code and (chunk := _CHUNK.fullmatch(line.code.info)):
            if chunk[1].lower() in _PYTHON:
                program = _cell(line.number, line.code.text, chunk[2], defaults, warn)
            elif chunk[1].lower() not in _DRAWN:
                line = _as_listing(line, line.code.text, chunk, warn)
        if isinstance(program, CellBlock) and not program.is_seen and not depth:
            line, program = Line(line.number, ""), replace(program, has_place=False)
        elif program:
            line = line._replace(code=Code("{=html}", place_of(len(programs))))
        rows = [line]
        if (
            isinstance(program, CellBlock)
            and program.is_seen
            and _NUMBERED.fullmatch(program.label)
        ):
            rows, program = _numbered(line, program), replace(program, caption="")
        programs += [program] if program else []
        rest += rows
    return programs, rest


def _numbered(place: Line, cell: CellBlock) -> list[Line]:
    """As any other figure or table, so that `@fig-name` finds it."""
    margin = re.sub(r"[^>]", " ", place.text)
    around = ("", cell.caption, ":::")
    opening = Line(place.number, f"{place.text}::: {{#{cell.label}}}")
    return [opening, place._replace(text=margin), *(Line(place.number, margin + t) for t in around)]


def _as_listing(line: Line, text: str, chunk: re.Match[str], warn: Complain) -> Line:
    """A chunk in a language that does not run here."""
    rows = text.split("\n")
    head = _head(rows)
    options = {key: value for key, value, _ in _options(line.number, chunk[2], head, warn)}
    if options.get("include", "").lower() in _NO:
        return Line(line.number, "")
    warn(line.number, f"Only Python runs here, so this {chunk[1]} is shown as code.")
    steps = options.get("code-line-numbers", "false")
    info = f'{chunk[1]} code-line-numbers="{steps}"'
    return line._replace(code=Code(info, "\n".join(rows[len(head) :])))


def _head(rows: list[str]) -> list[str]:
    return list(takewhile(lambda row: not row.strip() or _OPTION_LINE.match(row), rows))


def _exercise(line: int, code: Code, complain: Complain) -> ExerciseBlock | None:
    words = code.info.split()
    if len(words) != 2 or not re.fullmatch(_NAME, words[1]):
        complain(line, "Open an exercise with ```exercise NAME, the name of its function.")
        return None
    own_id = words[1]
    for key, field in read_fields(code.text, line + 1, "exercise block", complain).items():
        if key != "id":
            message = f"An exercise block takes only an id, not '{key}'. The rest is in widgets/."
            complain(field.line, message)
        elif isinstance(field.value, str) and re.fullmatch(_NAME, field.value):
            own_id = field.value
        else:
            complain(field.line, "An id has only letters, digits, _ and -.")
    return ExerciseBlock(line, words[1], own_id)


def _cell(
    line: int, text: str, header: str, defaults: Mapping[str, Any], warn: Complain
) -> CellBlock:
    rows = [_with_plain_indent(row) for row in text.split("\n")]
    head = _head(rows)
    switches, words = dict(defaults), {}
    for key, value, at in _options(line, header, head, warn):
        if key in _WORDS:
            words[key] = value
        else:
            switches |= _switch(key, value, at, warn)
    return CellBlock(
        line,
        line + 1 + len(head),
        _SETUP_MAGIC.sub(r"# \g<0>", "\n".join(rows[len(head) :]).rstrip()),
        **switches,
        label=words.get("label", ""),
        caption=words.get("fig-cap") or words.get("tbl-cap", ""),
    )


def _with_plain_indent(row: str) -> str:
    code = row.lstrip()
    return plain_spaces(row[: len(row) - len(code)]).expandtabs(4) + code


def _options(
    line: int, header: str, head: list[str], warn: Complain
) -> Iterator[tuple[str, str, int]]:
    """Each key, value and line: of knitr's `{python echo=FALSE}`, and then of the `#|` lines."""
    for key, *spellings in _IN_HEADER.findall(header):
        yield key.replace(".", "-"), "".join(spellings), line
    yaml = "\n".join(found[1] if (found := _OPTION_LINE.match(row)) else "" for row in head)
    for key, field in read_fields(yaml, line + 1, "cell's options", warn).items():
        value = " ".join(field.value) if isinstance(field.value, list) else str(field.value or "")
        yield key.replace(".", "-"), value, field.line


def _defaults(options: Mapping[str, tuple[Tree, int]], warn: Complain) -> dict[str, Any]:
    formats, _ = options.get("format", ("", 0))
    names = formats if isinstance(formats, dict) else [str(formats)]
    # Quarto's slides hide their code and warnings unless they ask for them.
    are_slides = any(name.endswith("revealjs") for name in names)
    switches = _SWITCHES | {"echo": not are_slides, "warning": not are_slides}
    # At the top, `output` is R Markdown's name for the format.
    given = {key: options[key] for key in _SWITCHES if key in options and key != "output"}
    execute, line = options.get("execute", ("", 0))
    if isinstance(execute, dict):
        given |= {key: (value, line) for key, value in execute.items()}
    for key, (value, line) in given.items():
        switches |= _switch(key, str(value), line, warn)
    return switches


def _switch(key: str, value: str, line: int, warn: Complain) -> dict[str, Any]:
    if key == "timeout" and value.isdecimal() and len(value) < 7:
        return {key: int(value)}
    if key in _SWITCHES and value.lower() in _YES + _NO:
        return {key: value.lower() in _YES}
    if key in _SWITCHES:
        warn(line, f"'{key}: {value}' is ignored. Here it can be true or false.")
    elif key == "timeout":
        warn(line, f"'{key}: {value}' is ignored. Give a whole number of seconds.")
    elif key not in _HARMLESS:
        hint = suggest(key, [*_SWITCHES, *_WORDS, "timeout"]).replace("Choose from", "These work")
        warn(line, f"The cell option '{key}' is ignored. {hint}")
    return {}
