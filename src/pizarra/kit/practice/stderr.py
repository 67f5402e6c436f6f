"""What cells write to stderr, warnings included, goes among what they print, as in a notebook."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr

from ..running.console import Console

_FONT_CACHE = "Matplotlib is building the font cache"  # which is news of the machine, not the cell


class _Relay(io.TextIOBase):
    """There is only one, since a logger keeps the stream that it found in an earlier cell."""

    console: Console | None = None

    def write(self, text: str) -> int:
        if self.console and _FONT_CACHE not in text:
            self.console.write(text)
        return len(text)


_relay = _Relay()


class Stderr:
    """A notebook's. A filter of warnings that a cell sets holds for its later cells alone."""

    def __init__(self) -> None:
        self._filters = [*warnings.filters]

    @contextmanager
    def sent_to(self, console: Console | None) -> Iterator[None]:
        with warnings.catch_warnings(), redirect_stderr(_relay):
            warnings.filters, warnings.showwarning = self._filters, _show
            _relay.console = console
            try:
                yield
            finally:
                _relay.console = None


def _show(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    """With no file, and no line of code, which may be a hidden one."""
    _relay.write(f"{category.__name__}: {message}\n")
