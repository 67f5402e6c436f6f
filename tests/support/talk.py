"""A small lecture with one of everything that a lecturer touches."""

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import Host

WIDGETS = """
    import numpy as np

    from pizarra import (
        Axis, Choice, File, Pad, Plot, Point, Progress, Readout, Seed, Slider, Toggle, dots, handle,
        line, widget,
    )


    @widget
    def plot(
        width=Slider(1, 10, 3, unit="cm", play=600),
        shape=Choice(["arc", "bow", "cup", "dome"]),
        side=Choice(["left", "right"]),
        grid=Toggle(),
        seed=Seed(7),
        at=Point((0, 10), (0, 10), (2, 8)),
    ):
        axis = Axis("x", (0, 10))
        marks = line([0, width], [0, width]), dots([5], [5], picks="width", rows=[9])
        figure = Plot(*marks, handle(*at, drags="at"), x=axis, y=axis)
        return [figure, Readout("area", width**2)]


    @widget
    def count(limit=Slider(2, 5000, 2), table=File()):
        for n in range(1, limit + 1):
            size = len(table.data) if table else 0
            figure = Plot(line(np.arange(2), [0, n]))
            yield [figure, Readout("n", n), Readout("size", size), Progress(n / limit)]


    @widget
    def sketch(strokes=Pad([[(0.2, 0.2), (0.8, 0.8)]])):
        return [Plot(line([0, 1], [0, len(strokes)])), Readout("strokes", len(strokes))]
"""

LECTURE = r"""
    # A talk

    Note: Welcome them.

    ---

    ## A square

    ```widget plot
    goal: area > 50
    ```

    Its area is `=plot.area`.

    ### Setup
    One side is $w$.

    ### Things to do
    1. [Widen it](?plot.width=5) a little.
    2. [Widen it more](?plot.width=8), as in [the first](?plot.width=5).

    ### Reading
    Along the diagonal.

    ### Takeaway
    Areas grow quickly.

    ### Terms
    [A later slide](#/count) counts.

    Note: Whisper that $w^2$ is `=plot.area` now.

    ---

    ## A question

    What is the area?

    Nine, to begin with. {.fragment}

    ---

    ## Counting

    ```widget count
    ```

    ---

    ## Drawing

    ```widget sketch
    ```
"""

TALK = {
    "slides/deck.yaml": "notes: public",
    "widgets/talk.py": WIDGETS,
    "slides/en/talk.md": LECTURE,
    "slides/es/talk.md": LECTURE,
}


@pytest.fixture(scope="session")
def talk(tmp_path_factory):
    host = Host(build_site(write_deck(tmp_path_factory.mktemp("talk"), TALK)))
    yield host
    host.stop()


def place(page):
    """The index of the slide on show."""
    return page.evaluate("Reveal.getIndices().h")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def open_speaker_view(page):
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    speaker = popup.value
    current = speaker.locator("main")
    expect(current.locator("section.present")).to_be_visible()
    return speaker, current
