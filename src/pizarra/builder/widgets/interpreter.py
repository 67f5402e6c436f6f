"""The Python that runs widgets for the builder: another process, which can hang or crash safely."""

import atexit
import base64
import os
import pickle
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ...kit.practice.needs import Origin, Step
from ...kit.running.loading import Failure

SECONDS: float = 30  # for one frame, or an import
FIRST_IMPORT_SECONDS = 150  # more: a new library is compiled, and matplotlib lists every font

_FRAME_IN_DUMP = re.compile(r'File "(.*)", line (\d+)')


@dataclass
class _Interpreter:
    process: subprocess.Popen[bytes] | None = None
    # What it has had time to import. Each job counts, for an import may be in a function.
    warm: set[tuple[str, str]] = field(default_factory=set)
    has_run_cells: bool = False  # which may have left anything set in any module


_SHARED = _Interpreter()
_current = ContextVar("interpreter", default=_SHARED)


class Address(NamedTuple):
    """Where a widget is. Another `version` of it is imported afresh."""

    package: str  # "_course" or "_deck"
    root: Path
    module: str
    name: str
    version: str
    libraries: frozenset[str] = frozenset()  # what it imports besides NumPy and Python's own
    making: "Making | None" = None  # if a lecture's cells make it


class Making(NamedTuple):
    steps: tuple[tuple[int, Step], ...]  # those that it needs, by number
    origin: Origin
    folder: Path  # in which they run


class WidgetError(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class StoppedError(WidgetError):
    """The widget took its interpreter with it."""


def ask(job: str, address: Address, *arguments: object, seconds: float | None = None) -> Any:
    """What that method of `jobs.Jobs` returns. Raises WidgetError."""
    process, seconds = _process(), seconds or SECONDS
    if cold := {(job, library) for library in address.libraries} - _current.get().warm:
        seconds += FIRST_IMPORT_SECONDS
        _current.get().warm.update(cold)
    is_whole_lecture = job == "cell" or (address.making and address.making.origin.needs_all)
    _current.get().has_run_cells |= bool(is_whole_lecture)
    assert process.stdin and process.stdout
    try:
        pickle.dump((job, address, arguments, seconds), process.stdin)
        process.stdin.flush()
        dump = b""  # On Windows, one is written even for an exception that is then handled.
        while (line := process.stdout.readline()) and not line.startswith(b"="):
            dump += line
    except BaseException:  # an interrupt, after which its answer would go to the next question
        end()
        raise
    if not line:
        end()
        raise StoppedError(_cause(dump.decode(errors="replace"), address, seconds))
    failure, answer = pickle.loads(base64.b64decode(line[1:]))
    if failure:
        raise WidgetError(failure)
    return answer


def end() -> None:
    """The next question goes to a new process."""
    interpreter = _current.get()
    if interpreter.process:
        _kill(interpreter.process)
    interpreter.process, interpreter.warm, interpreter.has_run_cells = None, set(), False


def forget_cells() -> None:
    """The next question goes to a process that, like a browser's, has run none unasked."""
    if _current.get().has_run_cells:
        end()


@contextmanager
def own_interpreter() -> Iterator[None]:
    """For a thread that asks while others do."""
    token = _current.set(_Interpreter())
    try:
        yield
    finally:
        end()
        _current.reset(token)


def _process() -> subprocess.Popen[bytes]:
    interpreter = _current.get()
    interpreter.process = interpreter.process or _start()
    return interpreter.process


def _start() -> subprocess.Popen[bytes]:
    # As in the browser, open() reads UTF-8. The hash seed keeps a set's order between builds.
    command = [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.jobs"]
    # Matrices that a browser can manage are too small to gain from threads.
    environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONHASHSEED": "0"}
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)
    atexit.register(_kill, process)
    return process


def _kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def _cause(dump: str, address: Address, seconds: float) -> Failure:
    """From the traceback that `faulthandler` wrote, in ASCII, as the process ended."""
    message = "This crashed Python, or used up its memory."
    if re.search("(?m)^Timeout", dump):
        message = f"Stopped after {seconds:g} seconds without an answer. Is there an endless loop?"
    frames = _FRAME_IN_DUMP.findall(dump)
    own = {
        ascii(str(path))[1:-1].replace("\\\\", "\\"): path for path in address.root.rglob("*.py")
    }
    for file, line in frames:
        if file.startswith(f"{address.package}/<"):  # a cell, or a version of an exercise
            return Failure(message=message, file=file, line=int(line))
        if file in own:
            name = f"{address.package}/{own[file].relative_to(address.root).as_posix()}"
            return Failure(message=message, file=name, line=int(line))
    return Failure(message=message, file="", line=0)
