"""Tell maths from money, and find where a formula ends."""

import re
from typing import NamedTuple

from .. import limits

OPENING = r"\$\$?|\\\\?[(\[]|\\begin\{[a-zA-Z]+\*?\}"

# Up to the next $, short of any code.
_INLINE = re.compile(r"(?s)((?:\\text\{[^{}\n]*+\}|\\.|<!--.*?-->|(?!<!--)[^\\$`])++)\$")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_CLOSINGS = {"$$": "$$", r"\(": r"\)", r"\[": r"\]"}
# A displayed formula may hold blank lines and what looks like an item, but none of these.
_NOT_MATHS = re.compile(r"\n *(?:#{1,6} |-{3,} *\n|```|~~~|:::|Notes? ?:)|</[a-z]+>")
_COMMAND = re.compile(r"\\[a-zA-Z]")
_SIGNS_OF_TEX = re.compile(r"\\[a-zA-Z]|[\^_=]|^\s*+[a-zA-Z](?:\(|\s*+(?:$|[-+<>]))")
_LINK_OR_BOLD = re.compile(r"https?://|\[[^\W\d_]{3}[^\[\]]*+\]\(|^\*\*[^\W\d_].*\*\*$")
_ENVIRONMENTS = """equation align alignat aligned alignedat gather gathered split eqnarray flalign
    multline displaymath cases dcases rcases drcases matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix
    smallmatrix array darray subarray CD"""
_INSTEAD = {
    "itemize": "a list, with - before each item",
    "enumerate": "a list, with 1. before each item",
    "center": '::: {style="text-align: center"} … :::',
    "tabular table": "a table of | and -",
    "figure": "![Caption](picture.svg)",
    "tikzpicture": "![](picture.svg), with the drawing saved as SVG",
    "columns column minipage": "::: columns, with a ::: column for each",
    "verbatim lstlisting minted algorithm algorithmic": "a block of code between ```",
    "theorem lemma corollary definition example": "::: {#thm-name} … :::",
    "proof": "::: proof … :::",
    "block alertblock exampleblock": "::: callout-note … :::",
    "frame": "a heading, with --- between slides",
}


class Formula(NamedTuple):
    tex: str
    display: bool
    end: int  # of the closing delimiter


class UnclosedError(Exception):
    pass


def formula_at(
    text: str, opening: re.Match[str], paragraph_end: int, is_jupyters: bool = False
) -> Formula | None:
    """The formula that `opening` starts; None if it is only a dollar sign or a bracket."""
    mark, start = opening[0], opening.end()
    if mark == "$":
        return _between_dollars(text, start, paragraph_end, is_jupyters)
    is_doubled = mark.startswith("\\\\")  # for a tool that reads the Markdown before the maths
    closing = _CLOSINGS.get(mark) or mark.replace("begin", "end", 1)
    closing = "\\" + _CLOSINGS[mark[1:]] if is_doubled else closing
    whole = text[start : start + limits.FORMULA_CHARACTERS + len(closing)]
    reach = _NOT_MATHS.split(whole, 1)[0]
    found = re.search(rf"(?<!\\)(?:\\\\)*?({re.escape(closing)})", reach)
    tex, end = (reach[: found.start(1)], start + found.end()) if found else ("", 0)
    if is_doubled:
        return Formula(unescaped(tex), mark.endswith("["), end) if found else None

    if not found or _overruns(tex, mark, reach[found.end() :]):
        line = whole.partition("\n")[0]
        is_bracket = mark == r"\[" or (mark == r"\(" and not found)
        if is_bracket and {*")]"} & {*line} and not ({*"^_="} & {*line} or _COMMAND.search(line)):
            return None  # as in the range \[0, 10)
        too_long = not found and len(reach) > limits.FORMULA_CHARACTERS
        within = f" within {limits.FORMULA_CHARACTERS:,} characters, the limit" if too_long else ""
        raise UnclosedError(f"This {mark} is never closed{within}. End the formula with {closing}.")
    if mark not in _CLOSINGS:
        return Formula(mark + tex + closing, True, end)
    if mark == r"\[" and re.fullmatch(r"[\d, –-]*|[^\W\d_]{3}[\w ,.]*", tex):
        return None  # escaped brackets, as around a citation
    if mark != "$$" and _LINK_OR_BOLD.search(tex) and not _COMMAND.search(tex):
        return None
    return Formula(tex, mark != r"\(", end)


def unescaped(tex: str) -> str:
    r"""`\\{a\_1\\}` as `\{a_1\}`, which is what Markdown makes of it. A name keeps its `\_`."""
    name = r"\\(?:text|mathrm|mathtt|operator)\w*\{[^{}]*\}"
    return re.sub(
        rf"({name})|\\\\?(\\\\)|\\(\\[{{}}a-zA-Z,;!|])|(\\\\)|\\([_*])", r"\1\2\3\4\5", tex
    )


def foreign_environment(name: str) -> str | None:
    r"""What to write in place of a \begin{…} that is not for maths."""
    if name.rstrip("*") in _ENVIRONMENTS.split():
        return None
    instead = (text for names, text in _INSTEAD.items() if name.rstrip("*") in names.split())
    return (
        rf"\begin{{{name}}} is shown as typed: of LaTeX's environments, only those for maths are "
        f"read. Write {next(instead, 'it in Markdown, or in align, gather, cases or pmatrix')}."
    )


def _between_dollars(text: str, start: int, end: int, is_jupyters: bool) -> Formula | None:
    """To Jupyter, whatever lies between two is maths, and only a blank line can part them."""
    if is_jupyters:
        end = blank.start() if (blank := _BLANK_LINE.search(text, start)) else len(text)
    if inline := _INLINE.match(text, start, end):
        before, after = text[max(start - 2, 0) : start - 1], text[inline.end() : inline.end() + 1]
        if is_jupyters or _is_maths(before, inline[1], after):
            return Formula(inline[1], False, inline.end())
    if _COMMAND.match(text, start) or (
        text[start : start + 1].isalpha() and text.startswith(("^", "_"), start + 1)
    ):
        raise UnclosedError(r"This $ is never closed. End the formula with $, or write \$.")
    return None


def _is_maths(before: str, tex: str, after: str) -> bool:
    """Judge what lies between two dollar signs by itself and the character on either side."""
    if len(tex) > 1 and (tex[0] in "),;/" or (tex[0] == "." and not tex[1].isdigit())):
        return False  # "price ($) and cost ($)", "$/month or $/year"
    if before.isdigit() and not (tex[0] in "\\^_" or (tex[0].isalpha() and not tex[1:2].isalpha())):
        return False  # "5$ or 8$", but not "10$^3$"
    if tex[-1].isspace() and (after.isalnum() or after == "\\"):
        return False  # the second sign opens something: "$5 or $x$"
    if tex != tex.strip() or after.isdigit():
        return bool(_SIGNS_OF_TEX.search(tex))  # "$ x^2 $", but not "5 $ or 8 $", "$5-$8"
    return True


def _overruns(tex: str, mark: str, rest: str) -> bool:
    """Whether the delimiter that was found belongs to a later formula."""
    if mark == "$$":
        return rest.count("$$") % 2 == 1 and not all(map(str.strip, tex.split("\n")[1:-1]))
    return mark in _CLOSINGS and mark in tex.replace(r"\\", "")


def whole(text: str) -> Formula | None:
    """The formula that is all of a text, if it is one."""
    for opening, closing in (*_CLOSINGS.items(), ("$", "$")):
        inside = text[len(opening) : -len(closing)]
        if inside and text == opening + inside + closing and closing not in inside:
            return Formula(inside, opening in ("$$", r"\["), len(text))
    is_environment = text.startswith(r"\begin{") and r"\end{" in text and text.endswith("}")
    return Formula(text, True, len(text)) if is_environment else None
