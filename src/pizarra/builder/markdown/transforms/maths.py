"""Typeset each formula with the macros that are in force, or say what is wrong with it."""

import html
import re
from pathlib import Path

from .. import limits
from ..document import Document
from ..files import FileError
from ..lecture import PANDOCS, Dialect
from ..maths.delimiters import foreign_environment
from ..maths.equations import REFERENCE, Equations
from ..maths.macros import Macro, macros_in, preamble_for, take_macros
from ..maths.tex import text_of, typeset
from ..options import listed
from ..tidy import tidy
from ..tree import Node

_SOURCE = re.compile(r"(<annotation[^>]*>)[^<]*")
_ONLY_DISPLAYED = ("equation", "align", "alignat", "gather", "eqnarray", "multline")
# KaTeX has no hollow digits, and an indicator function must not look like the number.
_INDICATOR = re.compile(r"\\math(?:bbm?|ds)(?=\s*(?:1|\{1\}))")
# These tools use MathJax 2, where \color{red}{x} colours x alone. In LaTeX, all that follows.
_WITH_MATHJAX_2 = (*PANDOCS, Dialect.REVEAL, Dialect.REMARK, Dialect.MYST)
_COLOR_OF_A_GROUP = re.compile(r"\\color(?=\s*\{[^{}]*\}\s*\{)")
_ADVICE = {
    "Undefined control": " Look it up among KaTeX's supported functions, or define it above.",
    "It expands": " Look for a macro that repeats itself or its argument.",
    "'}'": " Check that every { has its }.",
    "got '&'": r" Write \& or put the lines in \begin{aligned} … \end{aligned}.",
    "display mode": " Put it between $$ and $$.",
}


def typeset_formulas(root: Node, doc: Document) -> None:
    macros = _macros_of_options(doc)
    of_notes: list[Macro] = []  # which the slides cannot use, as the site may have no notes
    for node in root.find("#math", "#macro"):
        defined, tex = take_macros(node.text)
        is_spoken = node.within("#notes")
        (of_notes if is_spoken else macros).extend(defined)
        if node.tag == "#macro":
            node.replace().text = ""
        elif reference := re.fullmatch(REFERENCE, tex.strip()):
            form = "bracketed" if reference[1] == "eq" else "named" if reference[1] else "number"
            attrs = {"label": reference[2].strip(), "form": form}
            node.hold([Node("#pointer", node.line, attrs, typed=reference[0])]).text = attrs[
                "label"
            ]
        else:
            _typeset(node, tex, [*macros, *of_notes] if is_spoken else macros, doc)
    for image in (node for node in root.find("img") if node.children):
        image.attrs.setdefault("alt", Node("", children=image.children).plain)
        image.hold([])
    tidy(root)


def _typeset(node: Node, tex: str, macros: list[Macro], doc: Document) -> None:
    node.hold([Node("code", children=[Node("#literal", text=node.text)])])  # unless all goes well
    if len(node.text) > limits.FORMULA_CHARACTERS:
        limit = f"{limits.FORMULA_CHARACTERS:,} characters"
        doc.complain(node.line, f"This formula is over the limit of {limit}.")
        return
    environment = tex.partition("\\begin{")[2].partition("}")[0].rstrip("*")
    display = node.attrs["style"] == "display" or environment in _ONLY_DISPLAYED
    equations = Equations(
        node.line, doc.dialect not in (Dialect.MARP, Dialect.REVEAL, Dialect.REMARK)
    )
    preamble = _for_katex(preamble_for(tex, macros), doc)
    prepared = equations.prepared(tex, display, node.attrs.get("id", ""))
    source = preamble + _for_katex(prepared, doc).rstrip()
    result = typeset(source + (" " if source.endswith("\\") else ""), display)
    if not result.error:
        as_typed = html.escape(node.text.strip())
        node.hold(equations.finished(_SOURCE.sub(lambda tag: tag[1] + as_typed, result.html)))
        node.text = text_of("".join(n.text for n in node.children if n.tag == "#html"))
        return

    # An error at the very end is a brace left open, somewhere after the start.
    position = result.position if result.position and result.position < len(source) else 0
    row = source.count("\n", 0, max(position, len(preamble) + len(tex) - len(tex.lstrip())))
    name = result.error.partition("No such environment: ")[2]
    if name and (advice := foreign_environment(name)):
        doc.warn(node.line + row, advice)
        return
    excerpt = "".join(node.text.split("\n")[row : row + 1]).strip()[:60]
    place = f"a macro of '{excerpt}'" if 0 < position < len(preamble) else f"'{excerpt}'"
    advice = next((advice for cause, advice in _ADVICE.items() if cause in result.error), "")
    doc.forgive(node.line + row, f"Bad TeX in {place}: {result.error}.{advice}")


def _for_katex(tex: str, doc: Document) -> str:
    if doc.dialect in _WITH_MATHJAX_2:
        tex = _COLOR_OF_A_GROUP.sub(r"\\textcolor", tex)
    return _INDICATOR.sub(r"\\mathbf", tex)


def _macros_of_options(doc: Document) -> list[Macro]:
    macros = macros_in(doc.option("header-includes")[0])[0]
    given, line = doc.option("macros")
    for value in listed(given):
        if isinstance(value, str) and value.endswith((".tex", ".sty")):
            macros += macros_in(_text_of(value, line, doc))[0]
            continue
        own, rest = macros_in(value)
        macros += own
        if unread := rest.strip("$ \n"):
            advice = r"Write each as \newcommand{\R}{\mathbb{R}}, or as R: '\mathbb{R}'."
            doc.warn(line, f"'{unread.splitlines()[0]}' defines no macro. {advice}")
    return macros


def _text_of(name: str, line: int, doc: Document) -> str:
    files, folder = doc.files, doc.folder_of(line)
    if not files.has(name, folder) and files.has(f"/slides/{name}", folder):
        name = f"/slides/{name}"  # deck.yaml's, which come joined to the lecture's
    try:
        return files.ask(Path.read_bytes, files.find(name, folder)).decode("utf-8-sig", "replace")
    except FileError as error:
        doc.complain(line, str(error))
        return ""
