"""Small marks within a line: `[spans]{.class}`, `:emoji:` and dashes."""

import re
from xml.etree.ElementTree import Element

from markdown.inlinepatterns import InlineProcessor, LinkInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from ..dialect import Dialect
from .attributes import TOUCHING
from .parser import SlideMarkdown

# Narrower than Pandoc's, so that x^2+y^2 and ~5-~8 stay as typed.
SUPERSCRIPT = r"(\^)([-+−]?[^\W_]++[-+]?|[-+*])\^"
SUBSCRIPT = r"(?<!~)(~)([^\W_]++)~(?!~)"


class Spans(LinkInlineProcessor):
    """`Attributes` then finds the braces in the span's tail."""

    PATTERN = r"(?<!!)\[(?=[^{]*+\{)"
    _BRACES = re.compile(TOUCHING)

    def handleMatch(  # type: ignore[override]
        self, m: re.Match[str], data: str
    ) -> tuple[Element | None, int | None, int | None]:
        text, end, is_closed = self.getText(data, m.end())
        if not is_closed or not self._BRACES.match(data, end):
            return None, None, None
        span = Element("span")
        span.text = text
        return span, m.start(), end


class Emoji(InlineProcessor):
    """GitHub's codes, but not inside `10:100:1` or `std::x::y`."""

    PATTERN = r"(?<![\w:])(?::[a-z0-9_+-]++:)++(?![\w:])"

    def handleMatch(  # type: ignore[override]
        self, m: re.Match[str], data: str
    ) -> tuple[str, int, int]:
        return re.sub(r":[^:]+:", lambda code: _emoji(code[0]), m[0]), m.start(), m.end()


class Dashes(Treeprocessor):
    """Pandoc's `--` and `---`. Code and tags are in the stash, and a bare address is atomic."""

    md: SlideMarkdown

    def run(self, root: Element) -> None:
        if self.md.collector.context.dialect is Dialect.PANDOC:
            for element in root.iter():
                element.text, element.tail = _dashed(element.text), _dashed(element.tail)


def _dashed(text: str | None) -> str | None:
    if not text or isinstance(text, AtomicString):
        return text
    return text.replace("---", "—").replace("--", "–")


def _emoji(code: str) -> str:
    from pymdownx.gemoji_db import aliases, emoji  # type: ignore[import-untyped]

    entry = emoji.get(aliases.get(code, code), {})
    points = entry.get("unicode_alt") or entry.get("unicode")
    return "".join(chr(int(point, 16)) for point in points.split("-")) if points else code
