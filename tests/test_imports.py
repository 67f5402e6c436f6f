"""Imports go one way: widgets → kit ← builder. Models know nothing of plots."""

import ast
import re
import subprocess
import sys

import pytest

from tests.support.decks import ROOT

ANYWHERE = sys.stdlib_module_names | {"numpy"}
NOTEBOOKS = {"matplotlib", "PIL", "pandas", "sympy"}
BUILDER = ROOT / "src/pizarra/builder"
ROWS = [["commands"], ["site"], ["deck"], ["markdown", "widgets"]]
SCRIPTS = ROOT / "static/js"
SCRIPT_ROWS = ["features", "front", "lecture", "widget", "python", "shared"]


def imports(path):
    """Each import as an absolute dotted name."""
    package = path.relative_to(
        ROOT / "src" if "src" in path.relative_to(ROOT).parts else ROOT
    ).parent
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package.parts[: len(package.parts) - node.level + 1] if node.level else ()
            for name in [node.module] if node.module else (alias.name for alias in node.names):
                yield ".".join([*base, name])


@pytest.mark.parametrize(
    ("files", "allowed"),
    [
        ("src/pizarra/__init__.py", ("pizarra.kit.",)),
        ("src/pizarra/kit/**/*.py", ("pizarra.kit.", "charset_normalizer.")),
        ("widgets/*.py", ("widgets.",)),
        ("widgets/exercises/*.py", ("widgets.",)),
        ("widgets/models/*.py", ("widgets.models.",)),
    ],
)
def test_what_runs_in_the_browser_imports_only_its_own_layer(files, allowed):
    found = [(path, name) for path in ROOT.glob(files) for name in imports(path)]
    assert found
    assert [
        (file, name)
        for file, name in found
        if name.split(".")[0] not in ANYWHERE
        and not f"{name}.".startswith(allowed)
        and not (file.parent.name == "notebook" and name.split(".")[0] in NOTEBOOKS)
        and (allowed, name) != (("widgets.",), "pizarra")  # the kit's public names, and no others
    ] == []


def test_a_kit_widget_runs_without_importing_anything_meant_for_notebooks():
    program = """
import sys, pizarra as pz, pizarra.kit.session
next(pz.widget(lambda: print("debugging") or [pz.Words("a")]).figures({}))
print(*sys.modules)
"""
    modules = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "pizarra.kit.widget" in modules
    assert not modules & {*NOTEBOOKS, "pizarra.kit.notebook"}


def test_the_builder_imports_only_from_rows_below():
    def row(part):  # the modules beside the folders lie under them all
        return next((i for i, folders in enumerate(ROWS) if part in folders), len(ROWS))

    found = [
        (p.relative_to(BUILDER).parts[0], n) for p in BUILDER.rglob("*.py") for n in imports(p)
    ]
    assert ("site", "pizarra.builder.deck") in found
    for own, name in found:
        assert not name.startswith(("widgets", "pizarra.widgets"))
        if name.startswith("pizarra.builder."):
            other = name.split(".")[2]
            assert other == own or row(other) > row(own) or row(other) == len(ROWS), (own, name)


def test_scripts_import_only_from_rows_below_and_only_a_lecture_knows_reveal():
    assert {path.name for path in SCRIPTS.iterdir()} == set(SCRIPT_ROWS)
    found = set()
    for path in SCRIPTS.rglob("*.js"):
        own, source = path.relative_to(SCRIPTS).parts[0], path.read_text(encoding="utf-8")
        assert own in ("features", "lecture") or not re.search(r'\bReveal\b|"reveal\.js', source), (
            path
        )
        assert "CustomEvent" not in source, path
        for name in re.findall(r'(?:from |import |import\()"(\.[^"]+)"', source):  # types too
            if (other := (path.parent / name).resolve()).exists():
                found.add((own, other.relative_to(SCRIPTS).parts[0]))
    assert {("lecture", "widget"), ("widget", "python")} <= found
    assert [pair for pair in found if SCRIPT_ROWS.index(pair[0]) > SCRIPT_ROWS.index(pair[1])] == []
