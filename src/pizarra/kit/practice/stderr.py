"""What cells write to stderr, warnings included, goes among what they print, as in a notebook."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr

from ..running.console import MOST_CHARACTERS, Outputs, Printing

_FONT_CACHE = "Matplotlib is building the font cache"  # which is news of the machine, not the cell


class Warned(Printing):
    """What was written to stderr between two other outputs."""


class _Relay(io.TextIOBase):
    """There is only one, since a logger keeps the stream that it found in an earlier cell."""

    outputs: Outputs | None = None

    def write(self, text: str) -> int:
        if self.outputs and text and _FONT_CACHE not in text:
            self.outputs.keep_printed()
            shown = self.outputs.displayed
            if shown and isinstance(last := shown[-1], Warned):
                shown[-1] = Warned((last.text + text)[-MOST_CHARACTERS:])
            else:
                shown.append(Warned(text[-MOST_CHARACTERS:]))
        return len(text)


_relay = _Relay()


class Stderr:
    """A notebook's. A filter of warnings that a cell sets holds for its later cells alone."""

    def __init__(self) -> None:
        self._filters = [*warnings.filters]

    @contextmanager
    def sent_to(self, outputs: Outputs | None) -> Iterator[None]:
        with warnings.catch_warnings(), redirect_stderr(_relay):
            warnings.filters, warnings.showwarning = self._filters, _show
            _relay.outputs = outputs
            try:
                yield
            finally:
                _relay.outputs = None


def _show(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    """With no file, and no line of code, which may be a hidden one."""
    _relay.write(f"{category.__name__}: {message}\n")
