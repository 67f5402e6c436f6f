"""The `key: value` lines between two `---` at the top of a file."""

import locale
import re
from difflib import get_close_matches
from pathlib import Path

from ..options import Option, Options
from ..source import Complain, Line, is_blank, is_slide_break
from ..yaml_fields import Field, read_fields

_KEYS = ("title", "lang", "description", "cover", "draft")
SHARED_KEYS = (  # which deck.yaml may give too
    *("subtitle", "author", "institute", "date", "logo", "footer", "slide-level", "incremental"),
    *("macros", "header-includes", "bibliography", "csl"),
)
YES, NO = ("true", "yes", "on", "1", "sí", "si"), ("false", "no", "off", "0")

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

_AS_IT_IS = ("", "default", "none", "16:9", "16/9", "169", "1280", "720")

_LANGUAGE_CODE = re.compile(r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,8})*)")
# Other tools' keys, named so that none is taken for a typo of ours.
_USUAL_KEYS = {"authors", "theme", "tags", "course", "marp", "format", "titles", "color", "data"}
_USUAL_KEYS |= {"covers", "hover", "langs", "long", "tile", "descriptor"}
_OTHER_NAMES = {"idioma": "lang", "titulo": "title", "título": "title", "borrador": "draft"}
_OTHER_NAMES |= {"fecha": "date", "institution": "institute", "affiliation": "institute"}
_KEY = re.compile(r"\s*([\w-]+)\s*:")
# Marp takes these as typed, though YAML would not.
_LOOSE = re.compile(r"""^(_?(?:footer|header|background[A-Z]\w+)): +([^\s"'|>].*)""")


def split_front_matter(
    lines: list[Line], path: Path, complain: Complain, warn: Complain
) -> tuple[dict[str, str], Options, list[Line]]:
    """The checked values of the lecture's own keys, every option, and the lines that follow."""
    if title_block := _pandoc_title_block(lines, path):
        title = {"title": str(title_block["title"].value)}
        return title, title_block, lines[len(title_block) :]
    start, end = _extent(lines)
    if start == end:
        return {}, {}, _without_toml(lines, warn)
    if end == len(lines) or lines[end].text.startswith("#"):
        complain(lines[start].number, "The front matter is never closed. End it with a line ---.")
        return {}, {}, lines[end:]

    block = lines[start + 1 : end]
    text = "\n".join(_LOOSE.sub(_quoted, line.text) for line in block)
    fields = read_fields(text, block[0].number, "front matter", complain, (*_KEYS, *SHARED_KEYS))
    fields = {_own_case(key): field for key, field in fields.items()}
    options = {key: Option(field.tree, path, field.line) for key, field in fields.items()}
    options |= _of_format(options, block)
    checked = {key: _check(key, fields[key], complain, warn) for key in _KEYS if key in fields}
    for key, option in options.items():
        if key not in _KEYS:
            check_option(key, option, complain, warn)
    return {key: value for key, value in checked.items() if value}, options, lines[end + 1 :]


def front_matter_end(lines: list[Line]) -> int:
    """The index of the line after it, or 0 if there is none."""
    start, end = _extent(lines)
    return end + 1 if start < end < len(lines) else 0


def check_option(key: str, option: Option, complain: Complain, warn: Complain) -> None:
    """Only a typo of the lecture's own keys stops the build: `darft` would publish a draft."""
    if key in ("slide-level", "headingDivider"):
        levels = option.value if isinstance(option.value, list) else [option.value]
        if not all(level in (*"0123456", "false") for level in levels):
            warn(option.line, f"'{key}' takes a level of heading, as in {key}: 2")
    elif key in UNREAD:
        if option.value not in (*_AS_IT_IS, *NO):
            warn(option.line, f"'{key}' is not read. {UNREAD[key]}")
    elif key not in (*SHARED_KEYS, *_USUAL_KEYS):
        alike = [name for name in (*_KEYS, *SHARED_KEYS) if abs(len(name) - len(key)) < 2]
        close = get_close_matches(key.lower(), alike, n=1, cutoff=0.75)
        meant = _OTHER_NAMES.get(key.lower(), close[0] if close else None)
        if meant and key != f"_{meant}":
            say = complain if meant in _KEYS else warn
            say(option.line, f"Unknown front matter key '{key}'. Did you mean '{meant}'?")


def folder_language(name: str) -> str | None:
    """`es` and `pt-BR` name a language; `ai`, `old` and `el-curso` do not."""
    code = re.fullmatch(r"([a-zA-Z]{2})(?:[-_](?:[A-Za-z]{2}|Han[st]|Latn|Cyrl))?", name)
    known = {alias.partition("_")[0] for alias in locale.locale_alias}
    return _language_tag(name) if code and code[1].lower() in known else None


def _language_tag(code: str) -> str | None:
    """`ES` gives `es`, and `pt_BR` gives `pt-BR`."""
    parts = _LANGUAGE_CODE.fullmatch(code)
    return parts[1].lower() + parts[2].replace("_", "-") if parts else None


def _extent(lines: list[Line]) -> tuple[int, int]:
    """The indexes of the lines that open and end it, which are equal if there is none."""
    start = next((i for i, line in enumerate(lines) if not is_blank(line)), None)
    if start is None or not is_slide_break(lines[start].text):
        return 0, 0
    end = start + 1
    while end < len(lines) and not _ends_block(lines, end):
        end += 1
    return (start, end) if _is_front_matter([e.text for e in lines[start + 1 : end]]) else (0, 0)


def _ends_block(lines: list[Line], i: int) -> bool:
    text = lines[i].text
    if is_slide_break(text) or text.rstrip() == "...":
        return True
    # YAML would take a heading for a comment. A true comment has a key under it.
    under = (lines[j].text for j in range(i + 1, len(lines)) if not lines[j].text.startswith("#"))
    if not re.match(r"#+\s", text) or not is_blank(lines[i - 1]):
        return False
    return not _KEY.match(next(under, ""))


def _is_front_matter(block: list[str]) -> bool:
    """Tell it from a first slide that merely follows a `---`."""
    keys = [key[1] for text in block if (key := _KEY.match(text))]
    known = (*_KEYS, "author", "authors", "date", "subtitle", "theme", "tags", "course", "marp")
    if any(key.lower() in (*known, "idioma", "titulo", "título", "borrador") for key in keys):
        return True
    return bool(keys and _KEY.match(block[0]) and keys[0][0].lower() == keys[0][0])


def _pandoc_title_block(lines: list[Line], path: Path) -> dict[str, Option]:
    """`% Title`, `% Author; Author` and `% Date` on the first lines."""
    options = {}
    for key, line in zip(("title", "author", "date"), lines, strict=False):
        if not re.match(r"% |%$", line.text):
            break
        text = line.text[1:].strip()
        options[key] = Option([*text.split("; ")] if key == "author" else text, path, line.number)
    return options


def _without_toml(lines: list[Line], warn: Complain) -> list[Line]:
    fences = [i for i, line in enumerate(lines) if line.text.rstrip() == "+++"]
    if len(fences) < 2 or fences[0] or "=" not in lines[1].text:
        return lines
    warn(lines[0].number, "TOML front matter is not read. Write key: value lines between two ---.")
    return lines[fences[1] + 1 :]


def _quoted(pair: re.Match[str]) -> str:
    value = re.sub(r"\s+#\s.*", "", pair[2]).rstrip().replace("'", "''")
    return f"{pair[1]}: '{value}'"


def _own_case(key: str) -> str:
    ours = key.lower().replace("_", "-")  # R Markdown writes slide_level
    return ours if ours in (*_KEYS, *SHARED_KEYS) else key


def _of_format(options: Options, block: list[Line]) -> Options:
    """What Quarto nests under `format: revealjs:`, and R Markdown under `output:`."""
    option = options.get("format") or options.get("output")
    if not option or not isinstance(option.value, dict):
        return {}
    kinds = ("revealjs", "beamer", "slid", "xaringan")
    names = (name for kind in kinds for name in option.value if kind in name)
    nested = option.value.get(next(names, ""))

    def line_of(key: str) -> int:
        rows = (line for line in block if line.text.lstrip().startswith(f"{key}:"))
        return next((line.number for line in rows if line.number > option.line), option.line)

    return {
        key.replace("_", "-"): Option(value, option.path, line_of(key))
        for key, value in (nested.items() if isinstance(nested, dict) else ())
    }


def _check(key: str, field: Field, complain: Complain, warn: Complain) -> str | None:
    value = field.tree
    if key == "cover" and not (isinstance(value, str) and re.fullmatch(r"[\w-]*", value)):
        warn(field.line, "'cover' names a widget. For a picture, write ![bg right](FILE).")
        return None
    if not isinstance(value, str):
        complain(field.line, f"'{key}' must be one piece of text. Put it in quotes.")
        return None
    if key == "draft":
        if value.lower() not in YES + NO:
            complain(field.line, "Write 'draft: true' or 'draft: false'.")
        return "true" if value.lower() in YES else None
    if key != "lang" or not value:
        return None if key == "cover" and value in ("true", "false") else " ".join(value.split())
    if not (tag := _language_tag(value)):
        complain(field.line, f"'{value}' is not a language code such as en, es or pt-BR.")
    return tag
