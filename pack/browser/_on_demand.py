"""Runs in the browser: downloads a module's archive the first time that the module is imported."""

import ctypes
import json
import sys
from pathlib import Path

import js  # type: ignore[import-not-found]
from compression import zstd  # type: ignore[import-not-found, unused-ignore]

LIB = Path(f"/lib/python{sys.version_info.major}.{sys.version_info.minor}")

unpacked = {"python.bin", "numpy.bin", "kit.bin"}  # by packed.js, at a first start


class OnDemand:
    """A finder that only puts files in place; Python's own finders, next in line, find them."""

    def __init__(self, with_kit: bool) -> None:
        index: dict[str, str] = json.loads((LIB / "on_demand.json").read_bytes())
        self.archives = {
            name: archive
            for name, archive in index.items()
            if with_kit or not name.startswith("pizarra")
        }

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        archive = self.archives.get(name)
        if archive is None or archive in unpacked:
            return
        try:
            content = zstd.decompress(js.downloadArchive(archive).to_bytes())
        except Exception as error:
            message = f"{name} could not be downloaded; check the connection and try again"
            raise ImportError(message, name=name) from error
        unpack(content)
        unpacked.add(archive)
        # Not importlib.invalidate_caches(), which imports importlib.metadata and much besides.
        sys.path_importer_cache.clear()


def unpack(archive: bytes) -> None:
    start = archive.index(b"\n") + 1
    for name, size in json.loads(archive[:start]).items():
        content = archive[start : start + size]
        start += size
        if name.endswith(".table"):  # see pack/engine.py
            ctypes.memmove(int(name.split(".")[1]), content, size)
        else:
            (LIB / name).parent.mkdir(parents=True, exist_ok=True)
            (LIB / name).write_bytes(content)


def install(with_kit: bool) -> None:
    sys.meta_path.insert(0, OnDemand(with_kit))


def pass_over(modules: str) -> None:
    """A lecture's packages have brought these with them."""
    [finder] = (finder for finder in sys.meta_path if isinstance(finder, OnDemand))
    for name in modules.split():
        finder.archives.pop(name, None)
