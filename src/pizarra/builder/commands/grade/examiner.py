"""Marks students' texts in a browser, whose workers page.js and worker.js set up."""

import base64
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib.resources import files
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from playwright.sync_api import Browser, Error

from ...deck import Deck, Page
from ...deck.exercises import Exercise
from ...site.assets import Assets, browser_path
from ...site.pages import Pages
from ...widgets.discovery import Folder
from ...widgets.exercises import as_text
from ...widgets.redaction import redacted
from ..memory_host import Preview, PreviewServer

SECONDS = 10  # for one exercise, as in a page
_MOST_BYTES = 2 * 2**30  # of a tab, with both its Pythons
_CRASHED = "It ran out of time or memory, or Python crashed."
_HEADERS = {
    # Nothing but this server can be reached, and it has only Python's own files.
    "Content-Security-Policy": "default-src 'self' blob: data: 'unsafe-eval'",
    # These allow shared memory.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
}


class Task(NamedTuple):
    column: str
    page: Page
    exercise: Exercise


class Result(NamedTuple):
    passed: bool
    feedback: str
    is_hidden: bool = False  # whether a hidden check gave that


class Paper(NamedTuple):
    """What a browser needs to mark the tasks."""

    url: str
    kinds: dict[str, Any]  # of Python: the plain one, and each lecture's that has packages
    questions: dict[str, dict[str, Any]]  # by column


@contextmanager
def paper_of(deck: Deck, tasks: Sequence[Task]) -> Iterator[Paper]:
    assets = Assets(deck)
    configs: Mapping[str, Any] = Pages(deck, assets, preview=False).configs
    served = {n: c for n, c in assets.files.items() if n not in assets.sources.values()}
    served |= {n: files(__package__).joinpath(n).read_bytes() for n in ("page.js", "worker.js")}
    served["index.html"] = b'<!doctype html><script src="page.js"></script>'
    proved = [task.exercise.proved for task in tasks]
    paths = {browser_path(p.loaded, path): path for p in proved for path in p.loaded.sources}
    whole = {path: decode_source(path.read_bytes()) for path in paths.values()}
    defined = Folder(deck.folder, []).summary
    marked = [(d.path, d.name) for path in whole for d in defined(path).definitions["exercise"]]
    bare = redacted(whole, marked)
    public = {f"{p.loaded.package}/{n}": file for p in proved for n, file in p.data.items()}
    hidden = {
        f"{p.loaded.package}/{n}": f for p in proved for n, f in (p.hidden_data or {}).items()
    }

    def contents(texts: Mapping[Path, str], data: Mapping[str, Path]) -> list[tuple[str, str]]:
        own = {name: texts[path].encode() for name, path in paths.items()}
        own |= {name: path.read_bytes() for name, path in data.items()}
        return [(name, base64.b64encode(content).decode()) for name, content in own.items()]

    sides = {"checker": contents(whole, public | hidden), "student": contents(bare, public)}
    kinds: dict[str, Any] = {}
    questions = {}
    for column, page, exercise in tasks:
        loaded, spec = exercise.proved.loaded, configs[page.folder]["python"]
        kind = page.folder if loaded.name in deck.bundles[page.folder].users else ""
        spec = spec if kind else spec | {"packages": None}
        kinds.setdefault(kind, {"spec": spec, "folder": page.folder, "modules": [], **sides})
        kinds[kind]["modules"].append(loaded.address.module)
        questions[column] = {
            "kind": kind,
            "seconds": SECONDS * (6 if kind else 1),
            "module": loaded.address.module,
            "name": loaded.name,
            "language": page.lecture.language,
            "catalogue": exercise.proved.locale.catalogue,
        }
    with PreviewServer(0) as server:
        server.preview, server.more_headers = Preview(served), _HEADERS
        with server.running():
            yield Paper(server.url, kinds, questions)


class Examiner:
    def __init__(self, browser: Browser, paper: Paper) -> None:
        self._browser, self._paper = browser, paper
        self._renderers: list[psutil.Process] = []
        self._open()

    def mark(self, texts: Mapping[str, str]) -> dict[str, Result]:
        """One student's, by column, in a Python that nobody else's code has run in."""
        with suppress(Error):  # if it has crashed, the first question finds that out
            self._tab.evaluate("dismiss()")
        is_over = threading.Event()
        threading.Thread(target=self._watch_memory, args=[is_over], daemon=True).start()
        try:
            return {column: self._examine(column, text) for column, text in texts.items()}
        finally:
            is_over.set()

    def _examine(self, column: str, text: str) -> Result:
        question: dict[str, Any] = self._paper.questions[column] | {"text": text}
        # Again in a new tab, for the memory may have been an earlier student's.
        reply = self._ask(question)
        reply = (self._ask(question) if reply is None else reply) or {}
        feedback = reply.get("feedback", question["catalogue"].get(_CRASHED, _CRASHED))
        feedback = reply["error"]["message"] if "error" in reply else as_text(feedback)
        return Result(reply.get("passed", False), feedback, reply.get("isHidden", False))

    def _ask(self, question: dict[str, Any]) -> Any:
        """None if the tab crashes."""
        try:
            return self._tab.evaluate("question => examine(question)", question)
        except Error as error:
            if "crashed" not in error.message:
                raise
        self._tab.context.close()
        self._open()
        return None

    def _open(self) -> None:
        self._tab = self._browser.new_context(service_workers="block").new_page()
        self._tab.goto(self._paper.url)
        self._tab.evaluate("kinds => prepare(kinds)", self._paper.kinds)
        found = self._browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        self._renderers = []
        for each in (each for each in found["processInfo"] if each["type"] == "renderer"):
            with suppress(psutil.Error):
                self._renderers.append(psutil.Process(each["id"]))

    def _watch_memory(self, is_over: threading.Event) -> None:
        """A browser sets no limit to what a page's buffers may take."""
        while not is_over.wait(0.1):
            for process in self._renderers:
                with suppress(psutil.Error):
                    if process.memory_info().rss > _MOST_BYTES:
                        process.kill()
