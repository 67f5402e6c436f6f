"""Find what Markdown must not touch: code, maths, comments, tags, addresses and attributes.

One pass from left to right, so that whichever opens first wins: `$A` in code is not maths, and the
< of a formula is not a tag. A comment or a displayed formula carries its paragraph over any lines.
"""

import html
import re
from collections.abc import Callable
from textwrap import dedent

from markdown_it.common.utils import unescapeAll
from markdown_it.helpers import parseLinkDestination, parseLinkTitle

from .. import limits
from ..attributes import braces_at
from ..document import Document
from ..maths import delimiters, macros
from ..maths.equations import REFERENCE
from ..tree import BLOCKS, Node, text
from .raw_html import read_html

# Of HTML, TeX, Liquid, kramdown, MDX, Hugo, Jinja and CriticMarkup.
_COMMENTS = {"<!--": "-->", r"\begin{comment}": r"\end{comment}", r"\iffalse": r"\fi"}
_COMMENTS |= {"{% comment %}": "{% endcomment %}", "{::comment}": "{:/comment}", "{/*": "*/}"}
_COMMENTS |= {"{{/*": "*/}}", "{# ": "#}", "{>>": "<<}"}
_VERBATIM = ("svg", "math", "pre", "code", "style", "script", "textarea")  # they hold no Markdown
_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
_TAG = re.compile(rf"</?[a-zA-Z][\w-]*+(?:\s++[\w:@#.-]++(?:\s*+=\s*+{_VALUE})?)*+\s*+/?>")
_OPENINGS = {
    "comment": "|".join(map(re.escape, _COMMENTS)),
    "maths": delimiters.OPENING,
    "definition": macros.DEFINING,
    "reference": REFERENCE.replace("(", "(?:"),
    "chemistry": r"\\(?:ce|pu)(?=\{)",
    "note": r"\\(?:p|pdfpc)?note(?:<[^<>]*>|\[\w*\]|\s){0,5}(?=\{)",
    "call": r"\[\^[^\s\[\]]++\]",
    "escape": r"\\[!-/:-@\[-`{-~\n]|&#?\w{1,32};",
    "code": "`+",
    "autolink": r"<(?:[a-zA-Z][\w+.-]*://[^\s<>]++|[^\s<>@\\]++@[\w.-]++)>",
    "bare_link": r"https?://(?:\\[_&#~%]|[^\s\\<`$\]])++",  # magiclink would end it at an escape
    "tag": "</?[a-zA-Z]",
    "address": r"(?<=\])\(",
    "video": r"(?<!\{)\{\{< *video +[^\n]*?>\}\}",
    "attributes": r"\{",
}
_OPENING = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _OPENINGS.items()))
_SPACED_ADDRESS = re.compile(r"""(?:[^()\s]|\((?:[^()\n]|\([^()\n]*+\))*+\)| ++(?!["')]))++""")

ReadBlocks = Callable[[str, int, Document], list[Node]]
Found = tuple[list[Node], int] | None  # what an opening starts, and where that ends


class Scanner:
    def __init__(
        self,
        source: str,
        start: int,
        line: int,
        doc: Document,
        read_blocks: ReadBlocks,
    ) -> None:
        self.line = line
        self._source, self._at, self._end = source, start, -1
        self._doc, self._read_blocks = doc, read_blocks

    def scan(self, last_line: Callable[[int], int]) -> list[Node]:
        """`last_line` says where a paragraph that has reached a line would end."""
        nodes, first, plain_from = list[Node](), self.line, self._at

        def flush(until: int) -> None:
            if words := self._source[plain_from:until]:
                nodes.append(text(words, self.line - words.count("\n")))

        while True:
            if self._at > self._end:
                self._end = self._at - 1
                for _ in range(max(last_line(self.line) - self.line, 0) + 1):
                    self._end = self._source.find("\n", self._end + 1) % (len(self._source) + 1)
            opening = _OPENING.search(self._source, self._at, self._end)
            self._move(opening.start() if opening else self._end)
            if not opening:
                break
            if found := getattr(self, f"_{opening.lastgroup}")(opening):
                flush(self._at)
                nodes += found[0]
                plain_from = found[1]
            self._move(found[1] if found else opening.end())
        flush(self._end)
        if sum(len(n.text) if n.tag == "#text" else 1 for n in nodes) > limits.PARAGRAPH_CHARACTERS:
            limit = f"{limits.PARAGRAPH_CHARACTERS:,} characters"
            raise limits.LimitError(first, f"This paragraph is over the limit of {limit}.")
        if nodes and nodes[-1].tag == "#text":
            nodes[-1].text = nodes[-1].text.rstrip(" \t")
        return nodes

    def _move(self, position: int) -> None:
        self.line += self._source.count("\n", self._at, position)
        self._at = position

    def _one(self, tag: str, words: str, end: int, typed: str = "", **attrs: str) -> Found:
        return [Node(tag, self.line, attrs, [], words, typed)], end

    def _literal(self, words: str, end: int) -> Found:
        return self._one("#literal", words, end, html.escape(words))

    def _comment(self, opening: re.Match[str]) -> Found:
        mark, closing = opening[0], _COMMENTS[opening[0]]
        ending = re.compile(re.escape(closing) + r"\b" * closing[-1].isalpha())
        found = ending.search(self._source, opening.end() - 2 * (mark == "<!--"))
        words = self._source[opening.end() : found.start() if found else None]
        first_line = words.partition("\n")[0]
        if mark[0] == "{" and first_line.count("}") > first_line.count("{"):
            return None  # as in {# of heads}
        # The end that was found may be another's, or an arrow of a diagram.
        is_in_diagram = "mermaid" in words and words.count("```") % 2
        if not found or mark in words or r"\ifx" in words or is_in_diagram:
            message = f"This comment is never closed, or ends too soon. End it with one {closing}."
            self._doc.complain(self.line, message)
        end = found.end() if found else len(self._source)
        return self._one("#comment", dedent(words.strip("-")).strip(), end, mark)

    def _maths(self, opening: re.Match[str]) -> Found:
        mark = opening[0]
        if mark.startswith(r"\begin") and delimiters.foreign_environment(mark[7:-1]):
            return None
        is_jupyters = self._doc.lecture.is_notebook
        try:
            formula = delimiters.formula_at(self._source, opening, self._end, is_jupyters)
        except delimiters.UnclosedError as error:
            self._doc.forgive(self.line, str(error))
            formula = None
        if not formula:
            return None if mark[0] == "$" else self._literal(mark[1:], opening.end())
        style = "display" if formula.display else "inline"
        defined, rest = macros.take_macros(macros.without_comments(formula.tex))
        tag = "#macro" if defined and not rest.strip() else "#math"
        return self._one(tag, formula.tex, formula.end, mark, style=style)

    def _definition(self, opening: re.Match[str]) -> Found:
        """Pandoc needs no dollar signs around one."""
        found = macros.definition_at(self._source, opening.start())
        return found and self._one("#macro", self._source[opening.start() : found[1]], found[1])

    def _reference(self, opening: re.Match[str]) -> Found:
        return self._one("#math", opening[0], opening.end(), "\\ref", style="inline")

    def _chemistry(self, opening: re.Match[str]) -> Found:
        group = macros.group_at(self._source, opening.end(), self._end - opening.end())
        return group and self._one("#math", f"{opening[0]}{{{group[0]}}}", group[1], style="inline")

    def _note(self, opening: re.Match[str]) -> Found:
        if group := macros.group_at(self._source, opening.end(), limits.CODE_CHARACTERS):
            blocks = self._read_blocks(group[0], self.line - 1, self._doc)
            return [Node("#notes", self.line, children=blocks)], group[1]
        self._doc.warn(self.line, r"This \note{ is never closed. End it with }.")
        return self._one("#rest", "", self._source.index("{", opening.end()) + 1)

    def _call(self, opening: re.Match[str]) -> Found:
        return self._one("#call", opening[0][2:-1], opening.end())

    def _escape(self, opening: re.Match[str]) -> Found:
        if opening[0] == "\\\n":
            return [Node("br", self.line, typed=" "), text("\n", self.line)], opening.end()
        if opening[0][0] == "&":
            return self._one("#literal", unescapeAll(opening[0]), opening.end(), opening[0])
        return self._literal(opening[0][1], opening.end())

    def _code(self, opening: re.Match[str]) -> Found:
        closing = re.compile(f"(?<!`){opening[0]}(?!`)")
        if not (found := closing.search(self._source, opening.end(), self._end)):
            return self._literal(opening[0], opening.end())
        rows = self._source[opening.end() : found.start()].split("\n")
        code = " ".join([rows[0], *map(str.lstrip, rows[1:])]).strip() or " "
        if self._source.startswith("{=", found.end()):  # raw, for one format
            end = self._source.find("}", found.end(), self._end) + 1 or found.end()
            return self._html(code) if self._source.endswith("=html}", 0, end) else [], end
        inside = Node("#literal", self.line, text=code)
        return [Node("code", self.line, {}, [inside], "\n".join(rows), opening[0])], found.end()

    def _autolink(self, opening: re.Match[str]) -> Found:
        url = opening[0][1:-1]
        attrs = {"href": url if ":" in url else f"mailto:{url}"}
        inside = Node("#literal", self.line, text=url)
        return [Node("a", self.line, attrs, [inside], opening[0])], opening.end()

    def _bare_link(self, opening: re.Match[str]) -> Found:
        return self._one("#text", opening[0].replace("\\", ""), opening.end())

    def _tag(self, angle: re.Match[str]) -> Found:
        """It may go on past a line that would end a paragraph, such as its own >."""
        opening = _TAG.match(self._source, angle.start())
        if not opening or "\n\n" in opening[0]:
            return None
        nodes, end = self._html(opening[0]), opening.end()
        if nodes and nodes[0].text in BLOCKS:
            del nodes[1:]  # to a browser, <div/> only opens one
        name = nodes[0].text if len(nodes) == 1 and nodes[0].tag == "#open" else ""
        if name in ("div", "pre") and "mermaid" in nodes[0].classes:
            inside, closing, _ = self._source[end : end + limits.CODE_CHARACTERS].partition(
                f"</{name}>"
            )
            code = "\n".join(row for row in html.unescape(inside).split("\n") if "```" not in row)
            if closing:
                return self._one("#code", code, end + len(inside + closing), "mermaid")
        if name in _VERBATIM:
            depth = 1
            for tag in re.compile(rf"(?i)<(/?){name}(?![\w-])[^<>]*+>").finditer(self._source, end):
                depth += -1 if tag[1] else name == "svg"
                if not depth:
                    whole = self._html(self._source[opening.start() : tag.end()])
                    return [Node("#verbatim", self.line, children=whole)], tag.end()
        for node in nodes[:1]:
            node.typed, node.is_in_text = opening[0], True
        return nodes, end

    def _html(self, markup: str) -> list[Node]:
        try:
            return read_html(markup, self.line)
        except ValueError as error:
            self._doc.complain(self.line, str(error))
            return []

    def _address(self, opening: re.Match[str]) -> Found:
        """As in CommonMark, or else with spaces in it."""
        source, start = self._source, self._past_spaces(opening.end())
        strict = parseLinkDestination(source, start, self._end)
        spaced = _SPACED_ADDRESS.match(source, start, self._end)
        ends = [strict.pos if strict.ok else start, *([spaced.end()] if spaced else [])]
        for end in ends:
            title = parseLinkTitle(source, self._past_spaces(end), self._end)
            closing = self._past_spaces(title.pos if title.ok else end)
            if source.startswith(")", closing) and closing < self._end:
                url = source[start:end].removeprefix("<").removesuffix(">")
                url = unescapeAll(url.replace("\\.", "/."))  # as Windows has it in .\..\a.png
                attrs = {"href": url.strip()} | ({"title": title.str} if title.ok else {})
                typed = source[opening.start() : closing + 1]
                return self._one("#address", "", closing + 1, typed, **attrs)
        return None

    def _past_spaces(self, position: int) -> int:
        while position < self._end and self._source[position].isspace():
            position += 1
        return position

    def _video(self, opening: re.Match[str]) -> Found:
        return self._one("#video", opening[0][3:-3].strip().removeprefix("video"), opening.end())

    def _attributes(self, opening: re.Match[str]) -> Found:
        if not (found := braces_at(self._source, opening.start(), self._end)):
            return None
        typed = self._source[opening.start() : found[1]]
        return [Node("#attributes", self.line, found[0], typed=typed)], found[1]
