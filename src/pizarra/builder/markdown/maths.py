"""Tell maths from money, find where a formula ends, and say what is wrong with it."""

import re
from typing import NamedTuple

from markdown.util import STX

from . import limits
from .tex import typeset

OPENING = r"\$\$?|\\[(\[]|\\begin\{[a-zA-Z]+\*?\}"

# Up to the next $, within a paragraph and short of any code.
_INLINE = re.compile(
    r"((?:\\text\{[^{}\n]*+\}|\\.|[^\\$`\n\x02]|\n(?![ >]*(?:\n|[-*+#|] )))++)\$", re.DOTALL
)
_SIGNS_OF_TEX = re.compile(r"\\[a-zA-Z]|[\^_=]|^\s*+[a-zA-Z](?:\(|\s*+(?:$|[-+<>]))")
_CLOSINGS = {"$$": "$$", r"\(": r"\)", r"\[": r"\]"}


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

    closing = _CLOSINGS.get(mark) or mark.replace("begin", "end", 1)
    reach = text[start : start + limits.FORMULA_CHARACTERS + len(closing)]
    found = re.search(rf"(?<!\\)(?:\\\\)*+({re.escape(closing)})", reach)
    if not found or _overruns(reach[: found.start(1)], mark, reach[found.end() :]):
        too_long = not found and len(reach) > limits.FORMULA_CHARACTERS
        within = f" within {limits.FORMULA_CHARACTERS:,} characters, the limit" if too_long else ""
        raise UnclosedError(f"This {mark} is never closed{within}. End the formula with {closing}.")
    tex, end = reach[: found.start(1)], start + found.end()
    if mark not in _CLOSINGS:
        return Formula(mark + tex + closing, True, opening.start(), end)
    if mark == r"\[" and re.fullmatch(r"[\d, –-]+|[^\W\d_]{3}[\w ,.]*", tex):
        return None  # escaped brackets, as around a citation
    return Formula(tex, mark != r"\(", start, end)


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


def render_formula(tex: str, display: bool) -> tuple[str, str, int]:
    """The formula's HTML or else what is wrong with it, and how many lines down."""
    if len(tex) > limits.FORMULA_CHARACTERS:
        return "", f"This formula is over the limit of {limits.FORMULA_CHARACTERS:,} characters.", 0
    # TeX would take the % of "95%" for a comment, and silently drop the rest of the line.
    tex = re.sub(r"(?<=\d)( ?)%|(?<=\\,)()%", r"\1\\%", tex)
    source = tex.strip() + (" " if tex.rstrip().endswith("\\") else "")
    result = typeset(source, display)
    if not result.error:
        return result.html, "", 0
    # An error at the very end is a brace left open, somewhere after the start.
    position = result.position if result.position and result.position < len(source) else 0
    position += len(tex) - len(tex.lstrip())
    row = tex.count("\n", 0, position)
    excerpt = tex.split("\n")[row].strip()[:60]
    return "", f"Bad TeX in '{excerpt}': {result.error}.{_advice(result.error)}", row


def _advice(error: str) -> str:
    if error.startswith("Undefined control sequence"):
        return " Check its spelling against KaTeX's supported functions."
    if error.startswith("It expands"):
        return " Look for a macro that repeats itself or its argument."
    if "'}'" in error:
        return " Check that every { has its }."
    if "got '&'" in error:
        return r" Write \& or put the lines in \begin{aligned} … \end{aligned}."
    if error.startswith("No such environment"):
        return " KaTeX has those for maths, such as align, gather, cases and pmatrix."
    if "display mode" in error:
        return " Put it between $$ and $$."
    return ""
