"""Decks and widgets for tests, on the host."""

import json
from collections import deque
from pathlib import Path
from textwrap import dedent

from pizarra.kit.frame import readouts_of

ROOT = Path(__file__).parents[2]
SAMPLER = ROOT / "tests" / "browser" / "sampler"
REFERENCE = json.loads((ROOT / "tests" / "reference.json").read_text(encoding="utf-8"))


def write_deck(folder, files):
    """`files` maps paths in the deck to bytes, or to text, which is dedented."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        )
    return folder


def listed(site, lecture, suffix):
    """The names of such files that a lecture saves for offline use. All that it lists exist."""
    listing = json.loads(site[f"{lecture}/pizarra-offline.json"])
    assert all(path in site for path in listing["assets"] + listing["pages"])
    return [path.rpartition("/")[2] for path in listing["assets"] if suffix in path]


def last_figure(widget, **arguments):
    result = widget(**arguments)
    return deque(result, maxlen=1)[0] if widget.streams else result


def readouts(widget, **arguments):
    """A widget's readouts under CPython; for one that yields, those of its last frame."""
    figure = last_figure(widget, **arguments)
    return {name: readout.value for name, readout in readouts_of(figure).items()}
