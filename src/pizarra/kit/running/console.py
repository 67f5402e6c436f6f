"""A widget has no terminal: what it prints is kept for the editor, and `input` explains itself."""

import io
import sys
from typing import NoReturn, Self

MOST_CHARACTERS = 20_000  # the last ones are kept


class Console(io.TextIOBase):
    printed = ""

    def write(self, text: str) -> int:
        self.printed += text
        if len(self.printed) > 2 * MOST_CHARACTERS:
            self.printed = "…" + self.printed[-MOST_CHARACTERS:]
        return len(text)

    def __enter__(self) -> Self:
        self._usual = sys.stdout, sys.stderr
        sys.stdout = sys.stderr = self
        return self

    def __exit__(self, *_: object) -> None:
        sys.stdout, sys.stderr = self._usual


def no_input(prompt: object = "", /) -> NoReturn:
    raise RuntimeError(
        "input() cannot ask anything here. Write the value in the code, or use a control."
    )
