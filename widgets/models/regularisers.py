"""Two cures for overfitting. Both change the gradient in training, and neither the prediction."""

from dataclasses import dataclass, replace

from . import Array
from .activations import ACTIVATIONS
from .mulberry import uniforms
from .network import Gradient, Network, cross_entropy


@dataclass(frozen=True, eq=False)
class Decaying(Network):
    """Weight decay: the loss is L + ½λ ΣW², so each weight's gradient gains λW."""

    decay: float

    def backward(self, x: Array, y: Array) -> tuple[float, Gradient]:
        loss, g = super().backward(x, y)
        penalty = self.decay / 2 * sum(float((W * W).sum()) for W in self.W)
        pulled = [g_W + self.decay * W for g_W, W in zip(g.W, self.W, strict=True)]
        return loss + penalty, Gradient(pulled, g.b)

    def with_theta(self, theta: Array) -> "Decaying":
        moved = super().with_theta(theta)
        return replace(self, W=moved.W, b=moved.b)


@dataclass(frozen=True, eq=False)
class Dropping(Network):
    """Dropout: in training, each example loses each hidden unit with probability p."""

    p: float
    seed: int

    def masks(self, examples: int) -> list[Array]:
        """For each hidden layer: 0 for a lost unit, else 1/(1 − p), so that the mean is 1."""
        widths = [len(b) for b in self.b[:-1]]
        m = (uniforms(self.seed, sum(widths), examples) >= self.p) / (1 - self.p)
        return [m[sum(widths[:k]) :][:width].T for k, width in enumerate(widths)]

    def backward(self, x: Array, y: Array) -> tuple[float, Gradient]:
        f, f_prime = ACTIVATIONS[self.activation]
        m = self.masks(len(y))
        a, z = [x], [x @ self.W[0] + self.b[0]]
        for k in range(1, len(self.W)):
            a.append(f(z[-1]) * m[k - 1])
            z.append(a[-1] @ self.W[k] + self.b[k])
        loss, delta = cross_entropy(z[-1], y)
        g = Gradient([], [])
        for k in reversed(range(len(self.W))):
            g.W.insert(0, a[k].T @ delta)
            g.b.insert(0, delta.sum(axis=0))
            if k > 0:  # a unit that said nothing gets none of the blame
                delta = (delta @ self.W[k].T) * m[k - 1] * f_prime(z[k - 1])
        return loss, g

    def with_theta(self, theta: Array) -> "Dropping":
        """Each step brings new masks."""
        moved = super().with_theta(theta)
        return replace(self, W=moved.W, b=moved.b, seed=self.seed + 1)
