"""`interact` and its relatives, which make a widget of a function and its inputs."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from enum import EnumType
from functools import partial
from numbers import Integral, Real
from typing import Any

from ..notebook.outputs import opened
from ..running.console import aside, display, made
from ..text import label_for
from ..widget import Widget
from .components import Component, Control, Output
from .inputs import INPUTS, Input, Wiring, legible

Function = Callable[..., Any]

_NONE = inspect.Parameter.empty
_OF_A_TYPE = {str: "Text", bool: "Checkbox", int: "IntText", float: "FloatText"}


class fixed(Component):
    pass


class interactive(Component):
    """Like the real one, it calls the function at once. What that shows is the widget's to show."""

    def __init__(self, f: Function, options: Any = None, /, **given: Any) -> None:
        super().__init__()
        options, inputs = options or {}, dict(_inputs(f, given))
        self.f, self.widget, self.result = f, self, None
        self.kwargs = {name: each.value for name, each in inputs.items()}
        self.out = Output(
            make_figure=partial(_widget, f, inputs, options.get("auto_display", True))
        )
        self.kwargs_widgets = [*inputs.values()]
        for each in self.kwargs_widgets:
            each.is_tied = True
        self.children = (*(each for each in inputs.values() if type(each) is not fixed), self.out)
        if not options.get("manual"):
            self.update()

    def update(self, *_: object) -> None:
        with aside(), suppress(Exception):  # drawing the widget reports it
            self.result = self.f(**self.kwargs)


def interactive_output(f: Function, controls: Mapping[str, Component]) -> Output:
    for each in controls.values():
        each.is_tied = True
    with aside(), suppress(Exception):
        f(**{name: each.value for name, each in controls.items()})
    return Output(make_figure=partial(_widget, f, controls, shows_result=False))


class _Interact:
    def __init__(self, options: Mapping[str, object]) -> None:
        self._options = options

    def __call__(self, f: Function | None = None, /, **given: Any) -> Any:
        if f is None:
            return partial(self, **given)
        (shown := interactive(f, self._options, **given)).show()
        with suppress(AttributeError):  # a method takes none
            f.widget = shown  # type: ignore[attr-defined]
        made.taken.append(f)
        return f

    def options(self, **options: object) -> "_Interact":
        return _Interact({**self._options, **options})


interact, interact_manual = _Interact({}), _Interact({"manual": True})


def _widget(f: Function, inputs: Mapping[str, Component], shows_result: bool) -> Widget:
    wirings: dict[str, Wiring] = {}
    for name, each in inputs.items():
        if isinstance(each, Input):
            words = legible(each.description.strip().removesuffix(":").strip())
            wirings[name] = each.wiring(words or str(label_for(name)))
        elif isinstance(each, Control):
            made.callbacks.append(type(each).__name__)

    def call(**values: object) -> None:
        for name, (controls, argument) in wirings.items():  # the function may read `.value` too
            inputs[name].value = argument(*(values[name + part] for part in controls))
        result = f(**{name: each.value for name, each in inputs.items()})
        if shows_result and result is not None:
            display(*opened(result))

    name = getattr(getattr(f, "func", f), "__name__", "")
    call.__name__ = name if name.isidentifier() else "figure"
    controls = {n + part: c for n, wiring in wirings.items() for part, c in wiring.controls.items()}
    return Widget(call, controls=controls)


def _inputs(f: Function, given: dict[str, Any]) -> Iterator[tuple[str, Component]]:
    """A keyword that the function does not take is passed over, as by the real one."""
    for name, parameter in inspect.signature(f).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            yield from ((key, _input(key, short, _NONE)) for key, short in given.items())
        elif parameter.kind is not parameter.VAR_POSITIONAL:
            default = parameter.default
            short = given.pop(name, parameter.annotation if default is _NONE else default)
            yield name, _input(name, short, default)


def _input(name: str, short: Any, default: Any) -> Component:
    """What an abbreviation stands for."""
    made_from: Input
    if isinstance(short, Component):
        return short
    if isinstance(short, str | bool):
        return INPUTS[_OF_A_TYPE[str if isinstance(short, str) else bool]](short)
    if isinstance(short, type) and short in _OF_A_TYPE:
        return INPUTS[_OF_A_TYPE[short]]()
    if isinstance(short, Real):
        number: Any = short
        ends = sorted((-number, 3 * number)) if number else (0, 1)
        return INPUTS["IntSlider" if isinstance(short, Integral) else "FloatSlider"](short, *ends)
    if (
        isinstance(short, tuple)
        and len(short) in (2, 3)
        and all(isinstance(n, Real) for n in short)
    ):
        made_from = _slider(*short)
    elif isinstance(short, Iterable) and not isinstance(short, tuple):
        options = short.__members__ if isinstance(short, EnumType) else short
        made_from = INPUTS["Dropdown"](options=options)
    else:
        problem = "has no value" if short is _NONE else f"is {short!r:.30}"
        raise ValueError(f"'{name}' {problem}. Give a range, a list, a widget or fixed(…)")
    if default is not _NONE:
        made_from.start_at(default)
    return made_from


def _slider(low: Any, high: Any, step: Any = None) -> Input:
    """It starts in the middle, or at the step below that."""
    is_whole = isinstance(high - low, Integral)
    middle = low + ((high - low) // 2 if is_whole else (high - low) / 2)
    if step is not None:
        middle = low + int((middle - low) / step) * step
    kind = "IntSlider" if is_whole and isinstance(step or 1, Integral) else "FloatSlider"
    return INPUTS[kind](middle, low, high, step)
