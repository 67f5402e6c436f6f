"""Runs in the browser: the last steps of starting Python, and of resuming it from a snapshot."""

import gc
import importlib
import random
import sys

import _on_demand  # type: ignore[import-not-found]
import _precompiled  # type: ignore[import-not-found]


def import_kit() -> None:
    _on_demand.install()
    _precompiled.install()
    importlib.import_module("pizarra.kit.session")
    gc.freeze()  # what exists now lives for ever, so later collections need not visit it
    gc.enable()


def resume() -> None:
    """A snapshot holds memory, and no files."""
    _on_demand.unpacked.clear()
    sys.path_importer_cache.clear()
    random.seed()  # or every visit would draw the same numbers
