"""Name the classes that nothing styles, which mostly belonged to another tool's theme."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from ...files import visible_files
from ..document import Document
from ..lecture import Dialect
from ..tree import Node
from .listings import classes_of_code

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
_READ = "incremental nonincremental footer r-fit-text"
_HARMLESS = "fade-in scrollable nostretch unnumbered unlisted fragile allowframebreaks external"
_IN_TEXT = {*STYLED.split(), *_READ.split(), *_HARMLESS.split()}
_ON_SLIDES = _IN_TEXT | {"center", "lead", "invert"}

_SOUND_PRIVATE = ("speaker", "instructor", "teacher", "lecturer", "private", "d-none", "invisible")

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

_WORD = re.compile(r"\.?[\w-]++(?:[:/][\w-]++)*+")
_BY_PART = re.compile(r"""\[class[~|^$*]?= *["']? *([\w-]++)""")


def note_classes(root: Node, doc: Document) -> None:
    """While every class is the author's. A drawing's are its editor's."""
    for node in root.find():
        if (
            node.attrs
            and node.tag not in ("#settings", "svg", "code")
            and not node.within("svg", "#notes")
        ):
            names = classes_of_code(node) if node.tag == "#code" else node.classes
            for name in (n for n in names if n not in (_ON_SLIDES if node.level else _IN_TEXT)):
                doc.classes.setdefault(name, (node.line, False))


def name_unstyled(root: Node, doc: Document) -> None:
    unknown = {n: at for n, at in doc.classes.items() if not (at[1] and n in _ON_SLIDES)}
    code = list(_own_code(root, doc)) if unknown else []
    words = (
        (word, is_css) for text, is_css in code for word in _WORD.findall(text.replace("\\", ""))
    )
    used = {word.lstrip(".") for word, is_css in words if word[0] == "." or not is_css}
    used |= {part for word in used for part in word.split(":")}  # a.b:hover, and md:b
    parts = [part for text, _ in code for part in _BY_PART.findall(text)]
    for name, (line, is_of_slide) in unknown.items():
        is_used = any(word == name or word.startswith(f"{name}:") for word in used)
        if not is_used and not any(part in name for part in parts):
            _report(name, line, is_of_slide, doc)


def _report(name: str, line: int, is_of_slide: bool, doc: Document) -> None:
    if name in _SOUND_PRIVATE or (name.endswith("-notes") and name.startswith(_SOUND_PRIVATE)):
        advice = "Write ::: notes or .hidden for that, or else style it in static/deck.css."
        doc.complain(line, f"The class '{name}' seems meant to hide this, and does not. {advice}")
    else:  # our own slides have always been free to name a block and leave it plain
        doc.warn(line, _message(name, is_of_slide), is_advice=doc.dialect is Dialect.PIZARRA)


def _own_code(root: Node, doc: Document) -> Iterator[tuple[str, bool]]:
    """The author's style sheets; and scripts and templates, where any word may be a class."""
    ask, deck = doc.files.ask, doc.files.deck
    files = [*ask(visible_files, deck / "static"), *doc.lecture.files.values()]
    files = [path for path in files if path.suffix in (".css", ".js", ".mjs")]
    for path in [*files, *ask(visible_files, deck / "templates")]:
        yield ask(Path.read_bytes, path).decode(errors="replace"), path.suffix == ".css"
    for node in root.find():
        if node.tag in ("style", "script"):
            yield "".join(child.text for child in node.children), node.tag == "style"
        yield from ((code, False) for key, code in node.attrs.items() if key.startswith("on"))


def _message(name: str, is_of_slide: bool) -> str:
    advice = next((text for kind, text in _INSTEAD.items() if re.search(kind, name)), "Remove it")
    if is_of_slide and any(word in name for word in ("center", "centre", "middle")):
        advice = "Write .center"
    elif meant := get_close_matches(name, _ON_SLIDES - {name}, n=1, cutoff=0.88):
        advice = f"Write .{meant[0]}"
    return f"The class '{name}' has no style here. {advice}, or style it in static/deck.css."
