"""Notices code that has changed a module which other code shares, as in `np.sum = None`.

Nothing could be trusted to put it back, so whoever hears of it starts another Python.
"""

import builtins
import sys
from types import ModuleType
from weakref import WeakKeyDictionary

from . import positions
from .loading import Packages

_noted: WeakKeyDictionary[ModuleType, dict[str, object]] = WeakKeyDictionary()


def watch(packages: Packages) -> None:
    """From now on, each module is noted as it is when a widget, exercise or cell imports it."""
    packages.on_import = _note
    for module in (builtins, sys.modules["numpy"], sys.modules["pizarra"]):
        _note(module)


def has_happened() -> bool:
    return positions.View.is_changed or any(
        vars(module).get(name) is not member
        for module, members in _noted.items()
        for name, member in members.items()
    )


def _note(module: ModuleType) -> None:
    if isinstance(module, ModuleType) and module not in _noted:
        # Anything else, such as sys.stdout or a private cache, changes in honest use.
        _noted[module] = {
            name: member
            for name, member in vars(module).items()
            if name[0] != "_" and (callable(member) or isinstance(member, float | ModuleType))
        }
