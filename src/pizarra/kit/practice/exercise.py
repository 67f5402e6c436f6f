"""An exercise: a function with blanks in it. Calling it runs the student's version, if any."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import update_wrapper
from importlib import import_module
from inspect import isfunction, isgeneratorfunction
from operator import is_
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar, overload

import numpy as np

from ..running.chance import Chance
from ..text import Label, checked_label
from .use import in_force, stand_ins, using

if TYPE_CHECKING:
    from .attempt import Attempt

P = ParamSpec("P")
R = TypeVar("R")
Check = Callable[["Attempt"], None]


def file_of(package: str, name: str) -> str:
    """What the student's text is called in errors and in storage. No such file exists."""
    return f"{package}/<{name}>"


def recording_of(file: str) -> str:
    """Where a browser has what its solution answered, if that is withheld."""
    return f"{file}.json"


class Exercise(Generic[P, R]):
    def __init__(self, function: Callable[P, R], hints: Sequence[Label] = ()) -> None:
        if not isfunction(function):
            raise TypeError('Write @exercise or @exercise(hints=["…"]) just above a def')
        update_wrapper(self, function)
        self.function: Callable[P, R] = function
        self.name = function.__name__
        self.file = file_of(function.__module__.partition(".")[0], self.name)
        listed = [hints] if isinstance(hints, Label) else hints
        self.hints = [checked_label(hint, "A hint") for hint in listed]
        self.checks: list[Check] = []
        self.hidden_checks: list[Check] = []
        self.yields, self._is_withheld = isgeneratorfunction(function), False
        self._versions: dict[str, Callable[P, R]] = {}
        self._example: Any = None  # of what the solution returns

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        use = in_force[-1]
        use.called.add(self.file)
        if (text := use.texts.get(self.file, self._only_version)) is None:
            return self._solver(*args, **kwargs)
        with use.running(self.file):
            result = self.version(text)(*args, **kwargs)
        if not isinstance(result, list | tuple):
            return result
        # A check takes lists for an array, so the code that goes on to use them must get one.
        if self._example is None:
            with suppress(Exception), Chance(0), np.errstate(all="ignore"):
                self._example = self.solution(*deepcopy(args), **deepcopy(kwargs))
        in_kind: R = _with_arrays(self._example, result)
        return in_kind

    def solution(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """The author's version, which also calls the author's version of any other exercise."""
        if (text := self._only_version) is not None:  # a figure must not show theirs as the truth
            unknown: R = _nothing_like(self.version(text)(*deepcopy(args), **deepcopy(kwargs)))
            return unknown
        with using({}):
            return self._solver(*args, **kwargs)

    def withhold(self, yields: bool = False) -> None:
        """A published file says this of a function that is only the starter."""
        self.yields, self._is_withheld = yields, True

    @property
    def _only_version(self) -> str | None:
        """The student's, in a figure, if there is no solution."""
        uses = in_force if self._is_withheld else ()
        return next((use.texts[self.file] for use in uses if self.file in use.texts), None)

    @property
    def _solver(self) -> Callable[P, R]:
        if not stand_ins and not self._is_withheld:
            return self.function
        answer = stand_ins[-1] if stand_ins else import_module(".recording", __package__).replay
        return lambda *args, **kwargs: answer(self, (args, kwargs))

    def safely(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """For a figure: numbers in the shape of the solution's, or NaN if the student's are not."""

        def on_a_copy(function: Callable[..., R]) -> R:
            return function(*map(_copy, args), **{name: _copy(v) for name, v in kwargs.items()})

        with np.errstate(all="ignore"):
            if not (use := in_force[-1]).texts:
                return on_a_copy(self)
            expected = on_a_copy(self.solution)
            try:
                result: R = _shaped_like(expected, on_a_copy(self))
            except (Exception, SystemExit) as error:
                use.hushed = use.hushed or (error, self.file)
                result = _nothing_like(expected)
        return result

    @overload
    def check(self, function: Check, /) -> Check: ...
    @overload
    def check(self, /, *, hidden: bool) -> Callable[[Check], Check]: ...
    def check(self, function: Check | None = None, /, *, hidden: bool = False) -> Any:
        """Adds a check. They run in order, and the student hears of the first that fails."""

        def add(check: Check) -> Check:
            (self.hidden_checks if hidden else self.checks).append(check)
            return check

        if function and hidden:
            raise TypeError(f"Write @{self.name}.check(hidden=True) just above a def")
        return add(function) if function else add

    def version(self, text: str) -> Callable[P, R]:
        """The function that `text` defines. It sees what the solution sees, in a copy."""
        if text not in self._versions:
            names = dict(self.function.__globals__)
            names.pop(self.name, None)
            exec(compile(text, self.file, "exec", dont_inherit=True), names)
            function: Any = names.get(self.name)
            if not callable(function) or isinstance(function, Exercise):
                raise MissingFunctionError(self.name)
            self._versions = {text: function}
        return self._versions[text]


def _copy(value: Any) -> Any:
    """A figure may ask for hundreds of copies of plain numbers, and `deepcopy` is slow."""
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return value.copy("K")
    return value if isinstance(value, float | int | np.number) else deepcopy(value)


def _with_arrays(example: Any, got: Any) -> Any:
    if isinstance(got, list | tuple):
        with suppress(ValueError):  # a wrong result is for the check to explain
            if isinstance(example, np.ndarray):
                return np.array(got)
            if isinstance(example, list | tuple):
                parts = [_with_arrays(*pair) for pair in zip(example, got, strict=True)]
                return got if all(map(is_, parts, got)) else _rebuilt(got, parts)
    return got


def _shaped_like(expected: Any, got: Any) -> Any:
    if isinstance(expected, tuple | list):
        return _rebuilt(expected, [_shaped_like(*pair) for pair in zip(expected, got, strict=True)])
    numbers = np.asarray(got)
    if numbers.dtype.kind not in "biuf" or numbers.shape != np.shape(expected):
        raise ValueError(f"its result must be numbers of shape {np.shape(expected)}")
    return numbers.astype(np.result_type(numbers, np.asarray(expected)))[()]


def _nothing_like(expected: Any) -> Any:
    if isinstance(expected, tuple | list):
        return _rebuilt(expected, [*map(_nothing_like, expected)])
    return np.full(np.shape(expected), np.nan)[()]


def _rebuilt(like: Sequence[Any], parts: list[Any]) -> Sequence[Any]:
    return tuple(parts) if isinstance(like, tuple) else parts


class MissingFunctionError(NameError):
    def __init__(self, name: str) -> None:
        super().__init__(f"your code must define {name}")


@overload
def exercise(function: Callable[P, R], /) -> Exercise[P, R]: ...
@overload
def exercise(*, hints: Sequence[Label] = ()) -> Callable[[Callable[P, R]], Exercise[P, R]]: ...
def exercise(function: Any = None, /, *, hints: Sequence[Label] = ()) -> Any:
    """Make `function` the solution of an exercise of its own name. Mark lines with `# blank`."""
    return Exercise(function, hints) if function else lambda function: Exercise(function, hints)
