"""Touches, made as the browser's own input makes them."""

STEPS = 5


def centre(locator, share=0.5):
    box = locator.bounding_box()
    return box["x"] + box["width"] * share, box["y"] + box["height"] / 2


class Fingers:
    def __init__(self, opened):
        self._input = opened.context.new_cdp_session(opened.page)
        self._page = opened.page

    def _send(self, kind, *points):
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def tap(self, point):
        self._send("touchStart", point)
        self._send("touchEnd")
        self._page.evaluate("new Promise(requestAnimationFrame)")

    def swipe(self, start, dx, dy=0, resting=None, flings=True):
        """`resting` is where another finger is down throughout."""
        others = [resting] if resting else []
        if resting:
            self._send("touchStart", resting)
        self._send("touchStart", *others, start)
        for step in range(1, STEPS + 1):
            self._send(
                "touchMove", *others, (start[0] + dx * step / STEPS, start[1] + dy * step / STEPS)
            )
        self._send("touchEnd" if flings else "touchCancel")
