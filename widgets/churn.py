"""Whom to call: flag a customer when p̂ ≥ τ, and count the result in euros."""

from functools import lru_cache

import numpy as np

import pizarra as pz

from .models import Array, samples
from .models.activations import sigmoid
from .models.decisions import Scores, by_class
from .models.logistic import fit_logistic

THRESHOLDS = np.arange(101) / 100


def savings(scores: Scores, tau: Array | float, s: float, ltv: float, c: float) -> Array:
    tp, fp = scores.flagged(tau)  # how many churners, and how many stayers, have p̂ ≥ τ
    return np.asarray(tp * (s * ltv) - (tp + fp) * c)


def break_even(s: float, ltv: float, c: float) -> float:
    return c / (s * ltv)  # an offer pays when p̂ is above this


@lru_cache(maxsize=4)
def trained(seed: int) -> Scores:
    """The whole pipeline: standardise, descend, predict."""
    tenure, monthly, calls, left = samples.churn_customers(seed)
    x = samples.standardize(np.column_stack([tenure, monthly, calls]))
    w, b = fit_logistic(x, left)
    return by_class(sigmoid(x @ w + b), left)


@pz.widget
def churn(
    tau: float = pz.Slider(0.0, 1.0, 0.5, step=0.01, label="Threshold τ"),
    save_rate: float = pz.Slider(0.1, 1.0, 0.6, step=0.05, label="Save rate s"),
    ltv: int = pz.Slider(200, 1500, 500, step=10, unit="€", label="Value LTV"),
    cost: int = pz.Slider(10, 200, 90, step=5, unit="€", label="Offer cost c"),
    seed: int = pz.Seed(9),
    file: pz.Upload | None = pz.File("Your own CSV", accept=".csv,.tsv,.txt", replaces="seed"),
    label: tuple[str, ...] | None = pz.Pick("Label column"),
    churn_value: tuple[str, ...] | None = pz.Pick("Value that means churn", depends_on="label"),
    features: tuple[str, ...] | None = pz.Pick("Numeric features", several=True),
) -> pz.Figure:
    if file:
        from .churn_file import study  # only now, as it makes the browser download more

        scores, about_file, extras = study(file, label, churn_value, features)
    else:
        scores, about_file, extras = trained(seed), [], []
    if not scores:
        return [*about_file, *extras, pz.Unused("tau", "save_rate", "ltv", "cost")]

    tp, fp = map(int, scores.flagged(tau))
    fn, tn = len(scores.churners) - tp, len(scores.stayers) - fp
    saved, by_threshold = (savings(scores, at, save_rate, ltv, cost) for at in (tau, THRESHOLDS))
    best_tau, best = float(THRESHOLDS[by_threshold.argmax()]), by_threshold.max()
    if saved > best:  # a typed τ can fall between those tried
        best_tau, best = tau, saved

    classes = pz.Plot(
        *histograms(scores),
        pz.vrule(tau, "τ", color="ink", drags="tau"),
        x=pz.Axis("predicted probability p̂", (0, 1)),
        y="customers",
    )
    money = pz.Plot(
        pz.hrule(0, dash="solid"),
        pz.line(THRESHOLDS, by_threshold, color="sepia"),
        pz.vrule(tau, color="ink"),
        pz.point(best_tau, best, "maximum", shape="star"),
        pz.point(tau, float(saved), color="gold"),
        x=pz.Axis("threshold τ", (0, 1)),
        y=pz.Axis("savings", unit="€"),
        alert="No threshold makes money" if best <= 0 else "",
    )
    precision = pz.Readout("precision", tp / (tp + fp) if tp + fp else None, fmt=".0%")
    recall = pz.Readout("recall", tp / (tp + fn), fmt=".0%")
    confusion = pz.Table(
        [
            ["churn", pz.Cell(pz.Readout("tp", tp), 0.5), pz.Readout("fn", fn), recall],
            ["stay", pz.Readout("fp", fp), pz.Cell(pz.Readout("tn", tn), 0.5), ""],
            ["precision", precision, "", ""],
        ],
        ["", "flagged", "not flagged", "recall"],
    )
    # A long account of the file is shared between the columns, or it would crush the histograms.
    rows = sum(len(panel.rows) for panel in about_file if isinstance(panel, pz.Table))
    split = 1 if rows > 6 else len(about_file)
    return [
        pz.Stack(classes, *about_file[:split]),
        pz.Stack(money, confusion, *about_file[split:]),
        pz.Readout("savings", saved, "Yearly savings", fmt=".0f", unit="€"),
        pz.Readout("share", saved / best if best > 0 else None, "Share of the best", fmt=".0%"),
        pz.Readout("accuracy", (tp + tn) / (tp + fp + fn + tn), "Accuracy", fmt=".2%"),
        pz.Readout("auc", scores.auc, "AUC", fmt=".3f"),
        pz.Readout("best_tau", best_tau, "Best τ", fmt=".2f"),
        pz.Readout("theory_tau", break_even(save_rate, ltv, cost), "c/(s·LTV)", fmt=".2f"),
        pz.Readout("best_savings", best, "Best savings", fmt=".0f", unit="€", shown=False),
        pz.Stop("tau", best_tau, "best"),
        *extras,
    ]


@lru_cache(maxsize=1)
def histograms(scores: Scores) -> tuple[pz.Mark, pz.Mark]:
    bins = np.arange(21) / 20
    return (
        pz.histogram(scores.churners, bins, "churn", color="gold"),
        pz.histogram(scores.stayers, bins, "stay", color="ink", hollow=True),
    )
