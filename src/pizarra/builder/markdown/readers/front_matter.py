"""The `key: value` lines between two `---` at the top of a file."""

import locale
import re
import tomllib
from contextlib import suppress
from difflib import get_close_matches

from ...problems import suggest
from ..dates import HOW, is_ahead, may_be_ahead, moment_of
from ..document import Document
from ..lecture import Dialect
from ..options import NO, YES, Complain, Tree, listed
from ..yaml_fields import read_fields

_KEYS = ("title", "lang", "description", "cover", "draft", "release")
SHARED_KEYS = (  # which deck.yaml may give too
    *("subtitle", "author", "institute", "date", "logo", "footer", "slide-level", "incremental"),
    *("macros", "header-includes", "bibliography", "csl", "dialect", "dir"),
)

_IN_CSS = "Put your colours, fonts and other styles in static/deck.css."
_UNREAD = {
    "theme css style colortheme fonttheme mainfont monofont fonts fontsize font-size linkcolor "
    "highlight-style highlightTheme colorSchema brand template template-partials": _IN_CSS,
    "size width height aspectratio aspectRatio": "Remove it: slides are 1280×720, and scale.",
    "transition background-transition": "Remove it: slides change at once.",
    "toc": "Write the list on a slide of its own.",
    "number-sections": "Type the numbers in the headings.",
    "date-format": "Write the date as it should be shown.",
    "background background-image": 'Write ## Title {background-image="FILE"} on each slide.',
    "layout": "Use ::: columns, # for a title slide, or ## Title {.center}.",
    "src": "Write {{< include FILE >}}.",
    "titlegraphic": "Write logo: FILE.",
    "include-in-header include-before-body include-after-body filters revealjs-plugins": (
        "Use static/deck.css, static/deck.js, or macros: for TeX."
    ),
    "metadata-files": "Put what lectures share in slides/deck.yaml.",
    "scripts": "Put your own script in static/deck.js.",
    "language": "Write lang: and a code such as es.",
}
UNREAD = {key: advice for keys, advice in _UNREAD.items() for key in keys.split()}

_AS_IT_IS = ("", "default", "none", "16:9", "16/9", "169", "1280", "720", *NO)

# Other tools' keys, named so that none is taken for a typo of ours.
_USUAL_KEYS = {"authors", "titles", "covers", "hover", "langs", "tile", "descriptor"}
_HIDING = ("hide", "hidden", "private", "exclude", "disabled")
_OTHER_NAMES = {"idioma": "lang", "titulo": "title", "título": "title", "borrador": "draft"}
_OTHER_NAMES |= {"fecha": "date", "institution": "institute", "affiliation": "institute"}
_KEY = re.compile(r"\s*([\w-]+)\s*:")
HTML_COMMENT = re.compile(r"(?s)<!--.*?-->")
_BEFORE = re.compile(r"(?s)(?:\s*+<!--.*?-->)*+\s*+")
# Marp takes these as typed, though YAML would not.
_LOOSE = re.compile(r"""^(_?(?:footer|header|background[A-Z]\w+)): +([^\s"'|>].*?)(?:\s+#\s.*)?$""")

Placed = dict[str, tuple[Tree, int]]


def split_front_matter(text: str, zero: int, doc: Document) -> tuple[Placed, str]:
    """The options, and the text with blank lines in their place. Only comments may precede them."""
    rows = text.split("\n")
    before = _BEFORE.match(text)
    start = before[0].count("\n") if before else 0
    options, end = _title_block(rows, zero)
    if rows[start].rstrip() == "+++":
        options, end = _toml(rows, start, zero, doc)
    elif _is_rule(rows[start]):
        options, end = _yaml(rows, start, zero, doc)
    return options, "\n".join([*rows[:start], *[""] * (end - start), *rows[max(end, start) :]])


def _yaml(rows: list[str], start: int, zero: int, doc: Document) -> tuple[Placed, int]:
    end = next((i for i in range(start + 1, len(rows)) if _ends_block(rows, i)), len(rows))
    block, first = rows[start + 1 : end], zero + start + 2
    if not _is_front_matter(block):
        return {}, 0
    if end == len(rows) or rows[end].startswith("#"):
        doc.complain(first - 1, "The front matter is never closed. End it with a line ---.")
        return {}, end
    text = "\n".join(_LOOSE.sub(_quoted, row) for row in block)
    fields = read_fields(text, first, "front matter", doc.complain, (*_KEYS, *SHARED_KEYS))
    options = {_own_case(key): (field.tree, field.line) for key, field in fields.items()}

    # What Quarto nests under `format: revealjs:`, and R Markdown under `output:`.
    formats, line = options.get("format") or options.get("output") or ("", 0)
    kinds = ("revealjs", "beamer", "slid", "xaringan")
    name = next((name for kind in kinds for name in formats if kind in str(name)), "")
    nested = formats.get(str(name)) if isinstance(formats, dict) else None
    for key, value in nested.items() if isinstance(nested, dict) else ():
        lines = (n for n, row in enumerate(block, first) if row.lstrip().startswith(f"{key}:"))
        options[key.replace("_", "-")] = value, next((n for n in lines if n > line), line)
    return options, end + 1


def _is_rule(row: str) -> bool:
    return row.lstrip().startswith("---") and not row.strip().strip("-") and row[:4] != "    "


def _ends_block(rows: list[str], i: int) -> bool:
    if _is_rule(rows[i]) or rows[i].rstrip() == "...":
        return True
    # YAML would take a heading for a comment. A true comment has a key under it.
    under = (rows[j] for j in range(i + 1, len(rows)) if not rows[j].startswith("#"))
    is_heading = rows[i].startswith("#") and rows[i].lstrip("#")[:1].isspace()
    return is_heading and not rows[i - 1].strip() and not _KEY.match(next(under, ""))


def _is_front_matter(block: list[str]) -> bool:
    """Tell it from a first slide that merely follows a `---`."""
    keys = [key[1] for row in block if (key := _KEY.match(row))]
    known = (*_KEYS, *_OTHER_NAMES, "author", "authors", "date", "subtitle", "theme", "marp")
    if any(key.lower() in (*known, "tags", "course", "dialect") for key in keys):
        return True
    return bool(keys and _KEY.match(block[0]) and keys[0][0].lower() == keys[0][0])


def _title_block(rows: list[str], zero: int) -> tuple[Placed, int]:
    """Pandoc's `% Title`, `% Author; Author` and `% Date`. The key % says that it was used."""
    options: Placed = {}
    for line, (key, row) in enumerate(zip(("title", "author", "date"), rows, strict=False), 1):
        if row[:2] not in ("% ", "%"):
            break
        text = row[1:].strip()
        options[key] = [*text.split("; ")] if key == "author" else text, zero + line
    return options and options | {"%": ("", zero + 1)}, len(options)


def _toml(rows: list[str], start: int, zero: int, doc: Document) -> tuple[Placed, int]:
    end = next((i for i in range(start + 1, len(rows)) if rows[i].rstrip() == "+++"), 0)
    if not end or "=" not in rows[start + 1]:
        return {}, 0
    line, said = zero + start + 1, {"draft": "unknown"}
    doc.warn(line, "TOML front matter is not read. Write key: value lines between two ---.")
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        read = {k: str(v) for k, v in tomllib.loads("\n".join(rows[start + 1 : end])).items()}
        said = {k: v for k, v in read.items() if k in ("draft", "release") or may_be_ahead(v)}
    return {key: (value, line) for key, value in said.items()}, end + 1


def _quoted(pair: re.Match[str]) -> str:
    return "{}: '{}'".format(pair[1], pair[2].rstrip().replace("'", "''"))


def _own_case(key: str) -> str:
    ours = key.lower().replace("_", "-")  # R Markdown writes slide_level
    return ours if ours in (*_KEYS, *SHARED_KEYS) else key


def read_own_keys(doc: Document) -> None:
    """What the lecture says of itself, before its slides are read."""
    lecture, given = doc.lecture, dict.fromkeys(_KEYS, "")
    for key in doc.options.keys() & _KEYS:
        value, line = doc.option(key)
        if key == "cover" and not str(value).replace("-", "a").replace("_", "a").isalnum():
            doc.warn(line, "'cover' names a widget. For a picture, write ![bg right](FILE).")
        elif not isinstance(value, str):
            doc.complain(line, f"'{key}' must be one piece of text. Put it in quotes.")
        elif key == "draft" and value.lower() not in YES + NO:
            doc.complain(line, "Write 'draft: true' or 'draft: false'.")
        elif key == "release" and not moment_of(value):
            doc.complain(line, f"'release' takes the date on which to publish the lecture. {HOW}")
        elif key == "lang" and value and not _language_tag(value):
            doc.complain(line, f"'{value}' is not a language code such as en, es or pt-BR.")
        else:
            given[key] = " ".join(HTML_COMMENT.sub("", value).split())
    lecture.language = _language_tag(given["lang"]) or lecture.language
    lecture.description = given["description"]
    lecture.cover = None if given["cover"] in ("", "true", "false") else given["cover"]
    lecture.is_draft = is_draft(doc.options)
    if is_ahead(given["release"]):
        doc.is_repeatable = False  # tomorrow it may read otherwise
        only_waits = not is_draft({k: v for k, v in doc.options.items() if k != "release"})
        lecture.awaits = given["release"] * only_waits


def is_draft(options: Placed) -> bool:
    """Jekyll says `published: false`, and Obsidian `publish: false`."""
    said = {key: str(value).lower() for key, (value, _) in options.items()}
    is_unpublished = said.get("draft") in YES or said.get("published", said.get("publish")) in NO
    return is_unpublished or is_ahead(said.get("release", "").upper())


def check_option(key: str, value: Tree, line: int, complain: Complain, warn: Complain) -> None:
    """Only a typo of the lecture's own keys stops the build: `darft` would publish a draft."""
    if key in ("slide-level", "headingDivider"):
        if not all(level in (*"0123456", "false") for level in listed(value)):
            warn(line, f"'{key}' takes a level of heading, as in {key}: 2")
    elif key == "dir":
        if str(value).lower() not in ("ltr", "rtl", "auto"):
            warn(line, "'dir' is the direction of the text: ltr or rtl.")
    elif key == "dialect":
        if str(value).lower() not in list(Dialect):
            complain(line, f"There is no dialect '{value}'. {suggest(str(value), Dialect)}")
    elif (key in _HIDING and str(value).lower() in YES) or (
        key in ("status", "visibility") and value in ("draft", "hidden")
    ):
        advice = 'Write draft: true for the lecture, or {visibility="hidden"} on a slide.'
        complain(line, f"It is not clear what '{key}' is meant to hide. {advice}")
    elif key not in (*_KEYS, *SHARED_KEYS, *_OTHER_NAMES) and may_be_ahead(value):
        advice = f"To hold the lecture back until then, write release:. If not, remove '{key}'."
        complain(line, f"'{key}' is not read, and its date is still to come. {advice}")
    elif key in UNREAD:
        if str(value).lower() not in _AS_IT_IS:
            warn(line, f"'{key}' is not read. {UNREAD[key]}")
    elif key not in (known := (*_KEYS, *SHARED_KEYS, "execute")) and key not in _USUAL_KEYS:
        alike = [name for name in known if abs(len(name) - len(key)) < 2]
        close = get_close_matches(key.lower(), alike, n=1, cutoff=0.8)
        meant = _OTHER_NAMES.get(key.lower(), close[0] if close else None)
        if meant and key != f"_{meant}":
            say = complain if meant in (*_KEYS, "execute") else warn
            say(line, f"Unknown front matter key '{key}'. Did you mean '{meant}'?")


def folder_language(name: str) -> str | None:
    """`es` and `pt-BR` name a language; `ai`, `old` and `el-curso` do not."""
    code = re.fullmatch(r"([a-zA-Z]{2})(?:[-_](?:[A-Za-z]{2}|Han[st]|Latn|Cyrl))?", name)
    known = {alias.partition("_")[0] for alias in locale.locale_alias}
    return _language_tag(name) if code and code[1].lower() in known else None


def _language_tag(code: str) -> str | None:
    """`ES` gives `es`, and `pt_BR` gives `pt-BR`."""
    parts = re.fullmatch(r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,8})*)", code)
    return parts[1].lower() + parts[2].replace("_", "-") if parts else None
