"""Name the classes that nothing styles, which mostly belonged to another tool's theme."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from ...files import visible_files
from ..dialect import Dialect
from ..lecture import Lecture
from ..source import Line
from ..syntax.listings import classes_of_code

# Listed, since our style sheets also have such names as `red` and `grid`, for figures alone.
STYLED = """
    answer key small smaller underline smallcaps mark alert hidden subtitle author institute date
    columns column aside absolute r-stack r-hstack r-vstack r-stretch stretch panel-tabset proof
    callout callout-note callout-tip callout-important callout-warning callout-caution quiz
    fragment custom visible current-visible grow shrink strike zoom-in fade-out semi-fade-out
    fade-up fade-down fade-left fade-right fade-in-then-out fade-in-then-semi-out highlight
    highlight-red highlight-green highlight-blue highlight-current-red highlight-current-green
    highlight-current-blue items-start items-center items-end items-stretch
    justify-start justify-center justify-end justify-between justify-around
"""
_READ = "incremental nonincremental content-visible content-hidden notes"
_HARMLESS = "fade-in scrollable nostretch unnumbered unlisted fragile allowframebreaks external"
_IN_TEXT = {*STYLED.split(), *_READ.split(), *_HARMLESS.split()}
_ON_SLIDES = _IN_TEXT | {"center", "lead", "invert"}

_COLOURS = "red|green|blue|orange|yellow|purple|pink|teal|gr[ae]y|white"
_INSTEAD = {
    r"\b(?:grid|flex|row|split|pull|left|right)\b|\b(?:two|three)?col(?:umn)?s?\d*\b": (
        "Write ::: columns around ::: column blocks"
    ),
    r"small|tiny|scriptsize|footnotesize|text-(?:xs|sm)": "Write .smaller",
    r"cent(?:er|re)": 'Write style="text-align: center"',
    r"large|huge|big|text-(?:lg|\d?xl)": 'Write style="font-size: 1.3em"',
    r"\b(?:note|tip|info|warning|important|box|block|key|definition|example|exercise)\b": (
        "Write ::: callout-note or ::: key"
    ),
    rf"^(?:text-)?(?:{_COLOURS})\b": 'Write style="color: …"',
}

_CLASS = r"""(?<![\w-])(?i:class) *= *(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>{}]++))"""
_IN_TAG = re.compile(rf"<[a-zA-Z][^<>]*?{_CLASS}")
_DRAWING = re.compile(r"<svg\b.*?</svg>", re.DOTALL)
_STYLE_OR_SCRIPT = re.compile(
    r"""<(style|script)\b.*?</\1>|\son[a-z]+=(?:"[^"]*+"|'[^']*+')""", re.DOTALL | re.IGNORECASE
)
_BY_PART = re.compile(r"""\[class[~|^$*]?= *["']? *([\w-]++)""")


def name_unstyled_classes(
    lecture: Lecture, lines: list[Line], of_slides: Mapping[str, int], deck: Path, dialect: Dialect
) -> None:
    """`of_slides` has the classes that were given to whole slides, each with its first line."""
    on_slides = {name for slide in lecture.slides for name in slide.classes}
    unknown = {name: of_slides[name] for name in of_slides if name in on_slides - _ON_SLIDES}
    typed = [
        (name, line.number)
        for line in lines
        for name in _typed_in(line)
        if name not in _IN_TEXT and not (name in _ON_SLIDES and line.text.startswith("#"))
    ]
    if not unknown and not typed:
        return
    shown = (part for slide in lecture.slides for part in slide.markup if part is not slide.notes)
    markup = "".join(shown)
    # What was typed may have been read as something else. A drawing's classes are its editor's.
    published = {*_names(_IN_TAG.findall(_DRAWING.sub("", markup)))}
    for name, number in typed:
        if name in published:
            unknown.setdefault(name, number)

    styles, scripts = _own_code(lecture, markup, deck)
    for name, number in unknown.items():
        if not _is_used(name, styles, scripts):
            warning = lecture.problem(number, _message(name, name in of_slides))
            # Our own slides have always been free to name a block and leave it plain.
            lecture.warnings.append(replace(warning, is_advice=dialect is Dialect.OWN))


def _typed_in(line: Line) -> Iterator[str]:
    """Every word that may be a class, and some that are not."""
    text = re.sub(r"`[^`]*+`", "", line.text)
    if line.code and line.code.info == "{=html}":
        text = line.code.text
    elif line.code:
        yield from classes_of_code(line.code)
    yield from _names(re.findall(_CLASS, text))
    for attributes in re.findall(r"\{[^{}]*+\}|^[\s>]*+:::.*", text):
        dot = r"\.?" if ":::" in attributes else r"\."
        words = re.sub(r"""= *(?:"[^"]*+"|'[^']*+'|[^\s}]++)""", "=", attributes)
        yield from re.findall(rf"(?<![\w#.-]){dot}([^\W\d][\w:.-]*+)(?!=)", words)


def _names(attributes: list[tuple[str, ...]]) -> list[str]:
    return [name for value in attributes for name in "".join(value).split()]


def _own_code(lecture: Lecture, markup: str, deck: Path) -> tuple[str, str]:
    """The author's style sheets; and scripts and templates, where any word may be a class."""
    files = [*visible_files(deck / "static"), *lecture.files.values()]

    def read(paths: list[Path]) -> list[str]:
        return [path.read_text(encoding="utf-8", errors="replace") for path in paths]

    styles = read([path for path in files if path.suffix == ".css"])
    scripts = read([path for path in files if path.suffix in (".js", ".mjs")])
    scripts += read(visible_files(deck / "templates"))
    for found in _STYLE_OR_SCRIPT.finditer(markup):
        (styles if (found[1] or "").lower() == "style" else scripts).append(found[0])
    return "\n".join(styles).replace("\\", ""), "\n".join(scripts)


def _is_used(name: str, styles: str, scripts: str) -> bool:
    word = rf"{re.escape(name)}(?![\w-])"
    return bool(
        re.search(rf"\.{word}", styles)
        or re.search(rf"(?<![\w-]){word}", scripts)
        or any(part in name for part in _BY_PART.findall(styles + scripts))
    )


def _message(name: str, is_of_slide: bool) -> str:
    advice = next((text for kind, text in _INSTEAD.items() if re.search(kind, name)), "Remove it")
    if is_of_slide and re.search("cent(?:er|re)|middle", name):
        advice = "Write .center"
    elif meant := get_close_matches(name, _ON_SLIDES - {name}, n=1, cutoff=0.88):
        advice = f"Write .{meant[0]}"
    return f"The class '{name}' has no style here. {advice}, or style it in static/deck.css."
