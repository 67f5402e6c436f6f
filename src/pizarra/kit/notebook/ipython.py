"""What a widget or a cell gets when it imports `IPython.display`."""

import mimetypes
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from ..panels.base import Panel
from ..panels.sound import Sound
from ..running.console import UnavailableError, clear_output, display
from ..text import escape
from .printed import Printed
from .rich import Markup, Picture, Typed, panel_of

__all__ = [
    "HTML", "SVG", "Audio", "IFrame", "Image", "Latex", "Markdown", "Math", "Pretty",
    "YouTubeVideo", "clear_output", "display", "set_matplotlib_formats",
]  # fmt: skip


class Rich:
    """Not itself a panel: a function that returns one is still a notebook's."""

    def __init__(self, panel: Panel | None) -> None:
        self.panel = panel


def __getattr__(name: str) -> Any:
    """A notebook often imports more than its widgets use, so only calling the rest fails."""
    if name.startswith("_"):
        raise AttributeError(name)

    def missing(*_: object, **__: object) -> NoReturn:
        raise UnavailableError(f"Of IPython.display there is no {name} here")

    return missing


class HTML(Rich):
    def __init__(self, data: str = "", *, filename: str = "") -> None:
        self.data = Path(filename).read_text("utf-8") if filename else data
        super().__init__(panel_of({"text/html": self.data}))

    def _repr_html_(self) -> str:
        return self.data


def Audio(data: Any, *, rate: float, autoplay: bool = False, normalize: bool = True) -> Rich:
    samples = np.asarray(data, float).T  # IPython has a row for each channel
    loudest = np.abs(samples).max(initial=0)
    return Rich(Sound(samples / loudest if normalize and loudest else samples, rate))


def IFrame(src: str, *_: object, **__: object) -> Rich:
    """A link, since a site asks nothing of another host."""
    if not src.startswith(("https://", "http://")):
        raise UnavailableError(f"Only Jupyter can show the page {src} under a cell")
    return Rich(Markup(f'<a href="{escape(src)}">{escape(src)}</a>'))


def YouTubeVideo(id: str, *_: object, **__: object) -> Rich:
    return IFrame(f"https://youtu.be/{id}")


def Image(data: Any = None, url: str = "", filename: Any = None, **_: object) -> Rich:
    if isinstance(data, bytes):
        return Rich(Picture("image/png", data))  # browsers go by the content
    name = str(data or url or filename)
    if "://" in name:
        return IFrame(name)
    return Rich(Picture(mimetypes.guess_type(name)[0] or "image/png", Path(name).read_bytes()))


def SVG(data: Any = None, url: str = "", filename: Any = None) -> Rich:
    is_markup = isinstance(data, bytes) or "<" in str(data)
    return Rich(Picture("image/svg+xml", data)) if is_markup else Image(data, url, filename)


def Markdown(data: str) -> Rich:
    return Rich(Typed(data))


Latex = Markdown


def Math(data: str) -> Rich:
    return Latex(f"$${data.strip().strip('$')}$$")


def Pretty(data: str) -> Rich:
    return Rich(Printed(data))


def set_matplotlib_formats(*_: object, **__: object) -> None:
    """Figures are always drawn as vectors."""
