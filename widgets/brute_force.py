"""Trying v values for each of n weights means vⁿ networks. How long would that take?"""

from itertools import pairwise, product
from math import floor, log, log10

import numpy as np

from pizarra import (
    Axis,
    Diagram,
    Edge,
    Figure,
    Node,
    Plot,
    Readout,
    Slider,
    Text,
    Toggle,
    hrule,
    line,
    point,
    widget,
)

YEAR = 365.25 * 24 * 3600  # seconds
UNIVERSE = 13.8e9 * YEAR
MACHINES = {"laptop": 1e11, "Summit": 2e17}  # operations a second
MOST_DRAWN, LONGEST_DRAWN = 32, 1e80


@widget
def brute_force(
    inputs: int = Slider(1, 8, 4, label="Inputs"),
    hidden: int = Slider(1, 6, 4, label="Hidden neurons"),
    outputs: int = Slider(1, 3, 1, label="Outputs"),
    values: int = Slider(2, 10_000, 1000, log=True, label="Values per weight"),
    speed: float = Slider(1e9, 1e21, 2e17, log=True, label="Trials a second", stops=MACHINES),
    biases: bool = Toggle(False, label="Search the biases too"),
) -> Figure:
    weights = inputs * hidden + hidden * outputs
    parameters = weights + hidden + outputs
    n = parameters if biases else weights
    combinations = values**n
    seconds = combinations / speed
    affordable = floor(log(speed * UNIVERSE, values))  # the largest n that would be done by now

    sizes = np.arange(MOST_DRAWN + 1)
    off_the_chart = n > MOST_DRAWN or seconds > LONGEST_DRAWN
    clock = Plot(
        hrule(1, "a second", dash="dotted"),
        hrule(YEAR, "a year", dash="dotted"),
        hrule(UNIVERSE, "age of the universe", color="sepia"),
        line(sizes, float(values) ** sizes / speed, color="gold", dots=True),
        point(n, seconds, "this network"),
        x=Axis("numbers to find, n", (0, MOST_DRAWN)),
        y=Axis("time to try them all", (1e-22, LONGEST_DRAWN), log=True, unit="s"),
        cropped=True,
        alert=Text("Off the chart: {seconds:.0e s}", seconds=seconds) if off_the_chart else "",
        weight=2.1,
        aspect=1.25,
    )
    return [
        clock,
        drawing([inputs, hidden, outputs]),
        Readout("weights", weights, "Weights"),
        Readout("parameters", parameters, "With biases"),
        Readout("combinations", combinations, "Combinations"),
        Readout("seconds", seconds, "Seconds"),
        Readout("ages", seconds / UNIVERSE, "Ages of the universe", fmt=".1e"),
        Readout("log10_combinations", n * log10(values), shown=False),
        Readout("affordable", affordable, shown=False),
    ]


def drawing(sizes: list[int]) -> Diagram:
    edges = [
        Edge((k, j), (k + 1, i))
        for k, (sources, targets) in enumerate(pairwise(sizes))
        for j, i in product(range(sources), range(targets))
    ]
    layers = [[Node()] * size for size in sizes]
    return Diagram(layers, edges, ["inputs", "hidden", "outputs"], title="Each line is a weight")
