"""Runs in the browser: the last steps of starting Python, and of resuming it from a snapshot."""

import gc
import importlib
import sys
from typing import Any

import _on_demand  # type: ignore[import-not-found]


def import_numpy() -> None:
    del sys.modules["asyncio"]  # the stand-in from sitecustomize.py
    importlib.import_module("numpy")
    importlib.import_module("_loops")  # so that the snapshot has it


def import_kit(is_packed: bool) -> None:
    sys.path_importer_cache.clear()
    _on_demand.install(with_kit=is_packed)
    importlib.import_module("pizarra.kit.session")


def settle() -> None:
    gc.freeze()  # what exists now lives for ever, so later collections need not visit it
    gc.enable()


def resume(bytecode: Any) -> None:
    """A snapshot holds memory, and no files."""
    _on_demand.unpacked.clear()
    sys.path_importer_cache.clear()
    if bytecode:
        sys.modules["pizarra.kit.running.bytecode"].restore(bytecode.to_bytes())
