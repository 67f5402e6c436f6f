"""Where Pizarra's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]

# A wheel holds widgets/, slides/, templates/ and static/ in the package; a checkout, at its root.
ENGINE = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parents[1]
VENDOR = PACKAGE / "vendor"

DECK_FOLDERS = ("slides", "widgets", "templates", "static")
CACHE = ".pizarra-cache"  # in a deck: what builds have downloaded or worked out
