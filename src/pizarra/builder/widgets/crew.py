"""Shares slow work on widgets among the cores, each with an interpreter of its own."""

import os
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import SimpleQueue
from threading import Timer
from typing import Any, Self, TypeVar

from .interpreter import Address, own_interpreter

Result = TypeVar("Result")
_Jobs = deque[tuple[Callable[[], Any], Future[Any]]]

MOST_CORES = 4
PATIENCE = 0.3  # seconds; a shorter build is over before another interpreter could start


class Crew:
    """For `with`. Helpers work while the block runs, and at its end this thread joins in."""

    def __init__(self) -> None:
        # A widget's jobs are taken together, since its interpreter remembers what it has drawn.
        self._jobs: dict[Address, _Jobs] = defaultdict(deque)
        self._turns: SimpleQueue[_Jobs | None] = SimpleQueue()
        self._futures: list[Future[Any]] = []
        cores = min(os.cpu_count() or 1, MOST_CORES)
        self._helpers = [Timer(PATIENCE, self._help) for _ in range(cores - 1)]

    def __enter__(self) -> Self:
        for helper in self._helpers:
            helper.daemon = True  # Ctrl+C must not wait for a widget
            helper.start()
        return self

    def submit(self, address: Address, job: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._futures.append(future)
        if address.libraries:  # which take too long to import twice
            _settle(job, future)
        else:
            self._jobs[address].append((job, future))
            self._turns.put(self._jobs[address])
        return future

    def __exit__(self, error: object, *_: object) -> None:
        self._turns.put(None)
        try:
            if not error:
                self._work()
                wait(self._futures)
        finally:
            for jobs in self._jobs.values():
                jobs.clear()
            for helper in self._helpers:
                helper.cancel()

    def _help(self) -> None:
        with own_interpreter():
            self._work()

    def _work(self) -> None:
        while (jobs := self._turns.get()) is not None:
            with suppress(IndexError):  # none is left
                while True:
                    _settle(*jobs.popleft())
        self._turns.put(None)  # for the next to ask


def _settle(job: Callable[[], Result], future: Future[Result]) -> None:
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)
