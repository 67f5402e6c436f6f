"""A cell as Python, whatever it has of IPython's own: `%time`, `!ls`, `name?`."""

import ast
import re

from ..running.console import UnavailableError

# These set Jupyter up, or install what must be installed already.
HARMLESS = (
    r"%(?:matplotlib|config|(?:re)?load_ext|autoreload|aimport|autosave|xmode|reset)"
    r"|[%!](?:.*\W)?(?:pip3?|conda|mamba) (?:.* )?install"
)
_MAGIC = re.compile(r"(\s*)((?:[\w, ]+=\s*)?)([%!?].*|[\w.]+\?\??\s*)")
_AS_PYTHON = {
    rf"(?:{HARMLESS}|%%time)\b.*|%%capture(?: +--\S+)* *": "pass",
    r"%time +(.*)": r"\1",
    r"%pylab\b.*": "import numpy, matplotlib, numpy as np, pylab; from pylab import *",
    r"%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)?\s*": r"from \1 import *",
}


def refuse(command: str) -> None:
    raise UnavailableError(f"'{command}' is a command of Jupyter's, and a cell is Python")


def parse_cell(text: str, file: str = "") -> ast.Module:
    """Each line keeps its number. Python finds those that are magics, by failing on them."""
    rows = text.split("\n")
    while True:
        try:
            return ast.parse("\n".join(rows), file)
        except SyntaxError as error:
            at = (error.lineno or 0) - 1
            magic = _MAGIC.fullmatch(rows[at]) if 0 <= at < len(rows) else None
            if not magic:
                raise
        indent, target, command = magic.groups()
        known = (
            m.expand(python) for p, python in _AS_PYTHON.items() if (m := re.fullmatch(p, command))
        )
        python = next(known, None)
        if python is None and command.startswith("%%"):  # the rest is in its language
            del rows[at + 1 :]
        rows[at] = indent + target + (python or f"__jupyter__({command.split()[0]!r})")
