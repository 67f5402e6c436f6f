"""A lecture as a tree of HTML elements, and of nodes whose tag starts with # and is never written.

| Tag | Is |
|---|---|
| #text, #literal | Text. A literal was escaped, or is HTML's, so it is never taken for markup |
| #html | Finished HTML, such as KaTeX's |
| #code, #cell, #math, #macro, #comment | What its `text` says |
| #line, #gap | A line such as `---`, or three blank ones, until the dialect says what it means |
| #break, #pause, #rest | The end of a slide; a click; the start of notes that last to its end |
| #slide, #notes, #settings | A slide; what only its speaker sees; attributes for it |
| #call, #footnote, #cite, #cites | `[^a]` and its definition; `@a` and `[see @a]` |
| #target, #pointer | A number that runs through the lecture, and a mention of it |
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

from markdown.util import BLOCK_LEVEL_ELEMENTS

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
PARAGRAPHS = ("p", "td", "th", "dt", "caption", *HEADINGS)  # they hold text, and no blocks
TEXTS = ("#text", "#literal")
BLOCKS = {*BLOCK_LEVEL_ELEMENTS, "caption", "col", "source", "track"}
BLOCKS -= {"math", "html", "body", "group", "output", "progress"}
VOID = {
    "area",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "track",
    "wbr",
}
_SILENT = {"#comment", "#settings", "#macro", "#gap", "#footnote", "#unseen", "#notes"}


@dataclass(eq=False, slots=True)
class Node:
    tag: str
    line: int = 0  # which also says of what file: see `Lecture.place`
    attrs: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    text: str = ""
    typed: str = ""  # the markup that made it, where that matters later
    is_in_text: bool = False  # a tag among Markdown, where it may be prose
    wording: list[list["Node"]] = field(default_factory=list, repr=False)  # of a quiz
    parent: "Node | None" = field(default=None, repr=False)
    _last_found: int = field(default=0, repr=False)

    def __post_init__(self) -> None:
        for child in self.children:
            child.parent = self

    @property
    def classes(self) -> list[str]:
        return self.attrs.get("class", "").split()

    @property
    def level(self) -> int:
        return int(self.tag[1]) if self.tag in HEADINGS else 0

    @property
    def is_raw(self) -> bool:
        """Whether it was typed as HTML."""
        return self.typed.startswith("<")

    @property
    def is_blank(self) -> bool:
        if self.tag == "p" and not self.is_raw:
            return all(child.is_blank for child in self.children)
        return not self.text.strip(" \n\t") if self.tag in TEXTS else self.tag in _SILENT

    @property
    def content(self) -> list["Node"]:
        """The children that show something."""
        return [child for child in self.children if not child.is_blank]

    @property
    def owner(self) -> "Node":
        """An item's first paragraph is the item, and a caption speaks for its table."""
        above = self.parent
        is_item = self.tag == "p" and above and above.tag == "li" and above.content[:1] == [self]
        return above if above and (is_item or self.tag == "caption") else self

    @property
    def plain(self) -> str:
        """What it says, for places that take only text."""
        return " ".join(self._words().split())

    def _words(self) -> str:
        if self.tag in (*TEXTS, "#math", "#pointer"):
            return self.text
        if self.tag in ("#html", "#cite"):
            return self.typed
        if self.tag in (*_SILENT, "#call", "img") or "footnote" in self.classes:
            return ""
        inside = "".join(child._words() for child in self.children)
        return f" {inside} " if self.tag in BLOCKS or self.tag == "br" else inside

    def find(self, *tags: str) -> list["Node"]:
        """Its descendants with those tags, or all of them, in reading order."""
        found, waiting = [], self.children[::-1]
        while waiting:
            node = waiting.pop()
            if not tags or node.tag in tags:
                found.append(node)
            if node.children:
                waiting += reversed(node.children)
        return found

    def ancestors(self) -> Iterator["Node"]:
        node = self
        while node.parent:
            yield (node := node.parent)

    def within(self, *tags: str) -> "Node | None":
        return next((node for node in self.ancestors() if node.tag in tags), None)

    def index(self, child: "Node") -> int:
        """Transforms go in order, so a long row is searched from near the last find."""
        try:
            self._last_found = self.children.index(child, max(self._last_found - 32, 0))
        except ValueError:
            self._last_found = self.children.index(child)
        return self._last_found

    def siblings(self, step: int = 1) -> Iterator["Node"]:
        """Those after it or, with -1, those before it: the nearest first."""
        row, at = (self.parent.children, self.parent.index(self)) if self.parent else ([], 0)
        return (row[i] for i in range(at + step, len(row) if step > 0 else -1, step))

    def next(self, step: int = 1) -> "Node":
        """The nearest of those, or else a node with no tag."""
        return next(self.siblings(step), Node(""))

    def neighbour(self, step: int = 1) -> "Node | None":
        """The nearest of those that shows something."""
        return next((node for node in self.siblings(step) if not node.is_blank), None)

    def give(self, attrs: dict[str, str]) -> Self:
        """Classes and styles are added to its own."""
        for key, value in attrs.items():
            between = {"class": " ", "style": " "}.get(key)
            own = self.attrs.get(key) if between else None
            if own and key == "style" and not own.endswith(";"):
                own += ";"
            self.attrs[key] = f"{own}{between}{value}" if own else value
        return self

    def hold(self, children: Iterable["Node"]) -> Self:
        self.children = list(children)
        self.__post_init__()
        return self

    def add(self, *nodes: "Node", at: int | None = None) -> Self:
        at = len(self.children) if at is None else at
        self.children[at:at] = nodes
        for node in nodes:
            node.parent = self
        return self

    def replace(self, *nodes: "Node") -> Self:
        """With none, it is only taken out of the tree."""
        if parent := self.parent:
            at, self.parent = parent.index(self), None
            del parent.children[at]
            parent.add(*nodes, at=at)
        return self

    def wrap(self, wrapper: "Node") -> "Node":
        return wrapper.add(self.replace(wrapper), at=0)

    def unwrap(self) -> None:
        self.replace(*self.children)

    def lift(self) -> None:
        """Move up a level, which cuts its parent in two. Both halves keep the attributes."""
        whole = self.parent
        assert whole
        attrs = {key: value for key, value in whole.attrs.items() if key != "id"}
        rest = Node(whole.tag, self.line, attrs, [*self.siblings()], whole.text, whole.typed)
        whole.hold(whole.children[: whole.index(self)])
        if whole.tag == "ol" and attrs.get("start", "1").isdecimal():
            attrs["start"] = str(int(attrs.get("start", "1")) + len(whole.content))
        halves = [
            [half] if any(c.tag not in TEXTS or not c.is_blank for c in half.children) else []
            for half in (whole, rest)
        ]
        whole.replace(*halves[0], self, *halves[1])

    def lift_to(self, ancestor: "Node") -> None:
        while self.parent is not ancestor:
            self.lift()

    def copy(self) -> "Node":
        children = [child.copy() for child in self.children]
        return Node(self.tag, self.line, dict(self.attrs), children, self.text, self.typed)

    def rows(self) -> list[list["Node"]]:
        return rows_of(self.children)


def rows_of(nodes: list[Node]) -> list[list[Node]]:
    """A paragraph's, line by line."""
    rows: list[list[Node]] = [[]]
    for node in nodes:
        if node.tag != "#text":
            rows[-1].append(node)
            continue
        for i, words in enumerate(node.text.split("\n")):
            rows += [[]] if i else []
            rows[-1] += [text(words, node.line + i)] if words else []
    return rows


def text(words: str, line: int = 0) -> Node:
    return Node("#text", line, text=words)


def element(tag: str, line: int, classes: str, *children: Node) -> Node:
    return Node(tag, line, {"class": classes} if classes else {}, list(children))


def joined(rows: Iterable[list[Node]]) -> list[Node]:
    """The opposite of `rows_of`."""
    return [node for row in rows for node in (text("\n", row[0].line - 1 if row else 0), *row)][1:]


def opening_text(node: Node | None) -> str:
    """The text with which a paragraph starts."""
    first = node.children[0] if node and node.children else None
    return first.text if first and first.tag == "#text" else ""
