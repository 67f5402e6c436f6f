"""What lies behind a slide and along its edges. They are elements in it, and so they print."""

import html
import re
from collections.abc import Callable

from tinycss2.color3 import RGBA, parse_color  # type: ignore[import-untyped]

from ..lecture import Slide
from ..source import Complain, Line
from .look import Look
from .marp import Picture, fit_style

Inline = Callable[[Line, bool], str]  # text as HTML; with True, a fault in it stops the build

_GRADIENT = re.compile(r"(?!.*url)[a-z-]+-gradient\([\w\s#%.,()-]*\)")
_URL = re.compile(r"""url\(\s*["']?(.*?)["']?\s*\)""")
_HEADING_COLOUR = re.compile(r"""<h[1-6]\b(?:[^<>]*> *<span\b)?[^<>]*?[\s;"']color: *([^;"']+)""")
_WIDTH = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?)(px|%)(?: auto)?")
_EDGES = {"left": "0%", "top": "0%", "right": "100%", "bottom": "100%"}
_EMBLEM = 25  # per cent of the slide's width: a picture that is no wider needs no veil
_USES = ' data-uses="backdrop"'
_PALE = 0.87  # the luminance from which the theme's own colours are legible
_EQUAL_CONTRAST = 0.179  # the luminance on which black and white are equally legible


def dress(slide: Slide, look: Look, logo: Line | None, inline: Inline, warn: Complain) -> None:
    slide.id, slide.classes = look.get("id"), list(dict.fromkeys(look.classes))
    slide.backdrop = _backdrop(slide, look, inline, warn) + _margins(slide, look, logo, inline)


def _backdrop(slide: Slide, look: Look, inline: Inline, warn: Complain) -> str:
    settings = {key: line for key, line in look.settings.items() if line.text not in ("", "none")}
    if either := settings.pop("background", None):
        settings.setdefault("background-color" if _rgb(either.text) else "background-image", either)
    layers = ""
    colour = settings.get("background-color")
    if colour and (rgb := _rgb(colour.text)):
        slide.tone = "dark" if _luminance(rgb) < _EQUAL_CONTRAST else "light"
        slide.style = f"--ground: {_css(rgb)};"
        slide.classes += ["pale"] * (_luminance(rgb) > _PALE)
    elif colour and colour.text != "transparent":
        warn(colour.number, f"'{colour.text}' is not a colour. Write a name, or one like #1d2129.")
    elif "invert" in look.classes:
        slide.tone = "dark"
    # Without its own ground, a colour chosen for one theme would vanish in the other.
    ink, of_heading = _rgb(look.get("color")), _HEADING_COLOUR.match(slide.body)
    is_pictured = look.pictures or "background-image" in settings
    chosen = ink or (_rgb(of_heading[1]) if of_heading and is_pictured else None)
    if chosen and not slide.tone:
        slide.tone = "light" if _luminance(chosen) < _EQUAL_CONTRAST else "dark"
    if ink:
        slide.style += f"--ink: {_css(ink)};"

    aside = next((picture for picture in reversed(look.pictures) if picture.side), None)
    behind = [] if aside else look.pictures
    opacity = re.fullmatch(r"0?\.[0-9]+", look.get("background-opacity"))
    for key in ("background-gradient", "background-image"):
        if not (image := settings.get(key)):
            continue
        if _GRADIENT.fullmatch(image.text):
            layers += f'<div style="background: {image.text}"></div>'
            continue
        url = _URL.fullmatch(image.text)
        style = _placed(look) + (f"opacity: {opacity[0]};" if opacity else "")
        picture = Picture(url[1] if url else image.text, image.number, style=style)
        layers += _pictures([picture], inline, required=False)
    is_slight = (opacity and float(opacity[0]) <= 0.3) or 0 < _width(look) <= _EMBLEM
    is_faint = is_slight and not behind
    layers += _pictures(behind, inline)
    if layers and not is_faint:
        slide.classes.append("pictured")

    markup = f'<div class="backdrop"{_USES}>{layers}</div>' if layers or slide.tone else ""
    if aside:
        slide.classes.append(f"split-{aside.side}")
        slide.style += f"--split: {aside.share}%;"
        markup += f'<div class="backdrop beside"{_USES}>{_pictures(look.pictures, inline)}</div>'
    return markup


def _width(look: Look) -> float:
    """Per cent of the slide's, or 0 if the background's size is not given as a width."""
    size = _WIDTH.fullmatch(look.get("background-size"))
    return float(size[1]) / (12.8 if size[2] == "px" else 1) if size else 0


def _placed(look: Look) -> str:
    """CSS that puts an <img> where CSS would put that background."""
    position = look.get("background-position")
    position = position if re.fullmatch(r"[\w% .-]+", position) else ""
    if not (width := _width(look)):
        fit = fit_style(look.get("background-size") or "cover") or fit_style("contain")
        return fit + (f"object-position: {position};" if position else "")
    words = [*re.findall(r"[a-z]{3,}|[0-9.]+%", position), "center", "center"][:2]
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        words.reverse()
    x, y = (word if word.endswith("%") else _EDGES.get(word, "50%") for word in words)
    return f"width: {width:.4g}%; height: auto; inset: {y} auto auto {x}; translate: -{x} -{y};"


def _pictures(pictures: list[Picture], inline: Inline, required: bool = True) -> str:
    tags = [
        inline(Line(each.line, _img(each.url, each.description, each.style)), required)
        for each in pictures
    ]
    direction = ' class="vertical"' if any(each.is_vertical for each in pictures) else ""
    cells = "".join(f"<span>{tag}</span>" for tag in tags if tag)
    return f"<div{direction}>{cells}</div>" if cells else ""


def _margins(slide: Slide, look: Look, logo: Line | None, inline: Inline) -> str:
    def text(key: str) -> str:
        is_given = look.get(key).lower() not in ("", "false", "true", "no")
        return inline(look.settings[key], False) if is_given else ""

    head, foot = text("header"), text("footer")
    mark = inline(Line(logo.number, _img(logo.text)), False) if logo and logo.text else ""
    markup = f'<div class="running-head"{_USES}>{head}</div>' if head else ""
    if foot or mark:
        slide.classes.append("footed")
        markup += f'<footer class="running-foot"{_USES}><div>{foot}</div>{mark}</footer>'
    return markup


def _img(url: str, description: str = "", style: str = "") -> str:
    styled = f' style="{html.escape(style)}"' if style else ""
    return f'<img src="{html.escape(url)}" alt="{html.escape(description)}"{styled}>'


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
