"""Blocks of code: coloured, with any line numbers, marked lines and file name. Or a diagram."""

import html
import re
from functools import cache, lru_cache

from markdown.extensions.codehilite import CodeHilite
from pygments.formatters import HtmlFormatter

from ..attributes import WORDS
from ..document import Document
from ..options import Complain
from ..tree import Node, element

_FORMATTER = cache(lambda **options: HtmlFormatter(**options))  # slow to make
_STEPS = r"(?:[\d\s,|*-]|all|none|hide)*+"
# reveal.js writes [1|2-3], or [10: 1|2] to count from 10. Slidev writes {1|2-3}.
_BRACKETED = re.compile(
    rf"""=\s*(?:"[^"]*"|'[^']*')|\[(?:\s*+(\d{{1,9}}):)?({_STEPS})\]|\{{({_STEPS})\}}"""
)
_NAME_KEYS = ("filename", "title", "caption", "lst-cap")
_STEP_KEYS = ("code-line-numbers", "data-line-numbers", "hl_lines")
_START_KEYS = ("startFrom", "start-from", "data-ln-start-from", "startLine", "linenums")
_NUMBERED = re.compile(r"(?i)number-?lines|line-numbers|linenums|lines:\s*true")
_NOT_DRAWN = ("mindmap", "architecture-beta")

Ranges = list[tuple[int, int]]  # first and last lines, from 1


def colour_code(root: Node, doc: Document) -> None:
    for code in root.find("#code"):
        language = _language(code)
        if language == "mermaid" and (diagram := _diagram(code, doc)):
            code.replace(diagram)
            continue
        if "first-line" in code.attrs and language != "mermaid":
            doc.warn(code.line, f"Only Python runs here, so this {language} is shown as code.")
        elif "magic-move" in code.typed:
            advice = "Give each step its own block of code, with . . . between them."
            doc.warn(code.line, f"Slidev's magic-move is shown as typed. {advice}")
        listing = element("div", code.line, " ".join(["highlight", *classes_of_code(code)]))
        listing.attrs |= {
            k: v for k, v in code.attrs.items() if k in ("style", "data-fragment-index")
        }
        code.replace(listing.add(Node("#html", text=_listing(code, language, doc.warn))))


def classes_of_code(code: Node) -> list[str]:
    """But for the language, and what asks for line numbers."""
    return [name for name in code.classes if name != _language(code) and not _NUMBERED.search(name)]


def _language(code: Node) -> str:
    names = (*code.attrs.get(WORDS, "").split(), *(code.classes if "." in code.typed else ()))
    found = (re.match(r"(?!fragment|all\b)[^\W\d][\w+#-]*", name) for name in names)
    return next((name[0] for name in found if name), "text")


def _diagram(code: Node, doc: Document) -> Node | None:
    if kind := next(
        (row for row in map(str.strip, code.text.split("\n")) if row in _NOT_DRAWN), ""
    ):
        doc.warn(
            code.line, f"Mermaid's {kind} is shown as code. Use a flowchart, or export it as SVG."
        )
        return None
    figure = element("figure", code.line, " ".join(["mermaid-diagram", *classes_of_code(code)]))
    figure.attrs |= {"data-uses": "diagram", "data-drawing": "", "data-prevent-swipe": ""}
    parts = {"pre": code.text.strip(), "figcaption": code.attrs.get("fig-cap")}
    return figure.hold(Node(t, children=[Node("#literal", text=w)]) for t, w in parts.items() if w)


def _listing(code: Node, language: str, warn: Complain) -> str:
    def option(keys: tuple[str, ...]) -> str:
        return next((code.attrs[key] for key in keys if code.attrs.get(key)), "")

    markup = _coloured(code.text, language)
    steps, start = option(_STEP_KEYS), option(_START_KEYS)
    bracketed = next((each for each in _BRACKETED.finditer(code.typed) if each[0][0] != "="), None)
    if bracketed:
        steps, start = bracketed[2] or bracketed[3] or "", bracketed[1] or start
    if (bracketed or steps or start or _NUMBERED.search(code.typed)) and steps != "false":
        first = int(start) if start.isdecimal() and len(start) < 10 else 1
        skipped = len(code.text) - len(code.text.lstrip("\n"))
        markup = _numbered(markup, skipped, first, steps, code.line, warn)
    in_brackets = "" if bracketed else code.attrs.get(WORDS, "").partition("[")[2].partition("]")[0]
    name = html.escape(option(_NAME_KEYS) or in_brackets)
    return (name and f'<div class="filename" data-uses="listing">{name}</div>') + markup


@lru_cache(maxsize=1024)
def _coloured(text: str, language: str) -> str:
    code = CodeHilite(
        text.expandtabs(4),
        lang=language,
        guess_lang=False,
        css_class="highlight",
        pygments_formatter=_FORMATTER,
    )
    return code.hilite(shebang=False).strip().partition(">")[2].removesuffix("</div>")


def _numbered(markup: str, skipped: int, first: int, steps: str, line: int, warn: Complain) -> str:
    """Each line is a row of a grid, and each step is a fragment that veils the other rows."""
    inside = markup.partition("<code>")[2].rpartition("</code>")[0]
    rows = [""] * skipped + inside.removesuffix("\n").split("\n")
    parts = [
        f'<span class="line" data-line="{first + i}" style="grid-row:{i + 1}">{row}\n</span>'
        for i, row in enumerate(rows)
    ]
    for i, step in enumerate(steps.split("|")):
        pairs = re.findall(r"(\d{1,9})(?:\s*-\s*(\d{1,9}))?", step)
        ranges = sorted((int(low), int(high or low)) for low, high in pairs)
        if any(not 1 <= low <= high <= len(rows) for low, high in ranges):
            message = f"'{step}' is not among this code's lines. Count them from 1 to {len(rows)}."
            warn(line, message)
        ranges = [(low, min(high, len(rows))) for low, high in ranges]
        parts.append(_step([r for r in ranges if 1 <= r[0] <= r[1]], len(rows), is_first=not i))
    gutter = f'style="--digits:{len(str(first + len(rows) - 1))}"'
    return f'<pre class="numbered" data-uses="listing" {gutter}><code>{"".join(parts)}</code></pre>'


def _step(ranges: Ranges, count: int, is_first: bool) -> str:
    def band(name: str, low: int, high: int) -> str:
        return f'<span class="{name}" style="grid-row:{low}/{high + 1}"></span>'

    bands, reached = [], 0
    for low, high in ranges:
        if low > reached + 1:
            bands.append(band("veil", reached + 1, low - 1))
        if high > reached:
            bands.append(band("lit", max(low, reached + 1), high))
        reached = max(reached, high)
    if 0 < reached < count:
        bands.append(band("veil", reached + 1, count))
    extent = (ranges[0][0], reached) if ranges else (1, count)
    click = band("beat visible" if is_first else "beat fragment", *extent)
    return f'{click}<span class="bands">{"".join(bands)}</span>'
