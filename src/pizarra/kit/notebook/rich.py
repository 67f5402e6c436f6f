"""Jupyter's kinds of output as panels, from an object that offers them or from a saved notebook."""

import re
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from html.parser import HTMLParser
from typing import Any

from ..panels.base import PLOT_ASPECT, Panel, Room
from ..panels.table import Words
from ..text import Locale, escape
from .printed import Printed

# The best first, each with the method that gives it.
_KINDS = {
    "text/html": "html",
    "text/markdown": "markdown",
    "text/latex": "latex",
    "image/svg+xml": "svg",
    "image/png": "png",
    "image/jpeg": "jpeg",
    "image/gif": "gif",
}
_TAGS = """a b big blockquote br caption center code dd del details div dl dt em font h1 h2 h3 h4 h5
    h6 hr i img li mark ol p pre s small span strong sub summary sup table tbody td tfoot th thead
    tr tt u ul audio video source"""
_VOID = ("br", "hr", "img", "source")
_INERT = ("html", "head", "body", "meta", "link", "title", "style", "col", "colgroup")
# What each attribute may hold. None can run code, or fetch anything.
_ATTRIBUTES = {
    "href": r"https?://.*",
    "src": r"data:(?:image|audio|video)/.*",
    "style": r"(?!.*(?:url|image|position|\\)).*",
    **dict.fromkeys("align alt color colspan controls height rowspan title width".split(), ".*"),  # noqa: SIM905
}


class Picture(Panel):
    kind = "Plot"

    def __init__(self, kind: str, content: str | bytes) -> None:
        """As text, a picture other than SVG is in base64."""
        super().__init__("", None, PLOT_ASPECT)
        if isinstance(content, str) and "svg" in kind:
            content = content.encode()
        encoded = content if isinstance(content, str) else b64encode(content).decode()
        self._address = escape(f"data:{kind};base64,{''.join(encoded.split())}")

    def width_for(self, room: Room, usual: float) -> float:
        return usual

    def height_for(self, room: Room) -> None:
        return None

    def render(self, room: Room) -> str:
        alt = escape(room.locale.translate(self.kind))
        return f'<img class="bitmap" alt="{alt}" data-undescribed="" src="{self._address}">'


class Markup(Panel):
    def __init__(self, html: str) -> None:
        super().__init__("", None)
        self._html = html

    def width_for(self, room: Room, usual: float) -> float:
        return usual

    def height_for(self, room: Room) -> float:
        return 30 * (1 + len(re.findall(r"<(?:tr|p|li|br|div|h\d)\b", self._html)))

    def render(self, room: Room) -> str:
        return f'<div class="markup">{self._html}</div>'


class Typed(Panel):
    """Markdown or TeX, as near as the kit can show it. The build sets a cell's in full."""

    def __init__(self, source: str) -> None:
        super().__init__("", None)
        self._source = source
        text = re.sub(r"(?m)^#+ |\*\*|`", "", source.strip())
        self._nearest: Panel = Printed(text)
        with suppress(ValueError):
            if "\n" not in text:
                Locale().phrase(line := text.replace("$$", "$"))
                self._nearest = Words(line)

    def width_for(self, room: Room, usual: float) -> float:
        return self._nearest.width_for(room, usual)

    def height_for(self, room: Room) -> float | None:
        return self._nearest.height_for(room)

    def render(self, room: Room) -> str:
        nearest = self._nearest.render(room)
        return f'<div data-typed="{escape(self._source)}">{nearest}<!--typed--></div>'


def bundle_of(value: Any) -> dict[str, Any]:
    """By IPython's conventions. A library's method may well fail, where there is no IPython."""
    bundle: dict[str, Any] = {}
    with suppress(Exception):
        bundle |= _without_metadata(value._repr_mimebundle_(include=None, exclude=None))
    for kind, name in _KINDS.items():
        with suppress(Exception):
            bundle.setdefault(kind, _without_metadata(getattr(value, f"_repr_{name}_")()))
    return bundle


def _without_metadata(answer: Any) -> Any:
    return answer[0] if isinstance(answer, tuple) else answer


def panel_of(bundle: Mapping[str, Any]) -> Panel | None:
    for kind in (kind for kind in _KINDS if isinstance(bundle.get(kind), str | bytes)):
        if kind.startswith("image/"):
            return Picture(kind, bundle[kind])
        if kind != "text/html":
            return Typed(str(bundle[kind]))
        if re.match(r"\s*<svg\b[^>]*xmlns", html := str(bundle[kind])):
            return Picture("image/svg+xml", html)
        if (safe := without_scripts(html)) is not None:
            return Markup(safe)
    return None


def without_scripts(html: str) -> str | None:
    """None if it would not work so. A link can put any text in a control, and thence here."""
    cleaner = _Cleaner()
    cleaner.feed(html)
    cleaner.close()
    ends = (f"</{tag}>" for tag in reversed(cleaner.open))
    return "".join([*cleaner.parts, *ends]).strip() if cleaner.is_whole else None


class _Cleaner(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.open: list[str] = []
        self.is_whole = True
        self._is_mute = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_mute = tag in ("style", "title")
        if tag not in _TAGS.split():
            self.is_whole &= tag in _INERT
            return
        kept = {
            key: value or ""
            for key, value in attrs
            if key in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[key], value or "", re.S | re.I)
        }
        self.is_whole &= "src" in kept or "src" not in dict(attrs)
        written = "".join(f' {key}="{escape(value)}"' for key, value in kept.items())
        self.parts.append(f"<{tag}{written}>")
        self.open += [tag] * (tag not in _VOID)

    def handle_endtag(self, tag: str) -> None:
        self._is_mute = False
        while tag in self.open:
            self.parts.append(f"</{(last := self.open.pop())}>")
            if last == tag:
                break

    def handle_data(self, data: str) -> None:
        self.parts.append("" if self._is_mute else escape(data))
