"""The browser's way in: the worker passes each request to `handle` as JSON, and gets JSON back."""

import builtins
import importlib
import json
import os
import sys
from collections.abc import Iterator
from typing import Any

from .console import Console
from .frame import HeldLimits, render
from .siblings import ROOT, sibling_import
from .text import Locale
from .widget import Figure, Widget

# A cached file would be mistaken for an edit of the same size made within the same second.
sys.dont_write_bytecode = True

# By widget id: its stream, its latest figure, its words, and its automatic axes' limits.
_streams: dict[str, Iterator[Figure]] = {}
_figures: dict[str, Figure] = {}
_locales: dict[str, Locale] = {}
_limits: dict[str, HeldLimits] = {}
_packages: set[str] = set()


def handle(message: str) -> bytes:
    """Draw a widget's first frame for a `state` or, with no state, its stream's next one.

    With `redraw`, draw the latest figure again, for a screen that has turned.
    The answer is bytes, because Pyodide converts a string one character at a time.
    """
    request = json.loads(message)
    with Console() as console:
        try:
            reply = {"frame": _draw(request)}
        except (Exception, SystemExit) as error:
            reply = {"error": _describe(error)}
    return json.dumps({**reply, "printed": console.printed}, allow_nan=False).encode()


def forget_modules() -> None:
    """Import the widgets afresh next time, because their files have changed."""
    for name in [name for name in sys.modules if name.partition(".")[0] in _packages]:
        del sys.modules[name]


def _draw(request: dict[str, Any]) -> object:
    widget_id = request["id"]
    widget = _load(request["module"], request["name"])
    if request["state"] is not None:
        _streams[widget_id] = widget.figures(request["state"])
    if not request.get("redraw"):
        if (figure := next(_streams[widget_id], None)) is None:
            return None
        _figures[widget_id] = figure
    if not request["hold"]:
        _limits[widget_id] = {}
    locale = _locales.setdefault(widget_id, Locale(request["language"], request["catalogue"]))
    return render(_figures[widget_id], locale, request["size"], _limits.setdefault(widget_id, {}))


def _load(module: str, name: str) -> Widget:
    package, *folders, _ = module.split(".")
    _packages.add(package)
    if ROOT not in sys.path:
        sys.path.append(ROOT)
        vars(builtins)["__import__"] = sibling_import(_package_with)
    os.chdir("/".join([ROOT, package, *folders]))
    if module not in sys.modules:
        # The worker has just written its files. importlib.invalidate_caches() costs a download.
        for folder in [folder for folder in sys.path_importer_cache if folder.startswith(ROOT)]:
            del sys.path_importer_cache[folder]
    members = vars(importlib.import_module(module)).values()
    for member in members:
        if isinstance(member, Widget) and member.name == name:
            return member
    raise LookupError(f"There is no @widget function named {name}")


def _package_with(importer: str, name: str) -> str | None:
    package = importer.partition(".")[0]
    path = f"{ROOT}/{package}/{name}"
    exists = package in _packages and any(map(os.path.exists, (path, f"{path}.py")))
    return package if exists else None


def _describe(error: BaseException) -> dict[str, object]:
    """The exception, and the deepest line of the widgets' own code that it passed through."""
    file, line, detail = "", 0, str(error)
    step = error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename.startswith(ROOT):
            file, line = step.tb_frame.f_code.co_filename, step.tb_lineno
        step = step.tb_next
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(ROOT):
        file, line, detail = error.filename or "", error.lineno or 0, error.msg
    message = f"{type(error).__name__}: {detail}"
    return {"message": message, "file": file.removeprefix(f"{ROOT}/"), "line": line}
