"""A snapshot of Python holds no files, so the kit's unused modules must wait in memory."""

import sys
from pathlib import Path

_KIT = Path(__file__).parents[1]


class SpareModules:
    """A finder that only puts files back; Python's own finders, next in line, find them."""

    def __init__(self) -> None:
        imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
        unused = (path for path in _KIT.rglob("*.py") if str(path) not in imported)
        self._sources = {path: path.read_bytes() for path in unused}

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name.startswith("pizarra.kit.") and self._sources:
            while self._sources:
                file, source = self._sources.popitem()
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(source)
            sys.path_importer_cache.clear()
