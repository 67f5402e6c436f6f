"""Python-Markdown reads what the scanner left as text. Each other node is a token to it."""

import html
import re
import threading
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor, LinkInlineProcessor, SimpleTagInlineProcessor
from markdown.util import AMP_SUBSTITUTE
from markdown_it.common.utils import normalizeReference, unescapeAll
from pymdownx.magiclink import MagiclinkExtension  # type: ignore[import-untyped]
from pymdownx.tilde import DeleteSubExtension  # type: ignore[import-untyped]

from ..document import Document
from ..tree import PARAGRAPHS, Node, text

KEY = re.compile(r"(?<![\w/@])(?P<minus>-?)@(?P<key>\w++(?:[:.#&+?/-]\w++)*+)")

_TOKEN = re.compile("\ufdd0([0-9]+)\ufdd1")
_MAY_BE_MARKUP = re.compile(r"[*_\[~^@]|:[\w/+-]|www\.|  \n")
# Narrower than Pandoc's, so that x^2+y^2 and ~5-~8 stay as typed.
_SUPERSCRIPT = r"(\^)([-+−]?[^\W_]++[-+]?|[-+*])\^"
_SUBSCRIPT = r"(?<!~)(~)([^\W_]++)~(?!~)"

_per_thread = threading.local()  # setting one up takes longer than a slide does
Match = tuple[Element | str | None, int | None, int | None]


class _Inlines(Markdown):
    nodes: list[Node]  # by their tokens' numbers
    links: dict[str, Node]

    def __init__(self) -> None:
        super().__init__(extensions=[MagiclinkExtension(), DeleteSubExtension(subscript=False)])
        patterns = self.inlinePatterns
        scanned = "backtick escape html entity autolink automail"
        bracketed = "link image_link reference image_reference short_reference short_image_ref"
        for name in f"{scanned} {bracketed}".split():
            patterns.deregister(name, strict=False)
        # The highest number runs first.
        patterns.register(_Brackets(r"\[", self), "brackets", 160)
        patterns.register(_Emoji(r"(?<![\w:])(?::[a-z0-9_+-]++:)++(?![\w:])"), "emoji", 75)
        patterns.register(SimpleTagInlineProcessor(_SUPERSCRIPT, "sup"), "sup", 71)
        patterns.register(SimpleTagInlineProcessor(_SUBSCRIPT, "sub"), "sub", 70)
        patterns.register(_Key(KEY.pattern, self), "key", 20)

    def token(self, node: Node) -> str:
        self.nodes.append(node)
        return f"\ufdd0{len(self.nodes) - 1}\ufdd1"

    def holding(self, node: Node, inside: str) -> str:
        """A token for a node whose text is read once the text around it has been."""
        self._unread[node] = inside
        return self.token(node)

    def read(self, block: Node) -> list[Node]:
        self.nodes, self._unread, self._line = [], dict[Node, str](), block.line
        typed = "".join(n.text if n.tag == "#text" else self.token(n) for n in block.children)
        return self._read("\n".join(row.lstrip(" \t") for row in typed.split("\n")))

    def _read(self, typed: str) -> list[Node]:
        SubElement(root := Element("div"), "p").text = typed
        if _MAY_BE_MARKUP.search(typed):
            for name in ("inline", "unescape"):
                self.treeprocessors[name].run(root)
        return self._children(root[0])

    def _children(self, element: Element) -> list[Node]:
        nodes = self._texts(element.text)
        for child in element:
            attrs = {key: _decoded(value) for key, value in child.attrib.items()}
            node = Node(child.tag, self._line, attrs)
            tail = f"\n{child.tail or ''}" if child.tag == "br" else child.tail
            nodes += [node.hold(self._children(child)), *self._texts(tail)]
        return nodes

    def _texts(self, typed: str | None) -> list[Node]:
        nodes = []
        for i, part in enumerate(_TOKEN.split(typed or "")):
            if i % 2:
                nodes.append(node := self.nodes[int(part)])
                node.line = node.line or self._line
                if node in self._unread:
                    node.hold(self._read(self._unread[node]))
                else:
                    self._line = node.line + max(node.text.count("\n"), node.typed.count("\n"))
            elif part:
                nodes.append(text(_decoded(part), self._line))
                self._line += part.count("\n")
        return nodes


def _decoded(typed: str) -> str:
    """magiclink hides an e-mail address in entities."""
    return html.unescape(typed.replace(AMP_SUBSTITUTE, "&")) if AMP_SUBSTITUTE in typed else typed


class _Brackets(LinkInlineProcessor):
    """A link, an image, a span, a footnote or a citation, by what stands on either side."""

    md: _Inlines

    def handleMatch(self, m: re.Match[str], data: str) -> Match:  # type: ignore[override]
        inside, end, is_closed = self.getText(data, m.end())
        if not is_closed:
            return None, None, None
        start, before = m.start(), data[m.start() - 1 : m.start()]
        token = _TOKEN.match(data, end)
        after = self.md.nodes[int(token[1])] if token else Node("")
        label, label_end, _ = (
            self.getText(data, end + 1) if data[end : end + 1] == "[" else ("", end, 0)
        )
        link = after if after.tag == "#address" else self._named(label or inside)
        if link and (before == "!" or not self._holds_link(inside)):
            end = token.end() if token and link is after else label_end
            attrs = {key: value for key, value in link.attrs.items() if value or key == "href"}
            node = Node("a", link.line, attrs)
            if before == "!":
                node.tag, attrs["src"], start = "img", attrs.pop("href"), start - 1
        elif token and after.tag == "#attributes":
            node, end = Node("span", 0, after.attrs), token.end()
        elif before == "^" and not inside.startswith("^"):
            node, start = Node("#call"), start - 1
        elif KEY.search(inside) and "[" not in inside:
            node = Node("#cites")
        else:
            return None, None, None
        return self.md.holding(node, inside), start, end

    def _holds_link(self, text: str) -> bool:
        inner = (self.md.nodes[int(number)] for number in _TOKEN.findall(text))
        return sum(node.tag == "#address" for node in inner) > text.count("![")

    def _named(self, label: str) -> Node | None:
        spelled = _TOKEN.sub(lambda token: self.md.nodes[int(token[1])].text, label)
        return self.md.links.get(normalizeReference(spelled))


class _Key(InlineProcessor):
    md: _Inlines

    def handleMatch(self, m: re.Match[str], data: str) -> Match:  # type: ignore[override]
        node = Node("#cite", text=m["key"], typed=f"{m['minus']}@{m['key']}")
        return self.md.token(node), m.start(), m.end()


class _Emoji(InlineProcessor):
    """GitHub's codes, but not inside `10:100:1` or `std::x::y`."""

    def handleMatch(self, m: re.Match[str], data: str) -> Match:  # type: ignore[override]
        from pymdownx.gemoji_db import aliases, emoji  # type: ignore[import-untyped]

        shown = ""
        for code in (f":{name}:" for name in m[0][1:-1].split("::")):
            entry = emoji.get(aliases.get(code, code), {})
            points = entry.get("unicode_alt") or entry.get("unicode")
            shown += "".join(chr(int(p, 16)) for p in points.split("-")) if points else code
        return shown, m.start(), m.end()


def read_inlines(root: Node, doc: Document) -> None:
    """A named link may be defined anywhere. The definition in its own file comes first."""
    if not hasattr(_per_thread, "md"):
        _per_thread.md = _Inlines()
    md: _Inlines = _per_thread.md
    doc.links += (link.replace() for link in root.find("#link"))
    source = None
    for block in reversed(root.find(*PARAGRAPHS)):
        if source != (source := doc.lecture.place(block.line)[0]):
            links = sorted(doc.links, key=lambda link: doc.lecture.place(link.line)[0] != source)
            md.links = {normalizeReference(unescapeAll(link.text)): link for link in links[::-1]}
        block.hold(md.read(block))
