"""How soon a lecture is live, beside stock Pyodide, and whether it grows with use."""

from statistics import median

from .table import row
from .visits import BASELINE, LECTURE, MOVES_IN_ALL, Start, Visits

# Bits a second, and visits. A slow link decides the time, so it varies less.
LINKS = {"loopback": (float("inf"), 5), "10 Mbit/s": (10e6, 3)}


def starts(
    visits: Visits, ours: str = LECTURE, stock: str = BASELINE, name: str = "`valley`"
) -> None:
    for link, (visits.host.bits_per_second, runs) in LINKS.items():
        measured = [(visits.baseline(stock), *visits.lecture(ours)) for _ in range(runs)]
        baseline, first, second = map(_typical, zip(*measured, strict=True))
        row(f"Cold, to a live {name}; {link}", first.live, baseline.live, "s")
        row(f"Bytes until then; {link}", first.megabytes, baseline.megabytes, "MB")
        row(f"Cold, to the first figure; {link}", first.figure, baseline.live, "s")
        row(f"Return visit, to live; {link}", second.live, baseline.live, "s")
    visits.host.bits_per_second = float("inf")


def memory(visits: Visits) -> None:
    early, *_, late = visits.memory()
    after = f"after {MOVES_IN_ALL:,} moves, against {MOVES_IN_ALL // 5:,}"
    row(f"Python's heap {after}", late[0] / 1e6, early[0] / 1e6, "MB")
    row(f"Python's objects {after}", late[1] / 1e3, early[1] / 1e3, "k")
    row(f"DOM nodes {after}", late[2] / 1e3, early[2] / 1e3, "k")


def _typical(starts: tuple[Start, ...]) -> Start:
    return Start(*map(median, zip(*starts, strict=True)))
