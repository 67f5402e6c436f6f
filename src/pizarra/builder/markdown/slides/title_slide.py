"""Which slides are title slides, and what the front matter puts on the first."""

import html
import re
from collections.abc import Callable
from datetime import date
from pathlib import Path

from ..lecture import Slide
from ..options import Placed, Tree
from ..source import Line

_UNSEEN = re.compile(r"<(style|script|math)\b.*?</\1>|<!--.*?-->|\u200b", re.DOTALL)
_CONTENT = re.compile(
    r"<(?:[uod]l|table|pre|video|iframe|svg|blockquote)\b|katex-display"
    r'|"(?:columns|callout|hosted)| data-(?:program|quiz)='
)
_MOST_CHARACTERS, _MOST_LINES = 400, 6
_TODAY = re.compile(r"today|now|\\today|`r .*Sys\.(?:Date|time).*`")


def plain_text(markup: str) -> str:
    spaced = re.sub(r"<br\b|</(?:p|h[1-6])>", r" \g<0>", _UNSEEN.sub("", markup))
    return " ".join(html.unescape(re.sub("<[^<>]*>", "", spaced)).split())


def mark_title_slides(slides: list[Slide], has_cover: bool) -> None:
    """A `#` with little under it. Where `#` heads ordinary slides too, it must have less."""
    bodies = {
        i: body
        for i, slide in enumerate(slides)
        if (body := _UNSEEN.sub("", slide.body).strip()).startswith("<h1") and not slide.widgets
    }
    short = {i for i, body in bodies.items() if _is_short(body, i == 0 and len(slides) > 1)}
    heads_ordinary_slides = len(bodies) - len(short) >= max(1, len(short) - 1)
    for i, body in bodies.items():
        is_bare = not re.sub(r"<h([1-6])\b.*?</h\1>", "", body, flags=re.DOTALL).strip()
        is_plain = i in short and (i == 0 or is_bare or not heads_ordinary_slides)
        slides[i].is_title = is_plain or (i == 0 and has_cover)


def _is_short(body: str, may_have_pictures: bool) -> bool:
    if _CONTENT.search(body) or ("<img" in body and not may_have_pictures):
        return False
    under = body.partition("</h1>")[2]
    lines = len(re.findall(r"<(?:p|br|h[1-6])\b", under))
    return lines <= _MOST_LINES and len(plain_text(under)) <= _MOST_CHARACTERS


def byline(options: Placed, path: Path, shown: str, inline: Callable[[Line], str]) -> str:
    """HTML for the subtitle, authors, institutes and date, less any that `shown` already has."""
    authors, line = options.get("author") or options.get("authors") or ("", 0)
    people = authors if isinstance(authors, list) else [authors]
    places = [
        Line(line, name)
        for person in people
        if isinstance(person, dict)
        for key in ("affiliation", "affiliations", "institute")
        for name in _names(person.get(key, ""))
    ]

    def given(key: str) -> list[Line]:
        value, line = options.get(key, ("", 0))
        return [Line(line, name) for name in _names(value)]

    parts = {
        "subtitle": given("subtitle"),
        "author": [Line(line, name) for name in _names(authors)],
        "institute": places + given("institute"),
        "date": [Line(each.number, _date(each.text, path)) for each in given("date")],
    }
    markup = ""
    for name, lines in parts.items():
        texts = dict.fromkeys(map(inline, lines))
        if new := [text for text in texts if "<img" in text or plain_text(text) not in shown]:
            markup += f'<p class="{name}">{" · ".join(new)}</p>'
    return markup


def _names(value: Tree) -> list[str]:
    if isinstance(value, list):
        return [name for item in value for name in _names(item)]
    if isinstance(value, str):
        marked = re.sub(r"\\inst\{([\w, ]*)\}", r"<sup>\1</sup>", value)
        return [name for name in re.split(r"\s*\\and\b\s*", marked) if name]
    if "given" in value or "family" in value:
        return [" ".join(_names([value.get("given", ""), value.get("family", "")]))]
    return _names(value.get("name", value.get("literal", "")))


def _date(text: str, path: Path) -> str:
    if text == "last-modified":
        return date.fromtimestamp(path.stat().st_mtime).isoformat()
    return date.today().isoformat() if _TODAY.fullmatch(text) else text
