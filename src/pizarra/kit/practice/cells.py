"""A lecture's cells, which share their variables, at build time and in the browser alike."""

import ast
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextvars import Context
from types import ModuleType
from typing import Any, TypedDict

from ..frame import Size, render
from ..marks.base import Mark
from ..notebook.magics import parse_cell, refuse
from ..notebook.outputs import as_text, captured, has_own_display, once_each, opened, shows_itself
from ..notebook.printed import Printed
from ..panels.base import Panel, Room, Stack
from ..panels.plot import Plot
from ..running.chance import Chance
from ..running.console import MOST_CHARACTERS, Outputs, Printing, following_updates, made
from ..running.loading import NOTEBOOK, Failure, Packages
from ..text import Locale, escape
from ..widget import Caption, Output, Widget
from .stderr import Stderr, Warned

_ON_A_PHONE: Size = (350, 260)
_TALLEST_ON_A_PHONE = 720
_MOST_SHOWN = 40  # the last ones, of a loop that displays
_LEAST: Size = (320, 190)
_UNDER_THE_CODE: Size = (1100, 370)  # for a notebook's pictures, if they are several or wide
_WIDE, _MOST_PLOTS_BESIDE = 1.9, 2
_END = object()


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
        self._main = ModuleType("__main__")  # where unittest, doctest and pickle look
        self._names = vars(self._main)
        self._names |= {
            "__package__": package,
            "__builtins__": packages.builtins,
            "__jupyter__": refuse,
        }
        self._chance = Chance(0)
        self._style: Mapping[str, Any] = {}
        self._stderr = Stderr()
        self._context = Context()  # where NumPy keeps its print options
        self._latest_value: object = None  # which is `_`, unless a cell has taken that name
        # Of the latest cell:
        self.widgets: list[Widget] = []
        self.error: BaseException | None = None
        self.displayed: list[object] = []

    def run(self, index: int, text: str, locale: Locale, size: Size | None, warns: bool) -> Outcome:
        """With no `size`, only for the variables that it leaves. If it `warns`, stderr shows."""
        file = file_of(self._package, index)
        made.clear()
        usual, sys.modules["__main__"] = sys.modules["__main__"], self._main
        try:
            outcome = self._context.run(self._run, file, text, locale, size, warns)
        finally:
            sys.modules["__main__"] = usual
        defined = (
            value
            for value in self._names.values()
            if isinstance(value, Widget) and value.function.__code__.co_filename == file
        )
        own = dict.fromkeys([*made.figures, *defined])
        self.widgets = [_InNotebook(widget, self._context, self._style) for widget in own]
        return outcome

    def _run(self, file: str, text: str, locale: Locale, size: Size | None, warns: bool) -> Outcome:
        self.error, html, shown, value = None, "", [], None
        with self._chance, Outputs(self._style) as outputs:
            try:
                with self._stderr.sent_to(outputs if warns else None):
                    value = self._execute(file, text)
            except (Exception, SystemExit) as error:
                self.error = error
            value = None if isinstance(value, Widget) or shows_itself(value) else value
            if value is not None and self._names.get("_") is self._latest_value:
                self._names["_"] = self._latest_value = value
            outputs.show_figures()
            outputs.keep_printed()
            self.displayed = outputs.displayed
            try:
                if size:
                    shown = once_each([*outputs.displayed, *_showable(value)])
                    shown = [item for item in shown if not _is_a_widgets(item)]
                    html = self.html(shown[-_MOST_SHOWN:], locale, size)
            except Exception as error:
                self.error = self.error or error
        self._style = outputs.style
        unshown = {type(item).__name__ for item in shown if has_own_display(item)}
        failure = self._packages.describe(self.error, file) if self.error else None
        return Outcome(html=html, failure=failure, unshown=sorted(unshown))

    def html(self, shown: Sequence[Any], locale: Locale, size: Size) -> str:
        with Chance(1):  # not the notebook's own numbers, or drawing would change the next cell
            return html_of(shown, locale, size, self._package == NOTEBOOK)

    def _execute(self, file: str, text: str) -> object:
        return self._evaluate(file, text, parse_cell(text, file).body)

    def _evaluate(self, file: str, text: str, statements: list[ast.stmt]) -> object:
        """The value of the last, unless a semicolon ends that."""
        last = statements[-1] if statements else None
        tree = ast.Module(statements[:-1] if isinstance(last, ast.Expr) else statements, [])
        exec(compile(tree, file, "exec", dont_inherit=True), self._names)
        if not isinstance(last, ast.Expr):
            return None
        expression = compile(ast.Expression(last.value), file, "eval", dont_inherit=True)
        value = eval(expression, self._names)
        rest = text.encode().splitlines()[(last.end_lineno or 1) - 1][last.end_col_offset :]
        return None if rest.lstrip().startswith(b";") else value


class _InNotebook(Widget):
    """A cell's widget, which has the settings that the cells above it have made."""

    def __init__(self, widget: Widget, context: Context, style: Mapping[str, Any]) -> None:
        vars(self).update(vars(widget))
        self._context, self._own_style = context.copy(), style

    def _style(self) -> Mapping[str, Any]:
        return self._own_style

    def _steps(self, arguments: Mapping[str, Any]) -> Iterator[object]:
        steps, context = super()._steps(arguments), self._context.copy()
        while True:
            with following_updates():
                step = context.run(next, steps, _END)
            if step is _END:
                return
            yield step


def _is_a_widgets(item: object) -> bool:
    return any(getattr(item, "figure", item) is each for each in made.taken if each is not None)


def _showable(value: Any) -> list[object]:
    """A kit's figure comes apart, and another library's object becomes a panel."""
    is_figure = type(value) in (list, tuple) and value and all(isinstance(v, Output) for v in value)
    if is_figure:
        return list(value)
    parts = [captured(part) for part in opened(value)]
    if parts and all(isinstance(part, Output | Mark) for part in parts):
        return parts
    return [] if value is None else [value]


def html_of(shown: Sequence[Any], locale: Locale, size: Size, is_notebooks: bool) -> str:
    parts = [part for item in shown for part in _parts(item)]
    shapes = [part.aspect for part in parts if isinstance(part, Panel) and part.aspect]
    is_beside_code = is_notebooks and size[0] < _UNDER_THE_CODE[0]
    if is_beside_code and (shapes[1:] or any(map(_needs_width, parts))):
        size = _UNDER_THE_CODE
    count = max(len(shapes), 1)
    width, height = size
    if width > 1.8 * height:
        widest = max(2.4, *shapes) if size == _UNDER_THE_CODE else 1.8
        width = max(min(width / count - 12, widest * height), _LEAST[0])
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
            both = wide + narrow * (narrow != wide)
            kind = "plate under" if size == _UNDER_THE_CODE else "plate"
            html += f'<div class="{kind}" style="--width:{width:.0f}px">{both}</div>'
        else:
            html += f"<div>{part.html(Room(*size, locale, False, {}))}</div>"
    return html


def _needs_width(part: Any) -> bool:
    plots = getattr(getattr(part, "figure", None), "axes", ())
    return len(plots) > _MOST_PLOTS_BESIDE or (getattr(part, "aspect", 0) or 0) > _WIDE


def _as_printed(text: str) -> str:
    return escape("\n".join(Printed(text).lines))


def _parts(item: Any) -> Iterator[Any]:
    if isinstance(item, Printing):
        yield item
    elif isinstance(item, Mark):
        yield Plot(item)
    elif isinstance(item, Caption):
        yield Printing(item.text)
    elif isinstance(item, Output):
        yield from item.panels if isinstance(item, Stack) else [item]
    else:
        yield Printing(as_text(item, repr)[:MOST_CHARACTERS])
