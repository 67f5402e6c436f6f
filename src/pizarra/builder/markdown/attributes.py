"""The one grammar of attributes: in `{…}`, after `:::` or a fence, and in reveal.js's comments."""

import re

from .tree import Node

WORDS = ""  # the key of those with no dot, hash or value, joined by spaces
CURLY = "“”„«»‘’"  # as a word processor leaves quotation marks

_QUOTED = rf""""(?:\\"|[^"])*+"|'[^']*+'|[{CURLY}][^{CURLY}]*+[{CURLY}]"""
_ITEM = re.compile(
    rf"""[\s,{{}}]*+(?:(?P<key>[^\W\d][\w.:-]*+)\s*+=\s*+"""
    rf"""(?:(?P<quoted>{_QUOTED})|(?P<bare>(?:\([^()]*+\)|[^\s,{{}}"'])++))"""
    rf"""|(?P<word>(?:\[[^\[\]]*+\]|{_QUOTED}|[^\s,{{}}="'<>])++)|\Z)"""
)
_BRACES = re.compile(rf"\{{:?((?:=\s*+(?:{_QUOTED})|[^{{}}]){{1,1000}}+)\}}")
_NAME = re.compile(r"[.#][^\W\d][\w:.-]*")
_USUAL_KEYS = """
    width height style class title target id lang dir alt align transition visibility notes
    data fig tbl out background fragment auto layout preview menu aria when unless footer
"""


def read_attributes(typed: str) -> dict[str, str] | None:
    """None if that is not what they are. Braces and commas only stand between them."""
    attrs, position = dict[str, str](), 0
    while position < len(typed):
        if not (item := _ITEM.match(typed, position)):
            return None
        position, word = item.end(), item["word"]
        if item["key"]:
            key, value = item["key"], item["bare"] or item["quoted"][1:-1].replace('\\"', '"')
        elif word and _NAME.fullmatch(word):
            key, value = ("id", word[1:]) if word[0] == "#" else ("class", word.replace(".", " "))
        elif word:
            key, value = WORDS, word
        else:
            break
        is_added = (key in ("class", WORDS) or key.endswith("-format")) and key in attrs
        attrs[key] = f"{attrs[key]} {value.strip()}" if is_added else value.strip()
    return attrs


def braces_at(text: str, start: int, end: int) -> tuple[dict[str, str], int] | None:
    """The attributes that open there, and where they end. A bare word is one with no value."""
    braces = _BRACES.match(text, start, end)
    attrs = braces and read_attributes(braces[1])
    if not braces or not attrs:
        return None
    words = attrs.pop(WORDS, "").split()
    if words == ["-"]:  # Pandoc's, for a heading with no number
        return attrs | {"class": f"{attrs.get('class', '')} unnumbered".strip()}, braces.end()
    if words and not (are_usual(attrs) and all(w.replace("-", "").isalpha() for w in words)):
        return None
    return attrs | dict.fromkeys(words, ""), braces.end()


def opens_with(code: Node, word: str) -> bool:
    """Whether it is a block of code whose fence has that word first, as ```widget has."""
    return code.tag == "#code" and code.attrs.get(WORDS, "").lower().split()[:1] == [word]


def are_usual(attrs: dict[str, str]) -> bool:
    """Whether they are beyond doubt, or "{mode=fast}" would vanish from the text."""
    return any(key.lower().partition("-")[0] in _USUAL_KEYS.split() for key in attrs)


def dashed(key: str) -> str:
    """One name for `_backgroundColor`, `data-background-color` and `Background.color`."""
    name = re.sub("(?<=[a-z])(?=[A-Z])|[._]", "-", key.lstrip("_"))
    return name.lower().removeprefix("data-")


def fraction(value: str) -> float:
    """That of `0.4` or `.4`, or else 0."""
    whole, _, digits = value.partition(".")
    return float(value) if whole in ("", "0") and digits.isdecimal() else 0
