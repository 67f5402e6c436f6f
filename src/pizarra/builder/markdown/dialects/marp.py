"""Marp's directives in comments, its keywords in a picture's description, and its lines."""

import re
from itertools import pairwise

from ..document import Document
from ..lecture import Dialect
from ..tree import BLOCKS, Node, joined

LASTING, REMARK = "lasting", "remark"  # the `text` of its #settings, and of its #notes

_DIRECTIVE = re.compile(r"(?m)^ *(_?[a-zA-Z]+) *:(.*(?:\n *- .*)*)")
_MARPS_ALONE = re.compile(r"_?(?:background[A-Z]\w+|paginate|headingDivider)|_[a-z]+")
_NAMES = "class color footer header theme style size math transition lang marp title author"
_FILTERS = {"blur": "10px", "brightness": "1.5", "contrast": "2", "hue-rotate": "180deg"}
_FILTERS |= {"opacity": ".5", "saturate": "2", "drop-shadow": "0 5px 10px #0006"}
_FILTERS |= {"grayscale": "1", "invert": "1", "sepia": "1"}
_SIZES = {"w": "width", "width": "width", "h": "height", "height": "height"}
_FITS = {"cover": "cover", "contain": "contain", "fit": "contain", "auto": "scale-down"}
_KEYWORD = re.compile(
    rf"(?:bg|vertical|{'|'.join(_FITS)}|[0-9.]+%)|(?:{'|'.join(_SIZES)}):(?:auto|[0-9.]+[a-z%]*)"
    rf"|(?:{'|'.join(_FILTERS)})(?::[\w.%-]+)?|(?:left|right)(?::[0-9]{{1,2}}(?:\.[0-9]+)?%)?"
)


def read_directives(root: Node, doc: Document) -> None:
    """Marp's YAML is loose: `#fff` is a colour, and a value may hold a colon."""
    is_marp = doc.dialect is Dialect.MARP
    for comment in root.find("#comment"):
        directives = {
            key: _unquoted(value.strip())
            for key, value in _DIRECTIVE.findall(comment.text)
            if _MARPS_ALONE.fullmatch(key) or (is_marp and key in _NAMES.split())
        }
        if directives and _DIRECTIVE.match(comment.text):  # and not a line of some prose
            comment.tag, comment.attrs, comment.text = "#settings", directives, LASTING
        elif comment.text == "fit" and comment.parent and comment.parent.level:
            comment.parent.give({"class": "r-fit-text"})
        elif is_marp and comment.text and not comment.within("svg"):
            said = Node("p", comment.line, children=[Node("#literal", text=comment.text)])
            if not comment.text.startswith(("prettier-", "markdownlint-")):
                comment.replace(Node("#notes", comment.line, children=[said], text=REMARK))


def _unquoted(value: str) -> str:
    return value[1:-1] if value[:1] in "\"'" and value[1:].endswith(value[:1]) else value


def read_pictures(root: Node, doc: Document) -> None:
    """`![bg](…)` becomes a #picture, which `backdrop` puts behind the slide or beside it."""
    is_marp = doc.dialect is Dialect.MARP
    for image in root.find("img"):
        words = " ".join(child.plain for child in image.children).split()
        keywords = {
            w.partition(":")[0]: w.partition(":")[2] for w in words if _KEYWORD.fullmatch(w)
        }
        description = [word for word in words if not _KEYWORD.fullmatch(word)]
        if "bg" in keywords and (is_marp or not description):
            side = next((side for side in ("left", "right") if side in keywords), "")
            fits = [*keywords, *["fit"] * bool(keywords.keys() & _SIZES)]
            style = "".join(map(fit_style, fits)) + _style(keywords, "max-")
            image.tag = "#picture"
            image.give({"style": style, "side": side, "share": keywords.get(side) or "50%"})
            image.attrs |= {"vertical": ""} if "vertical" in keywords else {}
        elif any(keywords.values()) or (is_marp and keywords and not description):
            description = [word for word in description if ":" not in word and word != "center"]
            image.give({"style": _style(keywords)} if _style(keywords) else {})
        else:
            continue
        image.hold([]).attrs["alt"] = " ".join(description)


def fit_style(size: str) -> str:
    """CSS for a picture that fills its room, from a keyword or a percentage."""
    if size.endswith("%") and size[:-1].replace(".", "").isdecimal():
        return f"object-fit: contain; scale: {size};"
    return f"object-fit: {_FITS[size]};" if size in _FITS else ""


def _style(keywords: dict[str, str], prefix: str = "") -> str:
    sizes = {_SIZES[name]: size for name, size in keywords.items() if name in _SIZES}
    rules = [f"{prefix}{side}: {size}{'px' * size[-1].isdigit()};" for side, size in sizes.items()]
    calls = [f"{name}({keywords[name] or _FILTERS[name]})" for name in keywords if name in _FILTERS]
    return " ".join([*rules, *[f"filter: {' '.join(calls)};"] * bool(calls)])


def keep_line_ends(root: Node, doc: Document) -> None:
    """But for those beside a break or a displayed formula. An item after * or 1) takes a click."""
    for item in root.find("li"):
        if item.typed in ("*", ")"):
            item.give({"class": "fragment"})
    for block in root.find("p", "em", "strong"):
        rows = block.rows()
        tag = next((node for node in block.ancestors() if node.tag in BLOCKS), block)
        if (tag.is_raw and block.line <= tag.line + 1) or [
            n.is_raw and not n.children for n in rows[0]
        ] == [True]:
            continue  # to Marp it is all HTML
        shown = [(row, [n for n in row if not n.is_blank and n.tag != "#picture"]) for row in rows]
        for (row, above), (_, below) in pairwise(each for each in shown if each[1]):
            if not _stands_apart(above[-1]) and not _stands_apart(below[0]):
                row.append(Node("br"))
        block.hold(joined(rows))


def _stands_apart(node: Node) -> bool:
    return node.tag == "br" or node.attrs.get("style") == "display"
