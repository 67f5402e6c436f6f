"""The files that pages load. Each lies under a hash of its content, so none is ever stale."""

import hashlib
import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import normalize

from ...kit.practice.exercise import recording_of
from ..deck import ASSETS, Deck, Page
from ..deck.cells import Cells
from ..files import visible_files
from ..paths import CACHE, ENGINE, PACKAGE, VENDOR
from ..problems import BuildError, Problem
from ..widgets.loaded import LoadedWidget
from .kit import PACKED, edited_kit
from .packages import is_part_of_start, publish

SERVICE_WORKER = "service-worker.js"
STEPS = "_lecture/steps.json"  # in the browser: the cells, for the widgets that they make

_FEATURE = re.compile(r"(?:css|pizarra|vendor)/features/([a-z-]+)")


class Assets:
    """`files` is what to publish. The other attributes are addresses from the site's root."""

    def __init__(self, deck: Deck) -> None:
        self.files: dict[str, bytes] = {}
        used = {feature for page in deck.pages for feature in page.lecture.features}
        static = _static_files(deck.own / "static")
        static = {name: file for name, file in static.items() if _is_wanted(name, used)}
        self.service_worker = static.pop(SERVICE_WORKER)  # it must keep one address, at the root
        self.has_own_style = "deck.css" in static
        self.has_own_script = "deck.js" in static
        self.static = self._add_folder(static)
        self.files |= {f"{ASSETS}/licenses/{n}": c for n, c in _vendor("licenses").items()}
        self.runtime = self.kit = ""
        if any(page.importers for page in deck.pages):
            self.runtime = self._add_folder(_vendor("runtime"))
            edited = edited_kit()
            self.kit = self._add("kit.json", edited) if edited else f"{self.runtime}/{PACKED}"
        self._bundles, self._secrets = deck.bundles, deck.secrets
        self.packages = {
            folder: publish(bundle, self.runtime, deck.folder / CACHE, self._add)
            for folder, bundle in deck.bundles.items()
        }

        self.sources: dict[str, str] = {}  # by page: one download with all its widgets' Python
        self.data: dict[tuple[str, str], dict[str, str]] = {}  # by page and key of its `data`
        for page in deck.pages:
            paths = {browser_path(w, path): path for w in page.importers for path in w.sources}
            self.sources[page.folder] = (
                self._add_sources(paths, page.cells) if page.importers else ""
            )
            for key, (package, data) in page.data.items():
                self.data[page.folder, key] = {
                    f"{package}/{name}": self._add(normalize("NFC", path.name), path.read_bytes())
                    for name, path in data.items()
                }

    def needed_by(self, page: Page) -> list[str]:
        """Every asset that `page` can ask for, now or later, but for a fallback start."""
        used = set(page.lecture.features)
        static = [p for p in self.files if p.startswith(self.static) and _is_wanted(p, used)]
        if not page.importers:
            return static
        bundle, packages = self._bundles[page.folder], self.packages[page.folder]
        names = (n for n in _vendor("runtime") if is_part_of_start(n, page, bundle, packages))
        runtime = (f"{self.runtime}/{name}" for name in names)
        data = (url for key in page.data for url in self.data[page.folder, key].values())
        kit = [] if self.kit.startswith(self.runtime) else [self.kit]
        own = [*kit, self.sources[page.folder], *dict.fromkeys([*packages.needed, *data])]
        return [*static, *runtime, *own]

    def has(self, name: str) -> bool:
        return f"{self.static}/{name}" in self.files

    def _add_sources(self, paths: Mapping[str, Path], cells: Cells) -> str:
        secrets = self._secrets
        texts = {name: secrets.text_of(path) for name, path in paths.items()}
        own = {
            recording_of(f) for f, each in secrets.withheld.items() if each.path in paths.values()
        }
        texts |= {name: text for name, text in secrets.recordings.items() if name in own}
        texts |= {STEPS: json.dumps(cells.effects)} if cells.figures else {}
        return self._add("python.json", json.dumps(texts, ensure_ascii=False).encode())

    def _add(self, name: str, content: bytes) -> str:
        return f"{self._add_folder({name: content})}/{name}"

    def _add_folder(self, files: Mapping[str, bytes]) -> str:
        folder = f"{ASSETS}/{fingerprint(files)}"
        self.files |= {f"{folder}/{name}": content for name, content in files.items()}
        return folder


def browser_path(loaded: LoadedWidget | Cells, path: Path) -> str:
    """Where a widget's file lies in the browser, from the folder of all widget packages."""
    return f"{loaded.package}/{path.relative_to(loaded.root).as_posix()}"


def fingerprint(files: Mapping[str, bytes]) -> str:
    listing = sorted((name, _digest(content)) for name, content in files.items())
    return _digest(json.dumps(listing).encode())[:12]


def _is_wanted(path: str, features: set[str]) -> bool:
    feature = _FEATURE.search(path)
    return not feature or feature[1] in features


def _static_files(folder: Path) -> dict[str, bytes]:
    """Ours as they were packed, with those of a deck's `folder` over them."""
    sources = _tree(ENGINE / "static")
    modules = {name for name in sources if name.startswith("js/")}
    own = {name: file for name, file in _tree(folder).items() if file != sources.get(name)}
    if replaced := [name for name in own if name in modules]:
        message = (
            "Pizarra's scripts are bundled, so this file would replace nothing. "
            "Put your own code in static/deck.js, and remove or rename this file."
        )
        raise BuildError([Problem(folder / name, None, message) for name in replaced])
    ours = {name: file for name, file in sources.items() if name not in modules}
    ours |= {f"vendor/{name}": file for name, file in _vendor("web").items()} | _vendor("ours/site")
    if not any(name.startswith("css/") and name in ours for name in own):
        ours |= _vendor("ours/joined")
    return ours | own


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
