"""Runs in the browser: puts worker/products.js behind `@`, through NumPy's C API."""

import ctypes
from ctypes import POINTER, PYFUNCTYPE, c_char_p, c_int, c_void_p, py_object

import numpy as np

REPLACE_LOOP_BY_SIGNATURE = 30  # its place in NumPy's table of functions, which never changes


def replace_loop(dtype: str, loop: int) -> int:
    """Both `loop` and the one that it replaces, which is returned, are C function pointers."""
    open_capsule = PYFUNCTYPE(POINTER(c_void_p), py_object, c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    api = open_capsule(np._core._multiarray_umath._UFUNC_API, None)  # type: ignore[attr-defined]
    signature = PYFUNCTYPE(c_int, py_object, c_void_p, POINTER(c_int), POINTER(c_void_p))
    types, former = (c_int * 3)(*[np.dtype(dtype).num] * 3), c_void_p()
    signature(api[REPLACE_LOOP_BY_SIGNATURE])(np.matmul, loop, types, former)
    return former.value or 0
