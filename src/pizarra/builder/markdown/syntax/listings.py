"""A block of code: coloured, with any line numbers, marked lines and file name."""

import html
import re
from functools import cache

from markdown.extensions.codehilite import CodeHilite
from pygments.formatters import HtmlFormatter

from ..source import Code, Complain

_FORMATTER = cache(lambda **options: HtmlFormatter(**options))  # slow to make
_OPTION = re.compile(
    r"""(?<![\w-])(?!^\w+:)([a-zA-Z][\w-]*+)\s*+[=:]\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s{},]++))"""
)
_STEPS = r"(?:[\d\s,|*-]|all|none|hide)*+"
# reveal.js writes [1|2-3], or [10: 1|2] to count from 10. Slidev writes {1|2-3}.
_BRACKETED = re.compile(rf"\[(?:\s*+(\d{{1,9}}):)?({_STEPS})\]|\{{({_STEPS})\}}")
_FILE = re.compile(r"\[([^\[\]]++)\]")
_NAME_KEYS = ("filename", "title", "caption", "lst-cap")
_STEP_KEYS = ("code-line-numbers", "data-line-numbers", "hl_lines")
_START_KEYS = ("startFrom", "start-from", "data-ln-start-from", "startLine", "linenums")
_NUMBERED = re.compile(r"\.number-?lines|line-numbers|linenums|lines:\s*true", re.IGNORECASE)

Ranges = list[tuple[int, int]]  # first and last lines, from 1


def render_code(code: Code, line: int, warn: Complain) -> str:
    bracketed = _BRACKETED.search(_OPTION.sub("", code.info))
    options = {found[1]: found[found.lastindex or 0] for found in _OPTION.finditer(code.info)}
    words = _BRACKETED.sub(" ", _OPTION.sub("", code.info))
    language = re.search(r"(?<![#\w-])\w[\w+#-]*", words)  # also in {.python} and {r}
    markup = _coloured(code.text, language[0] if language else "text")

    steps = next((options[key] for key in _STEP_KEYS if key in options), "")
    start = next((options[key] for key in _START_KEYS if key in options), "")
    if bracketed:
        steps, start = bracketed[2] or bracketed[3] or "", bracketed[1] or start
    if (bracketed or steps or start or _NUMBERED.search(code.info)) and steps != "false":
        first = int(start) if re.fullmatch(r"[0-9]{1,9}", start) else 1
        skipped = len(code.text) - len(code.text.lstrip("\n"))
        markup = _numbered(markup, skipped, first, steps, line, warn)

    bracketed_name = _FILE.search(words)
    names = (options[key] for key in _NAME_KEYS if options.get(key))
    name = next(names, bracketed_name and bracketed_name[1])
    if name:
        label = f'<div class="filename" data-uses="listing">{html.escape(name)}</div>'
        markup = markup.replace("<pre", f"{label}<pre", 1)
    classes = " ".join(["highlight", *classes_of_code(code)])
    return markup.replace('class="highlight"', f'class="{classes}"', 1)


def classes_of_code(code: Code) -> list[str]:
    """Those in its braces, but for the language and what asks for line numbers."""
    words = re.findall(r"(?<![^\s{,])\.?[^\W\d][\w+-]*+", _OPTION.sub("", code.info))
    own = words if words[:1] == [".fragment"] else words[1:]
    return [word[1:] for word in own if word[0] == "." and not _NUMBERED.search(word)]


def _coloured(text: str, language: str) -> str:
    code = CodeHilite(
        text.expandtabs(4),
        lang=language,
        guess_lang=False,
        css_class="highlight",
        pygments_formatter=_FORMATTER,
    )
    return code.hilite(shebang=False).strip()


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
    return (
        f'<div class="highlight"><pre class="numbered" data-uses="listing" {gutter}>'
        f"<code>{''.join(parts)}</code></pre></div>"
    )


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
