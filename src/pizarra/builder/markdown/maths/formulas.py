"""Tell maths from money, find where a formula ends, and say what is wrong with it."""

import html
import re
from typing import NamedTuple

from markdown.util import STX

from .. import limits
from ..dialect import Dialect
from ..passages.context import Collector
from .equations import Equations
from .macros import preamble_for, take_macros
from .tex import typeset

OPENING = r"\$\$?|\\\\?[(\[]|\\begin\{[a-zA-Z]+\*?\}"

# Up to the next $, within a paragraph and short of any code.
_INLINE = re.compile(
    r"((?:\\text\{[^{}\n]*+\}|\\.|[^\\$`\n\x02]|\n(?![ >]*(?:\n|[-*+#|] )))++)\$", re.DOTALL
)
_SIGNS_OF_TEX = re.compile(r"\\[a-zA-Z]|[\^_=]|^\s*+[a-zA-Z](?:\(|\s*+(?:$|[-+<>]))")
_SHIELDED = re.compile(
    r"\$([^$]+)\$|\\\((.+)\\\)|\$\$(.+)\$\$|\\\[(.+)\\\]|(\\begin\{.+\\end\{\w+\*?\})", re.DOTALL
)
_LINK_OR_BOLD = re.compile(r"https?://|\[[^\W\d_]{3}[^\[\]]*+\]\(|^\*\*[^\W\d_].*\*\*$")
_SOURCE = re.compile(r"(<annotation[^>]*>)[^<]*")
_CLOSINGS = {"$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_ENVIRONMENTS = re.compile(
    r"equation|align(?:at)?(?:ed)?|gather(?:ed)?|split|eqnarray|flalign|multline|displaymath"
    r"|[dr]*cases|(?:[pbBvV]|small)?matrix|(?:d|sub)?array|CD"
)
_INSTEAD = {
    "itemize": "a list, with - before each item",
    "enumerate": "a list, with 1. before each item",
    "center": '::: {style="text-align: center"} … :::',
    "tabular|table": "a table of | and -",
    "figure": "![Caption](picture.svg)",
    "tikzpicture": "![](picture.svg), with the drawing saved as SVG",
    "columns?|minipage": "::: columns, with a ::: column for each",
    "verbatim|lstlisting|minted|algorithm(?:ic)?": "a block of code between ```",
    "theorem|lemma|corollary|definition|example": "::: {#thm-name} … :::",
    "proof": "::: proof … :::",
    "(?:alert|example)?block": "::: callout-note … :::",
    "frame": "a heading, with --- between slides",
}
# TeX would take the % of "95%" or "p% + q" for a comment, and silently drop the rest of the line.
_PER_CENT = re.compile(r"(?<=\d )%|(?<=\d)%|(?<=\\,)%|(?<=[a-zA-Z])%(?= *\S)|(?<!\\)%(?=.*\Z)")
# KaTeX has no hollow digits, and an indicator function must not look like the number.
_INDICATOR = re.compile(r"\\math(?:bbm?|ds)(?=\s*(?:1|\{1\}))")
# These tools use MathJax 2, where \color{red}{x} colours x alone. In LaTeX, all that follows.
_WITH_MATHJAX_2 = (Dialect.PANDOC, Dialect.REVEAL, Dialect.REMARK)
_COLOR_OF_A_GROUP = re.compile(r"\\color(?=\s*\{[^{}]*\}\s*\{)")


class Formula(NamedTuple):
    tex: str
    display: bool
    start: int  # of `tex` in the passage
    end: int  # of the closing delimiter


class UnclosedError(Exception):
    pass


def formula_at(text: str, opening: re.Match[str]) -> Formula | None:
    """The formula that `opening` starts; None if it is only a dollar sign or a bracket."""
    mark, start = opening[0], opening.end()
    if mark == "$":
        return _between_dollars(text, start)
    if mark.startswith("\\\\"):
        return _escaped_twice(text, mark, start)

    closing = _CLOSINGS.get(mark) or mark.replace("begin", "end", 1)
    reach = text[start : start + limits.FORMULA_CHARACTERS + len(closing)]
    found = re.search(rf"(?<!\\)(?:\\\\)*+({re.escape(closing)})", reach)
    if not found or _overruns(reach[: found.start(1)], mark, reach[found.end() :]):
        line = reach.partition("\n")[0]
        is_bracket = mark == r"\[" or (mark == r"\(" and not found)
        if is_bracket and re.search(r"[)\]]", line) and not re.search(r"\\[a-zA-Z]|[\^_=]", line):
            return None  # as in the range \[0, 10)
        too_long = not found and len(reach) > limits.FORMULA_CHARACTERS
        within = f" within {limits.FORMULA_CHARACTERS:,} characters, the limit" if too_long else ""
        raise UnclosedError(f"This {mark} is never closed{within}. End the formula with {closing}.")
    tex, end = reach[: found.start(1)], start + found.end()
    if mark not in _CLOSINGS:
        return Formula(mark + tex + closing, True, opening.start(), end)
    if mark == r"\[" and re.fullmatch(r"[\d, –-]+|[^\W\d_]{3}[\w ,.]*", tex):
        return None  # escaped brackets, as around a citation
    if mark != "$$" and _LINK_OR_BOLD.search(tex) and not re.search(r"\\[a-zA-Z]", tex):
        return None
    return Formula(tex, mark != r"\(", start, end)


def shielded(code: str) -> tuple[str, bool] | None:
    """The formula that is all of a span of code, and whether it is displayed."""
    found = _SHIELDED.fullmatch(code)
    return (found[found.lastindex or 0], not (found[1] or found[2])) if found else None


def unescaped(tex: str) -> str:
    r"""`a\_1` as `a_1`, but for a name in `\text{…}`."""
    return re.sub(r"(\\(?:text|mathrm|mathtt|operator)\w*\{[^{}]*\}|\\\\)|\\([_*])", r"\1\2", tex)


def foreign_environment(opening: str) -> str | None:
    r"""What to write in place of a \begin{…} that is not for maths."""
    found = re.fullmatch(r"\\begin\{(\w+)\*?\}", opening)
    if not found or _ENVIRONMENTS.fullmatch(found[1]):
        return None
    instead = (text for names, text in _INSTEAD.items() if re.fullmatch(names, found[1]))
    return (
        f"{opening} is shown as typed: of LaTeX's environments, only those for maths are read. "
        f"Write {next(instead, 'it in Markdown, or in align, gather, cases or pmatrix')}."
    )


def _escaped_twice(text: str, mark: str, start: int) -> Formula | None:
    r"""`\\( a\_1 \\)`, as tools that read the Markdown before the maths need it."""
    closing = "\\" + _CLOSINGS[mark[1:]]
    end = text.find(closing, start, start + limits.FORMULA_CHARACTERS)
    if end < 0 or _overruns(text[start:end], mark, ""):
        return None
    tex = re.sub(r"\\([_*])|\\(\\[{}a-zA-Z,;!|])|\\\\(\\\\)", r"\1\2\3", text[start:end])
    return Formula(tex, mark.endswith("["), start, end + len(closing))


def _between_dollars(text: str, start: int) -> Formula | None:
    inline = _INLINE.match(text, start)
    if inline:
        before, after = text[max(start - 2, 0) : start - 1], text[inline.end() : inline.end() + 1]
        if _is_maths(before, inline[1], after):
            return Formula(inline[1], False, start, inline.end())
    if re.match(r"\\[a-zA-Z]|[a-zA-Z][\^_]", text[start : start + 2]):
        raise UnclosedError(r"This $ is never closed. End the formula with $, or write \$.")
    return None


def _is_maths(before: str, tex: str, after: str) -> bool:
    """Judge what lies between two dollar signs by itself and the character on either side."""
    if re.match(r"[),;/]|\.\D", tex) and len(tex) > 1:
        return False  # "price ($) and cost ($)", "$/month or $/year"
    if before.isdigit() and not re.match(r"[\\^_]|[a-zA-Z](?![a-zA-Z])", tex):
        return False  # "5$ or 8$", but not "10$^3$"
    if tex[-1].isspace() and re.match(r"[\w\\]", after):
        return False  # the second sign opens something: "$5 or $x$"
    if tex != tex.strip() or after.isdigit():
        return bool(_SIGNS_OF_TEX.search(tex))  # "$ x^2 $", but not "5 $ or 8 $", "$5-$8"
    return True


def _overruns(tex: str, mark: str, rest: str) -> bool:
    """Whether the delimiter that was found belongs to a later formula."""
    if STX in tex or re.search(r"\n#{1,6} ", tex):
        return True
    if mark == "$$":
        return rest.count("$$") % 2 == 1 and bool(re.search(r"\n[ >]*\n", tex))
    return mark in _CLOSINGS and bool(re.search(rf"(?<!\\){re.escape(mark)}", tex))


def render_formula(
    tex: str, display: bool, line: int, collector: Collector, label: str = ""
) -> str:
    """The formula's HTML. There is none if it only defines macros."""
    typed = _PER_CENT.sub(r"\\%", tex)
    defined, rest = take_macros(re.sub(r"(?<!\\)((?:\\\\)*)%.*", r"\1", typed))
    collector.macros += defined
    if defined and not rest.strip():
        return ""
    as_code = f"<code>{html.escape(tex)}</code>"
    if len(tex) > limits.FORMULA_CHARACTERS:
        limit = f"{limits.FORMULA_CHARACTERS:,} characters"
        collector.complain(line, f"This formula is over the limit of {limit}.")
        return as_code

    equations = Equations(collector, line)
    dialect = collector.context.dialect
    preamble = _for_katex(preamble_for(rest, collector.macros), dialect)
    source = preamble + _for_katex(equations.prepared(rest, display, label), dialect).rstrip()
    result = typeset(source + (" " if source.endswith("\\") else ""), display)
    if not result.error:
        as_typed = html.escape(typed.strip())
        markup = _SOURCE.sub(lambda annotation: annotation[1] + as_typed, result.html)
        return equations.finished(markup)

    # An error at the very end is a brace left open, somewhere after the start.
    position = result.position if result.position and result.position < len(source) else 0
    row = source.count("\n", 0, max(position, len(preamble) + len(rest) - len(rest.lstrip())))
    name = re.fullmatch(r"No such environment: (\w+\*?)", result.error)
    if name and (advice := foreign_environment(rf"\begin{{{name[1]}}}")):
        collector.warn(line + row, advice)
        return as_code
    excerpt = tex.split("\n")[row].strip()[:60]
    place = f"a macro of '{excerpt}'" if 0 < position < len(preamble) else f"'{excerpt}'"
    collector.complain(line + row, f"Bad TeX in {place}: {result.error}.{_advice(result.error)}")
    return as_code


def _for_katex(tex: str, dialect: Dialect) -> str:
    if dialect in _WITH_MATHJAX_2:
        tex = _COLOR_OF_A_GROUP.sub(r"\\textcolor", tex)
    return _INDICATOR.sub(r"\\mathbf", tex)


def _advice(error: str) -> str:
    if error.startswith("Undefined control sequence"):
        return " Check its spelling against KaTeX's supported functions, or define it above."
    if error.startswith("It expands"):
        return " Look for a macro that repeats itself or its argument."
    if "'}'" in error:
        return " Check that every { has its }."
    if "got '&'" in error:
        return r" Write \& or put the lines in \begin{aligned} … \end{aligned}."
    if "display mode" in error:
        return " Put it between $$ and $$."
    return ""
