"""The one place where an author's data becomes floats. What is missing or masked becomes NaN."""

import math
import re
import sys
from collections.abc import Iterable, KeysView, Mapping, Sequence, Set, ValuesView
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Data: TypeAlias = ArrayLike | Iterable[Any]
Kind: TypeAlias = Literal["number", "date", "duration"]

MOST_POINTS = 200_000
FINEST = 1e-13  # values closer than this, for their size, differ by little more than rounding
_MOST_LISTED = 2_000_000  # an iterator may never end
_MISSING = ("NoneType", "MaskedConstant", "NAType", "NaTType")  # by name, to import none of them

_NUMERAL = r"\s*([-+]?[.,]?\d[-+\d.,:eET ]*|nan|)\s*"  # a number or a date, left as text


class Column(NamedTuple):
    """Dates are in seconds from 1970, and durations in seconds."""

    values: Floats
    kind: Kind = "number"


NOTHING = Column(np.empty(0))


def read(given: object, name: str) -> Column:
    """`given` in its own shape. `name` is what the author calls it."""
    if type(given) is Column:
        return given
    if type(given) is np.ndarray and given.dtype == float:
        return Column(given.copy())  # the widget may go on to change its array
    if _is_plain(given) or (type(given) is tuple and all(map(_is_plain, given))):
        return Column(np.array(given, float))
    if type(given) is np.ndarray:
        return _converted(given, name)
    if isinstance(given, Iterable) and not hasattr(given, "__array__"):
        given = given if isinstance(given, str | bytes) else listed(given, name)
    # Only a widget that has imported numpy.ma can have masks, which np.asarray would drop.
    if masks := sys.modules.get("numpy.ma"):
        if isinstance(given, masks.MaskedArray):
            known = ~masks.getmaskarray(given)
            column, values = _converted(given.data[known], name), np.full(given.shape, np.nan)
            values[known] = column.values
            return Column(values, column.kind)
        if isinstance(given, list) and any(isinstance(row, masks.MaskedArray) for row in given):
            return _stacked([read(row, name) for row in given], name)
    try:
        array = np.asarray(given)
    except ValueError:
        raise _ragged(name) from None
    if array.dtype.kind == "m" and isinstance(given, list):  # NumPy lends a unit to bare numbers
        return _stacked([read(item, name) for item in given], name)
    return _converted(array, name)


def listed(given: Any, name: str, example: str = "[1, 2, 3]") -> list[Any]:
    """The items of anything that has them in order."""
    if isinstance(given, list | tuple):
        return list(given)
    if isinstance(given, Mapping):
        raise TypeError(f"{name} is a dictionary; give its .keys(), .values() or .items()")
    if isinstance(given, set | frozenset):
        raise TypeError(f"{name} is a set, which has no order; give a list, such as sorted(…)")
    if hasattr(given, "__array__") and not isinstance(given, np.ndarray):
        given = np.asarray(given)  # a data frame would list its columns' names
    is_single = isinstance(given, str | bytes) or getattr(given, "ndim", 1) == 0
    if is_single or not isinstance(given, Iterable):
        raise TypeError(f"{name} must be a list, such as {example}, not {given!r:.40}")
    items = list(islice(given, _MOST_LISTED + 1))
    if len(items) > _MOST_LISTED:
        raise ValueError(f"{name} has more than {_MOST_LISTED:,} items; give fewer")
    return items


def is_single(given: object) -> bool:
    return (
        isinstance(given, str) or not isinstance(given, Iterable) or not getattr(given, "ndim", 1)
    )


def is_numeric(given: object) -> bool:
    """A quick look, which knows only the usual kinds of numbers."""
    return given.dtype.kind in "biuf" if type(given) is np.ndarray else _is_plain(given)


def names_in(given: Any, numerals: bool = False) -> list[str]:
    """Its items, if all are words. Unconverted numbers would be drawn out of order and scale."""
    if isinstance(given, str):
        given = [given]
    elif hasattr(given, "__array__"):
        array = np.asarray(given)
        given = array.tolist() if array.dtype.kind in "UOT" and array.ndim == 1 else []
    elif not isinstance(given, list | tuple | KeysView | ValuesView):
        return []
    if not all(isinstance(item, str) for item in given):
        return []
    names = [*map(str, given)]
    return names if numerals or not all(re.fullmatch(_NUMERAL, name) for name in names) else []


def unordered(given: object, name: str) -> Column:
    """Values whose order and shape mean nothing, so that a set will do."""
    values, kind = read(list(given) if isinstance(given, Set) else given, name)
    return Column(values.ravel(), kind)


def single(given: object, name: str) -> Column:
    values, kind = read(given, name)
    if values.size != 1:
        raise ValueError(f"{name} must be one value, not {values.size}; draw one mark for each")
    return Column(values.ravel(), kind)


def columns(**given: object) -> list[Column]:
    """Flat columns of one length; a single value stands for a whole column."""
    return aligned({name: read(values, name) for name, values in given.items()})


def aligned(named: Mapping[str, Column]) -> list[Column]:
    arrays = [column.values for column in named.values()]
    sizes = {array.size for array in arrays} - {1}
    grids = {array.squeeze().shape for array in arrays if is_grid(array)}
    if len(sizes) > 1 or len(grids) > 1:
        shapes = " and ".join("×".join(map(str, array.shape)) or "1" for array in arrays)
        raise ValueError(f"{' and '.join(named)} must have one length, not {shapes}")
    size = sizes.pop() if sizes else 1
    if size > MOST_POINTS:
        raise ValueError(f"A mark draws at most {MOST_POINTS:,} points, not {size:,}")
    return [
        Column(values.ravel() if values.size == size else values.repeat(size), kind)
        for values, kind in named.values()
    ]


def is_grid(values: Floats) -> bool:
    return values.ndim > 1 and values.squeeze().ndim > 1


def pixel_grid(given: object, name: str) -> Floats:
    """Rows and columns of levels, or of red, green, blue and perhaps opacity from 0 to 1."""
    values, kind = read(given, name)
    if values.ndim > 3 or (values.ndim == 3 and values.shape[2] not in (3, 4)):
        values = values.squeeze()
    if values.ndim == 3 and values.shape[2] in (3, 4) and values.size and kind == "number":
        is_bytes = np.asarray(given).dtype.kind in "iu" or (values > 2).any()
        if (values > 256).any():
            raise ValueError(f"{name} has colours above 255; divide it by its largest value")
        return values / 255 if is_bytes else values
    if values.ndim != 2 or not values.size or kind != "number":
        raise ValueError(
            f"{name} must be a two-dimensional array of numbers, not {kind}s in the shape "
            f"{values.shape}; use .reshape(rows, columns), or (rows, columns, 3) for colour"
        )
    return values


def joined(*parts: Column, name: str) -> Column:
    return Column(np.concatenate([part.values for part in parts]), common_kind(parts, name))


def common_kind(parts: Sequence[Column], name: str) -> Kind:
    """Missing values go with any kind, and zero with durations."""
    kinds = {part.kind for part in parts}
    if len(kinds) > 1:
        numbers = np.concatenate([[], *(v.ravel() for v, kind in parts if kind == "number")])
        if (np.isnan(numbers) | ((numbers == 0) & ("date" not in kinds))).all():
            kinds.discard("number")
    if len(kinds) > 1:
        mixed = " and ".join(f"{kind}s" for kind in sorted(kinds))
        raise TypeError(f"{name} mixes {mixed}; give all its values as one of these")
    return kinds.pop() if kinds else "number"


def is_missing(value: object) -> bool:
    if isinstance(value, np.ndarray) and not value.ndim and getattr(value, "mask", False):
        return True
    return type(value).__name__ in _MISSING


def time_kind(value: object) -> Kind | None:
    """Whether one value is a date or a duration, from NumPy, Python or pandas."""
    if isinstance(value, np.datetime64) or hasattr(value, "toordinal"):
        return "date"
    if isinstance(value, np.timedelta64) or hasattr(value, "total_seconds"):
        return "duration"
    return None


def _is_plain(value: object) -> bool:
    return isinstance(value, float) or (type(value) is int and abs(value) < 1 / FINEST)


def _converted(array: np.ndarray, name: str) -> Column:
    code = array.dtype.kind
    if code == "O":
        return _objects(array, name)
    if code == "c":
        if (
            np.abs(array.imag) > FINEST * np.abs(array.real[np.isfinite(array)]).max(initial=0)
        ).any():
            raise TypeError(f"{name} has complex numbers; give their .real, .imag or abs()")
        return Column(array.real.astype(float))
    if code in "mM":
        return _seconds(array, name)
    if code not in "biuf":
        raise _not_numbers(array.ravel()[:1].tolist()[0] if array.size else "", name)
    if code in "iu" and array.size and abs(array.item(0)) * FINEST > 1:
        _require_apart(int(array.min()), int(array.max()), name)
    return Column(array.astype(float))


def _seconds(array: np.ndarray, name: str) -> Column:
    code, unit = array.dtype.kind, np.datetime_data(array.dtype)[0]
    if unit in ("Y", "M", "generic", "fs", "as"):  # these cannot be divided by a second
        array = array.astype(f"{code}8[{'ps' if unit in ('fs', 'as') else 's'}]")
    seconds = np.asarray(array.astype(array.dtype.str.replace("M8", "m8")) / np.timedelta64(1, "s"))
    if code == "M" and (known := array[~np.isnat(array)].astype(np.int64)).size:
        _require_apart(int(known.min()), int(known.max()), name)
    return Column(seconds, "date" if code == "M" else "duration")


def _objects(array: np.ndarray, name: str) -> Column:
    items = array.ravel().tolist()
    zone = next((item.tzinfo for item in items if getattr(item, "tzinfo", None)), None)
    values, kind = _stacked([_object(item, zone, name) for item in items], name)
    if values.ndim != 1:
        raise _ragged(name)
    return Column(values.reshape(array.shape), kind)


def _object(item: Any, zone: object, name: str) -> Column:
    if is_missing(item):
        return Column(np.array(math.nan))
    if isinstance(item, np.generic | np.ndarray | complex):
        return read(item, name)
    if isinstance(item, type | str | bytes):
        raise _not_numbers(item, name)
    if time_kind(item) == "duration":
        return Column(np.array(item.total_seconds()), "duration")
    if time_kind(item) == "date":
        if getattr(item, "tzinfo", None):  # all are read on the first one's clock
            item = item.astimezone(zone).replace(tzinfo=None)
        return Column(np.array(np.datetime64(item, "us").astype(np.int64) / 1e6), "date")
    try:
        return Column(np.array(float(item)))
    except OverflowError:
        return Column(np.array(math.inf if item > 0 else -math.inf))
    except (TypeError, ValueError):
        raise _not_numbers(item, name) from None


def _stacked(rows: list[Column], name: str) -> Column:
    if len({row.values.shape for row in rows}) > 1:
        raise _ragged(name)
    return Column(np.array([row.values for row in rows]), common_kind(rows, name))


def _require_apart(low: int, high: int, name: str) -> None:
    if 0 < high - low < FINEST * abs(high):
        raise ValueError(f"{name} differs only in its last digits; subtract its first value")


def _ragged(name: str) -> ValueError:
    return ValueError(f"{name} has rows of different lengths; make them alike, or draw each apart")


def _not_numbers(item: object, name: str) -> TypeError:
    hint = ""
    if isinstance(item, str | bytes):
        hint = (
            "; convert text with float(…) or np.datetime64(…), "
            "or name positions with Axis(ticks={0: 'first', …})"
        )
    elif callable(item):
        hint = "; call the function, or draw it with curve(f)"
    return TypeError(f"{name} takes numbers or dates, not {item!r:.40}{hint}")
