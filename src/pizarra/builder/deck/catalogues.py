"""Translations: `lang/LANGUAGE/*.toml`, each line a label as written and what it becomes."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path

from ...kit.text import Locale, Text
from ..files import decode
from ..memo import remembered
from ..paths import ENGINE
from ..problems import BuildError, Problem
from ..widgets.loaded import LoadedWidget

_SLOT = re.compile(r"(?<![_^])\{(\w+)(?::[^{}]*)?\}")
_NOT_FOR_ALL = {"code", "audience", "feedback", "marks"}  # the first two are those features'


class Catalogues:
    """A deck's translations as they are now. Make a new one for each build."""

    def __init__(self, deck: Path) -> None:
        self._deck = deck
        self._read = cache(_read)
        self._folders = cache(language_folders)

    def page(self, language: str, features: Collection[str]) -> dict[str, str]:
        """The words of buttons and messages. Without any, the page keeps its English ones."""
        roots = (ENGINE / "templates", self._deck / "templates")
        folders = [folder for root in roots for folder in self._folders(root, language)]
        paths = (path for folder in folders for path in sorted(folder.glob("*.toml")))
        return self._merged([path for path in paths if path.stem not in _NOT_FOR_ALL - {*features}])

    def widget(self, loaded: LoadedWidget, language: str) -> dict[str, str]:
        """The kit's words, then `common.toml`, then a file for each of the widget's modules."""
        names = ["common", *(source.stem for source in reversed(loaded.sources))]
        # A deck may translate a course widget, or reword it, without copying its code.
        roots = [loaded.root, self._deck / "widgets"]
        folders = [folder for root in roots for folder in self._folders(root, language)]
        own = [folder / f"{name}.toml" for folder in folders for name in names]
        return self._ours("kit", language) | self._merged(own)

    def exercise(self, loaded: LoadedWidget, language: str) -> dict[str, str]:
        return self._ours("feedback", language) | self.widget(loaded, language)

    def marks(self, language: str) -> dict[str, str]:
        return self._ours("marks", language)

    def cells(self, language: str) -> dict[str, str]:
        """A cell's own words are already in its lecture's language."""
        return self._ours("kit", language)

    def _ours(self, name: str, language: str) -> dict[str, str]:
        roots = [ENGINE / "templates", self._deck / "templates"]
        folders = [folder for root in roots for folder in self._folders(root, language)]
        return self._merged([folder / f"{name}.toml" for folder in folders])

    def _merged(self, paths: list[Path]) -> dict[str, str]:
        return {key: text for path in paths for key, text in self._read(path).items()}


def language_folders(root: Path, language: str) -> list[Path]:
    """Those that exist for `language`, the more particular last: es, then es-MX."""
    names = dict.fromkeys([language.split("-")[0], language])
    return [root / "lang" / name for name in names if (root / "lang" / name).is_dir()]


def _read(path: Path) -> dict[str, str]:
    return _parse(path.read_bytes(), path) if path.is_file() else {}


@remembered
def _parse(content: bytes, path: Path) -> dict[str, str]:
    source = decode(content, path)
    try:
        entries = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        message = f'{error}. Write each line as "label" = "translation", and each label once.'
        raise BuildError([Problem(path, int(line[1]) if line else None, message)]) from None
    problems = []
    for key, text in entries.items():
        line_number = source[: max(0, source.find(key))].count("\n") + 1
        if not isinstance(text, str):
            message = 'Write each line as "label" = "translation", with both in quotes.'
            problems.append(Problem(path, line_number, message))
        elif unknown := set(_SLOT.findall(text)) - set(_SLOT.findall(key)):
            message = f"The translation uses {{{min(unknown)}}}, which the label does not have."
            problems.append(Problem(path, line_number, message))
        else:
            try:
                Locale().phrase(Text(text, **dict.fromkeys(_SLOT.findall(text), 0)))
            except ValueError as error:
                problems.append(Problem(path, line_number, str(error)))
    if problems:
        raise BuildError(problems)
    return entries
