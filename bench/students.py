"""Many students in one Node process, speaking to a real broker as their phones would."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


@contextmanager
def students(relay: str, link: str, count: int) -> Iterator[Callable[[str], Any]]:
    """Gives what runs a JavaScript function of the `hall` in students.js."""
    command = ["node", str(Path(__file__).with_suffix(".js")), relay, link.partition("=")[2]]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:

        def run(function: str) -> Any:
            assert node.stdin and node.stdout
            print(json.dumps(function), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        try:
            run(f"async ({{join}}) => {{ for (let n = 0; n < {count}; n++) await join() }}")
            yield run
        finally:
            node.kill()
