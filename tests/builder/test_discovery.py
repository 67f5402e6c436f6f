"""Which modules a widget needs, found without running it."""

import pytest

from pizarra.builder.problems import BuildError
from pizarra.builder.widgets.discovery import MAX_FILE_MB, Folder


def folder_of(tmp_path, files):
    for name, text in files.items():
        path = tmp_path / "widgets" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return Folder(tmp_path / "widgets")


def test_imports_are_followed_through_packages_functions_and_cycles(tmp_path):
    files = {
        "w.py": "import numpy.fft, helpers, random\nfrom .models import net\nimport scipy.special",
        "helpers.py": "import w\ndef f():\n    from models.deep.late import g",
        "random.py": "",
        "unused.py": "import pandas",
        "models/__init__.py": "from .base import Array",
        "models/base.py": "",
        "models/net.py": "from ..helpers import f",
        "models/unused.py": "",
        "models/deep/late.py": "",
    }
    folder = folder_of(tmp_path, files)
    needs = folder.needs(folder.root / "w.py")
    local = {"w", "helpers", "models", "models.base", "models.net", "models.deep.late"}
    assert set(needs.modules) == local | {"", "models.deep"}
    assert needs.imports == {"numpy", "random", "scipy"}


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    folder = folder_of(tmp_path, {"big.npz": ""})
    with (folder.root / "big.npz").open("wb") as file:
        file.truncate(MAX_FILE_MB * 2**20 + 1)
    with pytest.raises(BuildError, match=r"big\.npz: .* limit of 100 MB"):
        folder.read(folder.root / "big.npz")
