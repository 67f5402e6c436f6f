"""Pandoc's `@key` and `[see @key, p. 3]`, for works cited and for Quarto's `@fig-name`."""

import html
import re
from xml.etree.ElementTree import Element

from markdown.inlinepatterns import InlineProcessor

from ..passages.context import Work
from ..scholarly.numbering import KINDS, Pointer, kind_of
from .parser import SlideMarkdown

KEY = r"(?<![\w/@])(?P<minus>-?)@(?P<key>\w++(?:[:.#&+?/-]\w++)*+)"


def entry_id(work: Work) -> str:
    return "ref-" + re.sub(r"[^\w:.-]", "_", work.key)


class _Keys(InlineProcessor):
    md: SlideMarkdown
    ANCESTOR_EXCLUDES = ("a",)

    def _work(self, key: str) -> Work | None:
        return next((work for work in self.md.collector.context.works if work.key == key), None)

    def _cite(self, work: Work, text: str) -> str:
        whole = re.sub("<[^>]*>", "", work.entry)
        link = f'<a class="reference" href="#{entry_id(work)}" title="{whole}">{text}</a>'
        return self.md.htmlStash.keep(link, html.unescape(re.sub("<[^>]*>", "", text)))

    def _point(self, found: re.Match[str]) -> str | None:
        label = found["key"][0].lower() + found["key"][1:]  # @Fig-name starts a sentence
        if kind_of(label) not in (*KINDS, "sec"):
            return None
        collector = self.md.collector
        line = collector.line_with(f"@{found['key']}")
        pointer = Pointer(label, "number" if found["minus"] else "named", line)
        return self.md.htmlStash.keep(collector.mark(pointer), found[0])


class BracketedKeys(_Keys):
    PATTERN = r"\[([^\[\]@]*+@[^\[\]]++)\]"

    def handleMatch(  # type: ignore[override]
        self, m: re.Match[str], data: str
    ) -> tuple[Element | None, int | None, int | None]:
        keys = [found["key"] for found in re.finditer(KEY, m[1])]
        works = [key for key in keys if self._work(key)]
        unknown = [k for k in keys if k not in works and kind_of(k.lower()) not in (*KINDS, "sec")]
        if works or re.match(KEY, m[1]):
            for key in unknown:
                self.md.collector.warn(
                    self.md.collector.line_with(f"@{key}"),
                    f"No work has the key '{key}'. Add it to a BibTeX file, and name that in the "
                    rf"front matter, as in 'bibliography: refs.bib'. For a plain @, write \@.",
                )
        if not works and (unknown or not keys):
            return None, None, None
        span = Element("span")
        text = re.sub(KEY, self._replace, m[1])
        span.text = f"({text})" if works else text
        return span, m.start(), m.end()

    def _replace(self, found: re.Match[str]) -> str:
        if work := self._work(found["key"]):
            return self._cite(work, work.year if found["minus"] else f"{work.names} {work.year}")
        return self._point(found) or found[0]


class BareKeys(_Keys):
    """One that names nothing is somebody's handle, or a decorator."""

    PATTERN = rf"{KEY}(?: \[(?P<place>[^\[\]@]++)\])?"

    def handleMatch(  # type: ignore[override]
        self, m: re.Match[str], data: str
    ) -> tuple[str | None, int | None, int | None]:
        if work := self._work(m["key"]):
            place = f", {m['place']}" if m["place"] else ""
            names = self.md.htmlStash.keep(work.names, html.unescape(work.names))
            return f"{names} ({self._cite(work, work.year)}{place})", m.start("key") - 1, m.end()
        if token := self._point(m):
            return token, m.start(), m.end("key")
        if self.md.collector.context.has_bibliography and re.search(r"[0-9]{2}", m["key"]):
            message = f"No work in the bibliography has the key '{m['key']}'. Check its spelling."
            self.md.collector.warn(self.md.collector.line_with(f"@{m['key']}"), message)
        return None, None, None
