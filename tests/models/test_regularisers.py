"""Weight decay, dropout and batch normalisation, against their definitions."""

import numpy as np
import pytest

from widgets.models.activations import ACTIVATIONS
from widgets.models.batch_norm import normalised
from widgets.models.initialisers import he
from widgets.models.mulberry import integers, normals
from widgets.models.network import Network, cross_entropy, flatten, initialise
from widgets.models.regularisers import Decaying, Dropping

KINDS = {
    "decay": lambda n: Decaying(n.W, n.b, n.activation, 0.3),
    "dropout": lambda n: Dropping(n.W, n.b, n.activation, 0.4, seed=5),
    "batch norm": normalised,
}
X, Y = normals(1, 6, 3), integers(2, 1, 6, below=2)[0]


def random_network(kind, sizes=(3, 4, 3, 2), activation="tanh", seed=9):
    network = KINDS[kind](initialise(sizes, activation, he, seed))
    return network.with_theta(normals(seed, 1, network.theta.size)[0])


def plain_loss(network, x=X, y=Y):
    return Network(network.W, network.b, network.activation).backward(x, y)[0]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_the_gradient_matches_finite_differences(kind, activation):
    for seed, sizes in enumerate([(3, 2), (3, 1, 2), (3, 4, 2, 3, 2)]):
        network, h = random_network(kind, sizes, activation, seed), 1e-6
        theta = network.theta
        up, down = (
            np.array([network.with_theta(theta + e).backward(X, Y)[0] for e in step])
            for step in (h * np.eye(len(theta)), -h * np.eye(len(theta)))
        )
        _, g = network.with_theta(theta).backward(X, Y)
        assert flatten(g.W, g.b) == pytest.approx((up - down) / (2 * h), abs=1e-6)


def test_decay_charges_for_weights_and_not_for_biases():
    network = random_network("decay")
    penalty = 0.15 * sum(np.linalg.norm(W) ** 2 for W in network.W)
    assert network.backward(X, Y)[0] == pytest.approx(plain_loss(network) + penalty)


def test_dropout_is_a_thinned_network_for_each_example():
    network = random_network("dropout")
    (first, second), (W1, W2, W3) = network.masks(len(Y)), network.W
    thinned = (
        Network([W1, W2 * m[:, None], W3 * n[:, None]], network.b, "tanh")
        for m, n in zip(first, second, strict=True)
    )
    losses = [plain_loss(each, X[[i]], Y[[i]]) for i, each in enumerate(thinned)]
    assert network.backward(X, Y)[0] == pytest.approx(np.mean(losses))


def test_masks_drop_a_share_p_keep_the_mean_and_are_new_at_each_step():
    network = random_network("dropout")
    now, then = (np.hstack(n.masks(3000)) for n in (network, network.with_theta(network.theta)))
    assert (now == 0).mean(axis=0) == pytest.approx([0.4] * 7, abs=0.03)
    assert now.mean() == pytest.approx(1, abs=0.02)
    assert np.corrcoef(np.hstack([now, then]).T) == pytest.approx(np.eye(14), abs=0.07)


def test_dropout_predicts_with_every_unit():
    network = random_network("dropout")
    assert cross_entropy(network.forward(X)[1][-1], Y)[0] == plain_loss(network)


def test_normalised_sums_have_the_mean_beta_and_the_deviation_gamma():
    network = random_network("batch norm")
    settled = network.settled(X)
    for z, (beta, gamma) in zip(settled.forward(X)[1][:-1], network.b[:-1], strict=True):
        assert z.mean(axis=0) == pytest.approx(beta)
        assert z.std(axis=0) == pytest.approx(abs(gamma), rel=0.01)
    assert plain_loss(settled) == pytest.approx(network.backward(X, Y)[0])
