"""Outputs that only the build can set: those saved in a notebook, and Markdown or TeX in full."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...kit.frame import Size
from ...kit.notebook.rich import panel_of, without_scripts
from ...kit.practice.cells import html_of
from ...kit.practice.stderr import Warned
from ...kit.running.console import Printing
from ...kit.text import Locale
from ..markdown.maths.tex import typeset

Outputs = Sequence[Mapping[str, Any]]

_TYPED = re.compile(r'(?s)<div data-typed="([^"]*)">.*?<!--typed--></div>')
_FORMULA = "\ufdd0{}\ufdd1"  # stands for one while the HTML around it is cleaned


def saved_html(outputs: Outputs, locale: Locale, size: Size, warns: bool) -> tuple[str, bool]:
    """Also whether that is all of it, and none needs Jupyter's scripts."""
    items = [*_items(outputs, warns)]
    return html_of([item for item in items if item], locale, size, True), None not in items


def has_picture(outputs: Outputs) -> bool:
    return any(kind.startswith("image/") for output in outputs for kind in output)


def _items(outputs: Outputs, warns: bool) -> Iterator[object]:
    for output in outputs:
        if "stdout" in output:
            yield Printing(output["stdout"].removesuffix("\n"))
        elif "stderr" in output or "error" in output:
            yield from [Warned(*output.values())] * (warns or "error" in output)
        elif panel := panel_of(output):
            yield panel
        elif output:
            words = str(output.get("text/plain", ""))
            yield from [Printing(words)] * bool(words and not words.startswith("<"))
            yield from [None] * bool(output.keys() - {"text/plain"})


def in_full(output: str) -> str:
    """With each piece of Markdown or TeX set as Jupyter would, where the kit only comes near."""
    return _TYPED.sub(lambda found: _set(html.unescape(found[1])) or found[0], output)


def _set(source: str) -> str:
    formulas: list[str] = []

    def formula(tex: str, options: Mapping[str, Any] | None = None) -> str:
        formulas.append(typeset(tex, options["display_mode"] if options else True).html)
        return _FORMULA.format(len(formulas) - 1)

    md = MarkdownIt("commonmark").enable("table").use(amsmath_plugin, renderer=formula)
    md.use(dollarmath_plugin, renderer=formula, double_inline=True, allow_labels=False)
    safe = without_scripts(md.render(source))
    if safe is None or not all(formulas):
        return ""
    for number, typed in enumerate(formulas):
        safe = safe.replace(_FORMULA.format(number), typed)
    return f'<div class="markup">{safe}</div>'
