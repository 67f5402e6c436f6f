"""A sheet's customers as arrays, once it is known who left and which columns to fit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from . import Array
from .features import MOST_FEATURES, labelled
from .spreadsheet import Sheet, UnusableError, excerpt


class Customers(NamedTuple):
    x: Array  # a row for each customer, a column for each feature
    left: Array  # 1 or 0
    dropped: Array  # the lines of rows that lack the label or a feature


def customers(sheet: Sheet, label: str, churn_value: str, features: Sequence[str]) -> Customers:
    source = labelled(sheet, label, churn_value)
    if not source.numeric:
        raise UnusableError("No column other than {column} holds numbers.", column=label)
    if not features and not source.guess_features():
        raise UnusableError(
            "The only numbers are identifiers, such as {column}. Add a column that measures "
            "something, such as the monthly bill.",
            column=source.numeric[0],
        )
    if not 1 <= len(features) <= MOST_FEATURES:
        raise UnusableError("Choose from 1 to {limit} numeric features.", limit=MOST_FEATURES)

    x = np.column_stack([source.feature(name) for name in features])
    complete = ~np.isnan(x).any(axis=1)
    kept = source.known.copy()
    kept[kept] = complete
    left = source.left[kept]

    if not kept.any():
        raise UnusableError("Every row has an empty cell in one of the chosen columns.")
    if left.all() or not left.any():
        raise UnusableError(
            "Only one class: {count} of the {rows} usable rows have “{value}” in {column}. "
            "The model needs both customers who left and customers who stayed.",
            count=int(left.sum()),
            rows=len(left),
            value=excerpt(churn_value),
            column=label,
        )
    return Customers(x[complete], left.astype(float), sheet.lines[~kept])
