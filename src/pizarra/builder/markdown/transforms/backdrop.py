"""What lies behind a slide and along its edges. They are elements in it, and so they print."""

import re
from dataclasses import dataclass, field

from tinycss2.color3 import RGBA, parse_color  # type: ignore[import-untyped]

from ..attributes import fraction
from ..dialects.marp import fit_style
from ..document import Document
from ..lecture import Dialect
from ..tree import Node, element

OPTIONAL = "#optional"  # an attribute of a picture that a slide can do without

_GRADIENT = re.compile(r"(?!.*url)[a-z-]+-gradient\([\w\s#%.,()-]*\)")
_WIDTH = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?)(px|%)(?: auto)?")
_EDGES = {"left": "0%", "top": "0%", "right": "100%", "bottom": "100%"}
_EMBLEM = 25  # per cent of the slide's width: a picture that is no wider needs no veil
_PALE = 0.87  # the luminance from which the theme's own colours are legible
_EQUAL_CONTRAST = 0.179  # the luminance on which black and white are equally legible


@dataclass
class Look:
    settings: dict[str, tuple[str, int]] = field(default_factory=dict)  # each value, and its line
    classes: list[str] = field(default_factory=list)
    pictures: list[Node] = field(default_factory=list)
    footer: list[Node] = field(default_factory=list)  # in place of the setting

    def get(self, key: str) -> str:
        value = self.settings.get(key, ("", 0))[0]
        return "" if value == "none" else value


def dress(slide: Node, look: Look, doc: Document) -> None:
    slide.attrs |= {"id": look.get("id"), "class": " ".join(look.classes)}
    if either := look.settings.pop("background", None):
        look.settings.setdefault(f"background-{'color' if _rgb(either[0]) else 'image'}", either)
    _colour(slide, look, doc)
    parts = [*_backdrops(slide, look, doc), *_margins(slide, look, doc)]
    slide.add(Node("#backdrop", children=[p.give({"data-uses": "backdrop"}) for p in parts]))


def _colour(slide: Node, look: Look, doc: Document) -> None:
    colour = look.get("background-color")
    if rgb := _rgb(colour):
        slide.attrs["tone"] = "dark" if _luminance(rgb) < _EQUAL_CONTRAST else "light"
        slide.give(
            {"style": f"--ground: {_css(rgb)};", "class": "pale" * (_luminance(rgb) > _PALE)}
        )
    elif colour not in ("", "transparent"):
        message = f"'{colour}' is not a colour. Write a name, or one like #1d2129."
        doc.warn(look.settings["background-color"][1], message)
    elif "invert" in look.classes:
        slide.attrs["tone"] = "dark"
    # Without its own ground, a colour chosen for one theme would vanish in the other.
    chosen = ink = _rgb(look.get("color"))
    if look.pictures or look.get("background-image"):
        for heading in (node for node in slide.content[:1] if node.level):
            styles = (node.attrs.get("style", "") for node in (heading, *heading.content[:1]))
            rules = (rule.partition(":") for style in styles for rule in style.split(";"))
            chosen = ink or next(
                (_rgb(v.strip()) for k, _, v in rules if k.strip() == "color"), None
            )
    if chosen:
        slide.attrs.setdefault("tone", "light" if _luminance(chosen) < _EQUAL_CONTRAST else "dark")
    if ink:
        slide.give({"style": f"--ink: {_css(ink)};"})


def _backdrops(slide: Node, look: Look, doc: Document) -> list[Node]:
    aside = next((each.attrs for each in reversed(look.pictures) if each.attrs["side"]), None)
    behind = [] if aside else look.pictures
    opacity = fraction(look.get("background-opacity"))
    layers = []
    for key in filter(look.get, ("background-gradient", "background-image")):
        image, line = look.settings[key]
        if _GRADIENT.fullmatch(image):
            layers.append(Node("div", line, {"style": f"background: {image}"}))
            continue
        url = image[4:-1].strip("\"' ") if image.startswith("url(") else image
        style = _placed(look) + (f"opacity: {opacity};" if opacity else "")
        layers += _row([Node("img", line, {"src": url, "style": style, OPTIONAL: ""})])
    is_slight = (opacity and opacity <= 0.3) or 0 < _width(look) <= _EMBLEM
    layers += _row(behind)
    if behind or (layers and not is_slight):
        slide.give({"class": "pictured unveiled" if doc.dialect is Dialect.MARP else "pictured"})

    is_needed = layers or "tone" in slide.attrs
    backdrops = [element("div", slide.line, "backdrop", *layers)] if is_needed else []
    if aside:
        slide.give({"class": f"split-{aside['side']}", "style": f"--split: {aside['share']};"})
        slide.attrs["split"] = ""
        backdrops.append(element("div", slide.line, "backdrop beside", *_row(look.pictures)))
    return backdrops


def _width(look: Look) -> float:
    """Per cent of the slide's, or 0 if the background's size is not given as a width."""
    size = _WIDTH.fullmatch(look.get("background-size"))
    return float(size[1]) / (12.8 if size[2] == "px" else 1) if size else 0


def _placed(look: Look) -> str:
    """CSS that puts an <img> where CSS would put that background."""
    position = look.get("background-position")
    position = position if all(c.isalnum() or c in "% .-" for c in position) else ""
    if not (width := _width(look)):
        fit = fit_style(look.get("background-size") or "cover") or fit_style("contain")
        return fit + (f"object-position: {position};" if position else "")
    words = [
        *(word for word in position.split() if word.isalpha() or word.endswith("%")),
        "center",
        "center",
    ][:2]
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        words.reverse()
    x, y = (word if word.endswith("%") else _EDGES.get(word, "50%") for word in words)
    return f"width: {width:.4g}%; height: auto; inset: {y} auto auto {x}; translate: -{x} -{y};"


def _row(pictures: list[Node]) -> list[Node]:
    row = element("div", 0, "vertical" * any("vertical" in each.attrs for each in pictures))
    for each in pictures:
        attrs = {
            key: each.attrs[key] for key in ("src", "alt", "style", OPTIONAL) if key in each.attrs
        }
        row.add(Node("span", children=[Node("img", each.line, {"alt": ""} | attrs)]))
    return [row] if pictures else []


def _margins(slide: Node, look: Look, doc: Document) -> list[Node]:
    def words(key: str) -> list[Node]:
        is_given = look.get(key).lower() not in ("", "false", "true", "no")
        return doc.setting(*look.settings[key]) if is_given else []

    head, foot = words("header"), look.footer or words("footer")
    margins = [element("div", slide.line, "running-head", *head)] if head else []
    logo, line = doc.text_option("logo"), doc.option("logo")[1]
    if foot or logo:
        mark = [Node("img", line, {"src": logo, "alt": "", OPTIONAL: ""})] if logo else []
        margins.append(element("footer", line, "running-foot", Node("div", children=foot), *mark))
        slide.give({"class": "footed"})
    return margins


def _rgb(text: str) -> tuple[float, ...] | None:
    """As it looks on white, if it is translucent."""
    colour = parse_color(text)
    if not isinstance(colour, RGBA) or not colour.alpha:
        return None
    return tuple(1 - colour.alpha * (1 - min(max(part, 0), 1)) for part in colour[:3])


def _css(rgb: tuple[float, ...]) -> str:
    return "#" + "".join(f"{round(255 * part):02x}" for part in rgb)


def _luminance(rgb: tuple[float, ...]) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
