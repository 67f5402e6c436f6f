"""A lecture's cells, which share their variables, at build time and in the browser alike."""

import ast
from collections.abc import Iterator, Mapping
from contextvars import Context
from typing import Any, TypedDict

from ..frame import Size, render
from ..marks.base import Mark
from ..notebook.outputs import captured, once_each, opened
from ..notebook.printed import Printed
from ..panels.base import Panel, Room, Stack
from ..panels.plot import Plot
from ..running.chance import Chance
from ..running.console import MOST_CHARACTERS, Outputs, Printing
from ..running.loading import Failure, Packages
from ..text import Locale, escape
from ..widget import Output
from .stderr import Stderr, Warned

_ON_A_PHONE: Size = (350, 260)
_TALLEST_ON_A_PHONE = 720
_MOST_SHOWN = 40  # the last ones, of a loop that displays
_LEAST: Size = (320, 190)


class Outcome(TypedDict):
    html: str
    failure: Failure | None
    unshown: list[str]  # the classes whose own display was passed over for their repr


def file_of(package: str, index: int) -> str:
    """What a cell is called in errors. No such file exists."""
    return f"{package}/<cell {index + 1}>"


class Notebook:
    def __init__(self, packages: Packages, package: str) -> None:
        self._packages, self._package = packages, package
        self._names: dict[str, Any] = {"__name__": "__main__", "__package__": package}
        self._names["__builtins__"] = packages.builtins
        self._chance = Chance(0)
        self._style: Mapping[str, Any] = {}
        self._stderr = Stderr()
        self._context = Context()  # where NumPy keeps its print options

    def run(self, index: int, text: str, locale: Locale, size: Size | None, warns: bool) -> Outcome:
        """With no `size`, only for the variables that it leaves. If it `warns`, stderr shows."""
        file = file_of(self._package, index)
        return self._context.run(self._run, file, text, locale, size, warns)

    def _run(self, file: str, text: str, locale: Locale, size: Size | None, warns: bool) -> Outcome:
        failure, html, shown = None, "", []
        with self._chance, Outputs(self._style) as outputs:
            try:
                with self._stderr.sent_to(outputs if warns else None):
                    value = self._execute(file, text)
            except (Exception, SystemExit) as error:
                value, failure = None, self._packages.describe(error, file)
            outputs.show_figures()
            outputs.keep_printed()
            try:
                if size:
                    shown = once_each([*outputs.displayed, *_showable(value)])
                    # Not with the notebook's own numbers, or drawing would change the next cell.
                    with Chance(1):
                        html = _html(shown[-_MOST_SHOWN:], locale, size)
            except Exception as error:
                failure = failure or self._packages.describe(error, file)
        self._style = outputs.style
        unshown = {type(item).__name__ for item in shown if _has_own_display(item)}
        return Outcome(html=html, failure=failure, unshown=sorted(unshown))

    def _execute(self, file: str, text: str) -> object:
        """The value of its last line, unless a semicolon ends that."""
        tree = ast.parse(text, file)
        last = tree.body[-1] if tree.body else None
        if not isinstance(last, ast.Expr):
            exec(compile(tree, file, "exec", dont_inherit=True), self._names)
            return None
        tree.body.pop()
        exec(compile(tree, file, "exec", dont_inherit=True), self._names)
        expression = compile(ast.Expression(last.value), file, "eval", dont_inherit=True)
        value = eval(expression, self._names)
        rest = text.encode().splitlines()[(last.end_lineno or 1) - 1][last.end_col_offset :]
        return None if rest.lstrip().startswith(b";") else value


def _showable(value: Any) -> list[object]:
    """A kit's figure comes apart, and another library's object becomes a panel."""
    is_figure = type(value) in (list, tuple) and value and all(isinstance(v, Output) for v in value)
    if is_figure:
        return list(value)
    parts = [captured(part) for part in opened(value)]
    if parts and all(isinstance(part, Output | Mark) for part in parts):
        return parts
    return [] if value is None else [value]


def _has_own_display(item: object) -> bool:
    """By IPython's conventions. Its `_repr_pretty_` is only text."""
    names = () if isinstance(item, Output | Mark) else set(dir(type(item))) - {"_repr_pretty_"}
    return any(
        name.startswith(("_repr_", "_ipython_display")) and name[-1] == "_" for name in names
    )


def _html(shown: list[Any], locale: Locale, size: Size) -> str:
    parts = [part for item in shown for part in _parts(item)]
    count = max(sum(isinstance(part, Panel) and bool(part.aspect) for part in parts), 1)
    width, height = size
    if width > 1.8 * height:
        width = max(min(width / count - 12, 1.8 * height), _LEAST[0])
    else:
        height = max(height / count, _LEAST[1])

    html = ""
    for part in parts:
        if isinstance(part, Warned):
            html += f'<pre class="stderr">{_as_printed(part.text.rstrip())}</pre>'
        elif isinstance(part, Printing):
            html += f"<pre>{_as_printed(part.text)}</pre>"
        elif not isinstance(part, Panel):
            html += render([part], locale, size)["strip"]
        elif part.aspect:
            wide = part.html(Room(width, height, locale, False, {}))
            phone = Room(*_ON_A_PHONE, locale, True, {})
            # Its page scrolls, so it can have the height that it needs.
            tall = min(max(part.height_for(phone) or 0, phone.height), _TALLEST_ON_A_PHONE)
            narrow = part.html(phone.sized(phone.width, round(tall)))
            html += f'<div class="plate" style="--width:{width:.0f}px">{wide}{narrow}</div>'
        else:
            html += f"<div>{part.html(Room(*size, locale, False, {}))}</div>"
    return html


def _as_printed(text: str) -> str:
    return escape("\n".join(Printed(text).lines))


def _parts(item: Any) -> Iterator[Any]:
    if isinstance(item, Printing):
        yield item
    elif isinstance(item, Mark):
        yield Plot(item)
    elif isinstance(item, Output):
        yield from item.panels if isinstance(item, Stack) else [item]
    else:
        yield Printing(repr(item)[:MOST_CHARACTERS])
