"""Where an axis has its ticks, and labels that are true and tell them apart."""

import math
import re
from functools import lru_cache
from typing import TypeAlias

from . import times
from .inputs import Kind
from .scales import Axis, Limits, round_step
from .text import Locale, Phrase, Run, are_years, verbatim

Ticks: TypeAlias = list[tuple[float, Phrase]]

_MOST_FIGURES = 7  # ticks that differ only after so many are written as steps from the first


def labelled_ticks(
    axis: Axis, limits: Limits, most: int, locale: Locale, kind: Kind = "number", grain: float = 0
) -> Ticks:
    """`grain` is the finest step that means something, such as 1 for a count."""
    low, high = sorted(limits)
    if axis.ticks is not None:
        if axis.names is not None:
            named = zip(axis.ticks, axis.names, strict=True)
            return [(at, locale.phrase(name)) for at, name in named if low <= at <= high]
        ticks = [at for at in axis.ticks if low <= at <= high]
    elif axis.log:
        ticks = round_ticks(limits, most, log=True)
    elif kind == "number":
        ticks = round_ticks(limits, max(1, int(min(most, (high - low) / grain))) if grain else most)
    else:
        ticks = _time_ticks(low, high, max((high - low) / most, min(grain, high - low) * 0.9), kind)
    if kind == "date":
        return list(zip(ticks, map(verbatim, times.date_labels(ticks)), strict=True))
    unit, size = times.duration_unit(ticks) if kind == "duration" else ("", 1.0)
    return _numbered(
        tuple(ticks), unit, size, axis.log, axis.fmt, axis.ticks is None, locale.language
    )


@lru_cache(maxsize=128)
def _numbered(
    ticks: tuple[float, ...],
    unit: str,
    size: float,
    log: bool,
    fmt: str,
    automatic: bool,
    language: str,
) -> Ticks:
    labels = _labels(tuple(at / size for at in ticks), log, fmt, automatic, Locale(language))
    suffix = [Run(f"\N{NO-BREAK SPACE}{unit}", "")] if unit else []
    pairs = zip(ticks, labels, strict=True)
    return [(at, Phrase([*label, *suffix])) for at, label in pairs if label]


@lru_cache(maxsize=128)
def round_ticks(limits: Limits, most: int, log: bool = False) -> list[float]:
    """About `most` round values within `limits`, and never more than one over."""
    low, high = sorted(limits)
    if log and high / low >= 10:
        first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
        decades = math.log10(high) - math.log10(low)
        if first == last or 3 * decades <= most:
            ticks = (m * 10.0**e for e in range(first - 1, last + 1) for m in (1, 2, 5))
            inside = [t for t in ticks if low * (1 - 1e-9) <= t <= high * (1 + 1e-9)]
            return inside[:: math.ceil(len(inside) / (most + 1))]
        stride = round(round_step(max(1, decades / most)))
        return [10.0**e for e in range(first, last + 1) if e % stride == 0]
    step = round_step((high - low) / most)
    slack = 1e-9 + 2e-16 * abs(high / step)  # for the rounding of the division
    steps = range(math.ceil(low / step - slack), math.floor(high / step + slack) + 1)
    return [float(f"{k * step:.15g}") for k in steps]


def _time_ticks(low: float, high: float, at_least: float, kind: Kind) -> list[float]:
    """Two at least, or the axis would have no scale."""
    ticks = _ticks_every(low, high, at_least, kind)
    return ticks if len(ticks) > 1 else _ticks_every(low, high, (high - low) / 7, kind)


def _ticks_every(low: float, high: float, at_least: float, kind: Kind) -> list[float]:
    if (ticks := times.clock_ticks(low, high, at_least)) is not None:
        return ticks
    if kind == "date":
        return times.calendar_ticks(low, high, at_least)
    days = round_ticks((low / times.DAY, high / times.DAY), math.ceil((high - low) / at_least))
    return [day * times.DAY for day in days]


def _labels(
    ticks: tuple[float, ...], log: bool, fmt: str, automatic: bool, locale: Locale
) -> list[Phrase | None]:
    """None for a tick that is better left out."""
    if fmt in ("", "d", ".0f") and are_years(ticks):
        return [verbatim(f"{at:.0f}") for at in ticks]
    if not fmt:
        return [*_alike(ticks, log, locale)]
    if automatic:
        # A tick at 0.5 must not read "0": it goes, if enough others remain.
        exact = tuple(at for at in ticks if _is_exact(at, fmt))
        if 2 <= len(exact) < len(ticks):
            kept = dict(zip(exact, _labels(exact, log, fmt, automatic, locale), strict=True))
            return [kept.get(at) for at in ticks]
    for finer in _finer_formats(fmt):
        labels = [locale.number(at, finer) for at in ticks]
        are_true = not automatic or all(_is_exact(at, finer) for at in ticks)
        if are_true and len(set(labels)) == len(set(ticks)):
            return [*labels]
    return [*_alike(ticks, log, locale)]


def _finer_formats(fmt: str) -> list[str]:
    """`fmt`, and then the same with more and more decimals."""
    sign, style = "+" * fmt.startswith("+"), fmt[-1] if fmt[-1] in "eg%" else "f"
    decimals = int(found[0]) if (found := re.search(r"\d+", fmt)) else 0
    return [fmt, *(f"{sign}.{decimals + more}{style}" for more in range(1, 5))]


def _is_exact(value: float, fmt: str) -> bool:
    text = format(value, fmt.replace(",", "").replace("d", ".0f"))
    return math.isclose(float(text.replace("%", "e-2")), value, rel_tol=1e-14)


def _alike(ticks: tuple[float, ...], log: bool, locale: Locale) -> list[Phrase]:
    """The ticks with the same decimals, or all with powers of ten."""
    if len(ticks) > 1 and 0 < max(ticks) - min(ticks) < abs(ticks[0]) * 10.0 ** (1 - _MOST_FIGURES):
        places = 14 - _figures(ticks[0], 15)[1]
        steps = tuple(round(at - ticks[0], places) for at in ticks[1:])
        signed = zip(steps, _written(steps, False, locale), strict=True)
        return [
            *_written(ticks[:1], False, locale, 15),
            *(Phrase([Run("+", ""), *label]) if step > 0 else label for step, label in signed),
        ]
    return _written(ticks, log, locale)


def _written(ticks: tuple[float, ...], log: bool, locale: Locale, most: int = 12) -> list[Phrase]:
    figures = [_figures(at, most) for at in ticks if at]
    if any(not -4 < exponent < (5 if log else 6) for _, exponent in figures):
        decimals = max(count for count, _ in figures)
        return [_scientific(at, decimals, locale) for at in ticks]
    places = [max(0, count - exponent) for count, exponent in figures]
    if log:
        return [locale.number(at, f".{n}f") for at, n in zip(ticks, places, strict=True)]
    return [locale.number(at, f".{max(places, default=0)}f") for at in ticks]


def _figures(value: float, most: int) -> tuple[int, int]:
    """How many decimals its mantissa has, and its exponent: 0.25 is 2.5e-1, and so (1, -1)."""
    digits, exponent = f"{abs(value):.{most - 1}e}".split("e")
    return len(digits.rstrip("0")) - 2, int(exponent)


def _scientific(value: float, decimals: int, locale: Locale) -> Phrase:
    if value == 0:
        return locale.number(0)
    base, exponent = locale.number(value, f".{decimals}e")
    return Phrase([Run("10", "") if base.text == "1×10" else base, exponent])
