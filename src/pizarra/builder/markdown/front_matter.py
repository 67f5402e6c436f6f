"""The `key: value` lines between two `---` at the top of a file."""

import locale
import re
from difflib import get_close_matches
from pathlib import Path

from ..problems import suggest
from .options import Option, Options
from .source import Complain, Line, is_blank, is_slide_break
from .yaml_fields import Field, read_fields

_KEYS = ("title", "lang", "description", "cover", "draft")
_LANGUAGE_CODE = re.compile(r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,8})*)")

# Other tools' keys are ignored; these are named so that none is taken for a typo of ours.
_USUAL_KEYS = ("author", "authors", "date", "subtitle", "theme", "tags", "course", "cover-image")
_OTHER_NAMES = {"language": "lang", "idioma": "lang", "titulo": "title", "título": "title"}
_OTHER_NAMES |= {"borrador": "draft"}
_YES, _NO = ("true", "yes", "on", "1", "sí", "si"), ("false", "no", "off", "0")
_KEY = re.compile(r"\s*([\w-]+)\s*:")


def split_front_matter(
    lines: list[Line], path: Path, complain: Complain
) -> tuple[dict[str, str], Options, list[Line]]:
    """The values of our keys that are given, and the lines that follow."""
    start = next((i for i, line in enumerate(lines) if not is_blank(line)), None)
    if start is None or not is_slide_break(lines[start].text):
        return {}, {}, lines
    end = start + 1
    while end < len(lines) and not _ends_block(lines, end):
        end += 1
    block = [line.text for line in lines[start + 1 : end]]
    if not _is_front_matter(block):
        return {}, {}, lines
    if end == len(lines) or lines[end].text.startswith("#"):
        complain(lines[start].number, "The front matter is never closed. End it with a line ---.")
        return {}, {}, lines[end:]

    fields = read_fields("\n".join(block), lines[start].number + 1, "front matter", complain)
    checked = {key: _check(key, field, complain) for key, field in fields.items()}
    options = {key: Option(field.tree, path, field.line) for key, field in fields.items()}
    return {key: value for key, value in checked.items() if value}, options, lines[end + 1 :]


def folder_language(name: str) -> str | None:
    """`es` and `pt-BR` name a language; `ai`, `old` and `el-curso` do not."""
    code = re.fullmatch(r"([a-zA-Z]{2})(?:[-_](?:[A-Za-z]{2}|Han[st]|Latn|Cyrl))?", name)
    known = {alias.partition("_")[0] for alias in locale.locale_alias}
    return _language_tag(name) if code and code[1].lower() in known else None


def _language_tag(code: str) -> str | None:
    """`ES` gives `es`, and `pt_BR` gives `pt-BR`."""
    parts = _LANGUAGE_CODE.fullmatch(code)
    return parts[1].lower() + parts[2].replace("_", "-") if parts else None


def _ends_block(lines: list[Line], i: int) -> bool:
    text = lines[i].text
    if is_slide_break(text) or text.rstrip() == "...":
        return True
    # YAML would take a heading for a comment. A true comment has a key under it.
    above_key = i + 1 < len(lines) and _KEY.match(lines[i + 1].text)
    return bool(re.match(r"#+\s", text) and is_blank(lines[i - 1]) and not above_key)


def _is_front_matter(block: list[str]) -> bool:
    """Tell it from a first slide that merely follows a `---`."""
    keys = [key[1] for text in block if (key := _KEY.match(text))]
    if any(key.lower() in (*_KEYS, *_USUAL_KEYS, *_OTHER_NAMES) for key in keys):
        return True
    return bool(keys and _KEY.match(block[0]) and keys[0].islower())


def _check(key: str, field: Field, complain: Complain) -> str | None:
    if key not in _KEYS:
        close = get_close_matches(key.lower(), _KEYS + _USUAL_KEYS, n=1, cutoff=0.75)
        meant = _OTHER_NAMES.get(key.lower(), close[0] if close else None)
        if meant in _KEYS:
            complain(field.line, f"Unknown front matter key '{key}'. {suggest(meant, _KEYS)}")
        return None
    if not isinstance(field.value, str):
        complain(field.line, f"'{key}' must be one piece of text. Put it in quotes.")
        return None
    if re.match(r"#[^\s#]", field.comment):
        whole = f"{field.value} {field.comment}".strip()
        complain(field.line, f'YAML drops what follows #. Put it in quotes: {key}: "{whole}"')
    if key == "draft":
        if field.value.lower() not in _YES + _NO:
            complain(field.line, "Write 'draft: true' or 'draft: false'.")
        return "true" if field.value.lower() in _YES else None
    if key != "lang" or not field.value:
        return " ".join(field.value.split())
    if not (tag := _language_tag(field.value)):
        complain(field.line, f"'{field.value}' is not a language code such as en, es or pt-BR.")
    return tag
