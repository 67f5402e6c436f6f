"""Runs in the browser: puts the loops of worker/loops.js behind ufuncs, through NumPy's C API."""

import ctypes
from ctypes import POINTER, PYFUNCTYPE, c_char_p, c_int, c_void_p, py_object
from functools import cache
from typing import Any

import numpy as np

REPLACE_LOOP_BY_SIGNATURE = 30  # its place in NumPy's table of functions, which never changes
TYPES = {code: (c_int * 3)(*[np.dtype(code).num] * 3) for code in "fd"}


@cache
def _replacer() -> Any:
    """Not on import: looking a function up gives it an address, which a snapshot would not have."""
    open_capsule = PYFUNCTYPE(POINTER(c_void_p), py_object, c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    api = open_capsule(np._core._multiarray_umath._UFUNC_API, None)  # type: ignore[attr-defined]
    signature = PYFUNCTYPE(c_int, py_object, c_void_p, POINTER(c_int), POINTER(c_void_p))
    return signature(api[REPLACE_LOOP_BY_SIGNATURE])


def replace(name: str, loop: int) -> int:
    """`name` is as "add.d". Both `loop` and the former one, which is returned, are C pointers."""
    ufunc, code = name.split(".")
    former = c_void_p()
    _replacer()(getattr(np, ufunc), loop, TYPES[code], former)
    return former.value or 0
