"""The churn widget on a reader's own CSV: what it asks, what was fitted, and what went wrong."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

import pizarra as pz

from .models import leavers
from .models.customer_sheet import Customers, customers
from .models.decisions import Scores, by_class
from .models.features import CustomerSheet, labelled
from .models.file_text import NOT_CSV
from .models.newton import Fit, fit_by_newton
from .models.samples import standardize
from .models.spreadsheet import Sheet, UnusableError, read_sheet

Picked = tuple[str, ...] | None
WEIGHT_ROWS = 3
LINE_LETTERS = 50  # about as many as fit under the histograms


class Study(NamedTuple):
    scores: Scores | None  # None if the file cannot be used, or not until the reader answers
    panels: list[pz.Table | pz.Words]
    extras: pz.Figure  # what the pickers offer, and readouts


@lru_cache(maxsize=1)
def _sheet(file: pz.Upload) -> Sheet:
    try:
        return read_sheet(file.text.encode())
    except UnicodeError:
        raise UnusableError(NOT_CSV) from None


@lru_cache(maxsize=1)
def study(file: pz.Upload, label: Picked, churn_value: Picked, features: Picked) -> Study:
    """Who left is plain or else is asked: a wrong guess would give euros that look right."""
    extras: pz.Figure = []

    def settle(control: str, picked: Picked, offered: list[str], plain: str | None) -> str | None:
        chosen = picked[0] if picked and picked[0] in offered else plain
        extras.append(pz.Options(control, offered, [] if chosen is None else [chosen]))
        return chosen

    def say(title: pz.Label, words: pz.Label) -> Study:
        return Study(None, [pz.Words(words, title=title, lit=[0])], extras)

    name = pz.Text("{name}", name=file.name)
    try:
        sheet = _sheet(file)
        labels = leavers.labels(sheet)
        column = settle("label", label, labels, leavers.plain_label(labels))
        if column is None:
            return say(name, "Which column says who left?")
        values = leavers.values(sheet, column)
        value = settle("churn_value", churn_value, values, leavers.plain_value(column, values))
        if value is None:
            question = "Which value of “{column}” means that the customer left?"
            return say(name, pz.Text(question, column=column))
        source = labelled(sheet, column, value)
        wanted = source.guess_features() if features is None else features
        names = [each for each in source.numeric if each in wanted]
        extras.append(pz.Options("features", source.numeric, names))
        data = customers(sheet, column, value, names)
    except UnusableError as error:
        return say(pz.Text("Cannot use {name}", name=name), pz.Text(error.template, **error.values))

    fit = fit_by_newton(standardize(data.x), data.left)
    table, other_weights = _weights(fit, names)
    extras += [
        *other_weights,
        pz.Readout("rows", len(data.left), shown=False),
        pz.Readout("dropped", len(data.dropped), shown=False),
        pz.Readout("churn_rate", data.left.mean(), fmt=".2%", shown=False),
    ]
    panels: list[pz.Table | pz.Words] = [table, _remarks(source, names, data, fit)]
    return Study(by_class(fit.p_hat, data.left), panels, extras)


def _weights(fit: Fit, names: list[str]) -> tuple[pz.Table, list[pz.Readout]]:
    """The largest weights, and the rest as hidden readouts. No name is cut short."""
    longest = max(map(len, names))
    per_row = 2 if longest <= LINE_LETTERS // 3 else 1
    shown = WEIGHT_ROWS * 2 - 1 if per_row == 2 else WEIGHT_ROWS
    largest = set(np.argsort(-np.abs(fit.w))[:shown])
    cells: list[pz.Label | pz.Readout] = []
    others = []
    for i, name in enumerate(names):
        weight = pz.Readout(f"w_{i + 1}", fit.w[i], fmt=".4f", shown=False)
        if i in largest:
            cells += [pz.Text("{name}", name=name), weight]
        else:
            others.append(weight)
    cells += ["intercept", pz.Readout("intercept", fit.b, fmt=".4f")]
    title: pz.Label = "Weights (on standardised features)"
    if others:
        title = pz.Text("The {n} largest of {all} weights", n=shown, all=len(names))
    rows = [cells[i : i + 2 * per_row] for i in range(0, len(cells), 2 * per_row)]
    return pz.Table(rows, title=title), others


def _remarks(source: CustomerSheet, fitted: list[str], data: Customers, fit: Fit) -> pz.Table:
    sheet, column, value = source.sheet, source.label, source.churn_value
    remarks: list[pz.Label] = [
        pz.Text(
            "{rows} customers; {rate:.2%} have {column} = {value}",
            rows=len(data.left),
            rate=data.left.mean(),
            column=column,
            value=value or pz.Text("(empty)"),
        )
    ]
    if len(data.dropped):
        template = "Rows dropped for a gap: {n} (first: line {line})"
        remarks.append(pz.Text(template, n=len(data.dropped), line=data.dropped[0]))
    if len(others := leavers.staying(sheet, column, value)) > 1:
        remarks.append(pz.Text("Counted as staying: {values}", values=_listed(others)))
    holding = (name for name, (texts, _) in sheet.columns.items() if any(map(str.strip, texts)))
    numeric_first = dict.fromkeys([*source.numeric, *holding])
    if unused := [name for name in numeric_first if name not in (column, *fitted)]:
        remarks.append(pz.Text("Not fitted: {names}", names=_listed(unused)))
    if fit.separable:
        remarks.append("Perfect separation: the weights have no limit")
    return pz.Table([[each] for each in remarks], title="Your file")


def _listed(names: Sequence[str]) -> pz.Text:
    """As many whole names as fit on a line, and a count of the rest."""
    count = len(names)
    too_long = len(", ".join(names)) > LINE_LETTERS - 14
    while too_long and count > 1 and len(", ".join(names[:count])) > LINE_LETTERS - 24:
        count -= 1
    template = "{names} and {n} more" if count < len(names) else "{names}"
    return pz.Text(template, names=", ".join(names[:count]), n=len(names) - count)
