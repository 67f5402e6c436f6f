"""A JavaScript program that answers questions, run by the Node.js that comes with Playwright."""

import atexit
import json
import math
import os
import shutil
import subprocess
import threading
import time
from contextlib import suppress
from importlib import resources
from pathlib import Path
from typing import Any

SECONDS = 3
MEGABYTES = 128
# For a second's work, optimising the code costs more than it saves.
_FLAGS = (f"--max-old-space-size={MEGABYTES}", "--no-opt", "--no-maglev")
_ADVICE = "Set PLAYWRIGHT_NODEJS_PATH to the path of Node.js 20 or later."


class OverBudgetError(Exception):
    pass


class NodeProgram:
    """Started when first asked. It writes a line when ready, then a line of JSON for each it reads.

    It ends when its input does, and so does not outlive a build that is killed.
    """

    def __init__(self, *arguments: Path) -> None:
        self._arguments = arguments
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline = math.inf
        self._one_at_a_time = threading.Lock()
        atexit.register(self._stop)

    def ask(self, question: object) -> Any:
        with self._one_at_a_time:
            if not self._process or self._process.poll() is not None:
                self._process = self._start()
            assert self._process.stdin and self._process.stdout
            self._deadline = time.monotonic() + SECONDS
            self._process.stdin.write(f"{json.dumps(question)}\n".encode())
            self._process.stdin.flush()
            answer = self._process.stdout.readline()
            self._deadline = math.inf
            if not answer.endswith(b"\n"):
                self._stop()
                raise OverBudgetError(f"It needs more than {SECONDS} seconds or {MEGABYTES} MB")
            return json.loads(answer)

    def _start(self) -> subprocess.Popen[bytes]:
        node = find_node()
        process = subprocess.Popen(
            [node, *_FLAGS, *self._arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        assert process.stdout
        if not process.stdout.readline():
            complaint = process.communicate()[1].decode(errors="replace").strip()
            raise OSError(
                f"Maths is typeset with {node}, which does not run here. {_ADVICE}\n{complaint}"
            )
        threading.Thread(target=self._watch, args=[process], daemon=True).start()
        return process

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        """One thread for all questions: a timer for each would take longer than the answer."""
        while process.poll() is None:
            if time.monotonic() > self._deadline:
                process.kill()
            time.sleep(0.25)

    def _stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()


def find_node() -> str:
    """Playwright does not promise where it keeps its own, so the machine's comes next."""
    carried = str(resources.files("playwright") / "driver" / "node")
    choices = os.environ.get("PLAYWRIGHT_NODEJS_PATH", ""), carried, f"{carried}.exe", "node"
    if node := next(filter(None, map(shutil.which, choices)), None):
        return node
    raise OSError(f"Maths is typeset with Node.js, and none was found. {_ADVICE}")
