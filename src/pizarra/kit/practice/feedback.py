"""How a result differs from the expected one, as a teacher would put it."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import cached_property
from numbers import Integral, Number
from typing import Any

import numpy as np

from ..text import Text

_MOST_SPELLED = 6  # numbers of an array
_MOST_IN_FULL = 24
_LONGEST = 40  # characters of any other value
_ROUNDING = 1e-12  # of the largest expected number; a smaller difference may be no fault
_ROUGH = 0.01  # the tolerance of a number that small, since a right formula may lose digits of it
_USUAL_FACTORS = (2, 4, 10, 100)


def spelled(value: Any, digits: int = 4) -> str:
    """As a student would write it in Python, if that is short."""
    if isinstance(value, np.ndarray | np.generic):
        if value.size > _MOST_SPELLED:
            return f"[{'×'.join(map(str, value.shape))}]" if value.ndim > 1 else _begun(value)
        value = value.tolist()
    if isinstance(value, list | tuple):
        if len(value) > _MOST_SPELLED:
            return _begun(value)
        parts = ", ".join(spelled(part, digits) for part in value)
        return f"[{parts}]" if isinstance(value, list) else f"({parts})"
    if type(value) is int and abs(value) < 10**_LONGEST:
        return str(value).replace("-", "−")
    if isinstance(value, float):
        is_whole = abs(value) < 1e15 and value == int(value)
        text = str(int(value)) if is_whole else f"{value:.{digits}g}"
        return text.replace("-", "−")
    if callable(value):
        return str(getattr(value, "__name__", "…"))
    if " at 0x" in (text := repr(value)):
        return type(value).__name__
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def in_full(value: Any, indent: int) -> str:
    """With the rows of an array, and the middle of a large one left out."""
    if isinstance(value, np.ndarray) and value.ndim:
        text = np.array2string(
            value, 60, 4, True, ", ", " " * indent, threshold=_MOST_IN_FULL, edgeitems=2
        )
        return (
            text if value.size <= _MOST_IN_FULL else f"{text} ({'×'.join(map(str, value.shape))})"
        )
    if isinstance(value, list | tuple) and len(value) <= _MOST_IN_FULL:
        parts = ", ".join(map(spelled, value))
        return f"[{parts}]" if isinstance(value, list) else f"({parts})"
    return spelled(value)


def _begun(values: Any) -> str:
    return f"[{spelled(values[0])}, {spelled(values[1])}, …]"


class Comparison:
    def __init__(
        self,
        tolerance: float,
        noise: float = 0,
        inputs: Iterable[object] = (),
        shaken: Iterable[object] = (),  # right results, for inputs that differ in their last digits
    ) -> None:
        self._tolerance, self._noise, self._shaken = tolerance, noise, shaken
        arrays = (array for value in inputs if (array := _numbers(value)) is not None)
        self._counts = {n for array in arrays for n in (*array.shape, array.size) if n > 1}

    def faults(self, expected: Any, got: Any, place: str = "") -> list[Text]:
        """Nothing if they agree. Otherwise half a sentence, and then any whole ones of advice."""
        wanted, found = _numbers(expected), _numbers(got)
        if got is None and expected is not None:
            return [_versus(expected, got, place), Text("Is a return missing?")]
        if _is_labelled(expected):
            return self._of_labelled(expected, got, place)
        is_record = isinstance(expected, tuple) and not isinstance(got, np.ndarray)
        if type(expected) is type(got) is int:  # floats cannot tell 20! from 20! + 1
            if expected == got:
                return []
            if wanted is None or found is None or wanted == found:
                return [_versus(expected, got, place)]
        if is_dataclass(expected) and type(got) is type(expected):
            names = (field.name for field in fields(expected))
            each = (
                self.faults(getattr(expected, n), getattr(got, n), f"{place}.{n}") for n in names
            )
            return next(filter(None, each), [])
        if wanted is not None and found is not None and not is_record:
            if isinstance(expected, bool):
                return [] if np.array_equal(wanted, found) else [_versus(expected, got, place)]
            return self._of_numbers(expected, got, wanted, found, place)
        if isinstance(expected, dict) and isinstance(got, dict):
            if expected.keys() != got.keys():
                keys = {"expected": spelled([*expected]), "got": spelled([*got])}
                return [_at(place, Text("expected the keys {expected}, got {got}", **keys))]
            return self._of_parts(expected, got, expected, place)
        if isinstance(expected, list | tuple) and (
            found is not None or isinstance(got, list | tuple)
        ):
            count = len(got) if isinstance(got, list | tuple) else 1
            if count != len(expected):
                fault = Text("expected {n} values, got {count}", n=len(expected), count=count)
                return [_at(place, fault)]
            if isinstance(got, list | tuple):
                return self._of_parts(expected, got, range(count), place)
        is_same = wanted is None and found is None and _are_equal(expected, got)
        return [] if is_same else [_versus(expected, got, place)]

    def _of_parts(self, expected: Any, got: Any, keys: Iterable[Any], place: str) -> list[Text]:
        each = (self.faults(expected[key], got[key], f"{place}[{key!r}]") for key in keys)
        return next(filter(None, each), [])

    def _of_labelled(self, expected: Any, got: Any, place: str) -> list[Text]:
        """A Series or a DataFrame. Bare values will do where its labels are only 0, 1, 2…"""
        has_labels = _is_labelled(got) and got.ndim == expected.ndim
        for axis, labels in enumerate(expected.axes):
            theirs = [*(got.axes[axis] if has_labels else range(len(labels)))]
            if [*labels] != theirs and not (has_labels and labels.equals(got.axes[axis])):
                keys = {
                    "expected": spelled([*labels]),
                    "got": spelled(theirs if has_labels else []),
                }
                return [_at(place, Text("expected the keys {expected}, got {got}", **keys))]
        if has_labels and expected.ndim > 1:  # each column has its own kind and scale
            columns = zip(expected.items(), got.items(), strict=True)
            each = (self.faults(a, b, f"{place}[{name!r}]") for (name, a), (_, b) in columns)
            return next(filter(None, each), [])
        return self.faults(_bare(expected), _bare(got) if has_labels else got, place)

    def _of_numbers(
        self, expected: Any, got: Any, wanted: Any, found: Any, place: str
    ) -> list[Text]:
        """`wanted` and `found` are the same two as arrays of floats."""
        if wanted.shape != found.shape:
            return _of_shapes(wanted, found, place)
        is_wrong = is_far = ~self._close(wanted, found)
        if _are_whole(expected) and _are_whole(got):
            expected, got = (
                x if isinstance(x, np.ndarray) else np.array(x, object) for x in (expected, got)
            )
            is_wrong = np.asarray(expected != got)
        else:
            expected, got = wanted, found
        if not is_wrong.any():
            return []
        advice = self._diagnosis(wanted, found) if is_far.any() else []
        if expected.size > _MOST_SPELLED:
            index = tuple(np.argwhere(is_wrong)[0])
            expected, got = expected[index], got[index]
            place += f"[{', '.join(map(str, index))}]"
        return [_versus(expected, got, place), *advice]

    def _close(self, expected: Any, got: Any) -> Any:
        largest = np.abs(expected[np.isfinite(expected)]).max(initial=0) or 1
        least = self._noise + _ROUNDING * largest
        is_close = np.isclose(got, expected, self._tolerance, least, equal_nan=True)
        is_lost = is_close & ~np.isclose(got, expected, max(self._tolerance, _ROUGH), 0, True)
        return is_close & ~(is_lost & self._is_firm(expected)) if is_lost.any() else is_close

    def _is_firm(self, numbers: Any) -> Any:
        """What rounding left of a 0 changes altogether when the input is shaken. These do not."""
        sizes = np.abs(numbers)
        stays = [
            np.searchsorted(others, sizes * (1 + 1e-6))
            > np.searchsorted(others, sizes * (1 - 1e-6))
            for others in self._shaken_sizes
        ]
        return np.all(stays, axis=0) if stays else (sizes >= 1) & (sizes == np.round(sizes))

    @cached_property
    def _shaken_sizes(self) -> list[Any]:
        return [np.sort(np.concatenate([[], *_sizes(result)])) for result in self._shaken]

    def _diagnosis(self, expected: Any, got: Any) -> list[Text]:
        if (np.isfinite(expected) & ~np.isfinite(got)).any():
            return [Text("Look for a division by 0, the logarithm of 0, or an overflow.")]
        if self._close(expected, -got).all():
            return [Text("The right size, the wrong sign.")]
        if expected.shape == got.T.shape and self._close(expected, got.T).all():
            return [Text("Rows and columns are swapped.")]
        if np.iscomplexobj(expected) or np.iscomplexobj(got):
            return []
        # One number is always some factor off, so that is worth saying only of a likely one.
        varies = expected.size > 1 and np.ptp(expected) > 0
        top = np.abs(expected).argmax()
        factor = got.flat[top] / expected.flat[top]
        is_scaled = factor and np.isfinite(factor) and self._close(expected, got / factor).all()
        if is_scaled and (advice := self._of_factor(float(factor), varies)):
            return advice
        shift = (got - expected).flat[0]
        if varies and np.isfinite(shift) and self._close(expected, got - shift).all():
            return [Text("Every value is off by {shift}.", shift=spelled(shift))]
        return []

    def _of_factor(self, factor: float, is_certain: bool) -> list[Text]:
        times = max(abs(factor), 1 / abs(factor))
        likely = [n for n in (*self._counts, *_USUAL_FACTORS) if abs(times / n - 1) < 1e-4]
        if not likely and (not is_certain or times < 1.01):
            return []
        is_large = abs(factor) > 1
        size = "It is {n} times too large." if is_large else "It is {n} times too small."
        advice = [Text(size, n=spelled(likely[0] if likely else times))]
        if factor < 0:
            advice.append(Text("The sign is wrong too."))
        if likely and likely[0] in self._counts.difference(_USUAL_FACTORS):
            question = "A sum in place of a mean?" if is_large else "A mean in place of a sum?"
            advice.append(Text(question))
        return advice


def _is_labelled(value: Any) -> bool:
    return hasattr(value, "axes") and hasattr(value, "notna")


def _bare(labelled: Any) -> Any:
    """As lists, with NaN for any kind of missing value."""
    return np.where(labelled.notna(), labelled.astype(object), np.nan).tolist()


def _sizes(value: Any) -> Iterator[Any]:
    """Of all the numbers in it, wherever they are."""
    if (array := _numbers(value)) is not None:
        yield np.abs(array).ravel()
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _sizes(part)
    elif is_dataclass(value):
        yield from _sizes([getattr(value, field.name) for field in fields(value)])


def _are_whole(value: Any) -> bool:
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.dtype.kind in "iu"
    return all(isinstance(each, Integral) for each in np.asarray(value, object).flat)


def _are_equal(expected: Any, got: Any) -> bool:
    if hasattr(expected, "__array__") or hasattr(got, "__array__"):  # where == would broadcast
        return np.array_equal(np.asarray(expected, object), np.asarray(got, object))
    return bool(expected == got)


def _numbers(value: Any) -> Any:
    """As an array of floats, or None if it is anything but numbers in rows of one length."""
    if not isinstance(value, Number | list | tuple) and not hasattr(value, "__array__"):
        return None
    try:
        array = np.asarray(value)
        if array.dtype == object and all(isinstance(each, Number) for each in array.flat):
            array = array.astype(float)  # a Fraction, a Decimal or a very large int
    except (ValueError, TypeError, OverflowError):
        return None
    return array + 0.0 if array.dtype.kind in "biufc" else None


def _of_shapes(expected: Any, got: Any, place: str) -> list[Text]:
    wanted, found = str(expected.shape), str(got.shape)
    if not expected.ndim:
        return [_at(place, Text("expected one number, got an array of shape {got}", got=found))]
    if not got.ndim:
        template = "expected an array of shape {expected}, got one number"
        return [_at(place, Text(template, expected=wanted))]
    fault = Text("expected the shape {expected}, got {got}", expected=wanted, got=found)
    is_swapped = expected.shape == got.T.shape
    return [_at(place, fault), *([Text("Rows and columns are swapped.")] if is_swapped else [])]


def _versus(expected: Any, got: Any, place: str) -> Text:
    """With as many digits as it takes to tell them apart."""
    digits = next((n for n in range(4, 17) if spelled(expected, n) != spelled(got, n)), 4)
    values = {"expected": spelled(expected, digits), "got": spelled(got, digits)}
    return _at(place, Text("expected {expected}, got {got}", **values))


def _at(place: str, fault: Text) -> Text:
    if place[:1].isalpha():  # a part of the result that has a name
        return Text("in `{name}`, {fault}", name=place, fault=fault)
    return Text("in result{place}, {fault}", place=place, fault=fault) if place else fault
