"""What lies behind a slide and along its edges. They are elements in it, and so they print."""

import html
import re
from collections.abc import Callable

from tinycss2.color3 import RGBA, parse_color  # type: ignore[import-untyped]

from .lecture import Slide
from .look import Look
from .marp import Picture, fit_style
from .source import Complain, Line

Inline = Callable[[Line, bool], str]  # text as HTML; with True, a fault in it stops the build

_GRADIENT = re.compile(r"(?!.*url)[a-z-]+-gradient\([\w\s#%.,()-]*\)")
_URL = re.compile(r"""url\(\s*["']?(.*?)["']?\s*\)""")
_USES = ' data-uses="backdrop"'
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
    elif colour and colour.text != "transparent":
        warn(colour.number, f"'{colour.text}' is not a colour. Write a name, or one like #1d2129.")
    elif "invert" in look.classes:
        slide.tone = "dark"
    # Without its own ground, a colour chosen for one theme would vanish in the other.
    if (ink := _rgb(look.get("color"))) and not slide.tone:
        slide.tone = "light" if _luminance(ink) < _EQUAL_CONTRAST else "dark"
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
        style = fit_style(look.get("background-size") or "cover") or fit_style("contain")
        if re.fullmatch(r"[\w% .-]+", position := look.get("background-position")):
            style += f"object-position: {position};"
        style += f"opacity: {opacity[0]};" if opacity else ""
        picture = Picture(url[1] if url else image.text, image.number, style=style)
        layers += _pictures([picture], inline, required=False)
    is_faint = bool(opacity and float(opacity[0]) <= 0.3 and not behind)
    layers += _pictures(behind, inline)
    if layers and not is_faint:
        slide.classes.append("pictured")

    markup = f'<div class="backdrop"{_USES}>{layers}</div>' if layers or slide.tone else ""
    if aside:
        slide.classes.append(f"split-{aside.side}")
        slide.style += f"--split: {aside.share}%;"
        markup += f'<div class="backdrop beside"{_USES}>{_pictures(look.pictures, inline)}</div>'
    return markup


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
