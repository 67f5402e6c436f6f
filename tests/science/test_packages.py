"""Real packages in a real browser. A mirror may lack some, and the summary then names them."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from pizarra.builder.commands.check import check_deck
from pizarra.builder.deck import read_deck
from pizarra.builder.paths import CACHE
from pizarra.builder.widgets.distribution import MIRROR, Distribution
from tests.support.decks import ROOT, write_deck
from tests.support.runtime import IS_SAVED

# Each gives a number that passes through compiled code, with whole numbers past 32 bits.
USES = {
    "matplotlib": """
        import matplotlib.pyplot as plt
        plt.bar(["a", "b"], [n, 2])
        plt.figure()
        plt.tricontour([0, 1, 0, 1], [0, 0, 1, 1], np.arange(4) * n)
        plt.title(r"$\\frac{\\alpha}{\\sqrt{2}}$")
        y = plt.hist(np.arange(9) * 10**9, bins=n)[1][1]
    """,
    "pandas": """
        import pandas as pd
        table = pd.DataFrame({"g": np.arange(60) % n, "x": np.arange(60) * 10**8})
        table["day"] = pd.date_range("2026-01-01", periods=60)
        table = table.drop(columns="day").assign(day=table.day.dt.dayofyear)
        sums = table.groupby("g").x.sum().sort_values().rolling(1).mean()
        y = table.merge(sums.rename("s"), left_on="g", right_index=True).s.astype(int).max()
    """,
    "scipy": """
        from scipy import integrate, linalg, signal, stats
        y = integrate.trapezoid([10**5] * 2, [0, n * 10**5]) + stats.binom.rvs(n, 1.0)
        y += linalg.det(np.eye(2) * n) + signal.medfilt2d(np.eye(3)).sum()
    """,
    "scikit-learn": """
        from sklearn.tree import DecisionTreeRegressor
        x = np.arange(20)[:, None]
        y = DecisionTreeRegressor(max_depth=n).fit(x, x[:, 0] * 10**9).predict([[7]])[0]
    """,
    "sympy": """
        import sympy
        y = float(sympy.integrate(sympy.Symbol("x") ** n, ("x", 0, 10**3)))
    """,
}
MEASURE = "pizarra.python.ask(() => ({request: {type: 'measure'}, files: {}}))"


@pytest.fixture
def needs(monkeypatch, tmp_path):
    monkeypatch.setenv(MIRROR, os.environ["PIZARRA_SCIENCE"])

    def needs(*names):
        for name in set(names) - {"sympy"}:  # which PyPI has
            if not Distribution(tmp_path / CACHE).version(name):
                pytest.skip(f"the mirror has no {name}")

    return needs


def deck_using(name):
    widget = f"""
    import numpy as np
    import pizarra as pz

    @pz.widget
    def w(n=pz.Slider(1, 4, 2)):{USES[name]}    return pz.Readout("y", y)
    """
    return {"requirements.txt": name, "widgets/w.py": widget, "slides/a.md": "```widget w\n```"}


@pytest.mark.parametrize("name", USES)
def test_a_package_takes_the_quick_start_and_agrees_with_cpython(needs, tmp_path, name):
    needs(name)
    assert check_deck(write_deck(tmp_path, deck_using(name))) == []


@pytest.mark.parametrize("name", USES)
def test_it_returns_from_the_snapshot_with_no_network(needs, publish, visit, name):
    needs(name)
    host = publish(deck_using(name))
    reader = visit(host, "a/", service_workers="allow")
    before = reader.widget("w").wait().type("n", 3).wait().readouts()
    expect(reader.page.locator("[data-offline]")).to_have_attribute("data-offline", "ready")
    reader.page.evaluate(IS_SAVED, "packages-snapshot")
    assert not any(file.endswith(".whl") for file in host.requests)
    host.refused.append("")
    reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")
    assert reader.open("a/?w.n=3").widget("w").wait().readouts() == before
    assert reader.page.evaluate(MEASURE)["resumed"]


@pytest.mark.parametrize("folder", ["bench/plots", "examples/statistics"])
def test_a_deck_of_ours_has_no_finding(needs, tmp_path, folder):
    needs(*(ROOT / folder / "requirements.txt").read_text(encoding="utf-8").split())
    deck = shutil.copytree(ROOT / folder, tmp_path / "deck", ignore=shutil.ignore_patterns(CACHE))
    assert check_deck(deck) == []


def test_a_notebook_gets_matplotlib_unasked_and_its_figure_is_live(needs, tmp_path):
    needs("matplotlib")
    shutil.copy(ROOT / "examples" / "notebook" / "pendulum.ipynb", tmp_path)
    assert [*read_deck(tmp_path / "pendulum.ipynb").pages[0].widgets] == ["pendulum"]
    assert check_deck(tmp_path / "pendulum.ipynb") == []
