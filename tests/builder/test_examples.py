import shutil
from pathlib import Path

import pytest

from pizarra.builder.deck import read_deck
from pizarra.builder.site import build_site
from pizarra.builder.widgets import bundles
from tests.support.decks import ROOT

pytestmark = pytest.mark.slow


def test_the_example_deck_builds_given_its_packages(tmp_path, monkeypatch):
    deck = shutil.copytree(ROOT / "examples" / "statistics", tmp_path / "deck")
    listed = deck / "requirements.txt"
    # Their browser wheels are in Pyodide's distribution, which tests do not download.
    monkeypatch.setattr(bundles, "_OURS", bundles._OURS | set(listed.read_text().split()))
    listed.unlink()
    site = build_site(deck)
    for lecture in ("1-kit", "2-inference", "3-signals"):
        assert site[f"{lecture}/index.html"].count(b'<svg class="picture') >= 4


def test_the_example_notebook_has_its_live_figure(tmp_path, monkeypatch):
    notebook = shutil.copy(ROOT / "examples" / "notebook" / "pendulum.ipynb", tmp_path)
    monkeypatch.setattr(bundles, "_OURS", bundles._OURS | {"matplotlib"})
    deck = read_deck(Path(notebook))
    assert [*deck.pages[0].widgets["pendulum"].shown] == ["degrees", "friction"]
    assert deck.advice_on_packages.endswith(":\n  matplotlib\n") and not deck.warnings
