"""Edits the quick start's copy of Pyodide's and NumPy's Python, so that it imports less."""

from .archives import Files
from .glue import replace_once

# Pyodide sets up an event loop as it boots, which takes asyncio, ssl, logging and subprocess.
EVENT_LOOP = """from .webloop import _initialize_event_loop

_initialize_event_loop()
del _initialize_event_loop
"""
# A snapshot can be taken only if Python holds what the loop would.
HELD = "from pyodide_js._api import scheduleCallback\n"
# These only give docstrings to compiled functions.
DOCSTRINGS = ["numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py"]


def with_a_late_event_loop(stdlib: Files) -> Files:
    """It is set up by whoever first imports asyncio. See also browser/sitecustomize.py."""
    pyodide, loop, asyncio = "pyodide/__init__.py", "pyodide/webloop.py", "asyncio/__init__.py"
    return stdlib | {
        pyodide: replace_once(stdlib[pyodide].decode(), EVENT_LOOP, HELD).encode(),
        loop: stdlib[loop] + b"_initialize_event_loop()\n",
        asyncio: stdlib[asyncio] + b'__import__("pyodide.webloop")\n',
    }


def without_docstrings(packages: Files) -> Files:
    return packages | dict.fromkeys(DOCSTRINGS, b"")
