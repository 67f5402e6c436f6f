"""MyST's directives, roles and comments. Its `{code-cell}` is one of `quarto`'s chunks."""

import re

from ..document import Document
from ..lecture import Dialect
from ..readers.blocks import read_blocks, read_paragraph
from ..tree import Node, element, joined, text
from ..words import word

_DIRECTIVE = re.compile(r"\{([\w:-]+)\} *(.*)")
_OPTION = re.compile(r"\s*:?([\w-]+): *(.*)")
_ROLE = re.compile(r"\{([\w:-]+)\}\Z")
_TARGET = re.compile(r"\(([^()\s]+)\)=")
_LABEL = re.compile(r" *\(([^()\s]+)\) *(?:\n|\Z)")
_NAMED = re.compile(r"(?s)(.*?) *<([^<>]+)>")

# Each of our boxes, with the directives that are drawn as it.
_BOXES = {
    "note": "note admonition seealso dropdown toggle margin sidebar topic card tab-item "
    "grid-item-card exercise solution",
    "tip": "tip hint",
    "important": "important attention",
    "warning": "warning",
    "caution": "caution danger error",
}
_BOX_OF = {name: kind for kind, names in _BOXES.items() for name in names.split()}
_TITLED = ("seealso", "exercise", "solution", "hint", "attention", "danger", "error")
_HOLDERS = ("div", "container", "grid", "grid-item", "tab-set", "table")
_FOR_A_BOOK = ("contents", "tableofcontents", "toctree", "index", "bibliography", "only")
_READ_ELSEWHERE = ("code-cell", "python", "mermaid", "notes", "comment", "hidden")
_AS_TAGS = {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "kbd": "kbd"}
_AS_TAGS |= {"u": "u", "underline": "u", "del": "del", "strong": "strong", "emphasis": "em"}


def read_directives(root: Node, doc: Document) -> None:
    """Before the text in blocks is read, since a directive holds more of them."""
    waiting = root.find("#code") if doc.dialect is Dialect.MYST else []
    for code in waiting:
        found = _DIRECTIVE.fullmatch(code.typed)
        if not found or code in doc.saved or found[1].lower() in _READ_ELSEWHERE:
            continue
        directive = _Directive(code, found[1].lower(), found[2], doc)
        if (nodes := directive.nodes()) is None:
            doc.warn(code.line, f"The directive {{{found[1]}}} is not read, and is shown as typed.")
            continue
        code.replace(
            *[element("div", code.line, fate, *nodes)] if (fate := directive.fate) else nodes
        )
        waiting += (n for node in nodes for n in (node, *node.find()) if n.tag == "#code")


class _Directive:
    def __init__(self, code: Node, name: str, argument: str, doc: Document) -> None:
        self.line, self.name, self.argument, self.doc = code.line, name, argument, doc
        rows = code.text.split("\n")
        count = next(
            (i for i, row in enumerate(rows) if not row.lstrip().startswith(":")), len(rows)
        )
        if rows[0].strip() == "---" and "---" in rows[1:]:
            count = rows.index("---", 1) + 1
        count = next((i for i, row in enumerate(rows[:count]) if row.lstrip()[:3] == ":::"), count)
        self.options = {m[1]: m[2].strip("\"' ") for m in map(_OPTION.match, rows[:count]) if m}
        self.body, self.zero = "\n".join(rows[count:]), code.line + count

    @property
    def fate(self) -> str:
        """The class that keeps it from readers, if its options ask for that."""
        words = re.findall(r"[a-z]+", " ".join(self.options.get(k, "") for k in ("class", "tags")))
        is_hidden = {"hidden", "remove", "hide"} & {*words, *self.options}
        return "hidden" if is_hidden else "notes" * ("notes" in words)

    def nodes(self) -> list[Node] | None:
        name, line = self.name, self.line
        if name.endswith("-start") and not self.body.strip():  # of a box that cells lie in
            title = word(name.removesuffix("-start").title())
            return [Node("h4", line, children=[title])]
        self.name = name = name.removesuffix("-start")
        if name in _BOX_OF or name.startswith("prf:"):
            return [self._box()]
        if name in ("figure", "image"):
            return [self._figure()]
        if name == "math":
            attrs = {"style": "display", "id": self.options.get("label", "")}
            formula = Node("#math", self.zero + 1, attrs, text=f"{self.argument} {self.body}")
            return [Node("p", line, children=[formula])]
        if name in ("code", "code-block", "sourcecode"):
            return [Node("#code", line, text=self.body.strip("\n"), typed=self.argument)]
        if name in ("epigraph", "pull-quote", "highlights"):
            return [Node("blockquote", line, children=self._blocks())]
        if name == "raw" and self.argument == "html":
            return [Node("#code", line, text=self.body, typed="{=html}")]
        if name in _FOR_A_BOOK or name == "raw" or name.endswith("-end"):
            return self._blocks() if name == "only" and self.argument == "html" else []
        return self._blocks() if name in _HOLDERS else None

    def _blocks(self) -> list[Node]:
        return [Node("#part", self.line, children=read_blocks(self.body, self.zero, self.doc))]

    def _box(self) -> Node:
        name, classes = self.name.removeprefix("prf:"), self.options.get("class", "").split()
        kind = next((_BOX_OF[each] for each in (*classes, name) if each in _BOX_OF), "note")
        box = element("div", self.line, f"callout-{kind}", *self._blocks())
        argument = self.argument * (name != "solution")  # which is the label of its exercise
        title = read_paragraph(argument, self.line, self.doc).children
        if name in _TITLED or name != self.name:
            label = word("See also" if name == "seealso" else name.title())
            title = [label, text(" ("), *title, text(")")] if title else [label]
        elif name in _BOXES and title:  # these take no title, so it is their first line
            box.add(Node("p", self.line, children=title), at=0)
            title = []
        if {"dropdown", "toggle", "solution"} & {name, *classes}:
            box.attrs["collapse"] = "true"
        return box.add(Node("h6", self.line, children=title, typed="<h6>"), at=0) if title else box

    def _figure(self) -> Node:
        attrs = {"src": self.argument, "alt": self.options.get("alt", "")}
        attrs |= {key: self.options[key] for key in ("width", "height") if key in self.options}
        figure = Node("figure", self.line, children=[Node("img", self.line, attrs)])
        if self.body.strip():
            figure.add(Node("figcaption", self.line, {"data-uses": "scholarly"}, self._blocks()))
        return figure


def read_roles(root: Node, doc: Document) -> None:
    """`{name}` before a span of code. A reference to another page keeps only its words."""
    for code in root.find("code"):
        before = code.next(-1)
        if before.tag != "#text" or not (role := _ROLE.search(before.text)):
            continue
        name, words = role[1], code.text or code.plain
        before.text = before.text[: role.start()]
        named = _NAMED.fullmatch(words)
        if name == "math":
            code.replace(Node("#math", code.line, {"style": "inline"}, text=words))
        elif name == "eq":
            code.replace(Node("#pointer", code.line, {"label": words, "form": "bracketed"}))
        elif name in _AS_TAGS:
            code.replace(Node(_AS_TAGS[name], code.line, children=[_literal(words)]))
        elif name.startswith("cite"):
            code.replace(_literal(f"[{words}]"))
        elif name in ("ref", "numref", "doc", "term", "abbr", "index", "download", "prf:ref"):
            code.replace(_literal((named[1].replace(" %s", "") or named[2]) if named else words))


def read_labels(root: Node, doc: Document) -> None:
    """`$$ … $$ (label)`, and a link with no words, which takes those of what it points to."""
    for formula in (node for node in root.find("#math") if node.attrs.get("style") == "display"):
        if (after := formula.next()).tag == "#text" and (label := _LABEL.match(after.text)):
            formula.attrs["id"], after.text = label[1], after.text[label.end() :]
    for link in (node for node in root.find("a") if not node.is_raw and not node.children):
        attrs = {"label": link.attrs.get("href", "").removeprefix("#"), "form": "bracketed"}
        link.replace(Node("#pointer", link.line, attrs))


def _literal(words: str) -> Node:
    return Node("#literal", text=words)


def read_comments(root: Node, doc: Document) -> None:
    """A line that starts with %, though Jupyter would show it; and a target, `(label)=`."""
    is_book = doc.lecture.path.suffix.lower() == ".md"

    def is_unseen(row: list[Node]) -> bool:
        words = row[0].text if row and row[0].tag == "#text" else ""
        return bool(_TARGET.fullmatch(words.strip())) or (is_book and words.startswith("%"))

    for block in root.find("p"):
        block.hold(joined(row for row in block.rows() if not is_unseen(row)))


def read_alerts(root: Node, doc: Document) -> None:
    """Jupyter's page has Bootstrap's styles, so notebooks make their boxes of these."""
    kinds = {"alert-success": "tip", "alert-warning": "warning", "alert-danger": "caution"}
    for box in (node for node in root.find("div") if "alert" in node.classes):
        kind = next((kinds[name] for name in box.classes if name in kinds), "note")
        box.attrs |= {"class": f"callout callout-{kind}", "data-uses": "callout"}


def read_anchors(root: Node, doc: Document) -> None:
    """`<a id="x"></a>` or `<div id="x"/>` above a heading is that heading's, and on its slide."""
    for tag in root.find("a", "div", "span") if doc.lecture.is_notebook else ():
        if not tag.attrs or tag.attrs.keys() - {"id", "name"} or not tag.is_raw:
            continue
        if tag.tag == "div":  # which HTML does not let close itself
            tag.replace(tag, *tag.children)
            tag.hold([]).tag = "span"
        block = tag.parent if tag.parent and tag.parent.tag == "p" else tag
        if not block.plain and (heading := block.neighbour()) and heading.level:
            heading.add(tag.replace())


def refuse_cell_metadata(root: Node, doc: Document) -> None:
    """In a file that has no notebook's front matter. Some of it hides the cell."""
    for node in (n for n in root.find("#line", "#code", "#comment") if "first-line" not in n.attrs):
        typed = (node.text if node.text.startswith("#region") else node.typed).replace("_", "-")
        is_for_slides = "slide-type" in typed and ('"notes"' in typed or '"skip"' in typed)
        if is_for_slides or ("tags" in typed and ("remove-" in typed or "hide-" in typed)):
            advice = "Write ::: notes, ::: hidden or #| include: false."
            doc.complain(node.line, f"This cell's metadata hides it, and is not read. {advice}")
