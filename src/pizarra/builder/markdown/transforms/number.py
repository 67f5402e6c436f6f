"""Numbers that run through a lecture, references to them, and links to a slide by its heading."""

from collections import Counter
from difflib import get_close_matches
from urllib.parse import unquote

from ..document import Document
from ..lecture import PANDOCS, Dialect
from ..tree import HEADINGS, Node, element, text
from ..words import word

# By the prefix that Quarto gives their labels.
THEOREMS = {"thm": "Theorem", "lem": "Lemma", "cor": "Corollary", "prp": "Proposition"}
THEOREMS |= {"cnj": "Conjecture", "def": "Definition", "exm": "Example", "exr": "Exercise"}
KINDS = {"eq": "Equation", "fig": "Figure", "tbl": "Table", **THEOREMS}


def kind_of(label: str) -> str:
    """`fig` for Quarto's `fig-loss`, and for pandoc-crossref's `fig:loss`."""
    prefix, dash, _ = label.replace(":", "-").partition("-")
    return prefix if dash and prefix.isalpha() and prefix.islower() else ""


def as_id(name: str) -> str:
    return "".join(c if c.isalnum() or c in ":.-" else "_" for c in name)


def _anchor(label: str) -> str:
    """The id of what is labelled. A label such as `line` could also be the id of a widget."""
    return as_id(label if kind_of(label) else f"eq:{label}")


def numbered_name(label: str, line: int) -> Node:
    """ "Figure 2"."""
    target = Node("#target", line, {"kind": kind_of(label), "labels": label, "shown": ""})
    return element("span", line, "counter", word(KINDS[kind_of(label)]), text("\xa0"), target)


def number(root: Node, doc: Document) -> None:
    counts, named = Counter[str](), dict[str, dict[str, str]]()
    for node in root.find("#slide", *HEADINGS):
        if kind_of(label := node.attrs.get("id", "")) == "sec":
            heading = next(iter(node.find(*HEADINGS)), node)
            named[label] = {"kind": "sec", "name": heading.plain}
    for target in root.find("#target"):
        attrs, labels = target.attrs, target.attrs["labels"].split("\n")
        if not attrs.get("name"):  # those in the notes take no number from the slides
            counts[attrs["kind"]] += (is_shown := not target.within("#notes"))
            attrs["name"] = str(counts[attrs["kind"]]) if is_shown else "∗"
        for label in labels:
            if named.setdefault(label, attrs) is not attrs:
                doc.warn(
                    target.line, f"The label '{label}' is already in use. Give this one its own."
                )
        ids = (_anchor(label) for label in labels if attrs["kind"] == "eq" and label[:1] != "#")
        shown = [text(attrs["name"])] if "shown" in attrs else []
        target.replace(*shown, *(Node("span", target.line, {"id": each}) for each in ids))
    for pointer in root.find("#pointer"):
        pointer.hold(_mention(pointer, named, doc))
        pointer.text = Node("", children=list(pointer.children)).plain
    _name_linked_slides(root, doc)


def _mention(pointer: Node, named: dict[str, dict[str, str]], doc: Document) -> list[Node]:
    """ "Figure 2", "(2)" or "2" as a link, or a plain 2 inside a formula."""
    label, form = pointer.attrs["label"], pointer.attrs.get("form")
    if not (target := named.get(label)):
        if pointer.typed and doc.dialect not in (Dialect.PIZARRA, Dialect.MYST, *PANDOCS):
            return [Node("#literal", text=pointer.typed)]  # there it is only a word about LaTeX
        close = get_close_matches(label, [name for name in named if name[:1] != "#"], n=1)
        advice = f"Did you mean '{close[0]}'?" if close else "Add the label, or remove this."
        doc.warn(pointer.line, f"Nothing in this lecture has the label '{label}'. {advice}")
        return [text("??")]
    name = named.get(target.get("whole", ""), {}).get("name", "") + target["name"]
    words = [Node("#literal", text=f"({name})" if form == "bracketed" else name)]
    if form == "named" and target["kind"] in KINDS:
        words[:0] = word(KINDS[target["kind"]]), text("\xa0")
    attrs = {"class": "reference", "href": f"#{_anchor(label)}"}
    return [Node("a", pointer.line, attrs, words)] if form else words


def _name_linked_slides(root: Node, doc: Document) -> None:
    """`[Back](#/the-mean)`. Only such slides are named, so that the rest keep their numbers."""
    links = [
        a
        for a in root.find("a")
        if a.attrs.get("href", "")[:1] == "#" and "reference" not in a.classes
    ]
    ids = (
        {node.attrs.get(key) for node in root.find() for key in ("id", "name")} if links else set()
    )
    ids |= {"", *(widget.id for widget in doc.widgets.values())}
    for link in links:
        name = unquote(link.attrs["href"][1:]).removeprefix("/").partition("/")[0]
        if name in ids or name.isdecimal():
            continue
        unnamed = (slide for slide in doc.slides if not slide.attrs.get("id"))
        titles = (
            (slide, heading.plain) for slide in unnamed for heading in slide.find(*HEADINGS)[:1]
        )
        if slide := next((s for s, title in titles if _letters(title) == _letters(name)), None):
            slide.attrs["id"] = name
            ids.add(name)
        else:
            advice = f"End a heading with {{#{name}}}, or correct the link."
            doc.warn(link.line, f"This link leads to '#{name}', which names no slide. {advice}")


def _letters(words: str) -> str:
    """The tools differ over punctuation, and over the number that starts a heading."""
    return "".join(filter(str.isalnum, words)).lstrip("0123456789").casefold()
