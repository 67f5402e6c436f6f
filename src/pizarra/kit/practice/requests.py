"""The worker's answers to requests that carry a student's code."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..running.loading import Packages
from ..text import Locale
from .exercise import Exercise
from .use import using

if TYPE_CHECKING:
    from .cells import Notebook

Message = dict[str, Any]

_SLOW_SECONDS = 1  # of a student's code, in one frame

# Whose code ran last. The deck's modules may hold its results, or arrays that it has changed.
_latest: list[object] = [{}]
_notebooks: list["Notebook"] = []  # the latest


def draw(request: Message, packages: Packages, usual: Callable[[Message], Message]) -> Message:
    """A widget's frame with the student's `attempts`, and what became of those."""
    attempts = request.get("attempts", {})
    _adopt(attempts, packages)
    with using(attempts, _announce) as use:
        reply = {**usual(request), "called": sorted(use.called)}
    if use.hushed:
        error, file = use.hushed
        failure = packages.describe(error)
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
    return {"verdict": mark(exercise, request["text"], packages, locale)}


def cell(request: Message, packages: Packages) -> Message:
    from .cells import Notebook

    if request["index"] == 0:
        _adopt(object(), packages)
        _notebooks[:] = [Notebook(packages, request["package"])]
    # As on the author's disk, the lecture's folder lies beside widgets/.
    deck = packages.folders[request["package"]].with_name("_lecture")
    folder = Path(deck, request["folder"])
    folder.mkdir(parents=True, exist_ok=True)
    if not (deck / "widgets").is_symlink():
        (deck / "widgets").symlink_to(packages.folders[request["package"]])
    os.chdir(folder)
    locale = Locale(request["language"], request["catalogue"])
    index, text, size, warns = (request[key] for key in ("index", "text", "size", "warns"))
    return {"outcome": _notebooks[0].run(index, text, locale, size, warns)}


def _adopt(owner: object, packages: Packages) -> None:
    if owner != _latest[0]:
        packages.forget()
        _latest[0] = owner
