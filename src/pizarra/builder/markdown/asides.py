"""Set aside what Markdown must not touch: code, maths, HTML and the addresses of links.

One pass from left to right, so that whichever opens first wins: `$A` in code is not maths, and
the < of a formula is not a tag. It comes before the blocks are found, since a formula may hold a
blank line, or a line that looks like an item.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from markdown.extensions.codehilite import CodeHilite
from markdown.util import STX
from pygments.formatters import HtmlFormatter

from . import limits, maths, raw_html
from .lecture import LiveNumber
from .source import Complain, Line
from .stash import Flow, Stash
from .tex import formula_text
from .widget_block import NAME, WIDGET_ID

ADDRESS = re.compile("\ufdd2([0-9]+)\ufdd3")

_ADDRESS_AND_TITLE = re.compile(
    r"""[ ]*+(?:<([^<>\n]*+)>|((?:[^()\s]|\([^()\n]*+\)|[ ]++(?!["')]))*+))"""
    r"""(\s++(?:"[^"\n]*+"|'[^'\n]*+'))?[ ]*+\)"""
    r"(?: ++(?=\{:? *(?:width|height)=))?"  # an image's size may stand apart from it
)
_AUTOLINK = r"<(?:https?://[^\s<>\x02]++|[^\s<>@\x02]++@[\w.-]++)>"
_BARE_LINK = r"https?://(?:\\[_&#~%]|[^\s\\<`$\]])++"  # magiclink would end it at an escape
_FORMATTER = cache(lambda **options: HtmlFormatter(**options))  # slow to make
_REVEAL_CLASSES = re.compile(r'<!-- *\.element:? +class="([\w -]+)".*')
_LIVE_NUMBER = re.compile(rf"=({WIDGET_ID})\.({NAME})")


class Address(NamedTuple):
    url: str
    line: int
    embedded: bool = False  # known only for raw HTML; Markdown's images show it by their `src`


class Asides:
    def __init__(self, lines: Sequence[Line], stash: Stash, complain: Complain) -> None:
        self.addresses: list[Address] = []
        self.live_numbers: list[LiveNumber] = []
        self.numbers = [lines[0].number]  # the line of each row that remains
        self._lines = lines
        self._stash = stash
        self._complain = complain
        self._tags = raw_html.Tags(complain)
        rows = [line.text + self._code_block(line) for line in lines]
        self._text = "\n".join(rows)
        self._starts = [0, *accumulate(len(row) + 1 for row in rows[:-1])]

    def remaining_text(self) -> str:
        """The text with a token in the place of each thing set aside."""
        # What opens each thing, and a function that gives its replacement and where it ends.
        kinds: dict[str, Callable[[re.Match[str]], tuple[str, int]]] = {
            maths.OPENING: self._maths,
            r"\\[!-/:-@\[-`{-~]": lambda escape: (self._stash.literal(escape[0][1]), escape.end()),
            "`+": self._code_span,
            "<!--": self._comment,
            _AUTOLINK: lambda link: (link[0], link.end()),
            _BARE_LINK: lambda link: (link[0].replace("\\", ""), link.end()),
            "<": self._tag,
            r"\]\(": self._address,
        }
        openings, handlers = re.compile(f"({')|('.join(kinds)})|\n"), [*kinds.values()]
        parts, position = [], 0
        while opening := openings.search(self._text, position):
            parts.append(self._text[position : opening.start()])
            if opening.lastindex:
                replacement, position = handlers[opening.lastindex - 1](opening)
            else:
                replacement, position = "\n", opening.end()
                self.numbers.append(self._line_at(position))
            parts.append(replacement)
        self._tags.finish()
        return "".join([*parts, self._text[position:]]).expandtabs(4)

    def note_address(self, url: str, line: int, embedded: bool = False) -> str:
        self.addresses.append(Address(url.strip(), line, embedded))
        return f"\ufdd2{len(self.addresses) - 1}\ufdd3"

    def _row_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _line_at(self, position: int) -> int:
        return self._lines[self._row_at(position)].number

    def _code_block(self, line: Line) -> str:
        if not line.code:
            return ""
        if line.code.info == "{=html}":
            return self._stash.keep(line.code.text, flow=Flow.BLOCK)
        if line.code.info == "math":
            markup = self._typeset(line.code.text, True, line.number + 1)
            return self._stash.keep(f"<p>{markup}</p>", flow=Flow.BLOCK)
        if len(line.code.text) > limits.CODE_CHARACTERS:
            limit = f"{limits.CODE_CHARACTERS:,} characters"
            self._complain(line.number, f"This code is over the limit of {limit}.")
            return ""
        language = re.search(r"\w[\w+#-]*", line.code.info)  # also in {.python} and {r}
        code = CodeHilite(
            line.code.text.expandtabs(4),
            lang=language[0] if language else "text",
            guess_lang=False,
            css_class="highlight",
            pygments_formatter=_FORMATTER,
        )
        return self._stash.keep(code.hilite(shebang=False).strip(), flow=Flow.BLOCK)

    def _typeset(self, tex: str, display: bool, line: int) -> str:
        markup, error, row = maths.render_formula(tex, display)
        if error:
            self._complain(line + row, error)
        return markup

    def _maths(self, opening: re.Match[str]) -> tuple[str, int]:
        try:
            formula = maths.formula_at(self._text, opening)
        except maths.UnclosedError as error:
            self._complain(self._line_at(opening.start()), str(error))
            formula = None
        if not formula:
            return opening[0] if opening[0][0] == "$" else self._stash.literal(
                opening[0][1:]
            ), opening.end()
        tex = self._without_quote_marks(formula.tex, opening.start())
        markup = self._typeset(tex, formula.display, self._line_at(formula.start))
        return self._stash.keep(markup, formula_text(markup)), formula.end

    def _without_quote_marks(self, text: str, position: int) -> str:
        if "\n" not in text:
            return text
        before = self._text[self._starts[self._row_at(position)] : position]
        margin = re.match(r"[-*+>.)\d ]*", before)
        depth = margin[0].count(">") if margin else 0
        return re.sub(rf"\n(?: *>){{0,{depth}}}", "\n", text)

    def _code_span(self, ticks: re.Match[str]) -> tuple[str, int]:
        same = f"`{{{len(ticks[0])}}}(?!`)"
        inside = rf"(?:[^`\n\x02]++|\n(?![ >]*(?:\n|[-*+#|] ))|(?!{same})`++)"
        span = re.compile(rf"({inside}++){same}").match(self._text, ticks.end())
        if not span:
            return self._stash.literal(ticks[0]), ticks.end()
        code = self._without_quote_marks(span[1], ticks.start())
        code = re.sub(r"\n *", " ", code).strip() or " "
        if ticks[0] == "`" and (token := self._live_number(code, self._line_at(ticks.start()))):
            return token, span.end()
        if self._text[self._starts[self._row_at(ticks.start())]] == "|":
            code = code.replace(r"\|", "|")  # as GitHub wants it in a table
        return self._stash.keep(f"<code>{html.escape(code)}</code>", code), span.end()

    def _live_number(self, code: str, line: int) -> str | None:
        if live := _LIVE_NUMBER.fullmatch(code):
            self.live_numbers.append(LiveNumber(live[1], live[2], line))
            return self._stash.keep(f'<span data-live="{live[1]}.{live[2]}"></span>')
        # `=SUM(A1:A9)` and `=B2*2` are a spreadsheet's.
        if re.fullmatch(r"=(?:\s*[a-z_][\w-]*\s*\.[^()]*|[a-z_][\w-]*)", code):
            self._complain(
                line,
                f"`{code}` is not a live number, which is written `=ID.READOUT`. "
                f"To show it as code, use two backticks: ``{code}``.",
            )
        return None

    def _address(self, bracket: re.Match[str]) -> tuple[str, int]:
        link = _ADDRESS_AND_TITLE.match(self._text, bracket.end())
        if not link or STX in link[0]:
            return "]" + self._stash.literal("("), bracket.end()
        url = html.unescape(re.sub(r"&(?!#?\w+;)", "&amp;", link[1] or link[2] or ""))
        token = self.note_address(re.sub(r"\\([() &])", r"\1", url), self._line_at(link.start()))
        title = f' "{self._stash.literal(link[3].strip()[1:-1])}"' if link[3] else ""
        return f"]({token}{title})", link.end()

    def _tag(self, angle: re.Match[str]) -> tuple[str, int]:
        line = self._line_at(angle.start())
        tag = self._tags.at(self._text, angle.start(), line)
        if not tag:
            return self._stash.literal("<"), angle.end()
        markup = raw_html.note_addresses(
            self._stash.as_html(tag.markup),
            lambda url, embedded: self.note_address(url, line, embedded),
        )
        return self._stash.keep(markup, " " if tag.name == "br" else "", tag.flow), tag.end

    def _comment(self, opening: re.Match[str]) -> tuple[str, int]:
        start = opening.start()
        end = self._text.find("-->", start)
        if end < 0:
            self._complain(self._line_at(start), "This comment is never closed. End it with -->.")
            return "", len(self._text)
        classes = _REVEAL_CLASSES.fullmatch(self._text, start, end)
        attributes = "{." + " .".join(classes[1].split()) + "}" if classes else ""
        return attributes, end + len("-->")
