"""HTML typed into a slide: which `<…>` are tags, whether they close, and what they point to."""

import html
import re
from collections.abc import Callable

from markdown.util import BLOCK_LEVEL_ELEMENTS

from .source import Complain

# Their content is Markdown blocks, and that of the verbatim ones is no Markdown at all.
CONTAINERS = {"div", "section", "article", "aside", "details", "figure", "center", "blockquote"}
VERBATIM = {"svg", "math", "pre", "code", "style", "script", "textarea"}
BLOCKS = {*BLOCK_LEVEL_ELEMENTS, *CONTAINERS, "caption", "col", "source", "track"} - {"math"}

_VOID = {"br", "col", "embed", "hr", "img", "input", "link", "source", "track", "wbr"}
_SELF_ENDING = {"p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "option"}
_INLINE = "a abbr audio b big button cite del dfn em font i ins kbd label mark meter picture q s \
samp select small span strike strong sub sup time tt u var"
_KNOWN = {*_INLINE.split(), *_VOID, *BLOCKS, *VERBATIM} - {"html", "body", "group"}

_FLAGS = "controls|autoplay|loop|muted|open|playsinline|allowfullscreen|hidden|markdown|checked\
|disabled|reversed|download|defer|async|selected|default|nowrap|data-[\\w-]+"
_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
_TAG = re.compile(
    rf"<(?P<closing>/?)(?P<name>[a-z][a-z0-9]*+)"
    rf"(?:\s++(?:[\w:-]++\s*+=\s*+{_VALUE}|{_FLAGS}))*+\s*+/?>",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(rf"(?<=\s)([\w:-]++)\s*+=\s*+({_VALUE})")
_NOTES = re.compile(
    r"""<(?P<name>aside)\s[^<>]*?class\s*=\s*(?:["'](?:[^"'<>]*\s)?)?notes(?![\w-])[^<>]*>""",
    re.IGNORECASE,
)
_CSS_ADDRESS = re.compile(r"""url\(\s*+(["']?)([^"'()]++)\1\s*\)""")

Note = Callable[[str, bool], str]  # takes an address and whether it is embedded; gives a stand-in


def tag_at(text: str, position: int) -> re.Match[str] | None:
    """None for `a<b and c>d` or `List<int>`, which a browser would swallow."""
    tag = _TAG.match(text, position)
    return tag if tag and tag["name"].lower() in _KNOWN else None


def end_of_element(text: str, tag: re.Match[str]) -> int | None:
    depth = 1
    same_tags = re.compile(rf"<(/?){tag['name']}\b[^<>]*+>", re.IGNORECASE)
    for other in same_tags.finditer(text, tag.end()):
        depth += -1 if other[1] else 1
        if not depth:
            return other.end()
    return None


def split_notes(markup: str) -> tuple[str, str]:
    """What is outside and what is inside reveal.js's `<aside class="notes">`."""
    notes = ""
    while (aside := _NOTES.search(markup)) and (end := end_of_element(markup, aside)):
        notes += markup[aside.end() : markup.rindex("<", 0, end)]
        markup = markup[: aside.start()] + markup[end:]
    return markup, notes


def note_addresses(markup: str, note: Note) -> str:
    """The markup with a stand-in for each address in its attributes and its CSS."""

    def in_css(css: str) -> str:
        return _CSS_ADDRESS.sub(lambda url: f"url({note(url[2], True)})", css)

    def in_attribute(attribute: re.Match[str], element: str) -> str:
        name, value = attribute[1].lower(), attribute[2]
        value = html.unescape(value[1:-1] if value[0] in "\"'" else value)
        if name in ("href", "xlink:href", "src", "poster", "data", "data-src"):
            return f'{name}="{note(value, element != "a")}"'
        if name == "srcset":
            choices = (choice.strip().partition(" ") for choice in value.split(","))
            value = ", ".join(f"{note(url, True)} {html.escape(size)}" for url, _, size in choices)
            return f'{name}="{value}"'
        return in_css(attribute[0]) if name == "style" else attribute[0]

    def in_tag(tag: re.Match[str]) -> str:
        return _ATTRIBUTE.sub(lambda found: in_attribute(found, tag["name"].lower()), tag[0])

    if markup.lower().startswith("<script"):
        return _TAG.sub(in_tag, markup, count=1)
    return in_css(markup) if markup.lower().startswith("<style") else _TAG.sub(in_tag, markup)


class OpenTags:
    """A tag left open, or closed twice, would break the slides that follow."""

    def __init__(self, complain: Complain) -> None:
        self._complain = complain
        self._lines: dict[str, list[int]] = {}

    def accept(self, tag: re.Match[str], line: int) -> bool:
        name = tag["name"].lower()
        if name in _VOID or name in _SELF_ENDING:
            return True
        lines = self._lines.setdefault(name, [])
        if not tag["closing"]:
            lines.append(line)
        elif lines:
            lines.pop()
        else:
            self._complain(line, f"This </{name}> closes nothing. Remove it or add <{name}>.")
            return False
        return True

    def finish(self) -> None:
        for name, lines in self._lines.items():
            for line in lines:
                self._complain(line, never_closed(name))


def never_closed(name: str) -> str:
    return (
        f"This <{name}> is never closed. Add </{name}> before the next slide, widget, tab or "
        "note; or, to show the tag, put it between backticks."
    )
