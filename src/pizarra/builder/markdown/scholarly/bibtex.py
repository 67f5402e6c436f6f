"""Read BibTeX with Pybtex, whose own styles refuse an entry that lacks a field, or is @online."""

import codecs
import html
import re
from functools import lru_cache
from typing import Any
from urllib.parse import quote

import latexcodec  # noqa: F401 (registers "ulatex")
from pybtex import errors
from pybtex.database.input.bibtex import Parser
from pybtex.exceptions import PybtexError

from ..passages.context import Work
from ..words import say

_VENUES = ("journal", "journaltitle", "booktitle")
_ISSUERS = ("publisher", "school", "institution", "organization", "howpublished")
_MOST_NAMES = 6


@lru_cache(maxsize=16)
def read_works(content: bytes) -> tuple[list[Work], list[tuple[int | None, str]]]:
    """The entries, and the line and cause of each fault."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")  # as older reference managers save it
    parser = Parser()
    with errors.capture() as faults:
        try:
            parser.parse_string(re.sub(r"(?m)^[ \t]*%.*", "", text))
        except PybtexError as error:
            faults.append(error)
    works = [_work(key, entry) for key, entry in parser.data.entries.items()]
    return works, [
        (
            getattr(fault, "lineno", None),
            f"Bad BibTeX: {fault}. Mend the entry.",
        )
        for fault in faults
    ]


def _work(key: str, entry: Any) -> Work:
    def field(*names: str) -> str:
        return next((_html(entry.fields[name]) for name in names if entry.fields.get(name)), "")

    people = entry.persons.get("author") or entry.persons.get("editor") or []
    surnames = [_html(" ".join(person.prelast_names + person.last_names)) for person in people]
    names = [
        ", ".join(filter(None, [surname, _initials(person)]))
        for surname, person in zip(surnames, people, strict=True)
    ]
    title, venue = field("title"), field(*_VENUES)
    year = field("year") or field("date")[:4] or say("n.d.")
    volume = field("volume") + (f"({field('number')})" if field("number") and venue else "")
    place = ", ".join(filter(None, [venue and f"<i>{venue}</i>", volume, field("pages")]))
    sentences = [
        f"{_joined(names, _MOST_NAMES) or title} ({year})",
        (title if venue else title and f"<i>{title}</i>") if names else "",
        place,
        "" if entry.type == "article" else field(*_ISSUERS),
    ]
    text = " ".join(s if re.search(r"[.?!](</i>)?$", s) else f"{s}." for s in sentences if s)
    short = _joined(surnames, 2) or title or html.escape(key)
    return Work(key, short, year, f"{text} {_link(entry.fields)}".strip())


def _joined(names: list[str], most: int) -> str:
    if len(names) > most or "others" in names:
        return f"{names[0]} et al."
    return " &amp; ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _initials(person: Any) -> str:
    given = (_plain(name) for name in person.first_names + person.middle_names)
    initials = (re.sub(r"(\w)\w*\.?", r"\1.", name) for name in given)
    return html.escape(" ".join(initials))


def _link(fields: Any) -> str:
    doi = re.sub(r"^https?://(dx\.)?doi\.org/|\\", "", fields.get("doi", ""))
    url = f"https://doi.org/{quote(doi)}" if doi else fields.get("url", "").replace("\\", "")
    if not re.match(r"https?://", url):
        return ""
    return f'<a href="{html.escape(url)}">{html.escape(url.partition("://")[2])}</a>'


def _plain(tex: str) -> str:
    try:
        text = codecs.decode(re.sub(r"(?<!\\)%", r"\\%", tex), "ulatex")  # type: ignore[call-overload]
    except ValueError:
        text = tex
    text = re.sub(r"\\[a-zA-Z]+\s*(?=\{)|\\(?:em|it|bf|sc|rm)\b\s*", "", text)
    return " ".join(re.sub(r"[{}$\\]", "", text).split())


def _html(tex: str) -> str:
    return html.escape(_plain(tex))
