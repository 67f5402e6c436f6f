"""HTML typed into a slide: which `<…>` are tags, whether they close, and what they point to."""

import html
import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from markdown.util import BLOCK_LEVEL_ELEMENTS

from ..source import Complain
from .stash import Flow

# Their content is Markdown blocks, and that of the verbatim ones is no Markdown at all.
_CONTAINERS = {"div", "section", "article", "aside", "details", "figure", "center", "blockquote"}
_VERBATIM = {"svg", "math", "pre", "code", "style", "script", "textarea"}
_BLOCKS = {*BLOCK_LEVEL_ELEMENTS, *_CONTAINERS, "caption", "col", "source", "track"} - {"math"}
VOID = {"br", "col", "embed", "hr", "img", "input", "link", "source", "track", "wbr"}
_SELF_ENDING = {"p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "option"}
_IN_SENTENCES = "a abbr b big button cite code del dfn em font i ins kbd label mark meter p \
picture q s samp select small span strike strong sub sup time tt u var"
_PHRASES = set(_IN_SENTENCES.split())
# Any other name without a hyphen is text, as in List<int> or <think>…</think>.
_ELEMENTS = {*_PHRASES, *VOID, *_BLOCKS, *_VERBATIM, "audio"} - {"html", "body", "group"}

_VALUE = r"""(?:"[^"\x02]*+"|'[^'\x02]*+'|[^\s"'<>\x02]++)"""
_TAG = re.compile(
    r"<(?P<closing>/?)(?P<name>[a-z][a-z0-9-]*+)"
    rf"(?:\s++(?:[\w:@#.-]++\s*+=\s*+{_VALUE}|(?P<bare>[\w:@#.-]++)))*+\s*+/?>",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(rf"(?<=\s)([\w:-]++)\s*+=\s*+({_VALUE})")
_NOTES = re.compile(
    r"""<aside\s[^<>]*?class\s*=\s*(?:["'](?:[^"'<>]*\s)?)?notes(?![\w-])[^<>]*>""",
    re.IGNORECASE,
)
_CSS_ADDRESS = re.compile(r"""url\(\s*+(["']?)([^"'()]++)\1\s*\)""")

Note = Callable[[str, bool], str]  # takes an address and whether it is embedded; gives a stand-in


class Tag(NamedTuple):
    name: str
    markup: str  # of a verbatim element, up to its closing tag
    flow: Flow
    end: int


class Tags:
    """Reads a passage's tags in order. One left open, or closed twice, would break later slides."""

    def __init__(self, complain: Complain, warn: Complain) -> None:
        self._complain = complain
        self._warn = warn
        self._open: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)  # position, line

    def at(self, text: str, position: int, line: int) -> Tag | None:
        tag = _TAG.match(text, position)
        if tag and not tag["closing"] and (advice := _component(text, tag)):
            self._warn(
                line,
                f"<{tag['name']}> is another tool's component. {advice}",
            )
        if not tag or not self._is_meant(text, tag):
            return None
        name, end = tag["name"].lower(), tag.end()
        flow = Flow.BLOCK if name in _CONTAINERS else Flow.BARE if name in _BLOCKS else Flow.INLINE
        if "-" in name and _fills_line(text, tag):
            flow = Flow.BLOCK
        if "-" in name and tag[0].endswith("/>"):  # which a browser would leave open
            return Tag(name, f"{tag[0][:-2]}></{name}>", flow, end)
        if name in _VERBATIM and not tag["closing"] and position in _ends(text, name):
            end = _ends(text, name)[position]
        elif name in VOID or name in _SELF_ENDING:
            pass
        elif not tag["closing"]:
            self._open[name].append((position, line))
        elif self._open[name]:
            self._open[name].pop()
        else:
            self._complain(line, f"This </{name}> closes nothing. Remove it or add <{name}>.")
            return Tag(name, "", Flow.INLINE, end)
        return Tag(name, text[position:end], flow, end)

    def is_open(self, name: str) -> bool:
        return bool(self._open[name])

    def finish(self) -> None:
        for name, tags in self._open.items():
            for _, line in tags:
                self._complain(
                    line,
                    f"This <{name}> is never closed. Add </{name}> before the next slide, widget, "
                    "tab or note; or, to show the tag, put it between backticks.",
                )

    def _is_meant(self, text: str, tag: re.Match[str]) -> bool:
        """What could be prose, as in `a<b and c>d` or `<file-name>`, is a tag only if it closes."""
        name = tag["name"].lower()
        if "-" in name and (tag["closing"] or tag[0].endswith("/>")):
            return not tag["closing"] or bool(self._open[name])
        only_words = tag["bare"] and "-" not in tag["bare"] and not re.search("[\"']", tag[0])
        in_sentence = name in _PHRASES or text[tag.start() - 1 : tag.start()].isalnum()
        if "-" not in name and not (only_words and in_sentence):
            return name in _ELEMENTS
        outermost = self._open[name][0][0] if self._open[name] else tag.start()
        closes = all(start in _ends(text, name) for start in (outermost, tag.start()))
        return closes and ("-" in name or name in _ELEMENTS)


def _component(text: str, tag: re.Match[str]) -> str | None:
    """What to write in place of a tag of Vue's or React's, as Slidev and MDX have them."""
    name = tag["name"]
    if re.fullmatch(r"v-?clicks", name, re.IGNORECASE):
        return "Put the list between '::: incremental' and ':::'."
    if re.fullmatch(r"v-?(?:click|after)", name, re.IGNORECASE):
        return "Put its content between '::: fragment' and ':::'."
    is_named_so = re.match(r"[A-Z][a-z]|(?:v|carbon|mdi|uim|logos|twemoji)-", name)
    is_whole = tag[0].endswith("/>") or f"</{name}>" in text
    if is_named_so and is_whole and name.lower() not in _ELEMENTS:
        return "Write it in Markdown or plain HTML; to show the tag, put it between backticks."
    return None


def _fills_line(text: str, tag: re.Match[str]) -> bool:
    before = text[text.rfind("\n", 0, tag.start()) + 1 : tag.start()]
    return not before.strip(" >") and bool(re.compile(r"\s*?(?:\n|\Z)").match(text, tag.end()))


@lru_cache(maxsize=64)
def _ends(text: str, name: str) -> dict[int, int]:
    """Where each closed element of that name ends, by where it starts."""
    starts, ends = list[int](), {}
    for tag in re.finditer(rf"<(/?){name}(?![\w-])[^<>]*+>", text, re.IGNORECASE):
        if tag[1] and starts:
            ends[starts.pop()] = tag.end()
        elif not tag[1] and not ("-" in name and tag[0].endswith("/>")):
            starts.append(tag.start())
    return ends


def split_notes(markup: str) -> tuple[str, str]:
    """What is outside and what is inside reveal.js's `<aside class="notes">`."""
    shown, notes, position = "", "", 0
    while (aside := _NOTES.search(markup, position)) and aside.start() in _ends(markup, "aside"):
        shown += markup[position : aside.start()]
        position = _ends(markup, "aside")[aside.start()]
        notes += markup[aside.end() : markup.rindex("<", 0, position)]
    return shown + markup[position:], notes


def note_styles(markup: str, note: Note) -> str:
    """Python-Markdown's HTML, with a stand-in for each address in a `{style="…"}`."""
    return re.sub(r' style="[^"]*"(?=[^<>]*>)', lambda style: _in_css(style[0], note), markup)


def _in_css(css: str, note: Note) -> str:
    return _CSS_ADDRESS.sub(lambda url: f"url({note(url[2], True)})", css)


def note_addresses(markup: str, note: Note) -> str:
    """The markup with a stand-in for each address in its attributes and its CSS."""

    def in_attribute(attribute: re.Match[str], element: str) -> str:
        name, value = attribute[1].lower(), attribute[2]
        value = html.unescape(value[1:-1] if value[0] in "\"'" else value)
        if name in ("href", "xlink:href", "src", "poster", "data", "data-src"):
            name = "src" if (element, name) == ("img", "data-src") else name  # or paper lacks it
            return f'{name}="{note(value, element != "a")}"'
        if name == "srcset":
            choices = (choice.strip().partition(" ") for choice in value.split(","))
            value = ", ".join(f"{note(url, True)} {html.escape(size)}" for url, _, size in choices)
            return f'{name}="{value}"'
        return _in_css(attribute[0], note) if name == "style" else attribute[0]

    def in_tag(tag: re.Match[str]) -> str:
        return _ATTRIBUTE.sub(lambda found: in_attribute(found, tag["name"].lower()), tag[0])

    if markup.lower().startswith("<script"):
        return _TAG.sub(in_tag, markup, count=1)
    return (
        _in_css(markup, note) if markup.lower().startswith("<style") else _TAG.sub(in_tag, markup)
    )
