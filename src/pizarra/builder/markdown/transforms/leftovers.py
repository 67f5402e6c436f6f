"""Name markup that has reached a slide as plain text, whichever tool it was meant for."""

import re

from ..dialects.reveal import FOREIGN
from ..document import Document
from ..lecture import PANDOCS, Dialect
from ..maths.delimiters import foreign_environment
from ..tree import Node

_INSTEAD_OF_TEX = {
    "pause": "Put . . . on a line of its own.",
    "textbf alert structure": "Write **text**.",
    "emph textit": "Write *text*.",
    "texttt verb": "Write `text`.",
    "item": "Start each item with a hyphen.",
    "includegraphics": "Write ![](FILE){width=50%}.",
    "section subsection frametitle": "Write a heading: ## Title",
    "newpage pagebreak framebreak clearpage": "End the slide with ---.",
    "href url": "Write [text](ADDRESS).",
    "footnote": "Write text[^1], and a line [^1]: The note.",
    "cite citep citet": "Write [@KEY].",
    "input include": "Write {{< include FILE >}}.",
    "tiny scriptsize footnotesize small": "Use a ::: small block.",
    "vspace hspace vfill hfill bigskip medskip smallskip noindent centering": "Remove it.",
}
_TEX_ADVICE = {name: advice for names, advice in _INSTEAD_OF_TEX.items() for name in names.split()}
_TEX = re.compile(r"\\begin\{(\w+\*?)\}|(?<![\w:\\.])\\(?!end\b)([a-zA-Z]{3,})")
_TABLE = "Write a header, | a | b |, then a line |---|---|, then the rows."
# Each shape that prose does not have, and what to write in its place.
_SHAPES = {
    r"(?<![\w.)\]])(?:\.[a-z][\w-]*+)++\[": "Write [text]{.NAME}, or a ::: NAME block.",
    r"\{(?::[ .#:]?|[.#])[a-zA-Z][^{}\n]*+\}": "Put {.NAME} at the end of a paragraph, or use :::.",
    r"^:: ?[a-z]+[0-9]? ?::": "Use ::: columns and ::: column.",
    r"(?<!\S):{3,}(?!\S*:\w)": "Put each ::: on a line of its own.",
    r"\{\{[<%] *+include\b": "It is read only alone on its line: {{< include FILE >}}",
    r"\{\{[<%] *+/?[\w-]++": "Here only include and video are read. Write its text, or HTML.",
    r"\{%-? *+\w++": "Write {{< include FILE >}}, or Markdown.",
    r"^(?:!!!|\?\?\?\+?) [a-z]++": "Write ::: callout-note, or Note:.",
    r"""</?[a-zA-Z][\w:.-]*+ [^<>\n]*?=["'“”]""": "Mend the tag, or put it between backticks.",
    r"!?\[\[[^\W\d][^\[\]\n,]*+\]\]|!\[[^\]\n]*+\][(\[]": "Write [text](ADDRESS), or ![](FILE).",
    r"^#{2,6} ?[^\W\d]\w*": "Start a line with a heading, and put a space after its hashes.",
    r"^\|? ?:?-{3,}:? ?\|": _TABLE,
}
_LEFTOVER = re.compile("(?m)" + "|".join(f"({shape})" for shape in _SHAPES))


def name_leftovers(root: Node, doc: Document) -> None:
    # Only where it could have been meant: other tools show LaTeX as typed too.
    reads_tex = doc.dialect in (Dialect.PIZARRA, *PANDOCS)
    for part in (part for slide in doc.slides for part in slide.children if part.tag != "#notes"):
        is_in_environment = False
        for node in part.find():
            if foreign := node.attrs.get(FOREIGN):
                advice = "Write it in Markdown or plain HTML, or put it between backticks."
                doc.warn(node.line, f"{foreign} belongs to another tool's components. {advice}")
            if node.tag in ("p", "li") and _are_rows(node):
                doc.warn(node.line, f"These rows are shown as text. {_TABLE}")
            elif node.tag == "#text":
                _name_shapes(node, doc)
                is_in_environment = reads_tex and _name_tex(node, is_in_environment, doc)


def _are_rows(block: Node) -> bool:
    starts = [row[0].text for row in block.rows() if row and row[0].tag == "#text"]
    return sum(start.startswith(("|", "+--", "+==")) for start in starts) > 1


def _name_shapes(node: Node, doc: Document) -> None:
    for found in _LEFTOVER.finditer(node.text):
        if found.start() or found[0][0] not in "#:!?|-" or not node.next(-1).tag:
            advice = [*_SHAPES.values()][(found.lastindex or 1) - 1]
            doc.warn(_line(node, found), f"'{found[0]}' is shown as typed. {advice}")


def _name_tex(node: Node, is_in_environment: bool, doc: Document) -> bool:
    """All that is in an environment gets one warning. Says whether one is still open."""
    for found in _TEX.finditer(node.text):
        if found[1] and not is_in_environment and (advice := foreign_environment(found[1])):
            doc.warn(_line(node, found), advice)
        elif found[2] and not is_in_environment:
            advice = _TEX_ADVICE.get(found[2], "Write it in Markdown, or between $ if it is maths.")
            doc.warn(_line(node, found), f"LaTeX's {found[0]} is shown as typed. {advice}")
        is_in_environment |= bool(found[1])
    return is_in_environment and "\\end{" not in node.text


def _line(node: Node, found: re.Match[str]) -> int:
    return node.line + node.text.count("\n", 0, found.start())
