"""Set aside what Markdown must not touch: code, maths, HTML and the addresses of links.

One pass from left to right, so that whichever opens first wins: `$A` in code is not maths, and
the < of a formula is not a tag.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from . import limits, maths, raw_html
from .code import render_code
from .lecture import LiveNumber
from .source import Complain, Line
from .stash import Flow, Stash
from .tex import formula_text
from .widget_block import NAME, WIDGET_ID

ADDRESS = re.compile("\ufdd2([0-9]+)\ufdd3")

_SPECIAL = re.compile(
    rf"(?P<maths>{maths.OPENING})|(?P<escape>\\[!-/:-@\[-`{{-~])|(?P<code>`+)"
    r"|(?P<angle><)|(?P<address>\]\()"
)
_ADDRESS_AND_TITLE = re.compile(
    r"""[ ]*+(?:<([^<>\n]*+)>|((?:[^()\s]|\([^()\n]*+\)|[ ]++(?!["')]))*+))"""
    r"""(\s++(?:"[^"\n]*+"|'[^'\n]*+'))?[ ]*+\)"""
)
_AUTOLINK = re.compile(r"<(https?://[^\s<>]++|[^\s<>@]++@[\w.-]++)>")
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
        self._stash = stash
        self._complain = complain
        self._open_tags = raw_html.OpenTags(complain)
        texts = [line.text + self._code_block(line) for line in lines]
        self._text = "\n".join(texts)
        self._numbers = [line.number for line in lines]
        self._starts = [0, *accumulate(len(text) + 1 for text in texts[:-1])]

    def remaining_lines(self) -> list[Line]:
        """The lines with a token in the place of each thing set aside."""
        handlers = {
            "maths": self._maths,
            "escape": self._escape,
            "code": self._code_span,
            "angle": self._angle,
            "address": self._address,
        }
        rows: list[tuple[int, list[str]]] = [(self._numbers[0], [])]
        position = 0
        for _ in range(limits.SLIDE_MARKS + 1):
            special = _SPECIAL.search(self._text, position)
            first, *others = self._text[position : special.start() if special else None].split("\n")
            rows[-1][1].append(first)
            next_row = self._row_at(position) + 1
            rows += [(self._numbers[next_row + i], [text]) for i, text in enumerate(others)]
            if not special:
                break
            replacement, position = handlers[str(special.lastgroup)](special)
            rows[-1][1].append(replacement)
        else:
            raise limits.LimitError(
                self._line_at(position),
                f"This slide is over the limit of {limits.SLIDE_MARKS:,} formulas, links and tags.",
            )
        self._open_tags.finish()
        return [Line(number, "".join(parts)) for number, parts in rows]

    def note_address(self, url: str, line: int, embedded: bool = False) -> str:
        self.addresses.append(Address(url.strip(), line, embedded))
        return f"\ufdd2{len(self.addresses) - 1}\ufdd3"

    def _row_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _line_at(self, position: int) -> int:
        return self._numbers[self._row_at(position)]

    def _code_block(self, line: Line) -> str:
        if not line.code:
            return ""
        if line.code.info == "math":
            markup = self._typeset(line.code.text, True, line.number + 1)
            return self._stash.keep(f"<p>{markup}</p>", flow=Flow.BLOCK)
        if len(line.code.text) > limits.CODE_CHARACTERS:
            limit = f"{limits.CODE_CHARACTERS:,} characters"
            raise limits.LimitError(line.number, f"This code is over the limit of {limit}.")
        return self._stash.keep(render_code(line.code), flow=Flow.BLOCK)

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
            return self._stash.literal(opening[0].removeprefix("\\")), opening.end()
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

    def _escape(self, escape: re.Match[str]) -> tuple[str, int]:
        return self._stash.literal(escape[0][1]), escape.end()

    def _code_span(self, ticks: re.Match[str]) -> tuple[str, int]:
        same = f"`{{{len(ticks[0])}}}(?!`)"
        inside = rf"(?:[^`\n\ufdd0]++|\n(?![ >]*(?:\n|[-*+#|] ))|(?!{same})`++)"
        reach = ticks.end() + limits.CODE_CHARACTERS
        span = re.compile(rf"({inside}++){same}").match(self._text, ticks.end(), reach)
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
        if not link or "\ufdd0" in link[0]:
            return "]" + self._stash.literal("("), bracket.end()
        url = html.unescape(re.sub(r"&(?!#?\w+;)", "&amp;", link[1] or link[2] or ""))
        token = self.note_address(re.sub(r"\\([() &])", r"\1", url), self._line_at(link.start()))
        title = f' "{self._stash.literal(link[3].strip()[1:-1])}"' if link[3] else ""
        return f"]({token}{title})", link.end()

    def _angle(self, angle: re.Match[str]) -> tuple[str, int]:
        start = angle.start()
        line = self._line_at(start)
        if self._text.startswith("<!--", start):
            return self._comment(start, line)
        if link := _AUTOLINK.match(self._text, start):
            url = link[1] if "://" in link[1] else f"mailto:{link[1]}"
            markup = f'<a href="{html.escape(url)}">{html.escape(link[1])}</a>'
            return self._stash.keep(markup, link[1]), link.end()
        tag = raw_html.tag_at(self._text, start)
        if not tag or "\ufdd0" in tag[0]:
            return self._stash.literal("<"), angle.end()

        name, end = tag["name"].lower(), tag.end()
        if name in raw_html.VERBATIM and not tag["closing"]:
            end = raw_html.end_of_element(self._text, tag) or end
            if end == tag.end():
                self._complain(line, raw_html.never_closed(name))
        elif not self._open_tags.accept(tag, line):
            return "", end
        markup = raw_html.note_addresses(
            self._stash.expand(self._text[start:end]),
            lambda url, embedded: self.note_address(url, line, embedded),
        )
        flow = Flow.BARE if name in raw_html.BLOCKS else Flow.INLINE
        flow = Flow.BLOCK if name in raw_html.CONTAINERS else flow
        return self._stash.keep(markup, " " if name == "br" else "", flow), end

    def _comment(self, start: int, line: int) -> tuple[str, int]:
        end = self._text.find("-->", start)
        if end < 0:
            self._complain(line, "This comment is never closed. End it with -->.")
            return "", len(self._text)
        classes = _REVEAL_CLASSES.fullmatch(self._text, start, end)
        attributes = "{." + " .".join(classes[1].split()) + "}" if classes else ""
        return attributes, end + len("-->")
