import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pizarra

ROOT = Path(__file__).parents[2]
VENDOR = Path(pizarra.__file__).parent / "vendor"


@pytest.mark.parametrize("sheet", ["katex/katex.min.css", "fonts/fonts.css"])
def test_a_style_sheet_names_exactly_the_fonts_beside_it(sheet):
    path = VENDOR / "web" / sheet
    named = re.findall(r"url\((.+?)\)", path.read_text(encoding="utf-8"))
    assert len(named) > 10
    assert {path.parent / name for name in named} == set(path.parent.rglob("*.woff2"))


def test_missing_node_is_explained_in_one_line(tmp_path):
    for folder in ["pack", "src"]:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("vendor"))
    for name in ["package.json", "package-lock.json", ".npmrc", "pyproject.toml"]:
        shutil.copy(ROOT / name, tmp_path)
    result = subprocess.run(
        [sys.executable, "-m", "pack"],
        cwd=tmp_path,
        env=os.environ | {"PATH": ""},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "needs Node.js 20" in line
