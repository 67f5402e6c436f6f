"""Give each picture, film and frame the element that suits it, and each address its place."""

import re

from ..attributes import WORDS, read_attributes
from ..document import Document
from ..files import FileError
from ..media import players
from ..media.addresses import Addresses
from ..media.players import REMOTE
from ..tree import Node, element
from .backdrop import OPTIONAL

_ADDRESSES = ("href", "xlink:href", "src", "poster", "data", "data-src")
_IN_CSS = re.compile(
    r"""(?s)/\*.*?\*/|(?P<rule>@import\s*(?:url\()?\s*["']?(?P<sheet>(?:https?:)?//[^"')]*)[^;]*;?)"""
    r"""|url\(\s*+["']?(?P<url>[^"'()]++)["']?\s*\)"""
)
_IMPORTED = re.compile(r"""\bimport\b[^;"']{0,200}["'](https?://[^"']+)["']""")
_UNSHOWN = (".pdf", ".ps", ".eps", ".tif", ".tiff", ".heic", ".emf", ".wmf")


def find_media(root: Node, doc: Document) -> None:
    for shortcode in root.find("#video"):
        _video(shortcode, doc)
    for node in root.find(
        "img", "iframe", "video", "audio", "object", "embed", "script", "link", "style"
    ):
        _fit(node, doc)
    addresses = Addresses(doc)
    for node in root.find():
        if node.tag == "a" and node.within("a"):
            node.unwrap()
        elif node.tag == "style":
            for sheet in node.children:
                sheet.text = _css(sheet.text, node.line, addresses, doc)
        elif node.attrs and node.tag[0] != "#":
            _resolve(node, addresses, doc)


def _video(shortcode: Node, doc: Document) -> None:
    """Quarto's `{{< video >}}`."""
    typed = shortcode.text.strip().replace("\\", "/")
    url, _, rest = (
        typed[1:].partition(typed[0]) if typed[:1] in ('"', "'") else typed.partition(" ")
    )
    if (options := read_attributes(rest)) is None:
        doc.complain(shortcode.line, "A quotation mark in this {{< video >}} is never closed.")
    options = options or {WORDS: ""}
    if (start := options.get("start", "")).isdigit():
        is_youtube = players.is_hosted_film(url) and "vimeo" not in url
        url += f"{'&' if '?' in url else '?'}start={start}" if is_youtube else f"#t={start}"
    attrs = {"src": url} | {
        key: options[key] for key in ("title", "width", "height") if key in options
    }
    is_frame = REMOTE.match(url) and not players.media_element(url)
    shortcode.tag, shortcode.attrs = (
        ("iframe", attrs) if is_frame else ("video", attrs | {"controls": ""})
    )


def _fit(node: Node, doc: Document) -> None:
    attrs = node.attrs
    if node.tag == "img" and "data-src" in attrs:  # or paper would lack it
        attrs["src"] = attrs.pop("data-src")
    url = next(
        (attrs[key].strip() for key in ("src", "data-src", "data", "href") if key in attrs), ""
    )
    imported = (
        _IMPORTED.search("".join(c.text for c in node.children)) if node.tag == "script" else None
    )
    if node.tag == "style" and "scoped" in attrs:  # a browser would apply it to every slide
        advice = "Name the slide with ## Title {#NAME}, and style #NAME in static/deck.css."
        doc.warn(node.replace().line, f"<style scoped> is left out. {advice}")
    elif imported or (node.tag in ("script", "link") and REMOTE.match(url)):
        _leave_out(imported[1] if imported else url, node.replace().line, doc)
    elif players.is_hosted_film(url) or (
        node.tag in ("iframe", "object", "embed") and REMOTE.match(url)
    ):
        node.replace(players.placeholder(url, attrs))
    elif node.tag == "img" and url.lower().endswith(_UNSHOWN):
        advice = "Export it as SVG, PNG or JPEG."
        doc.warn(node.line, f"Browsers do not show '{url}' as a picture. {advice}")
        _name_only(node, url)
    elif node.tag == "img" and (name := players.media_element(url)):
        node.tag = name
        attrs |= {"controls": "", "aria-label": attrs.pop("alt", "")}
    if node.tag in ("video", "audio"):
        for source in (
            n for n in (node, *node.find("source")) if REMOTE.match(n.attrs.get("src", ""))
        ):
            source.attrs |= {"src": players.absolute(source.attrs["src"]), "#remote": ""}
            node.attrs = players.waiting(node.attrs)


def _name_only(picture: Node, name: str) -> None:
    words = Node("#literal", text=picture.attrs.get("alt") or name)
    picture.replace(element("span", picture.line, "unshown", words).give({"data-uses": "hosted"}))


def _leave_out(url: str, line: int, doc: Document) -> None:
    advice = "Save a copy in the deck, and name that."
    doc.warn(line, f"'{url}' is left out, since the site must work without another host. {advice}")


def _resolve(node: Node, addresses: Addresses, doc: Document) -> None:
    attrs, is_link = node.attrs, node.tag in ("a", "area")
    if is_link and attrs.get("href", "").startswith("?"):
        attrs |= {"data-preset": "", "href": addresses.preset(attrs["href"], node.line)}
        return
    if is_link and attrs.get("href") == "":
        doc.warn(node.line, "This link has no address. Give it one, or remove it.")
        attrs["data-unlinked"] = attrs.pop("href")
    try:
        for key in (
            k for k in _ADDRESSES if k in attrs and not (k == "src" and "#remote" in attrs)
        ):
            attrs[key] = addresses.on_site(attrs[key].strip(), node.line, is_embedded=not is_link)
        if "srcset" in attrs:
            choices = (choice.strip().partition(" ") for choice in attrs["srcset"].split(","))
            placed = (f"{addresses.on_site(url, node.line)} {size}" for url, _, size in choices)
            attrs["srcset"] = ", ".join(placed)
    except FileError as error:
        if OPTIONAL in attrs or node.line in doc.lenient_lines:
            is_all = node.parent and node.parent.tag == "footer" and not node.parent.plain
            doc.warn(node.line, str(error))
            (node.parent if node.parent and is_all else node).replace()
        elif is_link:
            doc.object(node.line, str(error))
            attrs.pop("href", None)
            attrs["data-unlinked"] = ""
        elif doc.lecture.is_notebook:
            doc.warn(node.line, str(error))
            _name_only(node, attrs.get("src", "").rpartition("/")[2])
        else:
            doc.complain(node.line, str(error))
    if "style" in attrs:
        attrs["style"] = _css(attrs["style"], node.line, addresses, doc)


def _css(css: str, line: int, addresses: Addresses, doc: Document) -> str:
    """With its addresses on the site, and without its comments."""

    def placed(found: re.Match[str]) -> str:
        if found["rule"]:
            _leave_out(found["sheet"], line, doc)
        elif found["url"]:
            try:
                return f"url({addresses.on_site(found['url'].strip(), line)})"
            except FileError as error:
                doc.forgive(line, str(error))
        return ""

    return _IN_CSS.sub(placed, css)
