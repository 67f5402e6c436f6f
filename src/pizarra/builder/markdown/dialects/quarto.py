"""Chunks: blocks of code that Quarto, knitr or MyST would run, and their options.

One in Python becomes a #cell. Each gets the lecture's defaults, and its switches as true or false.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import takewhile

from ...problems import suggest
from ..attributes import WORDS, dashed, read_attributes
from ..document import Document
from ..options import NO, YES, Tree
from ..tree import Node
from ..yaml_fields import read_fields

SWITCHES = ("echo", "eval", "include", "output", "warning", "error")
_HIDING = ("echo", "include", "output", "tags", "hid", "slide")  # how such keys start
_CHUNK = re.compile(r"\{\s*([A-Za-z][\w-]*)(?:[\s,].*)?\}(?: +\w+)?")
_OPTION_LINE = re.compile(r"\s*(?:(?:#|//|--|%%) ?\| ?|:(?=[\w-]+:))(.*)")
_FOR_LATER_CHUNKS = re.compile(r"\b(echo|include)\s*=\s*(\w+)")
_PYTHON = ("python", "python3", "py", "pyodide", "code-cell")
_KEPT = (
    "label",
    "fig-cap",
    "tbl-cap",
    "timeout",
    "code-line-numbers",
    "class",
    "filename",
    "fig-alt",
)
# These ask for what happens anyway, or for a size, which here the slide decides.
_HARMLESS = """message cache freeze enabled daemon tags fig-width fig-height fig-align
    fig-dpi fig-format out-width"""
# What knitr's options and Jupyter's tags switch off.
_TAGS = {"cell": "include", "input": "echo", "output": "output"}

Options = Iterator[tuple[str, str, int]]  # each key, its value and its line


def read_chunks(root: Node, doc: Document) -> None:
    chunks = [(code, name) for code in root.find("#code") if (name := _CHUNK.fullmatch(code.typed))]
    defaults = _defaults(doc) if chunks else {}
    for code, name in chunks:
        language, rows = name[1].lower(), code.text.split("\n")
        head = list(takewhile(lambda row: not row.strip() or _OPTION_LINE.match(row), rows))
        if rows[0] == "---" and "---" in rows[1:]:  # MyST's
            head = ["", *(f"#| {row}" for row in rows[1 : rows.index("---", 1)]), ""]
        options = _checked(_options(code, head, doc), doc, is_run=language in _PYTHON)
        code.attrs = defaults | options | {WORDS: language, "first-line": str(len(head) + 1)}
        code.text = "\n".join(rows[len(head) :])
        code.tag = "#cell" if language in _PYTHON else "#code"
        for line, row in enumerate(rows[len(head) :], code.line + len(head) + 1):
            if (late := _OPTION_LINE.match(row)) and late[1].lower().partition(":")[
                0
            ].strip() in _HIDING:
                doc.complain(line, "A cell's options come before its code. Move this line up.")
        later = _FOR_LATER_CHUNKS.findall(code.text.partition("opts_chunk$set(")[2])
        defaults = defaults | _checked(((k, v, code.line) for k, v in later), doc, is_run=False)


def _options(code: Node, head: list[str], doc: Document) -> Options:
    """Of knitr's `{python echo=FALSE}`, and then of the `#|` lines."""
    rows = [found[1] if (found := _OPTION_LINE.match(row)) else "" for row in head]
    # Options that cannot be read stop the build if they may be what hides the cell.
    may_hide = any(
        key in code.typed or row.startswith(key) for key in _HIDING for row in ["", *rows]
    )
    say = doc.complain if may_hide else doc.warn
    is_knitr = ["=" in row.partition(":")[0] for row in rows]
    typed = " ".join(
        [code.typed, *(row for row, is_so in zip(rows, is_knitr, strict=True) if is_so)]
    )
    if (attrs := read_attributes(typed)) is None:
        say(code.line, "These options cannot be read. Write each on a line, as in #| echo: false")
    yield from ((key, value, code.line) for key, value in (attrs or {}).items() if key != WORDS)
    yaml = "\n".join("" if is_so else row for row, is_so in zip(rows, is_knitr, strict=True))
    for key, field in read_fields(yaml, code.line + 1, "cell's options", say).items():
        value = " ".join(field.value) if isinstance(field.value, list) else str(field.value or "")
        yield key, value, field.line


def _defaults(doc: Document) -> dict[str, str]:
    # Quarto's slides hide their code and warnings unless they ask for them.
    formats = doc.option("format")[0]
    names = formats if isinstance(formats, dict) else [str(formats)]
    are_slides = any(name.endswith(("revealjs", "beamer", "pptx")) for name in names)
    given: list[tuple[str, Tree, int]] = [("echo", "no", 0), ("warning", "no", 0)] * are_slides
    # At the top, `output` is R Markdown's name for the format.
    given += ((key, *doc.option(key)) for key in SWITCHES if key in doc.options and key != "output")
    knitr, line = doc.option("knitr")
    tables = (knitr.get("opts_chunk", "") if isinstance(knitr, dict) else "", line)
    for table, line in (tables, doc.option("execute")):
        if isinstance(table, dict):
            given += ((key, value, line) for key, value in table.items())
        elif str(table).lower() not in ("", *YES, *NO):
            doc.complain(line, "Put each option on a line of its own, indented, as in echo: false")
    return _checked(((key, str(value), line) for key, value, line in given), doc, is_run=True)


def _checked(options: Options, doc: Document, is_run: bool) -> dict[str, str]:
    attrs = {}
    for typed, value, line in options:
        key, answer = dashed(typed).replace("classes", "class"), value.lower()
        if key in SWITCHES and answer in (*YES, *NO, "t", "f", "fenced"):
            attrs[key] = str(answer not in (*NO, "f")).lower()
        elif key == "tags":
            tags = (dashed(tag).partition("-") for tag in value.split())
            hiding = (part for verb, _, part in tags if verb in ("remove", "hide"))
            attrs |= {_TAGS.get(part, "include"): "false" for part in hiding}
        elif key in ("results", "fig-show") and answer in ("hide", "false"):
            attrs["output"] = "false"
        elif key == "timeout" and not (value.isdecimal() and len(value) < 7):
            doc.warn(line, f"'{key}: {value}' is ignored. Give a whole number of seconds.")
        elif key in _KEPT or key.startswith(("when-", "unless-", "visibility")):
            attrs[key] = value
        elif (
            key in ("echo", "include", "hide", "hidden")
            or (key == "slideshow" and ("skip" in answer or "notes" in answer))
            or get_close_matches(key, ("echo", "include"), cutoff=0.75)
        ):
            advice = "Write echo or include, and true or false."
            doc.complain(line, f"It is not clear whether '{typed}: {value}' hides this. {advice}")
        elif key in SWITCHES and is_run:
            doc.warn(line, f"'{key}: {value}' is ignored. Here it can be true or false.")
        elif key not in _HARMLESS.split() and is_run:
            hint = suggest(key, [*SWITCHES, *_KEPT[:4]]).replace("Choose from", "These work")
            doc.warn(line, f"The cell option '{key}' is ignored. {hint}")
    return attrs
