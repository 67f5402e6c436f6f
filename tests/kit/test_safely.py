"""`safely` gives a figure numbers of the right shape, whatever the student's code does."""

import numpy as np
import pytest

import pizarra as pz
from pizarra.kit.practice.use import using


@pz.exercise
def centre(x):
    return x - x.mean(), x.mean()


def run(body, x):
    with using({centre.file: f"def centre(x):\n    {body}"}) as use:
        result = centre.safely(x)
    assert use.called == {centre.file}
    return result


@pytest.mark.parametrize(
    "body", ["pass", "return ..., ...", "return x", "return x, x", "return x, '1'", "exit()", "1 +"]
)
def test_anything_else_is_nan(body):
    centred, mean = run(body, np.arange(3.0))
    assert centred.shape == (3,) and np.isnan(centred).all() and np.isnan(mean)


@pytest.mark.filterwarnings("error")
def test_wrong_numbers_are_kept_and_the_arguments_are_not_changed():
    x = np.arange(3.0)
    centred, mean = run("x /= 0; return [list(x), True]", x)
    assert (centred[1:].tolist(), mean) == ([np.inf, np.inf], 1.0)
    assert x.tolist() == [0, 1, 2]


def test_the_authors_own_mistake_is_not_hidden():
    with pytest.raises(AttributeError):
        run("return x, 0", None)
