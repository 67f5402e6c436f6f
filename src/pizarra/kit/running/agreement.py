"""Whether two machines computed the same readouts, allowing for how each rounds."""

import math
from collections.abc import Mapping

# Relative and absolute. A long training parts ways in its last digits; its conclusions must not.
_ONE_FIGURE, _STREAM = (1e-3, 1e-6), (0.05, 0.02)


def disagreements(ours: Mapping[str, str], theirs: Mapping[str, str], streams: bool) -> list[str]:
    """The names that differ. Values are spelled as by `Readout.exact`."""
    names = {**ours, **theirs}
    return [name for name in names if not _agree(ours.get(name), theirs.get(name), streams)]


def _agree(a: str | None, b: str | None, streams: bool) -> bool:
    if a == b or not a or not b:
        return a == b
    if not streams and (a + b).replace("-", "").isdecimal():
        return False  # whole numbers are not rounded
    relative, absolute = _STREAM if streams else _ONE_FIGURE
    return math.isclose(float(a), float(b), rel_tol=relative, abs_tol=absolute)
