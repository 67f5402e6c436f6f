"""`pizarra grade`'s two Pythons. One has the checks and the solutions, and one a student's code.

They only call each other's functions, with plain data, so the second cannot touch a verdict.
"""

import json
import random
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from ..running.chance import Chance
from ..running.loading import Packages
from ..text import Locale
from .exercise import Exercise
from .marking import mark
from .plain import Arguments, Plain
from .use import standing_in

Message = dict[str, Any]


class _BrokenError(BaseException):
    """No check may catch it, and take it for the error that it expects."""


class _Line(Plain):
    """A function crosses it as its number among those of its own side."""

    def __init__(self, *functions: Callable[..., Any], leads: bool) -> None:
        self.fault = ""
        self._functions, self._leads = [*functions], leads
        self._exchange = import_module("js").exchange

    def refer(self, value: object) -> list[Any]:
        if isinstance(value, partial) and value.func == self.call:
            return ["yours", value.args[0]]
        function = value.__next__ if isinstance(value, Iterator) else value
        if not callable(function):
            return super().refer(value)
        if function not in self._functions:
            self._functions.append(function)
        return ["function" if function is value else "iterator", self._functions.index(function)]

    def resolve(self, data: list[Any]) -> Any:
        match data:
            case ["yours", int(number)]:
                return self._functions[number]
            case ["function", int(number)]:
                return partial(self.call, number)
            case ["iterator", int(number)]:
                return iter(partial(self.call, number), self)
        return super().resolve(data)

    def call(self, number: int, /, *args: Any, **kwargs: Any) -> Any:
        # The global generators, which a student's code may well use.
        shared = import_module("numpy.random") if self._leads else None
        chance = shared and (random.getstate(), shared.get_state())
        outcome = self.serve(["call", number, self.pack((args, kwargs)), self.pack(chance)])
        if shared:  # or each call would draw the same numbers
            shared.seed(random.getrandbits(32))
            random.seed(random.random())
        try:
            return self.relive(outcome, (args, kwargs))
        except Exception:
            if "raised" in outcome:
                raise
            raise self._broken("Its result could not be read.") from None

    def serve(self, said: object) -> Any:
        """Says that, and answers the other side's calls until it has an answer of its own."""
        while not self.fault:
            text = self._exchange(json.dumps(said))
            try:
                if not isinstance(heard := json.loads(text), list):
                    return dict(heard)
                _, number, arguments, chance = heard
                function, arguments = self._functions[number], self.unpack(arguments)
            except Exception:
                raise self._broken("It ran out of time or memory, or Python crashed.") from None
            with nullcontext() if self._leads else Chance(0, self.unpack(chance)):
                said = self.outcome(function, arguments)
        raise _BrokenError

    def _broken(self, fault: str) -> _BrokenError:
        self.fault = self.fault or fault
        return _BrokenError()


def examine(request: Message, packages: Packages) -> Message:
    """The checker's side. A new student's Python first imports the `modules`."""
    import_module("numpy.random")
    if request["modules"]:
        packages.forget()
    exercise = packages.find(request["module"], request["name"], Exercise)
    barred: list[Exercise[..., Any]] = []

    def solve(module: str, name: str, /, *args: Any, **kwargs: Any) -> Any:
        if (other := packages.find(module, name, Exercise)) in barred:
            raise NameError(f"the solution of {name} is not here")
        return other.solution(*args, **kwargs)

    line, locale = _Line(solve, leads=True), Locale(request["language"], request["catalogue"])

    def theirs(text: str) -> Any:
        return line.call(1, request["module"], exercise.name, text)

    feedback, is_hidden = None, False
    try:
        line.call(0, request["modules"])
        barred.append(exercise)
        for is_hidden in (False, True):
            checks = exercise.hidden_checks if is_hidden else exercise.checks
            verdict = mark(exercise, request["text"], packages, locale, checks, theirs)
            if not verdict["passed"]:
                feedback = verdict["feedback"]
                break
    except _BrokenError:
        pass
    feedback = locale.translate(line.fault) if line.fault else feedback
    result = {"passed": feedback is None, "feedback": feedback or "", "isHidden": is_hidden}
    return result | {"isBroken": bool(line.fault)}


def sit(_: Message, packages: Packages) -> Message:
    """The student's side, which answers until it is ended."""

    def load(modules: list[str]) -> None:
        for module in modules:
            packages.enter(module)
            import_module(module)

    def define(module: str, name: str, text: str) -> Any:
        return packages.find(module, name, Exercise).version(text)

    def solve(exercise: Exercise[..., Any], arguments: Arguments) -> Any:
        module = exercise.function.__module__
        return line.call(0, module, exercise.name, *arguments[0], **arguments[1])

    line = _Line(load, define, leads=False)
    with standing_in(solve), np.errstate(all="ignore"):
        return dict(line.serve(None))
