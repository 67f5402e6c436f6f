import pytest

import pizarra as pz
from pizarra.kit.frame import render
from pizarra.kit.text import Locale


def unused(*items):
    @pz.widget
    def bell(mean=pz.Slider(0, 9, 1), spread=pz.Slider(1, 9, 1)):
        return [pz.Readout("top", mean / spread), *items]

    return render(next(bell.figures({})), Locale(), None)["unused"]


def test_a_frame_lists_each_unused_control_once():
    assert unused() == unused(pz.Unused()) == []
    assert unused(pz.Unused("spread"), pz.Unused("mean", "spread")) == ["mean", "spread"]


@pytest.mark.parametrize("name", ["spraed", 1.0, ["mean"]])
def test_anything_but_a_controls_name_is_refused_with_the_names(name):
    with pytest.raises(ValueError, match="not a control of bell; its controls are: mean, spread"):
        unused(pz.Unused(name))
