"""`{.fragment}` and `{width=50%}`, by Python-Markdown's attr_list."""

import re
from xml.etree.ElementTree import Element

from markdown.extensions.attr_list import AttrListTreeprocessor

# With any key, "the set {a, b}" and "{mode=fast}" would vanish from the text.
_KEY = r"(?:width|height|style|class|title|target|data-[a-z-]++)"
_ATTRIBUTE = rf"""(?:[.#][^\W\d][\w-]*+|{_KEY}=(?:"[^"{{}}]*+"|[^\s"{{}},]++))"""
ATTRIBUTES = rf"\{{:? *+((?:{_ATTRIBUTE} *+)++)\}}"


def on_own_line(paragraph: str) -> str:
    """As attr_list wants a paragraph's. Those that touch an image, link or emphasis are its own."""
    return re.sub(rf"(?<!\s)(?:\s++|(?<![)*_\]])){ATTRIBUTES}$", r"\n{: \1}", paragraph)


class Attributes(AttrListTreeprocessor):
    INLINE_RE = re.compile(f"^{ATTRIBUTES}")  # type: ignore[misc]
    HEADER_RE = re.compile(f"(?<! ) ++{ATTRIBUTES}$")  # type: ignore[misc]
    BLOCK_RE = re.compile(rf"\n{ATTRIBUTES}$")  # type: ignore[misc]

    def run(self, doc: Element) -> None:
        super().run(doc)
        # Sizes become CSS, which takes any unit and outranks the theme.
        for image in doc.iter("img"):
            for side in ("width", "height"):
                if size := image.attrib.pop(side, None):
                    unit = "px" if re.fullmatch(r"[0-9.]+", size) else ""
                    image.set("style", f"{side}: {size}{unit}; {image.get('style', '')}".strip())
