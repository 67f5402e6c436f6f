"""The files that pages load. Each lies under a hash of its content, so none is ever stale."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.util import decode_source
from pathlib import Path
from unicodedata import normalize

from ..deck import ASSETS, Deck, Page
from ..files import visible_files
from ..paths import ENGINE, PACKAGE, VENDOR
from ..problems import BuildError, Problem
from ..widgets.loaded import LoadedWidget

SERVICE_WORKER = "service-worker.js"


class Assets:
    """`files` is what to publish. The other attributes are addresses from the site's root."""

    def __init__(self, deck: Deck) -> None:
        self.files: dict[str, bytes] = {}
        static = _tree(ENGINE / "static") | _tree(deck.folder / "static")
        self.service_worker = static.pop(SERVICE_WORKER)  # it must keep one address, at the root
        self.has_own_style = "deck.css" in static
        vendor = {f"vendor/{name}": content for name, content in _vendor("web").items()}
        self.static = self._add_folder(_as_packed(vendor | static))
        self.files |= {f"{ASSETS}/licenses/{n}": c for n, c in _vendor("licenses").items()}
        self.runtime = self.kit = ""
        self.wheels: list[str] = []
        if any(page.widgets for page in deck.pages):
            self.runtime = self._add_folder(_vendor("runtime"))
            kit = [PACKAGE / "__init__.py", *sorted((PACKAGE / "kit").rglob("*.py"))]
            self.kit = self._add_sources({p.relative_to(PACKAGE.parent).as_posix(): p for p in kit})
            self.wheels = [self._add(name, content) for name, content in deck.wheels.items()]

        self.sources: dict[str, str] = {}  # by page: one download with all its widgets' Python
        self.data: dict[tuple[str, str], dict[str, str]] = {}  # by page and widget id
        for page in deck.pages:
            widgets = [embedded.loaded for embedded in page.widgets.values()]
            paths = {browser_path(w, path): path for w in widgets for path in w.sources}
            self.sources[page.folder] = self._add_sources(paths) if paths else ""
            for widget_id, w in page.widgets.items():
                self.data[page.folder, widget_id] = {
                    f"{w.loaded.address.package}/{name}": self._add(
                        normalize("NFC", path.name), path.read_bytes()
                    )
                    for name, path in w.data.items()
                }

    def needed_by(self, page: Page) -> list[str]:
        """Every asset that `page` can ask for, now or later."""
        folders, own = [self.static], []
        if page.widgets:
            folders.append(self.runtime)
            data = (url for w in page.widgets for url in self.data[page.folder, w].values())
            own = [self.kit, self.sources[page.folder], *self.wheels, *dict.fromkeys(data)]
        return [path for path in self.files if path.startswith(tuple(folders))] + own

    def _add_sources(self, paths: Mapping[str, Path]) -> str:
        texts = {name: decode_source(path.read_bytes()) for name, path in paths.items()}
        return self._add("python.json", json.dumps(texts, ensure_ascii=False).encode())

    def _add(self, name: str, content: bytes) -> str:
        return f"{self._add_folder({name: content})}/{name}"

    def _add_folder(self, files: Mapping[str, bytes]) -> str:
        folder = f"{ASSETS}/{fingerprint(files)}"
        self.files |= {f"{folder}/{name}": content for name, content in files.items()}
        return folder


def browser_path(loaded: LoadedWidget, path: Path) -> str:
    """Where a widget's file lies in the browser, from the folder of all widget packages."""
    return f"{loaded.address.package}/{path.relative_to(loaded.root).as_posix()}"


def fingerprint(files: Mapping[str, bytes]) -> str:
    listing = sorted((name, _digest(content)) for name, content in files.items())
    return _digest(json.dumps(listing).encode())[:12]


def _as_packed(static: dict[str, bytes]) -> dict[str, bytes]:
    """With what packing made of our own files, wherever its sources have not changed since."""
    sources = json.loads((VENDOR / "ours" / "sources.json").read_bytes())

    def unchanged(step: str) -> set[str]:
        return {n for n, digest in sources[step].items() if _digest(static.get(n, b"")) == digest}

    lowered = {name: _vendor("ours/lowered")[name] for name in sorted(unchanged("lowered"))}
    joined = _vendor("ours/joined") if unchanged("joined") == set(sources["joined"]) else {}
    return static | lowered | joined


@lru_cache(maxsize=512)
def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _tree(folder: Path) -> dict[str, bytes]:
    """The files under `folder` by relative path, less the dot-files."""
    files = {}
    for path in visible_files(folder):
        linked = path.is_symlink() or folder.is_symlink()
        if linked and PACKAGE not in path.parents and folder.parent not in path.resolve().parents:
            message = "This links to a file outside the deck's folder. Copy it into the deck."
            raise BuildError([Problem(path, None, message)])
        files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files


@cache
def _vendor(name: str) -> dict[str, bytes]:
    return _tree(VENDOR / name)
