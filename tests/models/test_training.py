from itertools import islice

import numpy as np
import pytest

from widgets.models.fashion import held_out_clothes, training_clothes
from widgets.models.initialisers import INITIALISERS, constant, he
from widgets.models.metrics import distinct_units, evaluate
from widgets.models.mnist_held_out import held_out_digits
from widgets.models.mnist_training import training_digits
from widgets.models.network import Network, initialise
from widgets.models.optimisers import OPTIMISERS, SGD, Adam
from widgets.models.samples import clouds
from widgets.models.training import Examples, batches, train

CLOUDS = Examples(np.column_stack(clouds(9)[:2]), clouds(9).churn.astype(int))


def finish(network, data, optimiser, steps, batch=64):
    *_, last = train(network, data, optimiser, batch=batch, steps=steps, every=steps, seed=9)
    return last


def race(activation, init, optimiser):
    network = initialise([49, *[32] * 5, 10], activation, INITIALISERS[init], 9)
    last = finish(network, training_clothes(), optimiser, 3000)
    return evaluate(last.network, held_out_clothes()).accuracy, last.gradient.norms()


def test_each_epoch_shows_every_example_once_in_a_new_order():
    rows = Examples(np.arange(10), np.arange(10))
    seen = [batch.y for batch in islice(batches(rows, 4, 9), 6)]
    assert [len(batch) for batch in seen] == [4, 4, 2, 4, 4, 2]
    first, second = np.concatenate(seen).reshape(2, 10).tolist()
    assert first != second
    assert sorted(first) == sorted(second) == list(range(10))


@pytest.mark.parametrize("name", OPTIMISERS)
def test_snapshots_stay_as_they_were_and_do_not_change_the_run(name):
    start = initialise([2, 4, 2], "tanh", he, 9)
    run = list(train(start, CLOUDS, OPTIMISERS[name](0.1), batch=16, steps=25, every=10, seed=9))
    assert [(s.step, s.epoch) for s in run] == [(0, 0), (10, 2), (20, 4), (25, 5)]
    assert run[-1].loss < run[0].loss
    shorter = finish(start, CLOUDS, OPTIMISERS[name](0.1), 20, batch=16)
    assert np.array_equal(run[2].network.theta, shorter.network.theta)
    assert shorter.loss == pytest.approx((run[1].loss + run[2].loss) / 2)
    assert shorter.network.theta.dtype == np.float32


@pytest.mark.filterwarnings("error")
def test_divergence_is_reported_and_not_raised():
    last = finish(initialise([2, 8, 8, 2], "leaky_relu", he, 9), CLOUDS, SGD(1e6), 50)
    assert not np.isfinite(last.loss)
    assert evaluate(last.network, CLOUDS).accuracy == 0.5


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
def test_equal_weights_move_but_stay_equal_and_random_ones_differ(activation):
    equal, unequal = (initialise([2, 6, 2], activation, init, 9) for init in (constant(0.5), he))
    trained = finish(equal, CLOUDS, SGD(0.5), 200).network
    assert not np.allclose(trained.W[0], 0.5)
    assert distinct_units(trained) == 1
    assert distinct_units(finish(unequal, CLOUDS, SGD(0.5), 200).network) == 6


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_zero_weights_never_move(activation):
    trained = finish(initialise([2, 6, 2], activation, constant(0), 9), CLOUDS, SGD(0.5), 50)
    assert not any(W.any() for W in trained.network.W)


@pytest.mark.slow
def test_under_sgd_the_sigmoid_network_is_dead_and_the_relu_one_learns():
    dead, vanishing = race("sigmoid", "normal", SGD(0.05))
    alive, healthy = race("relu", "he", SGD(0.05))
    assert dead == pytest.approx(0.1, abs=0.02)
    assert alive > 0.75
    assert vanishing[0] / vanishing[-1] < 1e-6
    assert healthy[0] / healthy[-1] > 0.1


@pytest.mark.slow
@pytest.mark.parametrize(("activation", "init"), [("sigmoid", "he"), ("relu", "normal")])
def test_either_change_alone_is_not_enough(activation, init):
    assert race(activation, init, SGD(0.05))[0] == pytest.approx(0.1, abs=0.02)


@pytest.mark.slow
def test_adam_partly_rescues_the_sigmoid_network():
    assert 0.4 < race("sigmoid", "normal", Adam(0.01))[0] < race("relu", "he", Adam(0.01))[0]


def test_a_small_network_learns_the_digits():
    last = finish(initialise([784, 64, 10], "relu", he, 9), training_digits(), SGD(0.1), 1570, 32)
    assert evaluate(last.network, held_out_digits()).accuracy > 0.9


def test_evaluation_of_a_case_worked_by_hand():
    x_as_z = Network([np.eye(2)], [np.zeros(2)], "relu")
    p = np.array([[0.9, 0.1], [0.4, 0.6], [0.2, 0.8], [0.3, 0.7]])
    result = evaluate(x_as_z, Examples(np.log(p), np.array([0, 0, 0, 1])))
    assert result.loss == pytest.approx(-np.log([0.9, 0.4, 0.2, 0.7]).mean())
    assert result.accuracy == 0.5
    assert result.confusion.tolist() == [[1, 2], [0, 1]]
    assert result.mistakes.tolist() == [2, 1]
