"""Runs in Pyodide: finds the tables of the Chinese, Japanese and Korean codecs in Python's memory.

They are a fifth of the compressed WebAssembly, and few lectures read them.
"""

import ctypes
import importlib
from collections.abc import Iterator

MODULES = ["_codecs_cn", "_codecs_hk", "_codecs_jp", "_codecs_kr", "_codecs_tw"]


# These two are as in CPython's Modules/cjkcodecs/cjkcodecs.h.
class Row(ctypes.Structure):
    _fields_ = (("codes", ctypes.c_void_p), ("first", ctypes.c_uint8), ("last", ctypes.c_uint8))


class Map(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("encoding", ctypes.POINTER(Row)),
        ("decoding", ctypes.POINTER(Row)),
    )


def tables() -> dict[str, bytes]:
    """By `MODULE.ADDRESS.table`, which pack/browser/_on_demand.py puts back before that import."""
    return {
        f"{module}.{start}.table": ctypes.string_at(start, end - start)
        for module in MODULES
        for start, end in _joined(sorted(_rows(module)))
    }


def _rows(module: str) -> Iterator[tuple[int, int]]:
    signature = ctypes.PYFUNCTYPE(ctypes.POINTER(Map), ctypes.py_object, ctypes.c_char_p)
    open_capsule = signature(("PyCapsule_GetPointer", ctypes.pythonapi))
    for name, capsule in vars(importlib.import_module(module)).items():
        if name.startswith("__map_") and "pair" not in name:  # that one is laid out otherwise
            found = open_capsule(capsule, b"multibytecodec.map").contents
            for rows in filter(None, (found.encoding, found.decoding)):
                for row in filter(lambda row: row.codes, rows[:256]):
                    yield row.codes, row.codes + 2 * (row.last - row.first + 1)


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        touches = joined and joined[-1][1] == start
        joined.append((joined.pop()[0] if touches else start, end))
    return joined
