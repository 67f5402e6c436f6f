"""A widget has no terminal and no notebook: this keeps what it prints and displays."""

import io
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, NoReturn, Self

from .chance import Chance

MOST_CHARACTERS = 20_000  # the last ones are kept
# Where a module keeps the changes that importing it made to matplotlib's rcParams.
STYLE = "__style__"
BACKEND = "module://pizarra.kit.notebook.backend"  # for matplotlib

# Such as those for a colour, for a link, and for the usual letters.
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|[ -/]+[0-~])")

_open: list["Outputs"] = []


class UnavailableError(RuntimeError):
    """The code asks for something that only Jupyter, or a terminal, has."""


class AwaitedError(Exception):
    """The code calls an exercise whose solution is withheld, and the student has no version."""

    def __init__(self, name: str) -> None:
        super().__init__(f"this needs your own {name}")
        self.name = name


class Made:
    """What the running cell has done with ipywidgets."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.figures: list[Any] = []  # the widgets that it has shown
        self.controls: list[Any] = []  # shown too, whether or not they are a widget's
        self.callbacks: list[str] = []  # by name
        self.taken: list[object] = []  # the widgets' functions, and the figures that they update


made = Made()


def plain(text: str) -> str:
    """Without what is meant for a terminal."""
    return _TERMINAL_CODE.sub("", text)


class Console(io.TextIOBase):
    printed = ""

    def write(self, text: str) -> int:
        self.printed += text
        if len(self.printed) > 2 * MOST_CHARACTERS:
            self.printed = "…" + self.printed[-MOST_CHARACTERS:]
        return len(text)

    def __enter__(self) -> Self:
        self._usual = sys.stdout, sys.stderr
        sys.stdout = sys.stderr = self
        return self

    def __exit__(self, *_: object) -> None:
        sys.stdout, sys.stderr = self._usual


class Printing(NamedTuple):
    """What was printed before something was displayed."""

    text: str


class Outputs(Console):
    """What a notebook would show under a cell. What is printed also goes where it would have.

    Inside, matplotlib has this `style` and no other. At the end its figures are shown and closed.
    """

    def __init__(self, style: Mapping[str, Any]) -> None:
        self.style = style
        self.displayed: list[object] = []
        self._updated: dict[object, None] = {}  # in order

    def write(self, text: str) -> int:
        self._terminal.write(text)
        return super().write(text)

    def __enter__(self) -> Self:
        self._outer_style = _swap_style(self.style)
        self._terminal, sys.stdout = sys.stdout, self
        _open.append(self)
        return self

    def keep_printed(self) -> None:
        if self.printed:
            self.displayed.append(Printing(self.printed.removesuffix("\n")))
            self.printed = ""

    def show_figures(self) -> None:
        # An import half way through a widget leaves the widget's figures open.
        if len(_open) == 1 and "matplotlib.pyplot" in sys.modules:
            from ..notebook.backend import show

            show()
        for figure in self._updated:
            display(figure)
        self._updated = {}

    def __exit__(self, *_: object) -> None:
        self.show_figures()
        _open.pop()
        sys.stdout = self._terminal
        self.style = _swap_style(self._outer_style)


def _swap_style(style: Mapping[str, Any]) -> Mapping[str, Any]:
    if "matplotlib" not in sys.modules:
        return {}
    from ..notebook.styles import swap

    return swap(style)


def adopt_style(module: object) -> None:
    """A module is run only once, but styles each one that imports it."""
    if style := getattr(module, "__dict__", {}).get(STYLE):
        sys.modules["matplotlib"].rcParams.update(style)


def display(*objects: object, **_: object) -> None:
    """As in a notebook."""
    if _open:
        from ..notebook.outputs import captured, shows_itself

        for each in (each for each in objects if not shows_itself(each)):
            _open[-1].keep_printed()
            _open[-1].displayed.append(captured(each))


@contextmanager
def aside() -> Iterator[None]:
    """What is shown or printed inside is left out of the cell's output."""
    if not _open:
        yield
        return
    outputs = _open[-1]
    outputs.show_figures()
    outputs.keep_printed()
    before, outputs.displayed = outputs.displayed, []
    try:
        with Console(), Chance(0), following_updates():
            yield
    finally:
        outputs.show_figures()
        made.taken += (getattr(item, "figure", None) for item in outputs.displayed)
        outputs.displayed = before


@contextmanager
def following_updates() -> Iterator[None]:
    """Inside, changing any figure that was made before shows it."""
    figures = [*getattr(sys.modules.get(BACKEND.removeprefix("module://")), "figures", ())]
    usual = [figure.stale_callback for figure in figures]
    for figure in figures:
        figure.stale_callback = figure.canvas.draw_idle = partial(_note_update, figure)
    try:
        yield
    finally:
        for figure, callback in zip(figures, usual, strict=True):
            figure.stale_callback = callback


def show_when_updated(outputs: Outputs) -> None:
    """A figure that a file makes as it is imported is shown by each run that changes it."""
    for figure in filter(None, (getattr(item, "figure", None) for item in outputs.displayed)):
        figure.stale_callback = figure.canvas.draw_idle = partial(_note_update, figure)


def _note_update(figure: object, *_: object) -> None:
    if _open:
        _open[-1]._updated[figure] = None


def clear_output(wait: bool = False) -> None:
    """As in a notebook."""
    if _open:
        _open[-1].printed, _open[-1].displayed = "", []


def no_input(prompt: object = "", /) -> NoReturn:
    raise UnavailableError(
        "input() cannot ask anything here. Write the value in the code, or use a control."
    )
