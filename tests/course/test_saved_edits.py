"""A student's edit is a whole released file, which must run among today's."""

import ast
import json
from importlib import import_module
from pathlib import Path

import pytest

from pizarra.builder.widgets.discovery import Folder
from tests.support.customers import expected, spanish_excel, table
from tests.support.decks import ROOT
from widgets.models import customer_sheet
from widgets.models.spreadsheet import read_sheet

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))
NAMES = {module: set(names.split()) for module, names in RELEASED["names"].items()}
FOLDER = Folder(ROOT / "widgets")


def test_each_module_still_has_the_names_that_its_neighbours_imported():
    today = {module: set(vars(import_module(f"widgets.{module}"))) for module in NAMES}
    assert {module: names - today[module] for module, names in NAMES.items()} == {
        module: set() for module in NAMES
    }


def test_no_file_asks_a_released_module_for_a_name_that_an_edit_of_it_may_lack():
    asked = {
        (
            ".".join(filter(None, [*path.relative_to(FOLDER.root).parts[:-1], node.module])),
            alias.name,
        )
        for path in FOLDER.root.rglob("*.py")
        for node in ast.walk(ast.parse(FOLDER.read(path)))
        if isinstance(node, ast.ImportFrom) and node.level
        for alias in node.names
        if f"models.{alias.name}" not in FOLDER.modules or node.module not in (None, "models")
    }
    assert ("models.network", "initialise") in asked
    assert {(m, name) for m, name in asked if m in NAMES and name not in NAMES[m]} == set()


@pytest.mark.parametrize("widget", RELEASED["models"])
def test_a_widget_is_published_with_every_model_that_it_used(widget):
    published = FOLDER.needs(FOLDER.modules[widget]).modules
    assert {f"models.{name}" for name in RELEASED["models"][widget].split()} <= set(published)


def test_a_sheet_can_be_read_by_the_released_calls():
    sheet = read_sheet(spanish_excel(table()).encode("utf-8-sig"))
    label = customer_sheet.guess_label(sheet)
    value = customer_sheet.guess_churn_value(customer_sheet.classes(sheet, label))
    features = customer_sheet.guess_features(sheet, label)
    assert set(features) <= set(customer_sheet.numeric_columns(sheet, label))
    left = customer_sheet.customers(sheet, label, value, features).left
    assert left.mean() == pytest.approx(expected()["churn_rate"])
    assert not sheet.lost_letters
    assert read_sheet("año;b\n1;2\n".encode("cp1252")).lost_letters
