"""`{.fragment}` and `{width=50%}`, by Python-Markdown's attr_list."""

import re
from xml.etree.ElementTree import Element

from markdown.extensions.attr_list import AttrListTreeprocessor, get_attrs_and_remainder

_NAME = r"[.#][^\W\d](?:[\w:-]|\.(?=\w))*+"
_VALUE = r"""(?:"[^"{}]*+"|'[^'{}]*+'|[^\s"{},]++)"""
_KNOWN_KEY = (
    r"(?:width|height|style|class|title|target|id|lang|alt|align|transition|visibility"
    r"|(?:data|fig|tbl|out|background|fragment|auto|layout|preview|menu|aria)-[a-z-]++)"
)
_ANY = rf"(?:{_NAME}|[a-zA-Z][\w-]*+={_VALUE})"
TOUCHING = rf"\{{:? *+((?:{_ANY} *+)++)\}}"  # after an image, a link or a span
# One of them must be beyond doubt, or "{mode=fast}" would vanish from the text.
ATTRIBUTES = rf"\{{:? *+(?=(?:{_ANY} *+)*?(?:{_NAME}|{_KNOWN_KEY}=))((?:{_ANY} *+)++)\}}"


def on_own_line(paragraph: str) -> str:
    """As attr_list wants a paragraph's. Those that touch an image, link or emphasis are its own."""
    return re.sub(rf"(?<!\s)(?:\s++|(?<![)*_\]])){ATTRIBUTES}$", r"\n{: \1}", paragraph)


def parse_attributes(text: str) -> dict[str, str]:
    """Of what stands between the braces. A bare word is a class."""
    pairs = get_attrs_and_remainder(text)[0]
    classes = [value or key for key, value in pairs if key in (".", "class") or value is None]
    others = {key: value for key, value in pairs if key not in (".", "class") and value is not None}
    return ({"class": " ".join(classes)} if classes else {}) | others


def classes_of(element: Element) -> list[str]:
    return element.get("class", "").split()


def is_heading(element: Element) -> bool:
    return element.tag in ("h1", "h2", "h3", "h4", "h5", "h6")


class Attributes(AttrListTreeprocessor):
    INLINE_RE = re.compile(f"^{TOUCHING}")  # type: ignore[misc]
    HEADER_RE = re.compile(rf"(?:(?<! ) ++|(?<=\S)){ATTRIBUTES}$")  # type: ignore[misc]
    BLOCK_RE = re.compile(rf"\n{ATTRIBUTES}$")  # type: ignore[misc]
