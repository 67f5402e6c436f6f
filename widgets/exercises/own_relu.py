"""ReLU, a = max(0, z), with its slope, and how much of a signal it lets through."""

import numpy as np

import pizarra as pz

from ..models import Array
from ..models.mulberry import normals
from .undrawable import alert_for

Z = np.linspace(-3, 3, 121)
HEIGHTS = (-1, 3)


@pz.exercise(
    hints=[
        "`np.maximum` compares number by number. `np.max` finds the largest of all.",
        "`z > 0` is true where the unit is on, and true counts as 1.",
    ]
)
def relu(z: Array) -> tuple[Array, Array]:
    """z is an array of any shape."""
    a = np.maximum(z, 0)  # blank
    slope = z > 0  # blank  # 0 at z = 0
    return a, slope


@relu.check
def check_relu(attempt: pz.Attempt) -> None:
    z = np.array([-2.0, 0.5, 3.0])
    call = attempt.given(z)
    a, slope = call.part(0, "a"), call.part(1, "slope")
    a.is_not(z.max(), "`np.max` gives the largest of all. You want `np.maximum`.")
    a.is_not(np.abs(z), "A negative sum becomes 0, not positive.")
    a.agrees()
    slope.is_not(1, "The slope is 1 only where the unit is on.")
    slope.is_not(a.result, "Where the unit is on, the slope is 1, however large z is.")
    slope.returns([0, 1, 1])
    call = attempt.given(np.array([[0.0, 1.0], [-1.0, 2.0]]))
    call.part(1, "slope").is_not([[1, 1], [0, 1]], "At exactly 0, count the unit as off.")
    call.agrees()
    attempt.given(np.array([1e6, -1e-9, 1e-9, -1e6, np.pi])).agrees()


@pz.widget
def own_relu(mean: float = pz.Slider(-2.0, 2.0, 0.0, step=0.1, label="Mean of z")) -> pz.Figure:
    a, slope = relu.safely(Z)
    noise = normals(9, 1, 1000)[0]
    sums = mean + np.concatenate([noise, -noise])
    passed, _ = relu.safely(sums)
    with np.errstate(over="ignore"):
        kept = np.mean(passed**2) / np.mean(sums**2)
    bell = np.exp(-((Z - mean) ** 2) / 2)
    plot = pz.Plot(
        pz.band(Z, 0 * Z, 2 * bell, "the sums", color="grey"),
        pz.line(Z, a, "a", color="gold", dash="solid", width=4),
        pz.line(Z, 1.0 * slope, "slope", color="ink", dash="dashed", width=2),
        x=pz.Axis("z", (-3, 3)),
        y=pz.Axis("", HEIGHTS),
        alert=alert_for(a, HEIGHTS),
        legend=True,
        cropped=True,
    )
    return [plot, pz.Readout("kept", kept, "Mean square of a, over z's")]
