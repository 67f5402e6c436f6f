import pytest

from tests.support.decks import readouts
from tests.support.moves import links
from widgets.symmetry import symmetry

pytestmark = pytest.mark.slow


def test_the_moves_and_the_challenge():
    zero, equal, more, random = (
        readouts(symmetry, **symmetry.arguments(state))
        for state in links(symmetry, "en/3-initialisation")
    )
    assert (zero["moved"], zero["accuracy"], zero["distinct_units"]) == (0, 0.6, 1)
    for copies in equal, more:
        assert copies["distinct_units"] == 1
        assert copies["moved"] > 1
        assert copies["accuracy"] < 0.7
    assert (random["distinct_units"], random["accuracy"]) == (4, 1)


@pytest.mark.parametrize(("activation", "moves"), [("relu", False), ("sigmoid", True)])
def test_from_zero_only_the_sigmoid_moves_and_even_then_as_one_unit(activation, moves):
    got = readouts(symmetry, init="zero", activation=activation)
    assert (got["moved"] > 0, got["distinct_units"]) == (moves, 1)


def test_it_takes_three_units_to_enclose_the_disc():
    assert readouts(symmetry, init="random", hidden=2)["accuracy"] == pytest.approx(0.84, abs=0.01)
    assert readouts(symmetry, init="random", hidden=3)["accuracy"] > 0.95
