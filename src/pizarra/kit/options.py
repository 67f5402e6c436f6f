"""Checks of the arguments that are not data. They run while the widget's line is on the stack."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from .inputs import listed

_Name = TypeVar("_Name", bound=str)

_FLAGS = int | float | np.bool_ | np.integer | None


def one_of(value: _Name, literal: Any, name: str) -> _Name:
    if not isinstance(value, str) or value not in literal.__args__:
        several = "" if isinstance(value, str) else f"; a mark has one {name}"
        choices = ", ".join(literal.__args__)
        raise ValueError(f"{name} {value!r:.40} is not one of: {choices}{several}")
    return value


def measure(value: object, name: str, least: float = 0) -> float:
    """A size, such as a stroke's width."""
    if isinstance(value, float) and least <= value <= 1e6:
        return value
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if not isinstance(value, float | int | Real) or isinstance(value, np.timedelta64):
        raise TypeError(f"{name} must be one number, not {value!r:.40}")
    if not least <= value <= 1e6:  # type: ignore[operator]
        raise ValueError(f"{name} must be a number from {least:g} to a million, not {value!r:.40}")
    return float(value)


def opacity(value: object) -> float:
    if (alpha := measure(value, "alpha")) > 1:
        raise ValueError(f"alpha runs from 0, unseen, to 1, solid; not {alpha:g}")
    return alpha


def flag(value: object, name: str) -> bool:
    if not isinstance(value, _FLAGS):
        raise TypeError(f"{name} must be True or False, not {value!r:.40}")
    return bool(value)


def is_whole(value: object) -> bool:
    return type(value) is int or (isinstance(value, np.integer) and value.dtype.kind != "m")


def count(value: Any, name: str, most: int) -> int:
    if not (is_whole(value) and 1 <= value <= most):
        raise ValueError(f"{name} must be a list, or a whole number from 1 to {most:,}")
    return int(value)


def indices(given: Any, name: str) -> set[int]:
    """Places in a list: one, several or none."""
    if given is None or is_whole(given):
        return set() if given is None else {int(given)}
    items = list(given) if isinstance(given, set | frozenset) else listed(given, name, "[0, 2]")
    items = [
        int(i) if isinstance(i, float) and math.isfinite(i) and not i % 1 else i for i in items
    ]
    if not all(item is None or is_whole(item) for item in items):
        raise TypeError(f"{name} lists places, such as [0, 2]; for a mask, use np.flatnonzero(…)")
    return {int(item) for item in items if item is not None}


def control_name(value: object, name: str) -> str:
    if value is not None and not isinstance(value, str):
        raise TypeError(f'{name} is the name of a control, in quotes, as in {name}="rate"')
    return value or ""


def check_setting(setting: object) -> None:
    if setting is None:
        return
    if not isinstance(setting, Mapping) or not all(isinstance(name, str) for name in setting):
        raise TypeError('sets gives controls their values by name, as in sets={"rate": 0.5}')
