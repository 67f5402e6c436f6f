"""Ticks for dates and durations, both in seconds. Dates are written as in ISO 8601."""

import math
from collections.abc import Sequence

import numpy as np

DAY = 86_400.0
YEAR = 365.2425 * DAY
_STEPS = [
    *(m * 10.0**e for e in range(-12, 0) for m in (1, 2, 5)),
    *(m * unit for unit in (1.0, 60.0) for m in (1, 2, 5, 10, 15, 30)),
    *(m * 3600.0 for m in (1, 2, 3, 6, 12)),
    *(m * DAY for m in (1, 2, 7, 14)),
]
_MONTHS = [1, 2, 3, 6, *(12 * m * 10**e for e in range(12) for m in (1, 2, 5))]
_UNITS = {"d": DAY, "h": 3600.0, "min": 60.0, "s": 1.0, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


def clock_ticks(low: float, high: float, at_least: float) -> list[float] | None:
    """Multiples of a step such as 15 minutes, or None if that takes more than two weeks."""
    step = next((step for step in _STEPS if step >= at_least), None)
    if step is None:
        return None
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def calendar_ticks(low: float, high: float, at_least: float) -> list[float]:
    """The starts of every so many months or years."""
    step = next((step for step in _MONTHS if step * YEAR / 12 >= at_least), _MONTHS[-1])
    epoch = 1970 * 12  # count from the year 0, so that decades are round
    first, last = (math.floor((end / YEAR * 12 + epoch) / step) for end in (low, high))
    months = np.arange(first, last + 2, dtype=np.int64) * step - epoch
    starts = months.astype("M8[M]").astype("M8[s]").astype(float)
    return [at for at in starts.tolist() if low <= at <= high]


def date_labels(dates: Sequence[float]) -> list[str]:
    """No finer than the dates need. An hour comes with its day only when the day changes."""
    days = [str(np.datetime64(math.floor(round(at, 6) / DAY), "D")) for at in dates]
    clocks = [str(np.datetime64(round(round(at, 6) % DAY * 1e6), "us"))[11:] for at in dates]
    if all(clock == "00:00:00.000000" for clock in clocks):
        ending = next(end for end in ("-01-01", "-01", "") if all(d.endswith(end) for d in days))
        return [day.removesuffix(ending) for day in days]
    length = next(n for n in (5, 8, 12, 15) if not any(c[n:].strip("0:.") for c in clocks))
    return [
        clock[:length] if day == before else f"{day} {clock[:length]}"
        for day, before, clock in zip(days, ["", *days], clocks, strict=False)
    ]


def duration_unit(durations: Sequence[float]) -> tuple[str, float]:
    """The largest unit in which all are whole, and its seconds."""
    for unit, size in _UNITS.items():
        if all(math.isclose(at / size, round(at / size, 0)) for at in durations):
            return unit, size
    return "s", 1.0
