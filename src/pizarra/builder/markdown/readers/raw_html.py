"""HTML as a row of nodes. `nesting` pairs each #open with its #close, wherever that is."""

from html.parser import HTMLParser

from ..tree import VOID, Node


class _Reader(HTMLParser):
    def __init__(self, line: int) -> None:
        super().__init__()
        self.nodes: list[Node] = []
        self._zero = line - 1

    def _add(self, tag: str, text: str = "", typed: str = "") -> Node:
        self.nodes.append(Node(tag, self._zero + self.getpos()[0], text=text, typed=typed))
        return self.nodes[-1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        typed = self.get_starttag_text() or ""
        node = self._add(tag, "", typed) if tag in VOID else self._add("#open", tag, typed)
        for name, value in attrs:
            node.give({name: value or ""})

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID:
            self._add("#close", tag, f"</{tag}>")

    def handle_data(self, data: str) -> None:
        last = self.nodes[-1] if self.nodes else Node("")
        is_code = last.tag == "#open" and last.text in ("script", "style")
        self._add("#html" if is_code else "#literal", data)

    def unknown_decl(self, data: str) -> None:
        self._add("#literal", data.removeprefix("CDATA["))

    def handle_comment(self, data: str) -> None:
        self._add("#comment", data.strip("-").strip())


def read_html(markup: str, line: int) -> list[Node]:
    """Raises ValueError for a comment that is never closed, which would be shown as text."""
    if "<!--" in markup.rpartition("-->")[2] and not markup.startswith("<script"):
        raise ValueError("This comment is never closed. End it with -->.")
    reader = _Reader(line)
    reader.feed(markup)
    reader.close()
    return reader.nodes
