"""Every control of the course answers to the hand. `pizarra check` compares the numbers."""

import pytest

from tests.support.decks import ROOT, listed

LECTURES = sorted(path.stem for path in (ROOT / "slides" / "en").glob("*.md"))


def use(control):
    """Once, in its usual way. Gives False if it takes more than a click or a key."""
    kind = control.get_attribute("class").split()[1]
    if kind == "slider":
        slider = control.locator("[type=range]")
        at_top = slider.evaluate("s => s.valueAsNumber == s.max")
        slider.press("ArrowLeft" if at_top else "ArrowRight")
    elif kind == "point":
        control.locator("[name]").first.press("ArrowUp")
    elif kind == "choice" and control.locator("select").count():
        other = control.locator("option:not(:checked)").first.get_attribute("value")
        control.locator("select").select_option(other)
    elif kind in ("choice", "toggle", "seed", "button", "pad"):
        control.locator("[name]:not([type=radio]:checked)").first.click()
    return kind not in ("file", "pick")


@pytest.mark.parametrize("lecture", LECTURES)
def test_each_control_can_be_moved_and_reset(visit, course, lecture):
    opened = visit(course, f"en/{lecture}/", python=False)
    ids = opened.page.locator("[data-widget]").evaluate_all("all => all.map(w => w.dataset.widget)")
    assert ids
    for widget in map(opened.widget, ids):
        for control in widget.element.locator("[data-control]:not([data-unused])").all():
            if use(control):
                assert list(widget.state()) == [control.get_attribute("data-control")]
                widget.control("reset").click()
                assert widget.state() == {}


@pytest.mark.slow
def test_a_lecture_lists_its_own_data_and_no_others(course):
    assert listed(course.files, "en/1-learning", ".npz") == []
    assert {name.split("-")[0] for name in listed(course.files, "en/4-mnist", ".npz")} == {"mnist"}
