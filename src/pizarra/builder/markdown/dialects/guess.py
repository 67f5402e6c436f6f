"""Which tool a lecture was written for, unless `dialect:` says."""

from collections.abc import Iterator
from itertools import pairwise

from ..attributes import opens_with
from ..document import Document
from ..lecture import Dialect
from ..tree import Node

_PANDOC_FORMATS = ("revealjs", "beamer", "pptx", "slidy", "ioslides", "powerpoint")
_KEYS = {
    Dialect.MARP: "marp headingDivider",
    Dialect.PANDOC: "% aspectratio colortheme fonttheme innertheme outertheme classoption "
    "section-titles titlegraphic beameroption",
    Dialect.REVEAL: "revealOptions slideOptions separator verticalSeparator notesSeparator "
    "highlightTheme",
}
_LATEX_KEYS = ("documentclass", "fontsize", "mainfont", "geometry", "linkcolor", "urlcolor", "toc")
_BEAMER_THEMES = """metropolis madrid warsaw berlin copenhagen frankfurt singapore boadilla szeged
    cambridgeus pittsburgh dresden darmstadt malmoe montpellier antibes annarbor berkeley"""
_REVEAL_THEMES = "black white league beige sky night serif simple solarized blood moon dracula"

Signs = Iterator[tuple[Dialect, str]]


def guess_dialect(root: Node, doc: Document) -> None:
    lecture = doc.lecture
    if lecture.is_notebook:
        return
    if (given := doc.text_option("dialect").lower()) in list(Dialect):
        lecture.dialect = Dialect(given)
    elif sign := next(_declarations(doc), None):
        lecture.dialect, lecture.dialect_sign = sign
    elif sign := next(_habits(root, doc), None):
        lecture.dialect, lecture.dialect_sign = sign
        doc.is_dialect_sure = False


def _declarations(doc: Document) -> Signs:
    suffix = doc.lecture.path.suffix
    formats, output = str(doc.option("format")[0]), str(doc.option("output")[0])
    if "xaringan" in output:
        yield Dialect.REMARK, "its output is xaringan"
    if suffix.lower() in (".qmd", ".rmd"):
        yield Dialect.QUARTO if suffix.lower() == ".qmd" else Dialect.PANDOC, f"it is a {suffix}"
    for dialect, key, value in (
        (Dialect.QUARTO, "format", formats),
        (Dialect.PANDOC, "output", output),
    ):
        yield from ((dialect, f"its {key} is {name}") for name in _PANDOC_FORMATS if name in value)
    for dialect, keys in _KEYS.items():
        yield from ((dialect, f"it has '{key}'") for key in keys.split() if key in doc.options)
    if doc.text_option("theme").lower() in _BEAMER_THEMES.split():
        yield Dialect.PANDOC, "its theme is Beamer's"


def _habits(root: Node, doc: Document) -> Signs:
    lines = [node.text for node in root.find("#line")]
    comments = [node.text for node in root.find("#comment")]
    blocks = root.content
    if "???" in lines:
        yield Dialect.REMARK, "it has a line ???"
    if any(text.startswith(".slide") or text in ("s", "v") for text in comments):
        yield Dialect.REVEAL, "it has reveal.js's comments"
    if not doc.options and root.children and root.children[0].tag == "#settings":
        yield Dialect.REMARK, "it opens with a slide's settings"
    if any(
        opens_with(code, "widget") or opens_with(code, "exercise") for code in root.find("#code")
    ):
        return  # the rest are too faint to outweigh markup that only we have

    is_divided = any(text.startswith("--") for text in lines)
    if any(text.startswith(".element") for text in comments):
        yield Dialect.REVEAL, "it has reveal.js's comments"
    if doc.text_option("theme").lower() in _REVEAL_THEMES.split():
        is_pandocs = not is_divided and "title" in doc.options
        yield Dialect.PANDOC if is_pandocs else Dialect.REVEAL, "its theme is reveal.js's"
    yield from ((Dialect.PANDOC, f"it has '{key}'") for key in _LATEX_KEYS if key in doc.options)
    if "title" in doc.options and is_divided and _headings_divide(blocks):
        yield Dialect.PANDOC, "more headings follow text than follow ---"
    if "----" in lines and all(len(text) < 5 for text in lines if text.startswith("-")):
        yield Dialect.REVEAL, "it has ---- between slides"
    if is_divided_by_gaps(root):
        yield Dialect.REVEAL, "it has three blank lines between slides"


def _headings_divide(blocks: list[Node]) -> bool:
    """Whether those of the commonest level mostly stand in the middle of a slide."""
    levels = [block.level for block in blocks if block.level]
    level = min(levels, key=lambda each: (-levels.count(each), each), default=0)
    above = [before for before, block in pairwise(blocks) if level and block.level == level]
    after_rule = sum(before.tag == "#line" and before.text.startswith("--") for before in above)
    opens_slides = any(block.level == level for block in blocks[:2])
    return opens_slides and sum(not before.level for before in above) > 2 * after_rule


def is_divided_by_gaps(root: Node) -> bool:
    """Whether nothing else divides it, and every heading that follows text has a gap above it."""
    blocks = [node for node in root.children if node.tag == "#gap" or not node.is_blank]
    pairs = list(pairwise(blocks))
    rules = ((a, b) for a, b in pairs if b.tag == "#line" and b.text.startswith("--"))
    if any(a.tag != "p" or not rule.attrs["above"] for a, rule in rules):  # and so no underline
        return False
    # Headings of one level would divide it by themselves.
    above = {(a.tag, b.level) for a, b in pairs if b.level and not a.level}
    return len({level for _, level in above if level > 1}) > 1 and {tag for tag, _ in above} == {
        "#gap"
    }
