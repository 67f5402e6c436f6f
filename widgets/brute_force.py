"""Trying v values for each of n weights means vⁿ networks. How long would that take?"""

from itertools import pairwise, product
from math import floor, log, log10

import numpy as np

import pizarra as pz

YEAR = 365.25 * 24 * 3600  # seconds
UNIVERSE = 13.8e9 * YEAR
MACHINES = {"laptop": 1e11, "Summit": 2e17}  # operations a second
MOST_DRAWN, LONGEST_DRAWN = 32, 1e80


def time_to_try(v: int, n: int, speed: float) -> float:
    return float(v**n / speed)  # vⁿ trials, at so many a second


def affordable(v: int, speed: float) -> int:
    """The largest n that would be done by now, had the search begun with the universe."""
    return floor(log(speed * UNIVERSE, v))


@pz.widget
def brute_force(
    inputs: int = pz.Slider(1, 8, 4, label="Inputs"),
    hidden: int = pz.Slider(1, 6, 4, label="Hidden neurons"),
    outputs: int = pz.Slider(1, 3, 1, label="Outputs"),
    values: int = pz.Slider(2, 10_000, 1000, log=True, label="Values per weight"),
    speed: float = pz.Slider(1e9, 1e21, 2e17, log=True, label="Trials a second", stops=MACHINES),
    biases: bool = pz.Toggle(False, label="Search the biases too"),
) -> pz.Figure:
    weights = inputs * hidden + hidden * outputs
    parameters = weights + hidden + outputs
    n = parameters if biases else weights
    seconds = time_to_try(values, n, speed)

    sizes = np.arange(MOST_DRAWN + 1)
    off_the_chart = n > MOST_DRAWN or seconds > LONGEST_DRAWN
    clock = pz.Plot(
        pz.hrule(1, "a second", dash="dotted"),
        pz.hrule(YEAR, "a year", dash="dotted"),
        pz.hrule(UNIVERSE, "age of the universe", color="sepia"),
        pz.line(sizes, float(values) ** sizes / speed, color="gold", dots=True),
        pz.point(n, seconds, "this network"),
        x=pz.Axis("numbers to find, n", (0, MOST_DRAWN)),
        y=pz.Axis("time to try them all", (1e-22, LONGEST_DRAWN), log=True, unit="s"),
        cropped=True,
        alert=pz.Text("Off the chart: {seconds:.0e s}", seconds=seconds) if off_the_chart else "",
    )
    return [
        clock,
        drawing([inputs, hidden, outputs]),
        pz.Readout("searched", n, "Numbers to find"),
        pz.Readout("weights", weights, "Weights", shown=False),
        pz.Readout("parameters", parameters, "With biases", shown=False),
        pz.Readout("combinations", values**n, "Combinations"),
        pz.Readout("seconds", seconds, "Seconds"),
        pz.Readout("ages", seconds / UNIVERSE, "Ages of the universe", fmt=".1e"),
        pz.Readout("log10_combinations", n * log10(values), shown=False),
        pz.Readout("affordable", affordable(values, speed), shown=False),
    ]


def drawing(sizes: list[int]) -> pz.Diagram:
    edges = [
        pz.Edge((k, j), (k + 1, i))
        for k, (sources, targets) in enumerate(pairwise(sizes))
        for j, i in product(range(sources), range(targets))
    ]
    layers = [[pz.Node()] * size for size in sizes]
    return pz.Diagram(layers, edges, ["inputs", "hidden", "outputs"], title="Each line is a weight")
