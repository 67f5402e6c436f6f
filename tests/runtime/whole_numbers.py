"""A widget's module that tries NumPy on whole numbers, and leaves what it saw in `answers`."""

import contextlib
import copy
import inspect
import io
import math  # noqa: F401
import operator
import pickle  # noqa: F401
import random
import warnings
from pathlib import Path

import numpy as np

# Two of these overflow 32 bits. They are negative so that nothing takes them for a size.
LARGE = [-2_000_000_000, -1_900_000_000, -7]
VALUES = {
    "two": 2,
    "large": LARGE[0],
    "list": LARGE,
    "small": [2, 0, 1],
    "matrix": [LARGE[:2], LARGE[1:]],
    "mask": [True, False, True],
    "bytes": np.array([200, 1, 2], np.uint8),
    "int32": np.array(LARGE, "int32"),
    "floats": [0.5, 2.5, 1.5],
    "words": ["ab", "b", "abb"],
    "int": int,
    "half": 0.5,
}
FIRSTS = [name for name in VALUES if name not in {"large", "half", "int"}]
ARGUMENTS = [
    *([first] for first in FIRSTS),
    *([first, first] for first in FIRSTS),
    *([first, second] for first in ("two", "list", "mask") for second in ("small", "int", "half")),
    *([first, "two"] for first in ("list", "matrix", "mask", "bytes", "int32")),
    *(["mask", "list", "large"], ["list", "small", "large"]),
]
# These use the disk or the terminal, change settings, or tell of memory or of the C compiler.
LEFT_OUT = ("save", "load", "from", "genfrom", "tofile", "dump", "test", "info", "show", "get")
LEFT_OUT += ("set_", "seterr", "setbuf", "seed", "empty", "masked_all", "as_strided", "default_rng")
LEFT_OUT += ("ids", "unique_values", "tomaxint", "reciprocal")
LEFT_OUT += ("random_integers",)  # deprecated, and it asks for 32 bits, as it does on Windows


def told(value):
    if isinstance(value, tuple | list):
        return [told(part) for part in value]
    if isinstance(value, np.ndarray | np.generic):
        return [told(value.tolist()), value.dtype.name]
    if isinstance(value, complex):
        return [value.real, value.imag]
    if isinstance(value, np.dtype):
        return value.name
    return value if isinstance(value, int | float | str | None) else type(value).__name__


def public(owner):
    for name in getattr(owner, "__all__", dir(owner)):
        if not name.startswith(("_", *LEFT_OUT)):
            member = getattr(owner, name, None)
            if callable(member) and not inspect.isclass(member):
                yield name, member


def functions():
    modules = [np, np.linalg, np.fft, np.ma, np.strings, np.emath, np.random]
    for module in (*modules, np.polynomial.polynomial, np.lib.stride_tricks):
        for name, function in public(module):
            yield f"{module.__name__}.{name}", function
    for ufunc in (np.add, np.multiply, np.maximum):
        for name in ("reduce", "accumulate", "reduceat", "outer"):
            yield f"{ufunc.__name__}.{name}", getattr(ufunc, name)
    for make in (np.random.RandomState, np.random.default_rng):
        for name, _ in public(make(1)):
            yield f"{make.__name__}.{name}", lambda *a, m=make, n=name: getattr(m(1), n)(*a)
    for make in (np.array, np.ma.array):
        for name, _ in public(np.ndarray):
            label = f"{type(make([1])).__name__}.{name}"
            yield label, lambda x, *a, m=make, n=name: getattr(m(x), n)(*a)
    for name in ("add", "sub", "mul", "pow", "lshift", "floordiv", "matmul", "imul", "getitem"):
        yield name, lambda x, y, n=name: getattr(operator, n)(np.array(x), y)


def attempt(label, function, *arguments):
    if "random" in label:
        np.random.seed(1)  # noqa: NPY002
        random.seed(1)
    try:
        answers[label] = told(function(*arguments))
    except Exception as error:
        errors[label] = repr(error)


answers, errors = {}, {}
with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()[1:]:
        attempt(line, eval, line, dict(globals()))
    for label, function in functions():
        for names in ARGUMENTS:
            arguments = [copy.deepcopy(VALUES[name]) for name in names]
            attempt(f"{label}({', '.join(names)})", function, *arguments)
