"""Widens the positions and counts that NumPy gives a widget in the browser, as from `argsort`.

All other whole numbers are 64-bit already (`pack/integers.py`). These are C's `long`, which
compiled code depends on, so only a widget's own modules see them changed, through a view of NumPy.
A 32-bit number that was asked for is C's `int`, and is left alone.
"""

import gc
import sys
from collections.abc import Callable, Iterable
from functools import cache, wraps
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from .chance import notice_numpy

Function = Callable[..., Any]

_POSITION = np.dtype(np.long).num
_LARGEST = np.iinfo(np.int32).max
_TYPES = {"int32": np.intc, "intp": np.int64, "long": np.int64}
_TYPES |= {"uintp": np.uint64, "ulong": np.uint64}
_METHODS = {"argmax", "argmin", "argsort", "argpartition", "nonzero", "searchsorted"}

_widgets_builtins: dict[str, Any] = {}


class View(ModuleType):
    is_changed = False  # whether any code has assigned to a view, and so spoiled it for the rest

    def __setattr__(self, name: str, value: object) -> None:
        View.is_changed = True
        super().__setattr__(name, value)


def widen_methods(widgets_builtins: dict[str, Any]) -> None:
    """Methods cannot be reached through a view: they are replaced."""
    global _widgets_builtins
    _widgets_builtins = widgets_builtins
    _replace_methods(np.ndarray, _METHODS, _widened)


@cache
def view_of(module: ModuleType) -> ModuleType:
    """`module` as widgets see it. Each name is looked up once, when first used."""
    if module.__name__.partition(".")[0] != "numpy":
        return module
    if is_random := module.__name__ == "numpy.random":
        notice_numpy()
        samplers = (name for name in vars(module.RandomState) if name in module.__all__)
        _replace_methods(module.RandomState, samplers, _whole_sample)
        module._bounded_integers.np = view_of(np)  # it makes the 32-bit samples that are asked for
    view = View(module.__name__)

    def look_up(name: str) -> Any:
        member = getattr(module, name)
        if isinstance(member, ModuleType):
            member = view_of(member)
        elif isinstance(member, type):
            member = _TYPES.get(name, member)
        # Only the ufuncs for text, which list no types, make positions.
        elif callable(member) and not (isinstance(member, np.ufunc) and member.types):
            member = _widening(member, _whole_sample if is_random else _widened)
            member.__module__, member.__qualname__ = __name__, f"{module.__name__}.{name}"
        vars(view)[name] = member
        return member

    vars(view).update(__getattr__=look_up, __dir__=module.__dir__)
    return view


def __getattr__(name: str) -> ModuleType:
    """Where pickle finds the view's functions."""
    if name != "numpy":
        raise AttributeError(name)
    return view_of(np)


def _widening(function: Function, widened: Function) -> Function:
    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        result = function(*args, **options)
        if type(result) is np.ndarray and result.dtype.num != _POSITION:
            return result
        return widened(result)

    return call


def _widened(result: Any) -> Any:
    if isinstance(result, np.ndarray | np.generic):
        return result.astype(np.int64) if result.dtype.num == _POSITION else result
    if not isinstance(result, tuple):
        return result
    parts = map(_widened, result)
    return type(result)(*parts) if hasattr(result, "_fields") else tuple(parts)


def _whole_sample(result: Any) -> Any:
    """The old samplers count in a `long` too, and give the largest for any that is larger."""
    wide = _widened(result)
    if (wide is not result or type(wide) is int) and np.any(wide == _LARGEST):
        raise OverflowError(
            f"In a browser, np.random draws no number past {_LARGEST:,} this way. "
            "Use a generator from np.random.default_rng()."
        )
    return wide


def _replace_methods(kind: type, names: Iterable[str], widened: Function) -> None:
    def for_widgets_only(result: Any) -> Any:
        return widened(result) if _is_for_a_widget(sys._getframe()) else result

    # A compiled type refuses setattr, but its dictionary is an ordinary one.
    [members] = gc.get_referents(vars(kind))
    members.update({name: _widening(members[name], for_widgets_only) for name in names})
    sys._clear_internal_caches()  # type: ignore[attr-defined, unused-ignore]


def _is_for_a_widget(frame: FrameType | None) -> bool:
    """NumPy's own Python, such as a masked array's methods, acts for whoever called it."""
    while frame and frame.f_globals.get("__name__", "").startswith(("numpy.", __name__)):
        frame = frame.f_back
    return bool(frame and frame.f_builtins is _widgets_builtins)
