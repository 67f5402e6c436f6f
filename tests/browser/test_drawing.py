"""Lecture 4 in a browser: drawing on the pad, and taking the trained weights home."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.fingers import Fingers, centre
from tests.support.handwriting import drawn
from tests.support.visit import PHONE
from widgets.models.metrics import evaluate
from widgets.models.mnist_training import training_digits
from widgets.models.storage import load_network

DECK = {
    "slides/digits.md": """
        ## Draw

        ```widget digit_draw
        ```

        Draw a digit. Then turn the centring off, and draw it small, in a corner.

        ### Setup
        [A one](?digit_draw.drawing=55,18,47,82)

        ---

        ```widget digit_training
        epochs: 1
        ```
    """
}


class Hand:
    """Draws on the pad as the browser's own input would, with a mouse, a pen or a finger."""

    def __init__(self, widget):
        self.widget = widget
        self.pad = widget.element.locator(".pad > svg")
        self.input = widget.page.context.new_cdp_session(widget.page)

    def send(self, tool, phase, point):
        """Phase 0 presses, 1 moves and 2 lifts."""
        box = self.box
        at = {"x": box["x"] + point[0] * box["width"], "y": box["y"] + point[1] * box["height"]}
        if tool == "touch":
            kind = ("touchStart", "touchMove", "touchEnd")[phase]
            points = [at] if phase < 2 else []
            self.input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            kind = ("mousePressed", "mouseMoved", "mouseReleased")[phase]
            held = {"button": "left", "buttons": int(phase < 2), "pointerType": tool}
            self.input.send("Input.dispatchMouseEvent", {"type": kind, **held, **at})

    def draw(self, tool, strokes, lift=True):
        self.box = self.pad.bounding_box()
        for first, *rest in strokes:
            self.send(tool, 0, first)
            for point in rest:
                self.send(tool, 1, point)
            if lift:
                self.send(tool, 2, rest[-1])
        self.widget.page.evaluate("new Promise(requestAnimationFrame)")  # moves arrive by frames
        got = self.widget.wait().readouts()
        return got["digit_plain"], got["digit_augmented"]

    def clear(self):
        self.widget.control("drawing").click()
        assert self.widget.wait().readouts()["digit_plain"] is None


def test_mouse_and_pen_on_a_scaled_slide_and_then_the_weights(publish, visit):
    reader = visit(publish(DECK), "digits/", viewport={"width": 1024, "height": 768})
    widget = reader.widget("digit_draw").wait()
    hand = Hand(widget)

    # The first stroke replaces the example, and the answer comes before the button is let go.
    assert hand.draw("mouse", drawn(7), lift=False) == (7, 7)
    hand.send("mouse", 2, drawn(7)[0][-1])
    corners = np.array(widget.state()["drawing"].split(","), float).reshape(-1, 2)
    assert corners == pytest.approx(100 * drawn(7)[0], abs=1)

    for tool, digit, size, middle in [
        ("mouse", 2, 0.8, (0.5, 0.5)),
        ("mouse", 4, 0.25, (0.8, 0.2)),
        ("pen", 5, 0.6, (0.4, 0.6)),
        ("pen", 1, 0.3, (0.1, 0.8)),
    ]:
        hand.clear()
        assert hand.draw(tool, drawn(digit, size, middle)) == (digit, digit)

    hand.clear()
    widget.control("prepare").uncheck()
    plain, augmented = hand.draw("pen", drawn(4, 0.5, (0.68, 0.66)))
    assert plain != 4 == augmented

    reader.page.get_by_role("link", name="A one").press("Enter")
    assert widget.wait().readouts()["digit_augmented"] == 1

    training = reader.widget("digit_training").wait().finish()
    with reader.page.expect_download() as download:
        training.element.get_by_role("link", name="Weights").click()
    assert download.value.suggested_filename == "digits.npz"
    held_out = training_digits().take(slice(4000, None))
    accuracy = evaluate(load_network(download.value.path()), held_out).accuracy
    assert accuracy > 0.7
    assert accuracy == pytest.approx(training.readouts()["accuracy"], abs=0.002)


def test_a_finger_draws_beside_the_answer_without_moving_the_slide(publish, visit):
    reader = visit(publish(DECK), "digits/", **PHONE)
    widget = reader.widget("digit_draw").wait()
    hand = Hand(widget)
    place = hand.pad.bounding_box()

    assert hand.draw("touch", drawn(0, 0.9)) == (0, 0)
    hand.clear()
    assert hand.draw("touch", drawn(7, 0.3, (0.75, 0.25))) == (7, 7)

    assert reader.page.evaluate("Reveal.getIndices().h") == 0
    assert hand.pad.bounding_box() == place
    expect(hand.pad).to_be_in_viewport(ratio=1)
    expect(widget.element.locator(".readouts")).to_be_in_viewport(ratio=1)

    # A ready-made digit is replaced, like the slide's own.
    reader.page.get_by_role("link", name="A one").tap()
    assert hand.draw("touch", drawn(7)) == (7, 7)
    assert "_" not in widget.state()["drawing"]

    # A flick, and at once a tap on Clear.
    fingers, clear = Fingers(reader), centre(widget.control("drawing"))
    fingers.swipe(centre(hand.pad), 60, 0)
    fingers.tap(clear)
    assert widget.state()["drawing"] == ""

    # A thumb that rests beside the pad, or on it, neither draws nor gets in the way.
    for thumb in (centre(reader.page.locator(".present h2")), centre(hand.pad, 0.1)):
        fingers.swipe(centre(hand.pad), 0, 60, resting=thumb)
        points = np.array(widget.state()["drawing"].split(","), float).reshape(-1, 2)
        assert len(points) > 3
        assert points[:, 0] == pytest.approx(50, abs=1)
        fingers.tap(clear)
