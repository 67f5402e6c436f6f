"""The parts of an ipywidgets display. None is drawn: showing one notes what it is tied to."""

from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

from ..notebook.rich import Typed
from ..running.console import clear_output, display, made
from ..widget import Widget


class Component:
    value: Any = None
    description = ""
    is_tied = False  # to a function's argument
    children: Sequence[object] = ()
    make_figure: Callable[[], Widget] | None = None  # when it is shown, as its inputs then are

    def __init__(self, value: Any = None, **traits: Any) -> None:
        for name in "layout", "style":
            look = traits.get(name) or {}
            traits[name] = SimpleNamespace(**look) if isinstance(look, dict) else look
        vars(self).update(traits)
        if value is not None:
            self.value = value

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def parts(self) -> Iterator[object]:
        yield self
        for child in self.children:
            yield from child.parts() if isinstance(child, Component) else [child]

    def show(self) -> None:
        parts = [*dict.fromkeys(self.parts())]
        is_beside_a_figure = any(getattr(part, "make_figure", None) for part in parts)
        for part in parts:
            if not isinstance(part, Component):  # another library's widget
                display(part)
            elif part.make_figure:
                made.figures.append(part.make_figure())
            elif isinstance(part, Control):
                made.controls.append(part)
            elif isinstance(part, Words) and part.value and not is_beside_a_figure:
                display(Typed(str(part.value)))

    def observe(self, *_: object, **__: object) -> None:
        made.callbacks.append("observe")

    def on_click(self, *_: object, **__: object) -> None:
        made.callbacks.append("on_click")

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    on_submit = on_trait_change = observe
    add_class = remove_class = set_title = unobserve = unobserve_all = close = _ignore


class Words(Component):
    """Among controls that a slide lays out for itself, these are left out."""


class Control(Component):
    """Something that a reader would expect to move."""

    seconds: float | None = None  # from end to end, if it plays


class Box(Component):
    def __init__(self, children: Any = (), *_: object, **traits: Any) -> None:
        super().__init__(**traits)
        own = children if isinstance(children, Sequence) else ()  # a grid starts with its shape
        self.children = [*own, *(part for part in traits.values() if isinstance(part, Component))]
        self._grid: dict[str, Component] = {}

    def __setitem__(self, place: object, child: Component) -> None:
        self.children, self._grid[repr(place)] = [*self.children, child], child

    def __getitem__(self, place: object) -> Component:
        return self._grid[repr(place)]


class Output(Component):
    """What is sent to one goes under the cell."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass

    def capture(self, *_: object, **__: object) -> Callable[[object], object]:
        return lambda function: function

    clear_output = staticmethod(clear_output)
    append_display_data = staticmethod(display)
    append_stdout = staticmethod(print)


def jslink(source: tuple[Control, str], target: tuple[Control, str], *_: object) -> None:
    """Its usual job is to let a Play run a slider."""
    ends = [source[0], target[0]]
    if seconds := next((end.seconds for end in ends if getattr(end, "seconds", None)), None):
        for end in ends:
            end.seconds, end.is_tied = seconds, True
    else:
        made.callbacks.append("link")
