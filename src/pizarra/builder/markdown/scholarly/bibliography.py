"""The works of a lecture's BibTeX files, in an author–date style."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from string import ascii_lowercase

from ...problems import Problem
from ..files import DeckFiles, FileError
from ..lecture import Slide
from ..options import Options
from ..passages.context import Work
from ..source import Line
from ..syntax.citations import KEY, entry_id
from ..words import say

_PLACE = re.compile(r'<div(?=[^<>]* id="refs")[^<>]*>')
_BARE_HEADING = re.compile(r"<h([1-6])[^>]*>(?:(?!</h).)*</h\1>\s*")
_TITLES = ("references", "bibliography", "referencias", "bibliografía")
_PER_SLIDE = 7


class Bibliography:
    def __init__(
        self, options: Options, deck: Path, problems: list[Problem], warnings: list[Problem]
    ) -> None:
        self._works: dict[str, Work] = {}
        self._cited: dict[str, Work] = {}
        self._faults: dict[str, list[Problem]] = {}
        self._warnings = warnings
        self._uncited = str(options["nocite"].value) if "nocite" in options else ""
        if not (option := options.get("bibliography")):
            return
        if style := options.get("csl"):
            message = "'csl' is not read: citations are by author and year. Remove this line."
            warnings.append(Problem(style.path, style.line, message))
        for name in map(str, option.value if isinstance(option.value, list) else [option.value]):
            if not name.lower().endswith((".bib", ".bibtex")):
                message = f"'{name}' is not read. Export it as BibTeX, and name the .bib file."
                warnings.append(Problem(option.path, option.line, message))
                continue
            try:
                path = DeckFiles(deck.resolve()).find(name, option.path.parent.resolve())
            except FileError as error:
                problems.append(Problem(option.path, option.line, str(error)))
                continue
            from .bibtex import read_works  # which is slow to import

            for work in read_works(path.read_bytes()):
                self._works[work.key] = Work(*work[:4])
                self._faults[work.key] = [Problem(path, *fault) for fault in work.faults]

    def narrow_to(self, lines: Iterable[Line]) -> None:
        """Keep what the lecture names, and tell apart two of one author and year: 2020a, 2020b."""
        listed = list(self._works) if "@*" in self._uncited else _keys(self._uncited)
        named = {*listed, *(work.key for work in self.works_in(lines))}
        self._warnings += (fault for key in sorted(named) for fault in self._faults.get(key, ()))
        alike = defaultdict[tuple[str, str], list[Work]](list)
        for work in sorted((self._works[k] for k in named & set(self._works)), key=_in_order):
            alike[work.names, work.year].append(work)
        for works in (works for works in alike.values() if len(works) > 1):
            for work, letter in zip(works, ascii_lowercase, strict=False):
                entry = work.entry.replace(f"({work.year})", f"({work.year}{letter})", 1)
                self._works[work.key] = work._replace(year=work.year + letter, entry=entry)
        self._cited = {key: self._works[key] for key in listed if key in self._works}

    def works_in(self, lines: Iterable[Line]) -> list[Work]:
        keys = _keys("\n".join(line.text for line in lines)) if self._works else []
        return [self._works[key] for key in dict.fromkeys(keys) if key in self._works]

    def note_cited(self, works: Iterable[Work], markup: str) -> None:
        self._cited |= {work.key: work for work in works if f'"#{entry_id(work)}"' in markup}

    def add_to(self, slides: list[Slide]) -> list[Slide]:
        """In `::: {#refs}`, or else on slides at the end, which may have left a heading."""
        entries = [
            f'<p class="work" id="{entry_id(work)}" data-uses="scholarly">{work.entry}</p>'
            for work in sorted(self._cited.values(), key=_in_order)
        ]
        if not entries or not slides:
            return []
        for slide in slides:
            if any(map(_PLACE.search, slide.markup)):
                slide.rewrite(lambda text: _PLACE.sub(lambda div: div[0] + "".join(entries), text))
                return []
        last = slides[-1]
        title, heading = "References", f"<h2>{say('References')}</h2>"
        if (
            last.title.lower() in _TITLES
            and _BARE_HEADING.fullmatch(last.body)
            and not (last.widgets or last.notes)
        ):
            title, heading = last.title, f"<h2>{html.escape(last.title)}</h2>"
            slides.pop()
        pages = (entries[i : i + _PER_SLIDE] for i in range(0, len(entries), _PER_SLIDE))
        added = [Slide(last.line, title, heading + "".join(page), level=2) for page in pages]
        slides += added
        return added


def _keys(text: str) -> list[str]:
    return [found["key"] for found in re.finditer(KEY, text)]


def _in_order(work: Work) -> tuple[str, str]:
    letters = unicodedata.normalize("NFKD", html.unescape(re.sub("<[^>]*>", "", work.entry)))
    return "".join(c for c in letters.casefold() if not unicodedata.combining(c)), work.key
