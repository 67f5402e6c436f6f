"""Names in place of numbers on an axis. Marks stand at 0, 1, 2… in the order that names appear."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec

from ..inputs import is_numeric, names_in
from ..options import flag
from ..scales import Axis
from ..text import checked_label
from .base import Categories, Mark, Names

_P = ParamSpec("_P")
_MOST = 100


def categorical(make: Callable[_P, Mark]) -> Callable[_P, Mark]:
    """Lets a mark's `x` and `y`, or a bar's `at`, be names."""
    places = [name for name in make.__code__.co_varnames[:2] if name in ("x", "y", "at")]

    @wraps(make)
    def either(*args: _P.args, **kwargs: _P.kwargs) -> Mark:
        if len(args) > 1 and is_numeric(args[0]) and is_numeric(args[1]):
            return make(*args, **kwargs)
        given: dict[str, Any] = dict(zip(places, args, strict=False))
        found = {place: names_in(given.get(place, kwargs.get(place))) for place in places}
        if not any(found.values()):
            return make(*args, **kwargs)
        sides = {"x": 0, "y": 1, "at": int(flag(kwargs.get("horizontal"), "horizontal"))}
        named = {place: names for place, names in found.items() if names}

        def placed(order: Names) -> Mark:
            at = {p: [order[sides[p]].index(name) for name in names] for p, names in named.items()}
            first = [at.get(place, value) for place, value in given.items()]
            others = {key: at.get(key, value) for key, value in kwargs.items()}
            return make(*first, *args[len(first) :], **others)  # type: ignore[arg-type]

        by_side = {sides[place]: _distinct(names) for place, names in named.items()}
        own = by_side.get(0, ()), by_side.get(1, ())
        return placed(own)._replace(categories=Categories(own, placed))

    return either


def on_common_categories(marks: Sequence[Mark]) -> tuple[list[Mark], Names]:
    """The marks, with each name at one place for them all; and the names along x and y."""
    named = [mark.categories.names for mark in marks if mark.categories]
    if not named:
        return list(marks), ((), ())
    x, y = (_distinct([name for names in named for name in names[side]]) for side in (0, 1))
    return [m.categories.placed((x, y)) if m.categories else m for m in marks], (x, y)


def named_axis(axis: Axis, names: Sequence[str], downwards: bool) -> Axis:
    if not names:
        return axis
    if axis.log:
        raise ValueError("An axis of names cannot be a log axis")
    ends = (len(names) - 0.5, -0.5) if downwards else (-0.5, len(names) - 0.5)
    own = dict(zip(axis.ticks or (), axis.names or (), strict=False))
    ticks: dict[Any, Any] = own or dict(enumerate(names))
    return Axis(axis.title, axis.limits or ends, unit=axis.unit, ticks=ticks)


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(names))
    if len(distinct) > _MOST:
        raise ValueError(f"An axis holds up to {_MOST} names, not {len(distinct):,}")
    for name in distinct:
        checked_label(name)
    return distinct
