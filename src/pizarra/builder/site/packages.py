"""A lecture's packages as its page sees them, and the files of the runtime that they call for."""

import json
import posixpath
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from packaging.utils import canonicalize_name

from ..deck import Page
from ..problems import Problem
from ..widgets.bundles import Bundle
from .repacking import repacked

_ENGINE, _WHOLE_ENGINE = "pyodide.asm.wasm.bin", "plain/pyodide.asm.wasm"
_IN_EITHER_START = "pyodide.js"


class Published(NamedTuple):
    """Addresses from the site's root."""

    wheels: dict[str, str]  # by name, for the plain start
    listing: str = ""  # the index of the archives; with none, the lecture must take that start
    archives: tuple[str, ...] = ()
    early_bytes: int = 0

    @property
    def needed(self) -> list[str]:
        """If all goes well."""
        return [self.listing, *self.archives] if self.listing else [*self.wheels.values()]


def publish(
    bundle: Bundle, runtime: str, cache: Path, add: Callable[[str, bytes], str]
) -> Published:
    """`add` gives a file its address. If the quick start fails, the bundle gains a warning."""
    wheels = {wheel.name: add(wheel.file_name, wheel.content) for wheel in bundle.wheels}
    if not wheels:
        return Published({})
    archives, facts = repacked(bundle, runtime, cache)
    if not archives:
        message = f"{', '.join(bundle.users)} must take the slow start: {facts['failure']}"
        bundle.warnings.append(Problem(cache.with_name("requirements.txt"), None, message, True))
        return Published(wheels)
    urls = tuple(add("files.bin", archive.content) for archive in archives)
    listed = [
        {"url": posixpath.relpath(f"/{url}", "/assets/index"), "size": sum(sizes.values())}
        | {"files": sizes}
        for url, (sizes, _) in zip(urls, archives, strict=True)
    ]
    index = add("packages.json", json.dumps(facts | {"archives": listed}).encode())
    return Published(wheels, index, urls, sum(len(archive.content) for archive in archives[:2]))


def packages_spec(
    page: Page, bundle: Bundle, published: Published, url: Callable[[str], str]
) -> dict[str, object] | None:
    """What static/js/python/worker/packages.js reads."""
    if not bundle.wheels:
        return None
    lock = {
        wheel.name: {
            "name": wheel.name,
            "version": wheel.version,
            "file_name": url(published.wheels[wheel.name]),
            "sha256": wheel.sha256,
            "size": len(wheel.content),
            "imports": sorted(wheel.modules),
            "depends": [w.name for w in bundle.wheels if w.name in wheel.depends],
            "package_type": wheel.package_type,
            "install_dir": wheel.install_dir,
        }
        for wheel in bundle.wheels
    }
    return {
        "lock": lock,
        "index": published.listing and url(published.listing),
        "earlyBytes": published.early_bytes,
        "isCompiled": bundle.is_compiled,
        "imports": bundle.imports,
        "users": bundle.users,
        "forAll": _is_for_all(page, bundle),
    }


def is_part_of_start(file: str, page: Page, bundle: Bundle, published: Published) -> bool:
    """Whether a file of vendor/runtime/ is used by one of the page's workers, if all goes well."""
    is_plain, is_for_all = bool(bundle.wheels and not published.listing), _is_for_all(page, bundle)
    if file == _WHOLE_ENGINE:
        return is_plain or bundle.is_compiled
    if file.startswith("plain/"):
        package = canonicalize_name(file.removeprefix("plain/").partition("-")[0])
        return is_plain and not (file.endswith(".whl") and package in bundle.names)
    is_replaced = file != _IN_EITHER_START if is_plain else bundle.is_compiled and file == _ENGINE
    return not (is_replaced and is_for_all)


def _is_for_all(page: Page, bundle: Bundle) -> bool:
    return all(importer.name in bundle.users for importer in page.importers)
