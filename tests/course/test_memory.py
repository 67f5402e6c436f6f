"""The browser's Python collects cycles late, so a frame that leaves any makes its heap grow."""

import gc
from importlib import import_module

import pytest

from pizarra.kit.running.run import Run
from pizarra.kit.text import Locale


@pytest.mark.parametrize(
    "name", ["valley", "race", "capacity", "neuron_map", "net_forward", "churn"]
)
def test_a_frame_leaves_nothing_for_the_collector(name):
    def draw():
        run = Run(getattr(import_module(f"widgets.{name}"), name), {})
        run.advance()
        run.draw(Locale(), (840, 470))

    draw()
    gc.collect()
    gc.disable()
    try:
        draw()
        assert gc.collect() == 0
    finally:
        gc.enable()
