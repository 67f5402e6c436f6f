"""The browser's way in: the worker passes each request to `handle` as JSON, and gets JSON back."""

import gc
import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from .controls.file import ROOT
from .controls.view import ViewControl
from .frame import HeldLimits
from .readouts import Goal
from .running.agreement import disagreements
from .running.console import Console, plain
from .running.loading import NOTEBOOK, Packages
from .running.run import Run
from .text import Locale

Message = dict[str, Any]

packages = Packages({name: Path(ROOT, name) for name in ("_course", "_deck", NOTEBOOK)})
forget_modules = packages.forget

# By widget id: its latest run, its words, and its automatic axes' limits.
_runs: dict[str, Run] = {}
_locales: dict[str, Locale] = {}
_limits: dict[str, HeldLimits] = {}


def handle(message: str) -> bytes:
    """The answer is bytes, because Pyodide converts a string one character at a time."""
    request = json.loads(message)
    tampering = request.get("guarded") and import_module(".running.tampering", __package__)
    if tampering:
        tampering.watch(packages)
    with Console() as console:
        try:
            reply = _answer(request)
        except (Exception, SystemExit) as error:
            reply = {"error": packages.describe(error)}
    reply |= {
        "printed": plain(console.printed),
        "spoiled": bool(tampering and tampering.has_happened()),
    }
    return json.dumps(reply, allow_nan=False).encode()


def _answer(request: Message) -> Message:
    if request["type"] == "measure":
        return _measure()
    if request["type"] in ("examine", "sit"):
        from .practice import grading

        return {"examine": grading.examine, "sit": grading.sit}[request["type"]](request, packages)
    has_had_students_code = f"{__package__}.practice.requests" in sys.modules
    if request["type"] == "draw" and not ("attempts" in request or has_had_students_code):
        return _draw(request)
    from .practice import requests

    if request["type"] == "draw":
        return requests.draw(request, packages, _draw)
    return {"check": requests.check, "cell": requests.cell}[request["type"]](request, packages)


def _draw(request: Message) -> Message:
    """A widget's first frame for a `state` or, with no state, its stream's next one.

    With `redraw`, the latest figure again, in another room or from another side.
    """
    widget_id, still = request["id"], request.get("still")
    if request.get("cells"):
        widget = import_module(".practice.requests", __package__).figure(request, packages)
    else:
        widget = packages.load(request["module"], request["name"])
    if request["state"] is not None:
        _runs[widget_id] = Run(widget, request["state"], breaks=True)
    run = _runs[widget_id]
    reply: Message = {"frame": None}
    if request["redraw"] or run.advance():
        if not request["hold"]:
            _limits[widget_id] = {}
        locale = _locales.setdefault(widget_id, Locale(request["language"], request["catalogue"]))
        goal = request["goal"] and Goal(**request["goal"])
        held = _limits.setdefault(widget_id, {})
        view = ViewControl().parse(request.get("view", ""))
        layout = {key: request[key] for key in ("only", "narrow", "sharp") if key in request}
        frame = run.draw(locale, request["size"], goal, held, view=view, **layout)
        reply["frame"] = {**frame, "number": run.count}
        # A browser that prints cannot wait for the other panels.
        if request.get("only") is not None and not request["hold"]:
            reply["frame"]["whole"] = run.draw(locale, request["paper"], goal, view=view)
    elif run.is_on_break:
        return {"continues": True}
    # A stream's still is its last frame, and too slow to reach unless it is playing anyway.
    if still and (not widget.streams or (not reply["frame"] and run.state == still["state"])):
        reply["contradictions"] = _contradictions(run, still["state"], still["readouts"])
    return reply


def _contradictions(
    run: Run, state: dict[str, str], built: dict[str, str]
) -> list[tuple[str, str, str]]:
    """Each readout that is not as in the still frame: its name, its value there, and here."""
    if run.state != state:
        run = Run(run.widget, state)
        with Console():
            run.advance()
    live = run.readouts()
    names = disagreements(built, live, run.widget.streams)
    return [(name, built.get(name, ""), live.get(name, "")) for name in names]


def _measure() -> Message:
    """For the benchmark."""
    gc.collect()
    heap = import_module("pyodide_js")._module.HEAPU8.length
    # A snapshot holds no files.
    return {"heap": heap, "objects": len(gc.get_objects()), "resumed": not Path(__file__).exists()}
