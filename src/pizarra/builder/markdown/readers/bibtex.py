"""Read BibTeX with Pybtex's scanner. Its parser and styles refuse much that people export."""

import html
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from html.parser import HTMLParser
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from pybtex import errors
from pybtex.bibtex.utils import split_name_list, split_tex_string
from pybtex.database import Person
from pybtex.database.input.bibtex import LowLevelParser, SkipEntry
from pybtex.scanner import Pattern, PybtexSyntaxError
from pylatexenc import latex2text, latexwalker, macrospec

from ..words import say

_VENUES = ("journal", "journaltitle", "booktitle")
_ISSUERS = ("publisher", "school", "institution", "organization", "howpublished")
_MOST_NAMES = 6
_TAGS = {"i": "i", "em": "i", "b": "b", "strong": "b", "sub": "sub", "sup": "sup"}
_UNESCAPED = str.maketrans("", "", "\\{}")
# What pylatexenc lacks, or would make plain. Crossref has spelled its HTML with the last three.
_WRAPPERS = dict.fromkeys(("emph", "textit", "mkbibemph"), "<i>%s</i>") | {
    "textsubscript": "<sub>%s</sub>",
    "textsuperscript": "<sup>%s</sup>",
    "mkbibquote": "“%s”",
    "enquote": "“%s”",
    "noopsort": "",
    "url": lambda node: node.latex_verbatim().removeprefix("\\url").translate(_UNESCAPED),
    **dict.fromkeys(("mbox", "texttt", "textsf"), "%s"),
}
_SIGNS = {"TeX": "TeX", "LaTeX": "LaTeX", "textless": "<", "textgreater": ">", "textbar": "|"}
_SIGNS |= {"less": "<", "greater": ">", "mathsemicolon": ";"}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "{": "", "}": ""}


class Work(NamedTuple):
    """An entry of the bibliography. Its names, year and entry are HTML."""

    key: str
    names: str
    year: str
    entry: str
    faults: tuple[tuple[int, str], ...] = ()  # each with its line, to be told if it is cited


@dataclass
class _Entry:
    kind: str
    line: int
    fields: dict[str, str] = field(default_factory=dict)  # TeX
    undefined: dict[str, str] = field(default_factory=dict)  # a @string's name, by field
    faults: list[tuple[int, str]] = field(default_factory=list)


class _Name(NamedTuple):
    family: str
    whole: str


class _Scanner(LowLevelParser):  # type: ignore[misc]
    WHITESPACE = re.compile(r"(?:\s|%.*)+")
    KEY_BRACE = KEY_PAREN = Pattern(r"[^,}\n]*?(?=[,}\n]|\s\w+\s*=|$)", "a key")

    def substitute_macro(self, name: str) -> str:
        """A word that no @string defines stands for itself, as in month=June."""
        if name.lower() not in self.strings:
            self.undefined[self.current_field_name] = name
        return str(self.strings.get(name.lower(), name))


@lru_cache(maxsize=16)
def read_works(content: bytes) -> list[Work]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")  # as older reference managers save it
    entries: dict[str, _Entry] = {}
    for key, entry in _entries(text.replace("\r\n", "\n").replace("\r", "\n")):
        if (first := entries.setdefault(key, entry)).fields != entry.fields:
            message = (
                f"The work on line {first.line} has the key '{key}' too, and is the one cited."
            )
            first.faults.append((entry.line, f"{message} Give this one another."))
    parents = {key.lower(): entry for key, entry in entries.items()}
    return [_work(key, entry, _fields(entry, parents)) for key, entry in entries.items()]


def _entries(text: str) -> Iterator[tuple[str, _Entry]]:
    """Each is scanned apart, so that an open brace cannot swallow the next."""
    strings: dict[str, str] = {}
    line = 1
    for part in re.split(r"(?m)^(?=[ \t]*@[ \t]*\w+\s*[{(])", text):
        scanner = _Scanner(part, macros={})
        scanner.strings = strings
        with suppress(PybtexSyntaxError, SkipEntry):  # what follows is a comment
            while scanner.optional([scanner.AT]):
                yield from _command(scanner, line)
        line += part.count("\n")


def _command(scanner: _Scanner, first_line: int) -> Iterator[tuple[str, _Entry]]:
    entry, failures = _Entry("", first_line + scanner.lineno - 1), list[Any]()
    scanner.undefined, scanner.handle_error = {}, failures.append
    entry.kind = scanner.parse_command()[0].lower()
    scanner.strings |= {name.lower(): text for name, text in scanner.macros.items()}
    entry.undefined = {name.lower(): word for name, word in scanner.undefined.items()}
    for name, parts in scanner.current_fields:
        if value := " ".join("".join(parts).split()):
            entry.fields.setdefault(name.lower(), value)
    if key := (scanner.current_entry_key or "").strip():
        if failures:
            last = scanner.current_field_name or ["key", *entry.fields][-1]
            advice = "Look there for a missing comma, brace or quote."
            message = f"The BibTeX of '{key}' cannot be read beyond its {last}. {advice}"
            entry.faults.append((entry.line, message))
        yield key, entry


def _fields(entry: _Entry, parents: dict[str, _Entry]) -> dict[str, str]:
    """Its own, over those of the book that it is in."""
    fields = dict(entry.fields)
    names = f"{fields.get('xdata', '')},{fields.get('crossref', '')}".split(",")
    for name in filter(None, map(str.strip, names)):
        if not (parent := parents.get(name.lower())):
            message = f"This work refers to '{name}', which is not in this file. Add that entry."
            entry.faults.append((entry.line, message))
            continue
        own = ("title", "subtitle", "doi", "url")
        fields = {f"book{k}" if k in own else k: v for k, v in parent.fields.items()} | fields
        entry.faults += parent.faults if parent is not entry else []
    return fields


def _work(key: str, entry: _Entry, fields: dict[str, str]) -> Work:
    def tex(*names: str) -> str:
        name = next((name for name in names if name in fields), "")
        if (word := entry.undefined.get(name)) and name != "year":
            message = f"No @string in this file defines '{word}'. Add one, or write {{{word}}}."
            entry.faults.append((entry.line, message))
        return fields.get(name, "")

    def shown(*names: str) -> str:
        return _html(tex(*names))

    people = [*map(_name, filter(None, split_name_list(f" {tex('author', 'editor')} ")))]
    names = _joined([person.whole for person in people], _MOST_NAMES)
    title, venue = ": ".join(filter(None, map(shown, ("title", "subtitle")))), shown(*_VENUES)
    date = shown("date")
    year = shown("year") or date[:1] + date[1:].split("/")[0].split("-")[0] or say("n.d.")
    number = venue and shown("number", "issue")
    volume = shown("volume") + (number and f"({number})")
    pages = shown("pages").replace("-", "–")
    sentences = [
        f"{names or title or html.escape(key)} ({year})",
        names and (title if venue else title and f"<i>{title}</i>"),
        ", ".join(filter(None, [venue and f"<i>{venue}</i>", volume, pages])),
        "" if entry.kind == "article" and venue else shown(*_ISSUERS),
    ]
    ended = (
        s if s.removesuffix("</i>").endswith(tuple(".?!")) else f"{s}." for s in sentences if s
    )
    short = _joined([person.family for person in people], 2) or title or html.escape(key)
    return Work(key, short, year, " ".join([*ended, _link(fields)]).strip(), (*entry.faults,))


def _joined(names: list[str], most: int) -> str:
    if len(names) > most or "others" in names:
        return f"{names[0]} et al."
    return " &amp; ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


@lru_cache(maxsize=4096)
def _name(tex: str) -> _Name:
    pairs = (part.strip('"').partition("=") for part in split_tex_string(tex, ","))
    parts = {key.strip(): value for key, _, value in pairs}
    if parts.get("family"):  # biblatex's extended form
        family = f"{parts.get('prefix', '')} {parts['family']}"
        given, suffix = parts.get("given", ""), parts.get("suffix", "")
    else:
        with errors.capture():  # too many commas
            person = Person(tex)
        family = " ".join(person.prelast_names + person.last_names)
        given, suffix = " ".join(person.bibtex_first_names), " ".join(person.lineage_names)
    words = html.unescape(_text(given)).replace(".-", "-").replace(".", " ").split()
    letters = ([next(filter(str.isalpha, p), "") for p in word.split("-")] for word in words)
    initials = " ".join("-".join(f"{letter}." for letter in word if letter) for word in letters)
    family = _html(family)
    return _Name(family, ", ".join(filter(None, [family, initials.strip(), _html(suffix)])))


def _link(fields: dict[str, str]) -> str:
    def bare(name: str) -> str:
        return fields.get(name, "").removeprefix("\\url").translate(_UNESCAPED)

    url, doi = bare("url"), unquote(bare("doi"))
    if "10." in doi:
        url = f"https://doi.org/{quote(doi[doi.index('10.') :], safe='/():;')}"
    elif not url and "arxiv" in (bare("eprinttype") + bare("archiveprefix")).lower():
        url = bare("eprint") and f"https://arxiv.org/abs/{bare('eprint')}"
    if not url.startswith(("http://", "https://")):
        return ""
    return f'<a href="{html.escape(url)}">{html.escape(url.partition("://")[2])}</a>'


def _script(node: Any, l2tobj: Any) -> str:
    """An index in a formula. Elsewhere, _ and ^ are themselves."""
    text = l2tobj.nodelist_to_text(node.nodeargd.argnlist if node.nodeargd else [])
    tag = "sub" if node.specials_chars == "_" else "sup"
    is_index = node.parsing_state.in_math_mode
    return f"<{tag}>{text}</{tag}>" if is_index else f"{node.specials_chars}{text}"


logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # or it warns of works never cited
_SYNTAX = latexwalker.get_default_latex_context_db()
_SYNTAX.add_context_category(
    "ours",
    macros=[macrospec.MacroSpec(name, "{") for name in _WRAPPERS],
    specials=[macrospec.SpecialsSpec(s, macrospec.MacroStandardArgsParser("{")) for s in "_^"],
    prepend=True,
)
_MEANINGS = latex2text.get_default_latex_context_db()
_MEANINGS.add_context_category(
    "ours",
    macros=[latex2text.MacroTextSpec(*pair) for pair in (_WRAPPERS | _SIGNS).items()],
    specials=[latex2text.SpecialsTextSpec(sign, _script) for sign in "_^"],
    prepend=True,
)


def _text(tex: str) -> str:
    """With HTML's tags and entities, which are often in the TeX already."""
    if "\\" not in tex and "$" not in tex:  # as in most fields, and the library is slow
        return reduce(lambda text, pair: text.replace(*pair), _LIGATURES.items(), tex)
    # Exporters leave these bare, and mean the signs.
    for sign in "%&#$" if (tex.count("$") - tex.count("\\$")) % 2 else "%&#":
        tex = tex.replace(f"\\{sign}", sign).replace(sign, f"\\{sign}")
    try:
        return str(latex2text.LatexNodes2Text(_MEANINGS).latex_to_text(tex, latex_context=_SYNTAX))
    except Exception:  # of any kind, for a command that lacks its arguments
        return tex


def _html(tex: str) -> str:
    """A tag that is never closed is text, as in List<T>."""
    text, parts, opened = _text(tex), list[str](), list[str]()

    class Reader(HTMLParser):
        def handle_starttag(self, tag: str, attrs: object) -> None:
            if f"</{tag}>" not in text.lower():
                self.handle_data(self.get_starttag_text() or "")
            elif tag in _TAGS:
                opened.append(_TAGS[tag])
                parts.append(f"<{opened[-1]}>")

        def handle_startendtag(self, tag: str, attrs: object) -> None:
            parts.append(" ")

        def handle_endtag(self, tag: str) -> None:
            if tag in _TAGS and opened:
                parts.append(f"</{opened.pop()}>")

        def handle_data(self, data: str) -> None:
            parts.append(html.escape(html.unescape(data)))  # Crossref may escape twice

    # What follows the last > is no tag, though the parser would wait for its end.
    tagged, end, rest = text.replace("<!", "&lt;!").replace("<?", "&lt;?").rpartition(">")
    reader = Reader()
    reader.feed(tagged + end + rest.replace("<", "&lt;"))
    reader.close()
    return " ".join("".join([*parts, *(f"</{tag}>" for tag in reversed(opened))]).split())
