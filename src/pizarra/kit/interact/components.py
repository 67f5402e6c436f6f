"""The parts of an ipywidgets display. None is drawn: showing one notes what it is tied to."""

from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

from ..running.console import clear_output, display, made
from ..widget import Widget


class Component:
    value: Any = None
    description = ""
    children: Sequence[object] = ()
    figure: Widget | None = None  # that it shows

    def __init__(self, value: Any = None, **traits: Any) -> None:
        self.layout, self.style = SimpleNamespace(), SimpleNamespace()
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
        for part in self.parts():
            if not isinstance(part, Component):  # another library's widget
                display(part)
            elif part.figure and part.figure not in made.figures:
                made.figures.append(part.figure)
            elif isinstance(part, Control):
                made.controls.append(part)

    def observe(self, *_: object, **__: object) -> None:
        made.callbacks.append("observe")

    def on_click(self, *_: object, **__: object) -> None:
        made.callbacks.append("on_click")

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    on_submit = on_trait_change = observe
    add_class = remove_class = set_title = unobserve = unobserve_all = close = _ignore


class Control(Component):
    """Something that a reader would expect to move."""

    is_tied = False  # to a function's argument
    seconds: float | None = None  # from end to end, if it plays


class Box(Component):
    def __init__(self, children: Any = (), *_: object, **traits: Any) -> None:
        super().__init__(**traits)
        own = children if isinstance(children, Sequence) else ()  # a grid starts with its shape
        self.children = [*own, *(part for part in traits.values() if isinstance(part, Component))]

    def __setitem__(self, _: object, child: Component) -> None:
        self.children = [*self.children, child]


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
