"""What a check is given: the student's function, and ways to ask things of it."""

import inspect
from collections.abc import Callable, Iterator
from copy import copy, deepcopy
from typing import Any

import numpy as np

from ..running.chance import Chance
from ..text import Label, Text
from .exercise import Exercise
from .feedback import Comparison, spelled

_STEP = 1e-6  # of a finite difference, relative to the value
_MOST_YIELDED = 1000  # of a generator, which may never end
_LONGEST_INPUT = 90  # characters


class Attempt:
    def __init__(self, exercise: Exercise[..., Any], function: Callable[..., Any]) -> None:
        self.exercise, self.function = exercise, function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """The student's function itself, for a plain `assert`."""
        return self.function(*args, **kwargs)

    def given(self, *args: Any, **kwargs: Any) -> "Call":
        return Call(self, args, kwargs)


class Call:
    """The student's function on one input. Each method fails the check, or returns this again."""

    def __init__(self, attempt: Attempt, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self._exercise = attempt.exercise
        self._input = inspect.signature(attempt.exercise.function).bind(*args, **kwargs)
        self.result = self._through(attempt.function)
        self._index: int | None = None
        self._name = ""

    def part(self, index: int, name: str) -> "Call":
        """One of several results, to be checked alone and spoken of by its name."""
        whole = self._through(self._exercise.solution)
        if not isinstance(self.result, tuple | list) or len(self.result) != len(whole):
            self._compare(tuple(whole), 1e-6)  # which says what came in their place
        part = copy(self)
        part.result, part._index, part._name = self.result[index], index, name
        return part

    def returns(self, expected: object, tolerance: float = 1e-6) -> "Call":
        return self._compare(expected, tolerance)

    def agrees(self, tolerance: float = 1e-6) -> "Call":
        """With the solution."""
        whole = self._through(self._exercise.solution)
        return self._compare(whole if self._index is None else whole[self._index], tolerance)

    def is_not(self, mistake: object, advice: Label) -> "Call":
        """Names a mistake that you expect. Put it before `returns` or `agrees`."""
        if not Comparison(1e-6).faults(mistake, self.result):
            raise AssertionError(advice)
        return self

    def is_gradient_of(
        self, function: Callable[..., Any], *names: str, tolerance: float = 1e-5
    ) -> "Call":
        """`function` takes the same arguments; `names` are the ones to vary, or else the first."""
        arguments = self._input.arguments
        if unknown := [name for name in names if name not in arguments]:
            raise TypeError(f"is_gradient_of names '{unknown[0]}', which was not given")
        slopes = [self._slopes(function, name) for name in names or [*arguments][:1]]
        expected = tuple(slopes) if len(slopes) > 1 else slopes[0]
        # A difference of two floats is no more exact than they are.
        noise = 1e-8 * max(abs(float(self._through(function))), 1)
        source = Text("The expected values are slopes measured by finite differences.")
        return self._compare(expected, tolerance, noise, source)

    def _through(self, function: Callable[..., Any], **changes: Any) -> Any:
        """Its result or, if the solution works in place, the arguments that that changes."""
        result, left = self._call(function, changes)
        given = self._input.arguments
        mutable = [
            name for name in given if isinstance(given[name], list | dict | set | np.ndarray)
        ]
        if result is not None or not mutable:
            return result
        expected, after = self._call(self._exercise.solution, changes)
        changed = [left[name] for name in mutable if Comparison(0).faults(given[name], after[name])]
        if expected is not None or not changed:
            return None
        return tuple(changed) if len(changed) > 1 else changed[0]

    def _call(
        self, function: Callable[..., Any], changes: dict[str, Any]
    ) -> tuple[Any, dict[str, Any]]:
        """On a copy of the input and with the same random numbers, whoever is called."""
        yields = inspect.isgeneratorfunction(self._exercise.function)
        given = inspect.BoundArguments(self._input.signature, deepcopy(self._input.arguments))
        given.arguments.update(changes)
        with Chance(0):
            result = function(*given.args, **given.kwargs)
            if yields and isinstance(result, Iterator):
                result = [value for _, value in zip(range(_MOST_YIELDED), result, strict=False)]
        return result, given.arguments

    def _slopes(self, function: Callable[..., Any], name: str) -> Any:
        point = _as_floats(self._input.arguments[name])

        def height() -> float:
            return float(self._through(function, **{name: _unwrapped(point)}))

        slopes = deepcopy(point)
        for values, found in zip(_arrays(point), _arrays(slopes), strict=True):
            for index, value in np.ndenumerate(values.copy()):
                step = _STEP * max(abs(value), 1)
                values[index] = value + step
                above = height()
                values[index] = value - step
                found[index] = (above - height()) / (2 * step)
                values[index] = value
        return _unwrapped(slopes)

    def _compare(self, expected: object, tolerance: float, noise: float = 0, *more: Text) -> "Call":
        arguments = self._input.arguments
        comparison = Comparison(tolerance, noise, arguments.values())
        if faults := comparison.faults(expected, self.result, self._name):
            given = ", ".join(f"{name} = {spelled(value)}" for name, value in arguments.items())
            if given and len(given) <= _LONGEST_INPUT:
                opening = Text("For {input}: {fault}.", input=given, fault=faults[0])
            else:
                opening = Text("In one test: {fault}.", fault=faults[0])
            raise AssertionError(opening, *faults[1:], *more)
        return self


def _as_floats(value: Any) -> Any:
    """Numbers as arrays that can be nudged, in their lists and dictionaries."""
    if isinstance(value, dict):
        return {key: _as_floats(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_as_floats, value)]
    return np.array(value, float)


def _unwrapped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unwrapped(part) for key, part in value.items()}
    if isinstance(value, list):
        return [*map(_unwrapped, value)]
    return value.copy() if value.ndim else float(value)


def _arrays(value: Any) -> Iterator[Any]:
    if isinstance(value, np.ndarray):
        yield value
    else:
        for part in value.values() if isinstance(value, dict) else value:
            yield from _arrays(part)
