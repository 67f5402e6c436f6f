"""Mermaid's diagrams, which the browser draws, and Quarto's `{{< video >}}`."""

import html
import re
import shlex
from collections.abc import Iterator

from ..source import Code, Complain, Line
from .players import REMOTE, is_hosted_film, media_element, opening_tag

_MERMAID = re.compile(r"\{?\.?mermaid\b")
_MERMAID_TAG = re.compile(r""" *<(div|pre) class=["']mermaid["'][^<>]*>(.*)""")
_NOT_DRAWN = re.compile(r"^\s*(mindmap|architecture-beta)\s*$", re.MULTILINE)
_CAPTION = re.compile(r"""^%%\| *fig-cap: *["']?(.*?)["']? *$""", re.MULTILINE)
_VIDEO = re.compile(r"(`+).*?\1|(?<!\{)\{\{< *video +(?P<words>.*?) *>\}\}")


def with_embeds(lines: list[Line], complain: Complain, warn: Complain) -> list[Line]:
    def embedded(line: Line) -> Line:
        if line.code and _MERMAID.match(line.code.info):
            return line._replace(code=_diagram(line.code.text, line.number, warn))
        text = _VIDEO.sub(lambda found: _video(found, line.number, complain), line.text)
        return line._replace(text=text)

    return [embedded(line) for line in _with_tagged_diagrams(lines)]


def _with_tagged_diagrams(lines: list[Line]) -> Iterator[Line]:
    """Where a tool has no Mermaid, people add its script and write `<div class="mermaid">`."""
    rest = iter(lines)
    for line in rest:
        if not (tag := _MERMAID_TAG.fullmatch(line.text)):
            yield line
            continue
        inside = [line._replace(text=tag[2])]
        while f"</{tag[1]}>" not in inside[-1].text and (following := next(rest, None)):
            inside.append(following)
        source = "\n".join(each.code.text if each.code else each.text for each in inside)
        source, closing, after = source.partition(f"</{tag[1]}>")
        if closing:
            yield Line(line.number, "", Code("mermaid", html.unescape(source).strip()))
            yield Line(inside[-1].number, after)
        else:
            yield from (line, *inside[1:])


def _diagram(source: str, line: int, warn: Complain) -> Code:
    if kind := _NOT_DRAWN.search(source):
        warn(line, f"Mermaid's {kind[1]} is shown as code. Use a flowchart, or export it as SVG.")
        return Code("text", source)
    found = _CAPTION.search(source)
    caption = f"<figcaption>{html.escape(found[1])}</figcaption>" if found else ""
    opening = '<figure class="mermaid-diagram" data-uses="diagram" data-drawing data-prevent-swipe>'
    return Code("{=html}", f"{opening}<pre>{html.escape(source)}</pre>{caption}</figure>")


def _video(found: re.Match[str], line: int, complain: Complain) -> str:
    if not found["words"]:
        return found[0]
    try:
        url, *words = shlex.split(found["words"].replace("\\", "/"))
    except ValueError:
        complain(line, "A quotation mark in this {{< video >}} is never closed.")
        return ""
    options = dict(word.partition("=")[::2] for word in words)
    if (start := options.get("start", "")).isdigit():
        is_youtube = is_hosted_film(url) and "vimeo" not in url
        url += f"{'&' if '?' in url else '?'}start={start}" if is_youtube else f"#t={start}"
    attributes = {"src": url} | {
        k: options[k] for k in ("title", "width", "height") if k in options
    }
    if REMOTE.match(url) and not media_element(url):
        return f"{opening_tag('iframe', attributes)}</iframe>"
    return f"{opening_tag('video', attributes | {'controls': ''})}</video>"
