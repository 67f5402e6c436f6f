"""Imports go one way: widgets → kit ← builder. Models know nothing of plots."""

import ast
import sys

import pytest

from tests.support.decks import ROOT

ANYWHERE = sys.stdlib_module_names | {"numpy"}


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
            yield ".".join([*base, *filter(None, [node.module])])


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


def test_the_builder_imports_no_widget():
    found = [name for path in ROOT.glob("src/pizarra/builder/**/*.py") for name in imports(path)]
    assert "pizarra.kit.frame" in found
    assert [name for name in found if name.startswith(("widgets", "pizarra.widgets"))] == []
