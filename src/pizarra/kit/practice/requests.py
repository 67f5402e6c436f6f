"""The worker's answers to requests that carry a student's code."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..controls.file import ROOT
from ..running.loading import NOTEBOOK, Packages
from ..text import Locale
from ..widget import Widget
from .exercise import Exercise
from .use import in_force, spares, using

if TYPE_CHECKING:
    from .cells import Notebook

Message = dict[str, Any]

_SLOW_SECONDS = 1  # of a student's code, in one frame

# Whose code ran last. The deck's modules may hold its results, or arrays that it has changed.
_latest: list[object] = [{}]
_notebooks: list["Notebook"] = []  # the latest


@dataclass
class _Figure:
    attempts: dict[str, str] | None = None  # the student's texts, by the numbers of their cells
    steps: dict[int, Any] = field(default_factory=dict)  # that it needs
    widget: Widget | None = None


_figures: dict[str, _Figure] = {}  # by the id of its run


def draw(request: Message, packages: Packages, usual: Callable[[Message], Message]) -> Message:
    """A widget's frame with the student's `attempts`, and what became of those."""
    attempts = request.get("attempts", {})
    _adopt(attempts, packages)
    with using(attempts, _announce) as use:
        try:
            reply = usual(request)
        except (Exception, SystemExit) as error:
            reply = {"error": packages.describe(error)}
    reply["called"] = sorted(use.called)
    if use.hushed:
        hushed, file = use.hushed
        failure = packages.describe(hushed)
        reply["hushed"] = failure if "/<" in failure["file"] else failure | {"file": file}
    if sum(use.seconds.values()) > _SLOW_SECONDS:
        reply["slowest"] = max(use.seconds, key=use.seconds.__getitem__)
    return reply


def _announce(file: str) -> None:
    if sys.platform == "emscripten":
        import_module("js").postMessage(file)


def check(request: Message, packages: Packages) -> Message:
    from .marking import mark

    _adopt(object(), packages)
    exercise = packages.find(request["module"], request["name"], Exercise)
    locale = Locale(request["language"], request["catalogue"])
    spares.update(request.get("spares", {}))
    try:
        return {"verdict": mark(exercise, request["text"], packages, locale)}
    finally:
        spares.clear()


def cell(request: Message, packages: Packages) -> Message:
    from .cells import Notebook

    if request["index"] == 0:
        _adopt(object(), packages)
        _notebooks[:] = [Notebook(packages, request["package"])]
    _enter(request, packages)
    locale = Locale(request["language"], request["catalogue"])
    index, text, size, warns = (request[key] for key in ("index", "text", "size", "warns"))
    return {"outcome": _notebooks[0].run(index, text, locale, size, warns)}


def figure(request: Message, packages: Packages) -> Widget:
    """A cell's widget. Its cells run once, and again only if the student changes one of them."""
    from .figures import made_by
    from .needs import Origin, Step, needed

    cells, attempts = request["cells"], request.get("attempts", {})
    origin, made = Origin(*cells["origin"]), _figures.setdefault(request["id"], _Figure())
    if attempts != made.attempts:
        published = [Step(*step) for step in json.loads(Path(ROOT, cells["steps"]).read_bytes())]
        steps = needed(published, origin, {int(n): text for n, text in attempts.items()})
        made.widget = made.widget if steps == made.steps else None
        made.attempts, made.steps = attempts, steps
    in_force[-1].called.update(number for number in attempts if int(number) in made.steps)
    _enter(cells, packages)
    made.widget = made.widget or made_by(made.steps, origin, packages, cells["package"])
    return made.widget


def _enter(cells: Message, packages: Packages) -> None:
    """As on the author's disk, a lecture's folder lies beside widgets/, or has its modules."""
    own = packages.folders[cells["package"]]
    deck = own.with_name("_lecture")
    folder = own if cells["package"] == NOTEBOOK else Path(deck, cells["folder"])
    folder.mkdir(parents=True, exist_ok=True)
    if folder != own and not (deck / "widgets").is_symlink():
        (deck / "widgets").symlink_to(own)
    os.chdir(folder)


def _adopt(owner: object, packages: Packages) -> None:
    if owner != _latest[0]:
        packages.forget()
        _latest[0] = owner
