"""Set aside what Markdown must not touch: code, maths, HTML and the addresses of links.

One pass from left to right, so that whichever opens first wins: `$A` in code is not maths, and
the < of a formula is not a tag. It comes before the blocks are found, since a formula may hold a
blank line, or a line that looks like an item.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from markdown.util import STX

from .. import limits
from ..dialect import Dialect
from ..lecture import LiveNumber
from ..maths import formulas, macros
from ..maths.equations import REFERENCE
from ..maths.tex import formula_text
from ..scholarly import footnotes
from ..scholarly.numbering import Pointer
from ..slides.widget_block import NAME, WIDGET_ID
from ..source import LIST_MARKER, Line
from ..syntax.attributes import ATTRIBUTES
from ..syntax.listings import render_code
from . import raw_html
from .context import Collector, Footnote
from .element_comments import CARRIER, flow_of_comment
from .stash import Flow

ADDRESS = re.compile("\ufdd2([0-9]+)\ufdd3")

_ADDRESS_AND_TITLE = re.compile(
    r"""[ ]*+(?:<([^<>\n]*+)>|((?:\\[()]|[^()\s]|\((?:[^()\n]|\([^()\n]*+\))*+\)"""
    r"""|[ ]++(?!["')]))*+))"""
    r"""(\s++(?:"[^"\n]*+"|'[^'\n]*+'))?[ ]*+\)"""
    # An image's size may stand apart from it.
    r"(?: ++(?=\{:? *(?:width|height)=|<!-- *\.element[^>]*(?:width|height|stretch)))?"
)
_AUTOLINK = r"<(?:https?://[^\s<>\x02]++|[^\s<>@\x02]++@[\w.-]++)>"
_BARE_LINK = r"https?://(?:\\[_&#~%]|[^\s\\<`$\]])++"  # magiclink would end it at an escape
_REVEAL_ATTRIBUTES = re.compile(r"<!-- *\.element:?\s+(.*?)\s*", re.DOTALL)
_EQUATION_LABEL = re.compile(r"\s*\{ *#(eq[-:][\w:.-]+)[^{}\n]*\}")
_CODE_LANGUAGE = re.compile(r"\{\.(?!fragment)[\w+-]+\}")
_INLINE_CELL = re.compile(r"\{(?:python|r|julia)\} |r [\w(]")
_NEXT_ITEM = re.compile(rf" *\n\s*{LIST_MARKER} ")
_LIVE_NUMBER = re.compile(rf"=({WIDGET_ID})\.({NAME})")


class Asides:
    def __init__(self, lines: Sequence[Line], collector: Collector) -> None:
        self.numbers = [lines[0].number]  # the line of each row that remains
        self._lines = lines
        self._collector = collector
        self._stash = collector.stash
        self._complain = collector.complain
        self._tags = raw_html.Tags(collector.complain, collector.warn)
        self._foreign_until = 0  # the end of the LaTeX environment that was last warned of
        # In these, a formula has to be kept from Markdown by backticks or backslashes.
        self._reads_markdown_first = collector.context.dialect in (Dialect.REMARK, Dialect.REVEAL)
        rows = [line.text + self._code_block(line) for line in lines]
        self._text = "\n".join(rows)
        self._starts = [0, *accumulate(len(row) + 1 for row in rows[:-1])]

    def remaining_text(self) -> str:
        """The text with a token in the place of each thing set aside."""
        # What opens each thing, and a function that gives its replacement and where it ends.
        kinds: dict[str, Callable[[re.Match[str]], tuple[str, int]]] = {
            formulas.OPENING: self._maths,
            macros.DEFINING: self._definition,
            r"\\(?:eq|auto|[cC])?ref\{": self._reference,
            r"\\(?:ce|pu)\{": self._chemistry,
            r"\[\^": self._footnote,
            r"\^\[": self._inline_footnote,
            r"\\[!-/:-@\[-`{-~]": lambda escape: (self._stash.literal(escape[0][1]), escape.end()),
            "`+": self._code_span,
            "<!--": self._comment,
            _AUTOLINK: lambda link: (link[0], link.end()),
            _BARE_LINK: self._bare_link,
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

    def _row_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _line_at(self, position: int) -> int:
        return self._lines[self._row_at(position)].number

    def _code_block(self, line: Line) -> str:
        if not line.code:
            return ""
        if line.code.info == "{=html}":
            return self._stash.keep(line.code.text, flow=Flow.BLOCK)
        if re.fullmatch(r"\{=(?:latex|tex|beamer)\}", line.code.info):
            defined, rest = macros.macros_in(line.code.text)
            self._collector.macros += defined
            if rest.strip():
                message = "Raw LaTeX is left out. Write it in Markdown, with maths between $$."
                self._collector.warn(line.number, message)
            return ""
        if line.code.info == "math":
            markup = formulas.render_formula(line.code.text, True, line.number + 1, self._collector)
            return markup and self._stash.keep(f"<p>{markup}</p>", flow=Flow.BLOCK)
        if len(line.code.text) > limits.CODE_CHARACTERS:
            limit = f"{limits.CODE_CHARACTERS:,} characters"
            self._complain(line.number, f"This code is over the limit of {limit}.")
            return ""
        markup = render_code(line.code, line.number, self._collector.warn)
        return self._stash.keep(markup, flow=Flow.BLOCK)

    def _maths(self, opening: re.Match[str]) -> tuple[str, int]:
        start = opening.start()
        if advice := formulas.foreign_environment(opening[0]):
            if start >= self._foreign_until:
                self._collector.warn(self._line_at(start), advice)
                self._foreign_until = self._text.find(opening[0].replace("begin", "end", 1), start)
            return self._stash.literal(opening[0]), opening.end()
        try:
            formula = formulas.formula_at(self._text, opening)
        except formulas.UnclosedError as error:
            self._complain(self._line_at(start), str(error))
            formula = None
        if not formula:
            mark = opening[0]
            return mark if mark[0] == "$" else self._stash.literal(mark[1:]), opening.end()
        if reference := re.fullmatch(REFERENCE, formula.tex.strip()):
            return self._pointer(reference, start), formula.end
        label = _EQUATION_LABEL.match(self._text, formula.end) if formula.display else None
        tex = self._without_quote_marks(formula.tex, start)
        if self._reads_markdown_first:
            tex = formulas.unescaped(tex)
        token = self._typeset(tex, formula.display, formula.start, label[1] if label else "")
        return token, label.end() if label else formula.end

    def _typeset(self, tex: str, display: bool, position: int, label: str = "") -> str:
        line = self._line_at(position)
        markup = formulas.render_formula(tex, display, line, self._collector, label)
        return markup and self._stash.keep(markup, formula_text(markup))

    def _definition(self, command: re.Match[str]) -> tuple[str, int]:
        """Pandoc needs no dollar signs around one."""
        found = macros.definition_at(self._text, command.start())
        if not found or STX in found[0].tex:
            return command[0], command.end()
        self._collector.macros.append(found[0])
        return "", found[1]

    def _reference(self, command: re.Match[str]) -> tuple[str, int]:
        found = re.compile(REFERENCE).match(self._text, command.start())
        if not found:
            return command[0], command.end()
        return self._pointer(found, found.start()), found.end()

    def _pointer(self, reference: re.Match[str], position: int) -> str:
        kind, label = reference[1], reference[2].strip()
        pointer = Pointer(
            label,
            "bracketed" if kind == "eq" else "named" if kind else "number",
            self._line_at(position),
        )
        return self._stash.keep(self._collector.mark(pointer), label)

    def _chemistry(self, command: re.Match[str]) -> tuple[str, int]:
        group = macros.group_at(self._text, command.end() - 1)
        if not group or STX in group[0]:
            return command[0], command.end()
        tex = self._text[command.start() : group[1]]
        return self._typeset(tex, False, command.start()), group[1]

    def _footnote(self, opening: re.Match[str]) -> tuple[str, int]:
        if call := re.compile(footnotes.CALL).match(self._text, opening.start()):
            for footnote in self._collector.context.footnotes:
                if footnote.label == call[1]:
                    return footnotes.call(footnote, self._collector), call.end()
            if call[1].isalnum():  # and so is no pattern, such as [^a-z]
                message = f"This footnote has no text. Add a line '{call[0]}: …'."
                self._collector.warn(self._line_at(call.start()), message)
        return opening[0], opening.end()

    def _inline_footnote(self, opening: re.Match[str]) -> tuple[str, int]:
        found = re.compile(footnotes.INLINE).match(self._text, opening.start())
        if not found or found[1].startswith("^") or "\n\n" in found[1] or STX in found[1]:
            return "^", opening.start() + 1
        rows = self._without_quote_marks(found[1], found.start()).split("\n")
        line = self._line_at(found.start())
        footnote = Footnote("", tuple(Line(line, row) for row in rows))
        return footnotes.call(footnote, self._collector), found.end()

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
        if self._reads_markdown_first and (formula := formulas.shielded(code.strip())):
            return self._typeset(*formula, ticks.start()), span.end()
        code = re.sub(r"\n *", " ", code).strip() or " "
        if self._collector.context.dialect is Dialect.PANDOC and _INLINE_CELL.match(code):
            advice = "Write its value, or print it from a cell."
            line = self._line_at(ticks.start())
            self._collector.warn(line, f"Code within a sentence is shown and not run. {advice}")
        if ticks[0] == "`" and (token := self._live_number(code, self._line_at(ticks.start()))):
            return token, span.end()
        if self._text[self._starts[self._row_at(ticks.start())]] == "|":
            code = code.replace(r"\|", "|")  # as GitHub wants it in a table
        if self._text.startswith("{=html}", span.end()):
            return self._stash.keep(code), span.end() + len("{=html}")
        end = (_CODE_LANGUAGE.match(self._text, span.end()) or span).end()
        return self._stash.keep(f"<code>{html.escape(code)}</code>", code), end

    def _live_number(self, code: str, line: int) -> str | None:
        if live := _LIVE_NUMBER.fullmatch(code):
            self._collector.live_numbers.append(LiveNumber(live[1], live[2], line))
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
        token = self._collector.address(
            re.sub(r"\\([() &])", r"\1", url), self._line_at(link.start())
        )
        title = f' "{self._stash.literal(link[3].strip()[1:-1])}"' if link[3] else ""
        return f"]({token}{title})", link.end()

    def _tag(self, angle: re.Match[str]) -> tuple[str, int]:
        line = self._line_at(angle.start())
        tag = self._tags.at(self._text, angle.start(), line)
        if not tag:
            return self._stash.literal("<"), angle.end()
        markup = self._noted(self._stash.as_html(tag.markup), line)
        return self._stash.keep(markup, " " if tag.name == "br" else "", tag.flow), tag.end

    def _noted(self, markup: str, line: int) -> str:
        return raw_html.note_addresses(
            markup, lambda url, embedded: self._collector.address(url, line, embedded)
        )

    def _bare_link(self, link: re.Match[str]) -> tuple[str, int]:
        url = link[0].replace("\\", "")
        return self._stash.literal(url) if self._tags.is_open("a") else url, link.end()

    def _comment(self, opening: re.Match[str]) -> tuple[str, int]:
        start = opening.start()
        end = self._text.find("-->", start)
        if end < 0:
            self._complain(self._line_at(start), "This comment is never closed. End it with -->.")
            return "", len(self._text)
        after = end + len("-->")
        if element := _REVEAL_ATTRIBUTES.fullmatch(self._text, start, end):
            attributes = " ".join(element[1].split())
            if not re.fullmatch(ATTRIBUTES, f"{{{attributes}}}"):
                return "", after
            if flow := flow_of_comment(self._text, start, after):
                carrier = self._noted(f"<{CARRIER} {attributes}>", self._line_at(start))
                return self._stash.keep(carrier, flow=flow), after
            return f"{{{attributes}}}", after
        if self._text.endswith("\n\n", 0, start) and _NEXT_ITEM.match(self._text, after):
            return self._stash.keep("", flow=Flow.BLOCK), after  # which parts two lists
        return "", after
