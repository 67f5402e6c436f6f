"""Joins a lecture's text to its widgets: checks every name in it, and draws the still frames."""

import re
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...kit.controls.base import Control
from ...kit.controls.view import VIEW, ViewControl
from ...kit.frame import Size
from ...kit.text import Locale
from ..markdown.lecture import Lecture, Slide, WidgetBlock
from ..problems import Problem, noting, suggest
from ..widgets.answers import Still
from ..widgets.crew import Crew
from ..widgets.datafiles import data_files
from ..widgets.loaded import Library, LoadedWidget
from ..widgets.stills import draw_still, waiting
from . import layout
from .catalogues import Catalogues

_TOUCHED = re.compile(r'data-(?:drags|sets)="([^"=]+)')  # controls that a mark moves
# A widget that calls an exercise needs the feature's script, even in a lecture with no such block.
USES_CODE = '<template data-uses="code"></template>'


@dataclass(frozen=True)
class Embedded:
    """A widget on a slide."""

    block: WidgetBlock
    loaded: LoadedWidget
    state: dict[str, str]  # every control's value on this slide, spelled as in a URL
    shown: dict[str, Control]
    columns: int  # of controls
    size: Size
    locale: Locale = field(compare=False)  # `still` was drawn with it
    still: Still
    data: dict[str, Path]  # to publish with it, by path in widgets/
    waits: bool = False  # for a student's version of an exercise whose solution is withheld


class Embedder:
    """Sets the `crew` to draw a lecture's widgets. Call `finish` once it has."""

    def __init__(
        self,
        lecture: Lecture,
        library: Library,
        of_cells: Mapping[str, LoadedWidget],
        catalogues: Catalogues,
        crew: Crew,
    ) -> None:
        self.of_cells = of_cells
        self.lecture, self.library, self.catalogues, self.crew = lecture, library, catalogues, crew
        self.ids = [block.id for slide in lecture.slides for block in slide.widgets]
        self.widgets: dict[str, Embedded] = {}
        self.problems: list[Problem] = []
        self._drawings: list[Future[Embedded]] = []
        for slide in lecture.slides:
            for block in slide.widgets:
                with noting(self.problems):
                    self._begin(slide, block)

    def finish(self) -> list[Problem]:
        """Fills in `widgets`, and says what is wrong with them or with the text's use of them."""
        for drawing in self._drawings:
            with noting(self.problems):
                self._accept(drawing.result())
        self._check_references()
        return self.problems

    def withhold(self, exercises: Mapping[str, LoadedWidget]) -> None:
        for key, each in self.widgets.items():
            if files := sorted(each.still.solved & exercises.keys()):
                still = waiting(each.still, exercises[files[0]].name, each.locale, each.size)
                self.widgets[key] = replace(each, still=still, waits=True)
            for file in sorted(each.still.compared & exercises.keys()):
                message = (
                    f"This figure asks for {exercises[file].name}.solution, which is NaN while "
                    "that is withheld. Draw only the student's version."
                )
                self.lecture.warnings.append(self.lecture.problem(each.block.line, message))

    def _begin(self, slide: Slide, block: WidgetBlock) -> None:
        try:
            loaded = self.of_cells.get(block.name) or self.library.load(block.name)
        except KeyError:
            hint = suggest(block.name, [*self.of_cells, *self.library.names()])
            self._complain(block.line, f"There is no widget named '{block.name}'. {hint}")
            return
        controls = loaded.controls
        state = {name: control.default for name, control in controls.items()}
        for name, text in block.values.items():
            line = block.key_lines[name]
            control = self._control(loaded, name, line)
            if control and (value := self._value(loaded, name, text, line)) is not None:
                state[name] = value
        for name in block.hide:
            self._control(loaded, name, block.key_lines["hide"])
        shown = {name: control for name, control in controls.items() if name not in block.hide}
        columns, size = layout.arrange(slide, shown.values())
        language = self.lecture.language
        locale = Locale(language, self.catalogues.widget(loaded, language))
        moves = self.lecture.moves(block.id)
        if (loaded.exercises or loaded.address.making) and USES_CODE not in slide.body:
            slide.body += USES_CODE

        def draw() -> Embedded:
            still = draw_still(loaded, state, locale, size, block.goal)
            data = data_files(loaded, state, still, moves)
            return Embedded(block, loaded, state, shown, columns, size, locale, still, data)

        self._drawings.append(self.crew.submit(loaded.address, draw))

    def _accept(self, embedded: Embedded) -> None:
        block = embedded.block
        self.widgets[block.id] = embedded
        for name in _TOUCHED.findall(embedded.still.html):
            self._control(embedded.loaded, name, block.line)
        if block.goal:
            self._readout(embedded, block.goal.readout, block.key_lines["goal"])

    def _check_references(self) -> None:
        for live in self.lecture.live_numbers:
            if widget := self._widget(live.widget_id, live.line):
                self._readout(widget, live.readout, live.line)
        for preset in self.lecture.presets:
            if widget := self._widget(preset.widget_id, preset.line):
                self._value(widget.loaded, preset.control, preset.value, preset.line)
        if self.lecture.cover:
            self._widget(self.lecture.cover, 1)

    def _widget(self, widget_id: str, line: int) -> Embedded | None:
        if widget_id not in self.ids:
            hint = suggest(widget_id, self.ids)
            self._complain(line, f"This lecture has no widget with the id '{widget_id}'. {hint}")
        return self.widgets.get(widget_id)  # one that failed has been reported already

    def _control(self, loaded: LoadedWidget, name: str, line: int) -> Control | None:
        if name not in loaded.controls:
            hint = suggest(name, loaded.controls)
            self._complain(line, f"The widget '{loaded.name}' has no control '{name}'. {hint}")
        return loaded.controls.get(name)

    def _value(self, loaded: LoadedWidget, name: str, text: str, line: int) -> str | None:
        control = ViewControl() if name == VIEW else self._control(loaded, name, line)
        try:
            return control.canonical(text) if control else None
        except ValueError as error:
            self._complain(line, f"The control '{name}' cannot take this value: {error}.")
            return None

    def _readout(self, widget: Embedded, name: str, line: int) -> None:
        if name not in widget.still.readouts:
            hint = suggest(name, widget.still.readouts)
            self._complain(
                line, f"The widget '{widget.block.name}' has no readout '{name}'. {hint}"
            )

    def _complain(self, line: int, message: str) -> None:
        self.problems.append(self.lecture.problem(line, message))
