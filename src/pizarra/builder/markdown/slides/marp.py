"""Marp's directives in comments, and its keywords in a picture's description."""

import re
from dataclasses import dataclass

from ..source import Line

_DIRECTIVE = re.compile(r"^ *(_?[a-zA-Z]+) *:(.*(?:\n *- .*)*)", re.MULTILINE)
_MARPS_ALONE = re.compile(r"_?(?:background[A-Z]\w+|paginate|headingDivider)|_[a-z]+")
_NAMES = "class color footer header theme style size math transition lang marp title author"
_IMAGE = re.compile(
    r"`[^`]*+`|!\[([^\[\]]*+)\]\(\s*+<?((?:[^()<>\"]|\([^()]*+\))*+)>?(\"[^\"]*+\")?\s*+\)"
)
_SIZE = re.compile(r"(w|width|h|height):(auto|[0-9.]++[a-z%]*+)")
_FILTERS = "blur|brightness|contrast|drop-shadow|grayscale|hue-rotate|invert|opacity|saturate|sepia"
_FILTER = re.compile(rf"({_FILTERS})(?::([\w.%-]++))?")
_USUAL_AMOUNTS = {"blur": "10px", "brightness": "1.5", "contrast": "2", "hue-rotate": "180deg"}
_USUAL_AMOUNTS |= {"opacity": ".5", "saturate": "2", "drop-shadow": "0 5px 10px #0006"}
_SIDE = re.compile(r"(left|right)(?::([0-9]{1,2}(?:\.[0-9]+)?)%)?")
_FITS = {"cover": "cover", "contain": "contain", "fit": "contain", "auto": "scale-down"}
_SCALE = re.compile(r"[0-9.]+%")


@dataclass
class Picture:
    """One that lies behind a slide, or beside it."""

    url: str
    line: int
    description: str = ""
    style: str = ""
    side: str = ""
    share: str = "50"  # per cent of the slide, if it has a side
    is_vertical: bool = False


def directives_in(comment: str, is_marp: bool) -> dict[str, str]:
    """Marp's YAML is loose: `#fff` is a colour, and a value may hold a colon."""
    found = {key: value.strip() for key, value in _DIRECTIVE.findall(comment)}
    return {
        key: re.sub(r"""^(["'])(.*)\1$""", r"\2", value)
        for key, value in found.items()
        if _MARPS_ALONE.fullmatch(key) or (is_marp and key in _NAMES.split())
    }


def take_pictures(lines: list[Line], is_marp: bool) -> tuple[list[Picture], list[Line]]:
    """The `![bg](…)` pictures, and the lines without them. `![w:200](…)` is spelled as ours."""
    pictures: list[Picture] = []

    def read(image: re.Match[str], line: int) -> str:
        words = (image[1] or "").split()
        keywords = [word for word in words if _is_keyword(word)]
        description = " ".join(word for word in words if word not in keywords)
        if "bg" in words and (is_marp or not description):
            pictures.append(_picture(Picture(image[2].strip(), line, description), keywords))
            return ""
        if not any(":" in word or (is_marp and not description) for word in keywords):
            return image[0]
        description = " ".join(w for w in words if ":" not in w and w not in (*keywords, "center"))
        style = f'{{style="{_style(keywords)}"}}' if _style(keywords) else ""
        return f"![{description}{image[0][len(image[1]) + 2 :]}{style}"

    def without(line: Line) -> Line:
        return line._replace(text=_IMAGE.sub(lambda image: read(image, line.number), line.text))

    return pictures, [without(line) if "![" in line.text else line for line in lines]


def fit_style(size: str) -> str:
    """CSS for a picture that fills its room, from a keyword or a percentage."""
    if _SCALE.fullmatch(size):
        return f"object-fit: contain; scale: {size};"
    return f"object-fit: {_FITS[size]};" if size in _FITS else ""


def _is_keyword(word: str) -> bool:
    patterns = (_SIZE, _FILTER, _SIDE, _SCALE)
    return word in ("bg", "vertical", *_FITS) or any(each.fullmatch(word) for each in patterns)


def _picture(picture: Picture, keywords: list[str]) -> Picture:
    if side := next(filter(None, map(_SIDE.fullmatch, keywords)), None):
        picture.side, picture.share = side[1], side[2] or picture.share
    picture.is_vertical = "vertical" in keywords
    fits = [*map(fit_style, keywords), fit_style("fit") * any(map(_SIZE.fullmatch, keywords))]
    picture.style = "".join(fits) + _style(keywords, "max-")
    return picture


def _style(keywords: list[str], prefix: str = "") -> str:
    rules = []
    for size in filter(None, map(_SIZE.fullmatch, keywords)):
        unit = "px" if size[2][-1].isdigit() else ""
        rules.append(f"{prefix}{'width' if size[1][0] == 'w' else 'height'}: {size[2]}{unit};")
    if filters := list(filter(None, map(_FILTER.fullmatch, keywords))):
        calls = (f"{each[1]}({each[2] or _USUAL_AMOUNTS.get(each[1], 1)})" for each in filters)
        rules.append(f"filter: {' '.join(calls)};")
    return " ".join(rules)
