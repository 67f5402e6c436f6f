"""A student's versions of exercises while they are in force, and what becomes of them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

_BRIEF_SECONDS = 0.001


@dataclass
class Use:
    """An exercise is known here by its `file`."""

    texts: Mapping[str, str]
    announce: Callable[[str], None]  # which of them is running, for a page that may have to end it
    called: set[str] = field(default_factory=set)
    seconds: dict[str, float] = field(default_factory=dict)  # less those of any that it calls
    hushed: tuple[BaseException, str] | None = None  # the first that `safely` caught, and whose
    _running: list[str] = field(default_factory=lambda: [""])
    _latest: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def running(self, file: str) -> Iterator[None]:
        # One that is over at once may be called a million times.
        announce = self.announce if self._latest.get(file, 1) > _BRIEF_SECONDS else _silence
        announce(file)
        self._running.append(file)
        started, counted = perf_counter(), sum(self.seconds.values())
        try:
            yield
        finally:
            self._latest[file] = perf_counter() - started
            own = self._latest[file] - (sum(self.seconds.values()) - counted)
            self.seconds[file] = self.seconds.get(file, 0) + own
            self._running.pop()
            announce(self._running[-1])


def _silence(_: str) -> None:
    pass


in_force = [Use({}, _silence)]


@contextmanager
def using(texts: Mapping[str, str], announce: Callable[[str], None] = _silence) -> Iterator[Use]:
    in_force.append(Use(texts, announce))
    try:
        yield in_force[-1]
    finally:
        in_force.pop()


# What answers for every solution, given the exercise and its arguments, while there is one.
stand_ins: list[Callable[[Any, Any], Any]] = []
# In a check, the student's other texts. One answers for a withheld solution where no record does.
spares: dict[str, str] = {}


@contextmanager
def standing_in(answer: Callable[[Any, Any], Any]) -> Iterator[None]:
    stand_ins.append(answer)
    try:
        yield
    finally:
        stand_ins.pop()
