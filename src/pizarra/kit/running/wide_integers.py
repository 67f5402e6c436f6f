"""Gives widgets 64-bit whole numbers in the browser, whose NumPy makes 32-bit ones by default.

A widget that imports NumPy gets a view of it, in which `int` means int64 and a result that would be
32-bit by default is widened. An explicit `np.int32` stays as it is, and so does everything that
NumPy itself, the kit and other packages see.
"""

import gc
import sys
from collections.abc import Callable
from functools import cache, wraps
from operator import attrgetter
from types import ModuleType
from typing import Any

import numpy as np

from .chance import notice_numpy

_WIDE = {np.dtype(np.int32): np.int64, np.dtype(np.uint32): np.uint64}
_ALIASES = {"int_": np.int64, "long": np.int64, "uint": np.uint64, "ulong": np.uint64}
_NARROW_NAMES = {"int32", "uint32", "i4", "u4", "i", "I", "intc", "uintc"}
_INDEXERS = {"r_", "c_", "mgrid", "ogrid"}

# What these return may have overflowed already, so they are asked again in 64 bits.
_TOTALS = {"sum", "prod", "cumsum", "cumprod", "trace", "cumulative_sum", "cumulative_prod"}
_TOTALS |= {"nansum", "nanprod", "nancumsum", "nancumprod"}
_ARITHMETIC = {"dot", "vdot", "inner", "outer", "kron", "cross", "tensordot", "einsum", "diff"}
_ARITHMETIC |= {"convolve", "correlate", "polyval", "polymul", "vander", "matrix_power", "ptp"}

# These return positions or counts, which are 64-bit whatever they were given.
_POSITIONS = {"argmax", "argmin", "argsort", "argpartition", "nonzero", "searchsorted"}
_SAMPLERS = {"choice", "permutation", "permuted", "binomial", "poisson", "geometric", "zipf"}
_SAMPLERS |= {"multinomial", "hypergeometric", "negative_binomial", "logseries", "randint"}

Function = Callable[..., Any]


def widen_methods(widgets_builtins: dict[str, Any]) -> None:
    """Methods, such as `x.astype(int)`, cannot be reached through a view: they are replaced."""
    global _widgets_builtins
    _widgets_builtins = widgets_builtins
    for kind in (np.ndarray, np.generic):
        _replace_methods(kind, {"astype", *_TOTALS, *_POSITIONS})


class View(ModuleType):
    is_changed = False  # whether any code has assigned to a view, and so spoiled it for the rest

    def __setattr__(self, name: str, value: object) -> None:
        View.is_changed = True
        super().__setattr__(name, value)


@cache
def view_of(module: ModuleType) -> ModuleType:
    """`module` as widgets see it. Each name is looked up once, when first used."""
    if module.__name__.partition(".")[0] != "numpy":
        return module
    if module.__name__ == "numpy.random":
        notice_numpy()
        _replace_methods(module.Generator, _SAMPLERS)
        _replace_methods(module.RandomState, _SAMPLERS)
    view = View(module.__name__)

    def look_up(name: str) -> Any:
        member = vars(view)[name] = _member(name, getattr(module, name))
        return member

    vars(view).update(__getattr__=look_up, __dir__=module.__dir__)
    return view


def _member(name: str, member: Any) -> Any:
    if isinstance(member, ModuleType):
        return view_of(member)
    if isinstance(member, np.ufunc):
        gives_integers = any("l" in loop.partition("->")[2] for loop in member.types)
        return _Ufunc(member) if gives_integers else member
    if name in _INDEXERS:
        return _Indexer(member)
    if name in _ALIASES:
        return _ALIASES[name]
    is_function = callable(member) and (name == "iinfo" or not isinstance(member, type))
    # A file says for itself how wide its numbers are.
    return _widening(member, name) if is_function and name != "load" else member


def _widening(function: Function, name: str, is_arithmetic: bool = False) -> Function:
    """Most calls deal in floats, and leave at the first `return`."""
    is_arithmetic |= name in _ARITHMETIC

    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        for argument in args:
            if argument is int or type(argument) is str:
                args = tuple(map(_wide_type, args))
        if "dtype" in options:
            options["dtype"] = _wide_type(options["dtype"])
        try:
            result = function(*args, **options)
        except OverflowError:
            if not is_arithmetic or any(map(_has_own_width, args)):
                raise
            return function(*map(_operand, args), **options)
        if type(result) is np.ndarray and result.dtype not in _WIDE:
            return result
        if type(result) is np.ndarray and type(options.get("dtype")) is type:
            return result
        dtype = getattr(result, "dtype", None)  # of a DataFrame, this may be a column
        if not (isinstance(dtype, np.dtype) and dtype in _WIDE) and not isinstance(result, tuple):
            return result

        if name in _POSITIONS:
            return _widened(result)
        typed = any(map(_is_type, (*args[1:], options.get("dtype"))))
        if name in _TOTALS and not typed and "out" not in options:
            if args and hasattr(args[0], "to_numpy"):  # pandas refuses `dtype`
                return function(args[0].astype(_WIDE[result.dtype]), *args[1:], **options)
            return function(*args, **options | {"dtype": _WIDE[result.dtype]})
        if any(map(_says_narrow, (*args, *options.values()))):
            return result
        return _widened(function(*map(_operand, args), **options) if is_arithmetic else result)

    def randint(*args: Any, **options: Any) -> Any:
        """Its default dtype would refuse a range past 32 bits."""
        if any(map(_is_type, (*args, *options.values()))):
            return call(*args, **options)
        result = function(*args, dtype=np.int64, **options)
        return result if np.ndim(result) else int(result)

    return randint if name == "randint" else call


def _wide_type(value: Any) -> Any:
    return np.int64 if value is int or (isinstance(value, str) and value == "int") else value


def _is_type(value: Any) -> bool:
    return isinstance(value, type | np.dtype | str)


def _has_own_width(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "iu"


def _widened(result: Any) -> Any:
    if isinstance(result, tuple):
        parts = map(_widened, result)
        return type(result)(*parts) if hasattr(result, "_fields") else tuple(parts)
    is_narrow = isinstance(result, np.ndarray | np.generic) and result.dtype == np.int32
    return result.astype(np.int64) if is_narrow else result


def _operand(value: Any) -> Any:
    """Python's own whole numbers, as NumPy would read them on a 64-bit machine."""
    if isinstance(value, list | tuple | range):
        return _widened(np.asarray(value))
    return np.int64(value) if type(value) is int else value


def _says_narrow(value: Any) -> bool:
    """Whether an argument is, or asks for, 32-bit numbers."""
    if isinstance(value, list | tuple):
        return any(map(_says_narrow, value[:2]))
    if isinstance(value, str):
        return value.lstrip("<=") in _NARROW_NAMES
    if isinstance(value, type):
        return issubclass(value, np.integer)
    dtype = value if isinstance(value, np.dtype) else getattr(value, "dtype", None)
    return isinstance(dtype, np.dtype) and dtype in _WIDE


class _Ufunc:
    def __init__(self, ufunc: np.ufunc) -> None:
        self._ufunc = ufunc
        self._call = _widening(ufunc, "", is_arithmetic=True)
        self.outer = _widening(ufunc.outer, "", is_arithmetic=True)
        is_total = ufunc in (np.add, np.multiply)
        self.reduce, self.accumulate, self._reduceat = (
            _widening(method, "sum" if is_total else "", is_arithmetic=True)
            for method in (ufunc.reduce, ufunc.accumulate, ufunc.reduceat)
        )

    __call__ = property(attrgetter("_call"))  # a method would cost one more call, every time

    def reduceat(self, array: Any, indices: Any, *args: Any, **options: Any) -> Any:
        """The one function that refuses 64-bit positions."""
        return self._reduceat(_operand(array), np.asarray(indices, np.intp), *args, **options)

    def __reduce__(self) -> tuple[type, tuple[np.ufunc]]:
        """scikit-learn copies the functions that it is given."""
        return _Ufunc, (self._ufunc,)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._ufunc, name)


class _Indexer:
    def __init__(self, indexer: Any) -> None:
        self._get = _widening(indexer.__getitem__, "")

    def __getitem__(self, key: Any) -> Any:
        return self._get(key)


_widgets_builtins: dict[str, Any] = {}


def _replace_methods(kind: type, names: set[str]) -> None:
    def for_widgets_only(method: Function, name: str) -> Function:
        wide, is_total = _widening(method, name), name in _TOTALS

        def call(*args: Any, **options: Any) -> Any:
            if is_total and len(args) == 1 and args[0].dtype.kind == "f" and "dtype" not in options:
                return method(*args, **options)
            is_widget = sys._getframe(1).f_builtins is _widgets_builtins
            return (wide if is_widget else method)(*args, **options)

        return wraps(method)(call)

    # A compiled type refuses setattr, but its dictionary is an ordinary one.
    [members] = gc.get_referents(vars(kind))
    for name in names & members.keys():
        members[name] = for_widgets_only(members[name], name)
    sys._clear_internal_caches()  # type: ignore[attr-defined]
