"""Whom to call: flag a customer when p̂ ≥ τ, and count the result in euros."""

from functools import lru_cache

import numpy as np

from pizarra import (
    Axis,
    Cell,
    Figure,
    File,
    Mark,
    Pick,
    Plot,
    Readout,
    Seed,
    Slider,
    Stack,
    Stop,
    Table,
    Upload,
    histogram,
    hrule,
    line,
    point,
    vrule,
    widget,
)

from .models import Array, samples
from .models.activations import sigmoid
from .models.decisions import Scores, by_class
from .models.logistic import fit_logistic

THRESHOLDS = np.arange(101) / 100
BINS = np.arange(21) / 20


@lru_cache(maxsize=4)
def trained(seed: int) -> Scores:
    """The whole pipeline: standardise, descend, predict."""
    tenure, monthly, calls, left = samples.churn_customers(seed)
    x = samples.standardize(np.column_stack([tenure, monthly, calls]))
    w, b = fit_logistic(x, left)
    return by_class(sigmoid(x @ w + b), left)


@widget
def churn(
    tau: float = Slider(0.0, 1.0, 0.5, step=0.01, label="Threshold τ"),
    save_rate: float = Slider(0.1, 1.0, 0.6, step=0.05, label="Save rate s"),
    ltv: int = Slider(200, 1500, 500, step=10, unit="€", label="Value LTV"),
    cost: int = Slider(10, 200, 90, step=5, unit="€", label="Offer cost c"),
    seed: int = Seed(9),
    file: Upload | None = File("Your own CSV", accept=".csv,.tsv,.txt", replaces="seed"),
    label: tuple[str, ...] | None = Pick("Label column"),
    churn_value: tuple[str, ...] | None = Pick("Value that means churn", depends_on="label"),
    features: tuple[str, ...] | None = Pick("Numeric features", several=True),
) -> Figure:
    if file:
        from .churn_file import study  # only now, as it makes the browser download more

        scores, about_file, extras = study(file, label, churn_value, features)
    else:
        scores, about_file, extras = trained(seed), [], []
    if not scores:
        return [*about_file, *extras]

    def savings(tau: Array | float) -> Array:
        tp, fp = scores.flagged(tau)
        return np.asarray(tp * (save_rate * ltv) - (tp + fp) * cost)

    tp, fp = map(int, scores.flagged(tau))
    fn, tn = len(scores.churners) - tp, len(scores.stayers) - fp
    by_threshold = savings(THRESHOLDS)
    best_tau, best = THRESHOLDS[by_threshold.argmax()], by_threshold.max()
    theory_tau = cost / (save_rate * ltv)  # an offer pays when p̂·s·LTV exceeds its cost

    classes = Plot(
        *histograms(scores),
        vrule(tau, "τ", color="ink", drags="tau"),
        x=Axis("predicted probability p̂", (0, 1)),
        y="customers",
        weight=3,
        aspect=1.7,
    )
    money = Plot(
        hrule(0, dash="solid"),
        line(THRESHOLDS, by_threshold, color="sepia"),
        vrule(tau, color="ink"),
        point(best_tau, best, "maximum", shape="star"),
        point(tau, float(savings(tau)), color="gold"),
        x=Axis("threshold τ", (0, 1)),
        y=Axis("savings", unit="€"),
        alert="No threshold makes money" if best <= 0 else "",
        weight=2.15,
        aspect=1.9,
    )
    precision = Readout("precision", tp / (tp + fp) if tp + fp else None, fmt=".0%")
    recall = Readout("recall", tp / (tp + fn), fmt=".0%")
    confusion = Table(
        [
            ["churn", Cell(Readout("tp", tp), 0.5), Readout("fn", fn), recall],
            ["stay", Readout("fp", fp), Cell(Readout("tn", tn), 0.5), ""],
            ["precision", precision, "", ""],
        ],
        ["", "flagged", "not flagged", "recall"],
    )
    # A long account of the file is shared between the columns, or it would crush the histograms.
    split = 1 if sum(panel.weight for panel in about_file) > classes.weight else len(about_file)
    return [
        Stack(classes, *about_file[:split]),
        Stack(money, confusion, *about_file[split:], weight=1.15),
        Readout("savings", savings(tau), "Yearly savings", fmt=".0f", unit="€"),
        Readout("accuracy", (tp + tn) / (tp + fp + fn + tn), "Accuracy", fmt=".2%"),
        Readout("auc", scores.auc, "AUC", fmt=".3f"),
        Readout("best_tau", best_tau, "Best τ", fmt=".2f"),
        Readout("theory_tau", theory_tau, "c/(s·LTV)", fmt=".2f"),
        Readout("best_savings", best, "Best savings", fmt=".0f", unit="€", shown=False),
        Stop("tau", best_tau, "best"),
        *extras,
    ]


@lru_cache(maxsize=1)
def histograms(scores: Scores) -> tuple[Mark, Mark]:
    return (
        histogram(scores.churners, BINS, "churn", color="gold"),
        histogram(scores.stayers, BINS, "stay", color="ink", hollow=True),
    )
