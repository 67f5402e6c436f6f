"""A lecture's packages as its page sees them, and the files of the runtime that they call for."""

from collections.abc import Mapping

from packaging.utils import canonicalize_name

from ..deck import Page
from ..widgets.bundles import Bundle

_IN_EITHER_START = "pyodide.js"


def packages_spec(page: Page, bundle: Bundle, urls: Mapping[str, str]) -> dict[str, object] | None:
    """What static/js/python/worker/packages.js reads."""
    if not bundle.wheels:
        return None
    lock = {
        wheel.name: {
            "name": wheel.name,
            "version": wheel.version,
            "file_name": urls[wheel.name],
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
        "plain": bundle.is_plain,
        "imports": bundle.imports,
        "users": bundle.users,
        "forAll": _is_for_all(page, bundle),
    }


def is_part_of_start(file: str, page: Page, bundle: Bundle) -> bool:
    """Whether a file of vendor/runtime/ is used by one of the page's workers, if all goes well."""
    if not file.startswith("plain/"):
        return file == _IN_EITHER_START or not (bundle.is_plain and _is_for_all(page, bundle))
    package = canonicalize_name(file.removeprefix("plain/").partition("-")[0])
    is_replaced = file.endswith(".whl") and any(wheel.name == package for wheel in bundle.wheels)
    return bundle.is_plain and not is_replaced


def _is_for_all(page: Page, bundle: Bundle) -> bool:
    return all(importer.name in bundle.users for importer in page.importers)
