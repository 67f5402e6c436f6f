"""A notebook of any length, in sections of ten cells, and an author's edits to it."""

from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

_WORDS = "The sum $s_{{{0}}} = \\sum_k a_k x^k$ converges **slowly** near the ends. " * 4
_SECTION = [
    "## Series {0}\n\n" + _WORDS,
    "import numpy as np\nimport pizarra as pz\nfrom ipywidgets import interact\n"
    "x = np.linspace(-1, 1, 200 + {0})",
    "- One term\n- and then another\n\n$$\\int_0^{{{0}}} f(x)\\,dx = \\frac{{a}}{{b}}$$",
    "def series(n):\n    return sum(x**k / (k + {0} + 1) for k in range(n))",
    _WORDS,
    "print(series(3)[:4])",
    "| n | error |\n|---|---|\n| {0} | $10^{{-3}}$ |",
    "pz.line(x, series(5))",
    _WORDS,
    "@interact(n=(1, 20))\ndef partial_sum(n):\n    return pz.Plot(pz.line(x, series(n)))",
]


def write_notebook(path: Path, cells: int) -> None:
    kinds = new_markdown_cell, new_code_cell
    made = [kinds[i % 2](_SECTION[i % 10].format(i // 10)) for i in range(cells)]
    nbformat.write(new_notebook(cells=made), path)


def edit_notebook(path: Path, kind: str) -> None:
    """Adds a line to a cell in its middle."""
    notebook = nbformat.read(path, 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == kind]
    cells[len(cells) // 2].source += "\n\nOne more sentence." if kind == "markdown" else "\npass"
    path.write_text(nbformat.writes(notebook), encoding="utf-8")
