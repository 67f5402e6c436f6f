"""An exercise as a page shows it, proved to be one: its solution passes and its starter fails."""

import hashlib
import html
import re
from dataclasses import dataclass
from pathlib import Path

from ...kit.practice.exercise import file_of
from ...kit.practice.marking import as_html
from ...kit.text import Locale
from ..memo import remembered
from ..problems import BuildError, Problem
from .answers import Opened, Pairs
from .datafiles import published_as
from .loaded import LoadedWidget
from .reach import code_reached
from .redaction import starts_hidden_check, with_private_helpers
from .starters import texts_of


@dataclass(frozen=True)
class Proved:
    loaded: LoadedWidget
    starter: str
    solution: str
    hints: list[str]  # HTML
    data: dict[str, Path]  # what its checks open, by path in widgets/
    locale: Locale
    edition: str  # changes with whatever decides a verdict
    hidden_data: dict[str, Path] | None  # what its hidden checks open, if it has any

    @property
    def standalone(self) -> str:
        """The solution, as a student would have to write it if it were withheld."""
        return with_private_helpers(self.solution, self.loaded.path)

    @property
    def file(self) -> str:
        return file_of(self.loaded.address.package, self.loaded.name)


def prove(loaded: LoadedWidget, locale: Locale) -> Proved:
    """Raises BuildError."""
    return _prove(loaded, locale.language, tuple(locale.catalogue.items()))


@remembered
def _prove(loaded: LoadedWidget, language: str, words: Pairs) -> Proved:
    def fail(message: str, path: Path = loaded.path, line: int = loaded.line) -> BuildError:
        return BuildError([Problem(path, line, message)])

    locale, name = Locale(language, dict(words)), loaded.name
    hints, checks, hidden = loaded.ask("hints")
    for file, line in hidden:
        if not starts_hidden_check(Path(file), line):
            message = (
                f"To keep this unpublished, write @{name}.check(hidden=True) on it, unindented."
            )
            raise fail(message, Path(file), line)
    if not checks:
        raise fail(f"The exercise '{name}' has no check. Add a function marked @{name}.check.")
    texts = texts_of(loaded.path, loaded.line, locale.translate)

    verdict, opened = loaded.ask("mark", texts.solution)
    opened_by_hidden: Opened = {}
    if hidden and verdict["passed"]:
        verdict, opened_by_hidden = loaded.ask("mark", texts.solution, True)
    if failure := verdict["failure"]:
        message = f"The solution of '{name}' does not pass: {as_text(verdict['feedback'])}"
        if failure["file"] and "/<" not in failure["file"]:
            raise fail(message, loaded.file(failure["file"]), failure["line"])
        raise fail(message)
    try:
        compile(texts.starter, name, "exec", dont_inherit=True)
    except SyntaxError as error:
        row = (error.text or "").strip()
        raise fail(f"The starter of '{name}' is not Python at '{row}': {error.msg}.") from None
    if loaded.ask("mark", texts.starter)[0]["passed"]:
        raise fail(f"The starter of '{name}' already passes. Add a check that needs each blank.")

    shown = [as_html(hint, locale) for hint in hints]
    data = published_as(loaded, opened)
    edition = _edition(loaded, checks, data)
    hidden_data = published_as(loaded, opened_by_hidden) if hidden else None
    return Proved(loaded, texts.starter, texts.solution, shown, data, locale, edition, hidden_data)


def _edition(loaded: LoadedWidget, checks: list[str], data: dict[str, Path]) -> str:
    """A new hint, or a change to the figure in the same file, must not undo a student's pass."""
    code = code_reached([loaded.name, *checks], [path.read_bytes() for path in loaded.sources])
    parts = [*sorted(map(str.encode, code)), *(data[name].read_bytes() for name in sorted(data))]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:8]


def as_text(feedback: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", feedback))
