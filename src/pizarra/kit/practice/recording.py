"""What withheld solutions answered to the checks at build time, and answering so in a browser."""

import json
from collections.abc import Collection, Iterator
from copy import deepcopy
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..controls.file import ROOT
from ..running.console import AwaitedError
from .attempt import MOST_YIELDED
from .exercise import Exercise, recording_of
from .plain import Arguments, Plain
from .use import spares

# By the JSON of its arguments.
Calls = dict[str, dict[str, Any]]

_ALIKE = 1e-6  # two machines' last digits differ, and a check may work out its input


class _Results(Plain):
    def refer(self, value: object) -> list[Any]:
        if isinstance(value, Iterator):
            return ["iterator", self.pack([*islice(value, MOST_YIELDED)])]
        return super().refer(value)

    def resolve(self, data: list[Any]) -> Any:
        return iter(self.unpack(data[1])) if data[0] == "iterator" else super().resolve(data)


class Recorder:
    """Stands in for every solution."""

    def __init__(self, withheld: Collection[str]) -> None:
        self.calls: dict[str, Calls] = {file: {} for file in withheld}
        self._is_inside = False

    def __call__(self, exercise: Exercise[..., Any], arguments: Arguments) -> Any:
        if self._is_inside or exercise.file not in self.calls:
            return exercise.function(*arguments[0], **arguments[1])
        key = json.dumps(Plain().pack(arguments))
        self._is_inside = True
        try:
            outcome = _Results().outcome(exercise.function, deepcopy(arguments))
        finally:
            self._is_inside = False
        self.calls[exercise.file].setdefault(key, outcome)
        # As in the browser, so that the build fails if the record is not enough.
        return _Results().relive(outcome, arguments)


def replay(exercise: Exercise[..., Any], arguments: Arguments) -> Any:
    calls, packed = _calls_of(exercise.file), Plain().pack(arguments)
    if (key := json.dumps(packed)) not in calls:
        distance, key = min(((_gap(packed, _parsed(k)), k) for k in calls), default=(np.inf, ""))
        key = key if distance < np.inf else ""
    if key:
        return _Results().relive(calls[key], arguments)
    if exercise.file not in spares:
        raise AwaitedError(exercise.name)
    return exercise.version(spares[exercise.file])(*arguments[0], **arguments[1])


_parsed = cache(json.loads)


@cache
def _calls_of(file: str) -> Calls:
    path = Path(ROOT, recording_of(file))
    calls: Calls = json.loads(path.read_bytes()) if path.exists() else {}
    return calls


def _gap(one: Any, other: Any) -> float:
    """Between two packed values. It is infinite unless only last digits differ."""
    if one == other:
        return 0
    is_lists = isinstance(one, list) and isinstance(other, list) and len(one) == len(other)
    if is_lists and one[0] == other[0] == "array" and one[2] == other[2]:
        one, other = Plain().unpack(one), Plain().unpack(other)
    elif is_lists:
        gaps = 0.0
        for pair in zip(one, other, strict=True):
            if (gaps := gaps + _gap(*pair)) == np.inf:
                break
        return gaps
    elif not (isinstance(one, float) and isinstance(other, float)):
        return np.inf
    if np.array_equal(one, other):  # whole numbers of two widths
        return 0
    if not np.asarray(one).dtype.kind == np.asarray(other).dtype.kind in "fc":
        return np.inf
    least = 1e-12 * np.abs(np.nan_to_num(one, posinf=0, neginf=0)).max()
    if not np.allclose(one, other, _ALIKE, least, equal_nan=True):
        return np.inf
    return float(np.nansum(np.abs(np.subtract(one, other)) / (np.abs(one) + least)))
