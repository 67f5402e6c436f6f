"""What a check is given: the student's function, and ways to ask things of it."""

import inspect
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ..running.chance import Chance
from ..text import Label, Text
from .exercise import Exercise
from .feedback import Comparison, in_full, spelled
from .nudges import shaken, slopes_at
from .use import stand_ins

MOST_YIELDED = 1000  # of a generator, which may never end
_LONGEST_INPUT = 90  # characters
_CHANGEABLE = (np.ndarray, list, dict)


class Attempt:
    def __init__(self, exercise: Exercise[..., Any], function: Callable[..., Any]) -> None:
        self.exercise, self.function = exercise, function
        self.latest: dict[str, Any] = {}  # the arguments of the latest call, unless it was told
        self._signature = inspect.signature(exercise.function)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """The student's function itself, for a plain `assert`."""
        with suppress(TypeError):  # which their function will raise too
            given = self._signature.bind(*args, **kwargs).arguments
            self.latest = {
                n: copy(v) if isinstance(v, _CHANGEABLE) else v for n, v in given.items()
            }
        return self.function(*args, **kwargs)

    def untold(self) -> str:
        """The input of the call that failed, a line for each argument."""
        return "\n".join(
            f"{name} = {in_full(value, len(name) + 3)}" for name, value in self.latest.items()
        )

    def given(self, *args: Any, **kwargs: Any) -> "Call":
        return Call(self, args, kwargs)


class _Outcome(NamedTuple):
    returned: Any
    arguments: dict[str, Any]  # as the call left them


class Call:
    """The student's function on one input. Each method fails the check, or returns this again."""

    def __init__(self, attempt: Attempt, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self._exercise = attempt.exercise
        self._input = inspect.signature(attempt.exercise.function).bind(*args, **kwargs)
        self._attempt, attempt.latest = attempt, dict(self._input.arguments)
        self._theirs = self._call(attempt.function)
        self._in_place: list[str] = []  # the arguments that are the solution's whole result
        self._spoiled: list[str] = []  # those that the student changes, and the solution does not
        with suppress(Exception):  # or a check that expects an error would catch the solution's
            changed = self._changed(self._ours)
            self._in_place = changed if self._ours.returned is None else []
            self._spoiled = [name for name in self._changed(self._theirs) if name not in changed]
        self.result = self._result_of(self._theirs)
        self._index: int | None = None
        self._name = ""
        if stand_ins:  # which may be recording all that a student's result could call for
            deque(self._shaken_outcomes(), 0)

    def part(self, index: int, name: str) -> "Call":
        """One of several results, to be checked alone and spoken of by its name."""
        whole = self._result_of(self._ours)
        if not isinstance(self.result, tuple | list) or len(self.result) != len(whole):
            self._compare(tuple(whole), 1e-6)  # which says what came in their place
        part = copy(self)
        part.result, part._index, part._name = self.result[index], index, name
        return part

    def returns(self, expected: object, tolerance: float = 1e-6) -> "Call":
        return self._compare(expected, tolerance)

    def agrees(self, tolerance: float = 1e-6) -> "Call":
        """With the solution."""
        return self._compare(self._solved, tolerance)

    def leaves(self, name: str, expected: object, tolerance: float = 1e-6) -> "Call":
        """That argument holds this afterwards."""
        self._must_have_given("leaves", name)
        left = (outcome.arguments[name] for outcome in self._shaken_outcomes())
        comparison = Comparison(tolerance, shaken=left)
        faults = comparison.faults(expected, self._theirs.arguments[name], name)
        return self._judge(faults, *self._reminder([name]))

    def is_not(self, mistake: object, advice: Label) -> "Call":
        """Names a mistake that you expect. Put it before `returns` or `agrees`."""
        if not Comparison(1e-6).faults(mistake, self.result):
            self._attempt.latest = dict(self._input.arguments)
            raise AssertionError(advice)
        return self

    def is_gradient_of(
        self, function: Callable[..., Any], *names: str, tolerance: float = 1e-5
    ) -> "Call":
        """`function` takes the same arguments; `names` are the ones to vary, or else the first."""
        self._must_have_given("is_gradient_of", *names)
        source = Text("The expected values are slopes measured by finite differences.")
        expected, noise = self._slopes(function, names)
        with suppress(Exception):  # a solution that fails is caught by its own check
            if not Comparison(tolerance, noise).faults(expected, self._solved):
                expected = self._solved  # which they bear out, and which is more exact
        return self._compare(expected, tolerance, noise, source)

    @property
    def _solved(self) -> Any:
        whole = self._result_of(self._ours)
        return whole if self._index is None else whole[self._index]

    @cached_property
    def _ours(self) -> _Outcome:
        return self._call(self._exercise.solution)

    def _result_of(self, outcome: _Outcome) -> Any:
        """What it returns or, if the solution works in place, the arguments that that changes."""
        if self._in_place:
            left = tuple(outcome.arguments[name] for name in self._in_place)
            return left if len(left) > 1 else left[0]
        return outcome.returned

    def _changed(self, outcome: _Outcome) -> list[str]:
        given = self._input.arguments
        return [name for name in given if _has_changed(given[name], outcome.arguments[name])]

    def _reminder(self, names: list[str]) -> list[Text]:
        """For a student who has left one of these as it was."""
        advice = "Change `{name}` in place: a new value, returned or assigned, leaves it as it was."
        untouched = [name for name in names if name not in self._changed(self._theirs)]
        return [Text(advice, name=name) for name in untouched[:1]]

    def _must_have_given(self, method: str, *names: str) -> None:
        if unknown := [name for name in names if name not in self._input.arguments]:
            raise TypeError(f"{method} names '{unknown[0]}', which was not given")

    def _call(self, function: Callable[..., Any], /, **changes: Any) -> _Outcome:
        """On a copy of the input and with the same random numbers, whoever is called."""
        given = inspect.BoundArguments(self._input.signature, deepcopy(self._input.arguments))
        given.arguments.update(changes)
        with Chance(0):
            result = function(*given.args, **given.kwargs)
            if self._exercise.yields and isinstance(result, Iterator):
                result = [value for _, value in zip(range(MOST_YIELDED), result, strict=False)]
        return _Outcome(result, given.arguments)

    def _slopes(self, function: Callable[..., Any], names: tuple[str, ...]) -> tuple[Any, float]:
        def along(name: str) -> tuple[Any, float]:
            def height(value: Any) -> float:
                return float(self._call(function, **{name: value}).returned)

            return slopes_at(self._input.arguments[name], height)

        slopes, noises = zip(*map(along, names or [*self._input.arguments][:1]), strict=True)
        return slopes if len(slopes) > 1 else slopes[0], max(noises)

    def _shaken_outcomes(self) -> Iterator[_Outcome]:
        """The solution's, with each argument in turn changed in its last digits."""
        for name, value in self._input.arguments.items():
            nearby = shaken(value, Random(0))
            with suppress(Exception):  # it may insist on its input, as on a total of exactly 1
                if _has_changed(value, nearby):
                    yield self._call(self._exercise.solution, **{name: nearby})

    def _compare(self, expected: object, tolerance: float, noise: float = 0, *more: Text) -> "Call":
        results = map(self._result_of, self._shaken_outcomes())
        comparison = Comparison(tolerance, noise, self._input.arguments.values(), results)
        place = self._name or (self._in_place[0] if len(self._in_place) == 1 else "")
        faults = comparison.faults(expected, self.result, place)
        return self._judge(faults, *self._reminder(self._in_place), *more)

    def _judge(self, faults: list[Text], *advice: Text) -> "Call":
        if faults:
            self._fail(*faults, *advice)
        if self._spoiled:
            fault = Text("your code changes `{name}`", name=self._spoiled[0])
            self._fail(fault, Text("Work on a copy: `-=` and the like change the original."))
        return self

    def _fail(self, fault: Text, *advice: Text) -> NoReturn:
        """A short input is part of the sentence, and any other is shown under it."""
        arguments = self._attempt.latest = dict(self._input.arguments)
        given = ", ".join(f"{name} = {spelled(value)}" for name, value in arguments.items())
        if given and len(given) <= _LONGEST_INPUT and not re.search("[×…]", given):
            self._attempt.latest = {}
            raise AssertionError(Text("For {input}: {fault}.", input=given, fault=fault), *advice)
        raise AssertionError(Text("In one test: {fault}.", fault=fault), *advice)


def _has_changed(before: Any, after: Any) -> bool:
    """Never of what differs even from its copy, as a random generator does."""
    differs = Comparison(0).faults
    return bool(differs(before, after)) and not differs(before, deepcopy(before))
