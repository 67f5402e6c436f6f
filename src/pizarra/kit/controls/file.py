"""A reader's own file, and choices that depend on what is in it. Neither ever enters a link."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, cast

from ..text import Label
from .base import Control

ROOT = "/widgets"  # where the browser's worker writes the widgets' files, and the reader's
MOST_MEGABYTES = 25
# What spreadsheets save. Among more, a short Spanish file passes for Baltic.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class Upload(NamedTuple):
    name: str
    data: bytes

    @property
    def text(self) -> str:
        """The file as its author typed it, or a UnicodeError."""
        from charset_normalizer import from_bytes  # only now, as the browser must download it

        # A table of figures and signs looks like noise, so no sample is judged by its looks.
        reading = from_bytes(
            self.data, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False
        ).best()
        if reading is None:
            raise UnicodeError(f"{self.name} is not text in UTF-8, UTF-16 or Windows-1252")
        return str(reading)


class _PrivateControl(Control):
    def canonical(self, text: str) -> str:
        raise ValueError("only the reader can set it, on the page")

    def settings(self) -> dict[str, object]:
        return {"private": True}


class FileControl(_PrivateControl):
    """Spelled as JSON: the file's name, and its path among the worker's widgets."""

    kind = "file"

    def __init__(self, label: Label, accept: str, replaces: str) -> None:
        super().__init__("", label)
        self.accept, self.replaces = accept, replaces
        self._latest: tuple[str, Upload | None] = ("", None)

    def parse(self, text: str) -> Upload | None:
        # The same object for every frame, so that a widget can cache what it makes of it cheaply.
        if text != self._latest[0]:
            file = json.loads(text or "null")
            self._latest = (
                text,
                file and Upload(file["name"], Path(ROOT, file["path"]).read_bytes()),
            )
        return self._latest[1]

    def join(self, siblings: Mapping[str, Control], annotation: object) -> None:
        _require_sibling(siblings, "replaces", self.replaces)

    def settings(self) -> dict[str, object]:
        return super().settings() | {"megabytes": MOST_MEGABYTES, "replaces": self.replaces}


def File(label: Label = "", *, accept: str = "", replaces: str = "") -> Upload | None:
    """A file that the reader opens, or None. `accept` lists endings, as in ".csv,.txt".

    `replaces` names a control that is of no use while a file is open, and is hidden then.
    """
    return cast(Upload | None, FileControl(label, accept, replaces))


class PickControl(_PrivateControl):
    kind = "pick"
    cells = 0

    def __init__(self, label: Label, several: bool, depends_on: str) -> None:
        super().__init__("", label)
        self.several, self.depends_on = several, depends_on

    def parse(self, text: str) -> tuple[str, ...] | None:
        return tuple(json.loads(text)) if text else None

    def join(self, siblings: Mapping[str, Control], annotation: object) -> None:
        _require_sibling(siblings, "depends_on", self.depends_on)

    def settings(self) -> dict[str, object]:
        return super().settings() | {"dependsOn": self.depends_on}


def Pick(
    label: Label = "", *, several: bool = False, depends_on: str = ""
) -> tuple[str, ...] | None:
    """What the reader picked among the `Options` that the widget returned; None until then.

    It is None again whenever the `Pick` that it `depends_on` changes.
    """
    return cast(tuple[str, ...] | None, PickControl(label, several, depends_on))


def _require_sibling(siblings: Mapping[str, Control], option: str, name: str) -> None:
    if name and name not in siblings:
        raise TypeError(f"{option}='{name}' names none of the controls: {', '.join(siblings)}")
