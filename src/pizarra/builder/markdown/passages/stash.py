"""Python-Markdown's store of finished HTML, which also knows each piece's text and flow."""

import html
import re
from enum import Enum, auto

from markdown.util import HTML_PLACEHOLDER_RE, HtmlStash

TOKEN = HTML_PLACEHOLDER_RE


class Flow(Enum):
    INLINE = auto()
    BARE = auto()  # such as <td>: shares its line with text, but must not end up in a <p>
    BLOCK = auto()  # stands alone


class Stash(HtmlStash):
    def __init__(self) -> None:
        super().__init__()
        self._texts: dict[str, str] = {}
        self._flows: dict[str, Flow] = {}

    def keep(self, markup: str, text: str = "", flow: Flow = Flow.INLINE) -> str:
        """A token for the markup. `text` stands for it in a title or an image's description."""
        token = self.store(markup)
        self._texts[token], self._flows[token] = html.escape(text), flow
        return token

    def literal(self, text: str) -> str:
        return self.keep(html.escape(text), text)

    def flow(self, token: re.Match[str]) -> Flow:
        return self._flows.get(token[0], Flow.INLINE)

    def is_inline(self, text: str) -> bool:
        return all(self.flow(token) is Flow.INLINE for token in TOKEN.finditer(text))

    def as_html(self, markup: str) -> str:
        return TOKEN.sub(lambda token: str(self.rawHtmlBlocks[int(token[1])]), markup)

    def as_text(self, markup: str) -> str:
        """With escaped text for each token."""
        return TOKEN.sub(lambda token: self._texts.get(token[0], self.as_html(token[0])), markup)
