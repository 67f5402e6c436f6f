import itertools
import os
import sys

import numpy as np
import physics

from pizarra import (
    Axis,
    Button,
    Choice,
    Plot,
    Point,
    Progress,
    Readout,
    Seed,
    Slider,
    Stop,
    Toggle,
    dots,
    handle,
    line,
    vrule,
    widget,
)


@widget
def decay(rate=Slider(0.1, 3.0, 1.0, stops={"√2": 2**0.5}, unit="/s"), start=Slider(1, 2000, 1000)):
    t = np.linspace(0, 5, 200)
    plot = Plot(line(t, start * np.exp(-rate * t)), x="t", y="N")
    return [plot, Readout("half_life", physics.half_life(rate))]


@widget
def everything(
    width=Slider(0.001, 10.0, 0.1, log=True),
    row=Slider(0, 2, 0, play=0.3),
    tau=Slider(0.0, 10.0, 8.0),
    at=Point((0, 10), (0, 10), (2, 2)),
    flip=Toggle(),
    kind=Choice(["a", "b & c"]),
    seed=Seed(9),
    step=Button(records="width", repeat=10),
):
    marks = (
        dots([1, 4, 6], [8, 8, 8], picks="row"),
        handle(*at, drags="at"),
        vrule(tau, drags="tau"),
    )
    values = {"width": width, "row": row, "tau": tau, "x": at[0], "y": at[1], "flip": flip}
    values |= {"kind": len(kind), "seed": seed, "walked": sum(step)}
    return [
        Plot(*marks, x=Axis("x", (0, 10)), y=Axis("y", (0, 10))),
        Stop("tau", seed / 2 + 0.013, "half"),
        Stop("row", 0.4, "near"),
        *(Readout(name, value, shown=False) for name, value in values.items()),
    ]


@widget
def fragile(how=Choice(["fine", "raise", "loop", "crash"])):
    if how == "raise":
        raise ValueError("<b>no</b>")
    if sys.platform != "emscripten":
        how = "fine"  # the build tries each choice, and would wait for the loop
    if how == "crash":
        os.abort()
    while how == "loop":
        pass
    return [Readout("answer", 42)]


@widget
def count(to=Slider(1, 5000, 3)):
    for n in itertools.islice(itertools.count(1), to):
        yield [Readout("n", n), Progress(n / to)]
