"""Imports go one way: widgets → kit ← builder. Models know nothing of plots."""

import ast
import sys

import pytest

from tests.support.decks import ROOT

ANYWHERE = sys.stdlib_module_names | {"numpy"}
BUILDER = ROOT / "src/pizarra/builder"
ROWS = [["commands"], ["site"], ["deck"], ["markdown", "widgets"]]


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
        ("widgets/models/*.py", ("widgets.models.",)),
    ],
)
def test_what_runs_in_the_browser_imports_only_its_own_layer(files, allowed):
    found = [(path.name, name) for path in ROOT.glob(files) for name in imports(path)]
    assert found
    assert [
        (file, name)
        for file, name in found
        if name.split(".")[0] not in ANYWHERE
        and not f"{name}.".startswith(allowed)
        and (files, name) != ("widgets/*.py", "pizarra")  # the kit's public names, and no others
    ] == []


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
