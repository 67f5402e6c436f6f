import json
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from widgets.activations import forward
from widgets.models.activations import ACTIVATIONS
from widgets.models.initialisers import INITIALISERS, he
from widgets.models.mulberry import integers, normals
from widgets.models.network import Network, cross_entropy, flatten, initialise
from widgets.models.propagation import square_layers
from widgets.models.storage import load_network, network_to_npz

REFERENCE = json.loads((Path(__file__).parents[1] / "reference.json").read_bytes())


@pytest.mark.parametrize("activation", ACTIVATIONS)
@settings(derandomize=True, deadline=None, max_examples=8)
@given(sizes=st.lists(st.integers(1, 4), min_size=2, max_size=5), seed=st.integers(0, 1000))
def test_gradient_matches_finite_differences(activation, sizes, seed):
    network = initialise(sizes, activation, he, seed)
    theta, h = normals(seed, 1, network.theta.size)[0], 1e-6
    x, y = normals(seed + 1, 5, sizes[0]), integers(seed + 2, 1, 5, below=sizes[-1])[0]

    def loss(theta):
        return -np.log(network.with_theta(theta).probabilities(x)[range(5), y]).mean()

    slopes = [(loss(theta + e) - loss(theta - e)) / (2 * h) for e in h * np.eye(len(theta))]
    value, g = network.with_theta(theta).backward(x, y)
    assert value == pytest.approx(loss(theta))
    assert flatten(g.W, g.b) == pytest.approx(slopes, abs=1e-6)


def test_backpropagation_matches_pytorch():
    """Softmax over (0, z) is the sigmoid of z, so this is lecture 1's 2→2→1 network."""
    p, case = REFERENCE["net_221"]["params"], REFERENCE["net_221"]["main"]
    W = [np.array(p["W1"]).T, np.column_stack([[0, 0], p["w2"]])]
    network = Network(W, [np.array(p["b1"]), np.array([0, p["b2"]])], "relu")
    loss, g = network.backward(np.array([case["x"]]), np.array([case["y"]]))
    assert loss == pytest.approx(case["forward"]["loss"])
    assert g.W[0].T.ravel() == pytest.approx(np.ravel(case["grads"]["W1"]))
    assert g.W[1][:, 1] == pytest.approx(case["grads"]["w2"])
    assert g.norms()[0] == pytest.approx(np.linalg.norm(case["grads"]["W1"]))


def test_a_confident_mistake_has_a_finite_loss():
    loss, delta = cross_entropy(np.array([[1000.0, 0.0]]), np.array([1]))
    assert (loss, delta.tolist()) == (1000, [[1, -1]])


@pytest.mark.parametrize(
    ("name", "variance"), [("normal", 1e-4), ("glorot", 2 / 500), ("he", 0.02), ("lecun", 0.01)]
)
def test_initialisers_tell_inputs_from_outputs(name, variance):
    assert INITIALISERS[name](100, 400, 9).var() == pytest.approx(variance, rel=0.03)


@pytest.mark.parametrize("case", REFERENCE["activation_variance"]["cases"])
def test_variance_by_layer_matches_pytorch(case):
    init, activation = case.replace("001", "").split("_")
    layers = square_layers(INITIALISERS[init], 512, 10, 9)
    variance = [a.var() for a in forward(normals(9, 1000, 512), layers, activation)]
    for layer, expected in REFERENCE["activation_variance"]["cases"][case]["layers"].items():
        assert abs(variance[int(layer) - 1] - expected["mean"]) < 3 * expected["std"]


def test_a_saved_network_comes_back_the_same():
    network = initialise([3] * 12, "selu", he, 9)  # past W9, where names stop sorting in order
    loaded = load_network(BytesIO(network_to_npz(network)))
    assert loaded.activation == "selu"
    assert np.array_equal(loaded.theta, network.theta)
