"""Python-Markdown as a slide needs it. A new piece of syntax is one more entry here."""

import re
import threading

from markdown.blockprocessors import HRProcessor
from markdown.extensions.def_list import DefListProcessor
from markdown.inlinepatterns import SimpleTagInlineProcessor
from pymdownx.magiclink import MagiclinkExtension  # type: ignore[import-untyped]
from pymdownx.quotes import QuotesExtension  # type: ignore[import-untyped]
from pymdownx.tasklist import TasklistExtension  # type: ignore[import-untyped]
from pymdownx.tilde import DeleteSubExtension  # type: ignore[import-untyped]

from ..passages.context import Collector
from ..passages.stash import Stash
from .attributes import Attributes
from .blocks import BareParagraphs, Headings, Items, Paragraphs, Tables
from .callouts import Callouts
from .captions import Figures, TableCaptions
from .citations import BareKeys, BracketedKeys
from .divs import Divs, Incremental
from .inline import SUBSCRIPT, SUPERSCRIPT, Dashes, Emoji, Spans
from .layout import Conditions, Layout
from .letters import LeftoverLetters, Letters
from .parser import Parser, SlideMarkdown
from .quiz import Quizzes

_per_thread = threading.local()  # setting one up takes longer than a slide does


def convert(
    text: str, lines: list[int], collector: Collector, references: dict[str, tuple[str, str]]
) -> str:
    """HTML that still has the stash's tokens.

    `lines` holds the line of each row of the text, and `references` each address and title.
    """
    if not hasattr(_per_thread, "md"):
        _per_thread.md = _markdown()
    md: SlideMarkdown = _per_thread.md
    md.htmlStash = Stash()  # or `reset` would empty the passage's before its footnotes
    md.reset().references.update(references)
    md.collector, md.htmlStash = collector, collector.stash
    last = len(lines) - 1  # pymdownx.quotes adds a row for a callout's title
    md.parser.complain = lambda row, message: collector.complain(lines[min(row, last)], message)
    md.parser.warn = lambda row, message: collector.warn(lines[min(row, last)], message)
    return md.convert(text)


def _markdown() -> SlideMarkdown:
    md = SlideMarkdown(output_format="html")
    md.parser = parser = Parser(md)
    extensions = [
        MagiclinkExtension(),
        QuotesExtension(callouts=True),
        DeleteSubExtension(subscript=False),
        TasklistExtension(),
    ]
    md.registerExtensions(extensions, {})

    # The highest number runs first.
    md.preprocessors.register(Letters(md), "letters", 10)
    parser.blockprocessors.register(Quizzes(parser), "quiz", 95)
    parser.blockprocessors.register(Divs(parser), "div", 90)
    parser.blockprocessors.register(Items(parser), "item", 80)
    parser.blockprocessors.register(Tables(parser, {"use_align_attribute": False}), "table", 75)
    parser.blockprocessors.register(Headings(parser), "hashheader", 70)
    parser.blockprocessors.register(HRProcessor(parser), "hr", 50)
    parser.blockprocessors.register(TableCaptions(parser), "table_caption", 16)
    parser.blockprocessors.register(DefListProcessor(parser), "definitions", 15)
    parser.blockprocessors.register(Paragraphs(parser), "paragraph", 10)
    md.inlinePatterns.register(Spans(Spans.PATTERN, md), "span", 135)
    md.inlinePatterns.register(BracketedKeys(BracketedKeys.PATTERN, md), "bracketed_keys", 122)
    md.inlinePatterns.register(BareKeys(BareKeys.PATTERN, md), "bare_keys", 79)
    md.inlinePatterns.register(Emoji(Emoji.PATTERN, md), "emoji", 75)
    md.inlinePatterns.register(SimpleTagInlineProcessor(SUPERSCRIPT, "sup"), "sup", 71)
    md.inlinePatterns.register(SimpleTagInlineProcessor(SUBSCRIPT, "sub"), "sub", 70)
    md.treeprocessors.register(Conditions(md), "conditions", 40)
    md.treeprocessors.register(Callouts(md), "callouts", 27)
    md.treeprocessors.register(Figures(md), "figures", 26)
    md.treeprocessors.register(Attributes(md), "attr_list", 8)
    md.treeprocessors.register(Layout(md), "layout", 7)
    md.treeprocessors.register(Dashes(md), "dashes", 6)
    md.treeprocessors.register(BareParagraphs(md), "bare_paragraphs", 5)
    md.treeprocessors.register(Incremental(md), "incremental", 4)
    md.postprocessors.register(LeftoverLetters(md), "letters", 10)

    # "[1] [2]" is two links, and not the text 1 with the label 2.
    md.inlinePatterns["reference"].RE_LINK = re.compile(r"\[([^\]]*)\]")  # type: ignore[attr-defined]

    # `asides` has done the work of these, and `passage` empties the stash.
    md.preprocessors.deregister("normalize_whitespace")
    md.preprocessors.deregister("html_block")
    for name in ("backtick", "escape", "html"):
        md.inlinePatterns.deregister(name)
    md.postprocessors.deregister("raw_html")
    return md
