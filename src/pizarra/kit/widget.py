"""A widget: a pure function whose default arguments are its controls."""

import copy
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, overload

import numpy as np

from .controls.base import Control
from .controls.everyone import Gathered
from .marks.base import Mark
from .panels.base import Panel, Stack
from .readouts import Download, Options, Progress, Readout, Stop, Unused
from .running.console import STYLE, Outputs
from .text import label_for


class Caption(NamedTuple):
    """A line that a notebook's function printed, which stands among the readouts."""

    text: str


Output: TypeAlias = (
    Panel | Stack | Readout | Stop | Unused | Progress | Options | Download | Caption
)
Figure: TypeAlias = list[Output]
Function: TypeAlias = Callable[..., object]

_RESERVED = ("id", "hide", "goal")
_END = object()
_MOST_BREAKS = 10_000  # in a row


class Widget:
    def __init__(
        self,
        function: Callable[..., Any],
        data: Sequence[str] = (),
        controls: Mapping[str, Control] | None = None,  # if they are not its default arguments
    ) -> None:
        if not callable(function):
            raise TypeError('Write @widget, or name its files with @widget(data=["frames/*.npy"])')
        self.function = function
        self.data = [str(pattern) for pattern in ([data] if isinstance(data, str) else data)]
        self.name = function.__name__
        self.streams = inspect.isgeneratorfunction(function)
        self._signature = inspect.signature(function)
        self._may_show_nothing = controls is not None  # as a notebook's function may
        self.controls = _controls_of(self._signature) if controls is None else dict(controls)
        defaults = {name: each.default for name, each in self._signature.parameters.items()}
        self._gathered = {name: d for name, d in defaults.items() if isinstance(d, Gathered)}
        for gathered in self._gathered.values():
            gathered.join(self.controls)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        """Call the function as plain Python; controls that are left out take their defaults."""
        given = self._signature.bind_partial(*args, **kwargs).arguments
        return self.function(**{**self.arguments({}), **given})

    def arguments(self, state: Mapping[str, str]) -> dict[str, Any]:
        return {
            name: control.parse(state.get(name, control.default))
            for name, control in self.controls.items()
        } | {name: each.parse(state, self.controls) for name, each in self._gathered.items()}

    def figures(self, state: Mapping[str, str], breaks: bool = False) -> Iterator[Figure]:
        """What the widget draws for controls spelled as in a URL: one figure, or a stream.

        After its first, a stream may yield `[]` for a break in long work, which `breaks` keeps.
        """
        results = self._results(state, breaks)
        while True:
            # Overflow is a lesson here, not an accident: the plots draw it or say so.
            with np.errstate(all="ignore"):
                step = next(results, None)
            if step is None:
                return
            yield step

    def _results(self, state: Mapping[str, str], breaks: bool) -> Iterator[Figure]:
        steps = self._steps(self.arguments(state))
        style = self._style()
        is_empty, idle = True, 0
        while True:
            with Outputs(style) as outputs:
                if (result := next(steps, _END)) is _END:
                    break
                items = _items(result, outputs)
            items = [] if self._may_show_nothing and items == [None] else items
            idle = 0 if items or is_empty else idle + 1
            if idle > _MOST_BREAKS:
                raise ValueError(
                    f"{self.name} yielded {_MOST_BREAKS:,} frames with nothing in them"
                )
            if breaks or not idle:
                yield self._checked(items)
            style, is_empty = outputs.style, False
        if is_empty:
            raise ValueError(f"{self.name} ended without yielding a figure")

    def _style(self) -> Mapping[str, Any]:
        return dict(getattr(inspect.unwrap(self.function), "__globals__", {}).get(STYLE, {}))

    def _steps(self, arguments: Mapping[str, Any]) -> Iterator[object]:
        result = self.function(**arguments)
        yield from result if self.streams else [result]

    def _checked(self, items: list[Any]) -> Figure:
        for item in items:
            if not isinstance(item, Output):
                raise TypeError(
                    f"{self.name} gave a {type(item).__name__}; "
                    "return a list of panels and readouts, such as [Plot(line(x, y))], "
                    "or draw with matplotlib, or print"
                )
            for name in item.controls if isinstance(item, Unused) else ():
                if not isinstance(name, str) or name not in self.controls:
                    raise ValueError(
                        f"Unused names {name!r}, which is not a control of {self.name}; "
                        f"its controls are: {', '.join(self.controls) or 'none'}"
                    )
        return items


def _controls_of(signature: inspect.Signature) -> dict[str, Control]:
    controls: dict[str, Control] = {}
    for name, parameter in signature.parameters.items():
        if name in _RESERVED:
            raise TypeError(f"'{name}' is a key of the widget block; rename this control")
        if isinstance(parameter.default, Control):
            controls[name] = copy.copy(parameter.default)  # others may share it
        elif parameter.default is parameter.empty:
            raise TypeError(f"'{name}' needs a control, as in {name}=Slider(0.0, 1.0, 0.5)")
    for name, control in controls.items():
        control.label = control.label or label_for(name)
        control.join(controls, signature.parameters[name].annotation)
    return controls


def _items(result: Any, outputs: Outputs) -> list[Any]:
    """What a widget returned and, if it was written for a notebook, what it showed."""
    several = isinstance(result, list | tuple) and not isinstance(result, Output | Mark)
    items = list(result) if several else [result]
    outputs.show_figures()
    if not outputs.displayed and all(isinstance(item, Output) for item in items):
        return items
    from .notebook.outputs import arranged

    return arranged(items, outputs) or items


@overload
def widget(function: Function, /) -> Widget: ...
@overload
def widget(*, data: Sequence[str] = ()) -> Callable[[Function], Widget]: ...
def widget(function: Function | None = None, /, *, data: Sequence[str] = ()) -> Any:
    """Make `function` available to slides under its own name.

    `data` names files to publish with it, besides those that the build sees it open.
    """
    return Widget(function, data) if function else lambda function: Widget(function, data)
