"""IBM's Telco customers (Apache-2.0), encoded and split three ways."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from . import Array, read_only
from .mulberry import permutation
from .storage import DATA
from .training import Examples

EXAM = 1409  # a fifth of the customers for validation, and another for the test


class Split(NamedTuple):
    training: Examples
    validation: Examples
    test: Examples


def one_hot(codes: Array) -> Array:
    """A column of 0 and 1 for each category."""
    return np.eye(codes.max() + 1)[codes]


@cache
def table() -> tuple[Array, ...]:
    """Three quantities, 43 columns for the categories of 16 others, and who left."""
    with np.load(DATA / "telco.npz") as file:
        categories = np.hstack([one_hot(codes) for codes in file["codes"]])
        return read_only(file["hundredths"].T / 100, categories, file["left"].astype(np.intp))


@lru_cache(maxsize=2)
def split(seed: int, with_categories: bool = True) -> Split:
    quantities, categories, left = table()
    test, validation, training = np.split(permutation(seed, len(left)), [EXAM, 2 * EXAM])
    # The scale is learnt too, so it comes from the training rows alone.
    x = (quantities - quantities[training].mean(axis=0)) / quantities[training].std(axis=0)
    if with_categories:
        x = np.hstack([x, categories])
    return Split(*(Examples(*read_only(x[r], left[r])) for r in (training, validation, test)))
