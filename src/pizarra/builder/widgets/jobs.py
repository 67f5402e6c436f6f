"""What the widgets' own process does. `interpreter.py` starts it, and puts the questions."""

import base64
import faulthandler
import importlib
import io
import os
import pickle
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import lru_cache, partial
from inspect import unwrap
from itertools import product
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO

from ...kit.controls.base import Control
from ...kit.frame import Frame, Size, panels_of, readouts_of, render
from ...kit.practice.exercise import Exercise
from ...kit.practice.figures import made_by
from ...kit.practice.marking import Verdict, mark
from ...kit.practice.plain import Arguments
from ...kit.practice.recording import Calls, Recorder
from ...kit.practice.use import in_force, standing_in
from ...kit.readouts import Goal
from ...kit.running import tampering
from ...kit.running.console import Console
from ...kit.running.loading import Packages
from ...kit.running.run import Run
from ...kit.text import Label, Locale
from ...kit.widget import Widget
from .anonymous import without_folders
from .answers import MOST_FRAMES, Opened, Pairs, Ran, Step, Still, Visit
from .interpreter import Address
from .watched import WatchedNotebook
from .watcher import Watcher

_COVER: Size = (430, 290)
_MUCH_LARGER = 1.5
_RENEWAL_SECONDS = 0.1  # each renewal of the watchdog starts a thread


class Jobs:
    def __init__(self, answers: BinaryIO) -> None:
        self._answers = answers
        self._packages = Packages({})
        self._watcher = Watcher(self._packages)
        self._imported: Address | None = None
        self._last_still: tuple[Address, Pairs] | None = None  # unless more has been run since
        self._seconds = 0.0
        self._usual_path = [*sys.path]
        self._notebook = WatchedNotebook(self._packages, "")
        self._made = lru_cache(maxsize=8)(self._make)  # its cells may be slow
        # Translations and rebuilds draw the same figure again.
        self._finished = lru_cache(maxsize=128)(self._finish)

    def serve(self, questions: BinaryIO) -> None:
        while questions.peek():  # type: ignore[attr-defined]
            job, address, arguments, self._seconds = pickle.load(questions)
            self._packages.folders[address.package] = address.root
            self._allow_time()
            try:
                answer = _pickled((None, getattr(self, job)(address, *arguments)), address.package)
            except BaseException as error:
                answer = pickle.dumps((self._packages.describe(error), None))
            faulthandler.cancel_dump_traceback_later()
            os.chdir(address.root.anchor)  # Windows cannot rename a folder that a process is in
            self._answers.write(b"=" + base64.b64encode(answer) + b"\n")
            self._answers.flush()

    def describe(self, address: Address) -> tuple[dict[str, Control], bool, list[str]]:
        """Its controls, whether it streams, and the files that it declares."""
        widget = self._load(address, afresh=True)
        return widget.controls, widget.streams, widget.data

    def still(
        self, address: Address, state: Pairs, locale: Locale, size: Size, goal: Goal | None
    ) -> Still:
        run, opened, opens_late, solved = self._finished(address, state)
        self._enter(address)
        with self._watcher as opened_in_drawing, _noting(solved):
            wide, narrow = run.draw(locale, size, goal), run.draw(locale, None, goal)
        pairs = zip(wide["panels"], narrow["panels"], strict=True)
        skeleton = _with_front(wide)
        pictures = [panel for panel in panels_of(run.figure) if panel.aspect]
        with run.drawing_chance():
            cover = render([*pictures[:1]], locale, _COVER)["panels"]
        return Still(
            frame=wide,
            html=skeleton.format(*(a if a == b else a + b for a, b in pairs)),
            cover="".join(cover),
            readouts=readouts_of(run.figure),
            opened=opened | opened_in_drawing,
            opens_late=opens_late,
            solved=frozenset(solved),
            compared=frozenset(file for file, is_named in solved.items() if is_named),
        )

    def opens(self, address: Address, state: Pairs, frames: int, afresh: bool) -> Opened:
        """What a run opens, however it ends. A cache may hide what an earlier one has opened."""
        afresh &= self._last_still != (address, state)  # the builder knows what that one opened
        with self._watcher as opened, Console(), suppress(Exception, SystemExit):
            self._run(address, state, frames, afresh).draw(Locale(), None)
        return opened

    def visit(self, address: Address, state: Pairs, frames: int, afresh: bool) -> Visit:
        with self._watcher as opened, Console():
            run = self._run(address, state, frames, afresh)
            frame = run.draw(Locale(), None)
        return Visit(run.readouts(), hash((*frame["panels"], frame["strip"])), opened)

    def hints(self, address: Address) -> tuple[list[Label], list[str], list[tuple[str, int]]]:
        """An exercise's, the names of its checks, and where its hidden ones start."""
        exercise = self._exercise(address)
        codes = [unwrap(check).__code__ for check in exercise.hidden_checks]
        hidden = [(code.co_filename, code.co_firstlineno) for code in codes]
        return exercise.hints, [getattr(c, "__name__", "") for c in exercise.checks], hidden

    def mark(self, address: Address, text: str, hidden: bool = False) -> tuple[Verdict, Opened]:
        with self._watcher as opened, Console():
            exercise = self._exercise(address)
            checks = exercise.hidden_checks if hidden else None
            return mark(exercise, text, self._packages, Locale(), checks), opened

    def record(
        self, address: Address, text: str, withheld: tuple[str, ...]
    ) -> tuple[Verdict, dict[str, Calls]]:
        with standing_in(recorder := Recorder(withheld)):
            return self.mark(address, text)[0], recorder.calls

    def cell(
        self, address: Address, folder: Path, index: int, step: Step, locale: Locale
    ) -> tuple[Ran, bool]:
        """The next cell, or the first. Also whether this process is no longer fit for others."""
        if index == 0:
            self._forget()
            self._notebook = WatchedNotebook(self._packages, address.package)
            tampering.watch(self._packages)
        os.chdir(folder)
        known, watcher = set(sys.modules), self._watcher
        with watcher as opened, Console():
            ran = self._notebook.take(index, step, locale)
        anonymous = partial(without_folders, deck=address.root.parent)
        for failure in filter(None, [ran.failure, *(figure.failure for figure in ran.figures)]):
            failure["message"] = anonymous(failure["message"])
        # The watcher leaves imports out, but nothing else knows of those from a folder added here.
        added = [Path(entry).resolve() for entry in sys.path if entry not in self._usual_path]
        added = [entry for entry in added if not entry.is_relative_to(sys.prefix)]
        opened |= dict.fromkeys(_files_found_in(added, set(sys.modules) - known), ("", 0))
        return ran._replace(
            html=anonymous(ran.html),
            figures=[figure._replace(html=anonymous(figure.html)) for figure in ran.figures],
            opened=opened | watcher.listed,
            lines=watcher.lines,
            written=frozenset(watcher.written),
            reread=frozenset(watcher.reread),
        ), bool(added) or tampering.has_happened()

    def as_output(self, address: Address, locale: Locale, size: Size | None) -> str:
        """A cell's widget as that cell would show it, made by only the cells that it needs."""
        with Console():
            notebook = WatchedNotebook(self._packages, address.package)
            html = notebook.first_frame(self._load(address, afresh=True), locale, size)
        return without_folders(html, address.root.parent)

    def _exercise(self, address: Address) -> Exercise[..., Any]:
        self._forget()
        return self._packages.find(address.module, address.name, Exercise)

    def _forget(self) -> None:
        self._packages.forget()
        self._imported = None

    def _finish(self, address: Address, state: Pairs) -> tuple[Run, Opened, bool, dict[str, bool]]:
        with self._watcher as opened, Console() if address.making else nullcontext():
            run = self._run(address, state, frames=0, afresh=True)
            with _noting(solved := dict[str, bool]()):
                self._advance(run, 1)
                at_first = len(opened)
                self._advance(run, MOST_FRAMES + 1)
        if run.count > MOST_FRAMES:
            raise ValueError(f"a widget must end within {MOST_FRAMES:,} frames")
        self._last_still = address, state
        return run, opened, len(opened) > at_first, solved

    def _run(self, address: Address, state: Pairs, frames: int, afresh: bool) -> Run:
        self._last_still = None
        run = Run(self._load(address, afresh), dict(state))
        self._advance(run, frames)
        return run

    def _advance(self, run: Run, frames: int) -> None:
        renewed = monotonic()
        while run.count < frames and run.advance():
            if monotonic() - renewed > _RENEWAL_SECONDS:
                self._allow_time()
                renewed = monotonic()

    def _load(self, address: Address, afresh: bool) -> Widget:
        """With modules of its own, so that no cache of another widget's hides a file."""
        if address.making:
            self._enter(address)
            return self._made(address)
        if afresh or address != self._imported:
            self._packages.forget()
        self._imported = address
        return self._packages.load(address.module, address.name)

    def _make(self, address: Address) -> Widget:
        assert address.making
        self._forget()
        steps, origin, _ = address.making
        with Console():
            return made_by(dict(steps), origin, self._packages, address.package)

    def _enter(self, address: Address) -> None:
        if address.making:
            os.chdir(address.making.folder)
        else:
            self._packages.enter(address.module)

    def _allow_time(self) -> None:
        # This watchdog needs no interpreter lock, so it also ends one long call into C.
        faulthandler.dump_traceback_later(self._seconds, exit=True, file=self._answers)


def _noting(solved: dict[str, bool]) -> AbstractContextManager[None]:
    def solve(exercise: Exercise[..., Any], arguments: Arguments) -> Any:
        solved[exercise.file] = solved.get(exercise.file, False) or len(in_force) > 1
        return exercise.function(*arguments[0], **arguments[1])

    return standing_in(solve)


def _files_found_in(folders: list[Path], modules: set[str]) -> Iterator[str]:
    for folder, name in product(folders, sorted(modules)):
        stem = folder.joinpath(*name.split("."))
        yield from (str(f) for f in (Path(f"{stem}.py"), stem / "__init__.py") if f.is_file())


def _with_front(frame: Frame) -> str:
    """Its skeleton, marking the panel that a phone opens with: the first picture, or a larger."""
    boxes = (re.match(r'<svg [^>]*?viewBox="0 0 (\d+) (\d+)"', html) for html in frame["panels"])
    areas = [int(box[1]) * int(box[2]) if box else 0 for box in boxes]
    front = next((i for i, area in enumerate(areas) if _MUCH_LARGER * area >= max(areas)), 0)
    marks = (" data-front>{}" if i == front else ">{}" for i in range(len(areas)))
    return frame["skeleton"].replace(">{}", "{}").format(*marks)


def _pickled(answer: object, package: str) -> bytes:
    """The builder cannot import a widget's own classes, such as an enum in a label."""

    class Plain(pickle.Pickler):
        def reducer_override(self, value: Any) -> Any:
            if type(value).__module__.partition(".")[0] != package:
                return NotImplemented
            if isinstance(value, str):
                return str, (str.__str__(value),)
            return (int, (int(value),)) if isinstance(value, int) else (float, (float(value),))

    Plain(file := io.BytesIO()).dump(answer)
    return file.getvalue()


def main() -> None:
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a widget reads or prints must not touch the conversation.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the builder hears Ctrl+C, and ends this
    faulthandler.enable(answers)
    importlib.import_module("numpy.random")  # so that it is there to be seeded
    Jobs(answers).serve(questions)


if __name__ == "__main__":
    main()
