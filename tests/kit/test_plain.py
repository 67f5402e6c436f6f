import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays, scalar_dtypes

from pizarra.kit.practice.plain import Plain

LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary()
LEAVES |= st.fractions() | arrays(scalar_dtypes(), (2, 1)) | st.builds(np.float32, st.just(1.5))
VALUES = st.recursive(
    LEAVES, lambda v: st.lists(v) | st.tuples(v, v) | st.dictionaries(st.integers() | st.text(), v)
)


def crossed(value):
    return Plain().unpack(json.loads(json.dumps(Plain().pack(value))))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(VALUES)
def test_a_value_crosses_whole(value):
    assert repr(crossed(value)) == repr(value)


def test_tables_keep_their_labels_and_other_objects_equal_nothing():
    table = pd.DataFrame({"a": [1, 2], "b": [Fraction(1), "x"]}, index=["p", "q"])
    assert crossed(table).equals(table) and crossed(table.a).equals(table.a)
    assert crossed(type("Liar", (), {"__eq__": lambda *_: True})()) != 1
    assert repr(Plain().unpack(["object", "os", "_wrap_close", ["dict"]])).startswith("<[")
    with pytest.raises(ValueError, match="OBJECT"):
        Plain().unpack(["array", "O", [1], "AAAAAAAAAAA=", False])


def test_a_call_is_relived_in_place_and_with_its_error():
    def step(net, counts):
        net[0] -= 1
        counts["n"] = 1
        return net

    outcome = Plain().outcome(step, (([np.ones(2)],), {"counts": {}}))
    net, counts = [weights := np.ones(2)], {}
    assert Plain().relive(outcome, ((net,), {"counts": counts})) is net
    assert (net[0] is weights, weights.tolist(), counts) == (True, [0, 0], {"n": 1})
    with pytest.raises(KeyError, match="'n'"):
        Plain().relive(Plain().outcome(lambda: {}["n"], ((), {})), ((), {}))


def test_what_a_result_shares_with_itself_and_its_input_stays_shared():
    def relived(function, grid):
        return Plain().relive(Plain().outcome(function, ((crossed(grid),), {})), ((grid,), {}))

    grid = [[1], [1]]
    rows, shallow = relived(lambda _: [[0]] * 2, grid), relived(lambda g: g[:], grid)
    assert rows[0] is rows[1] and shallow[1] is grid[1] and shallow is not grid
    assert relived(lambda g: [[*row] for row in g], grid)[0] is not grid[0]
