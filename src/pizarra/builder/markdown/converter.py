"""Python-Markdown as a slide needs it. A new piece of syntax is one more entry here."""

import threading

from markdown.blockprocessors import HRProcessor
from pymdownx.magiclink import MagiclinkExtension  # type: ignore[import-untyped]
from pymdownx.quotes import QuotesExtension  # type: ignore[import-untyped]
from pymdownx.tilde import DeleteSubExtension  # type: ignore[import-untyped]

from .attributes import Attributes
from .blocks import BareParagraphs, Headings, Items, Paragraphs, Tables
from .divs import Divs, Incremental
from .parser import Parser, SlideMarkdown
from .quiz import Quizzes
from .source import Complain
from .stash import Stash

_per_thread = threading.local()  # setting one up takes longer than a slide does


def convert(
    text: str, stash: Stash, references: dict[str, tuple[str, str]], complain: Complain
) -> str:
    """HTML that still has the stash's tokens. `references` holds each address and title."""
    if not hasattr(_per_thread, "md"):
        _per_thread.md = _markdown()
    md: SlideMarkdown = _per_thread.md
    md.reset().references.update(references)
    md.htmlStash, md.parser.complain = stash, complain
    return md.convert(text)


def _markdown() -> SlideMarkdown:
    md = SlideMarkdown(output_format="html")
    md.parser = parser = Parser(md)
    extensions = [MagiclinkExtension(), QuotesExtension(), DeleteSubExtension(subscript=False)]
    md.registerExtensions(extensions, {})

    # The highest number runs first.
    parser.blockprocessors.register(Quizzes(parser), "quiz", 95)
    parser.blockprocessors.register(Divs(parser), "div", 90)
    parser.blockprocessors.register(Items(parser), "item", 80)
    parser.blockprocessors.register(Tables(parser, {"use_align_attribute": False}), "table", 75)
    parser.blockprocessors.register(Headings(parser), "hashheader", 70)
    parser.blockprocessors.register(HRProcessor(parser), "hr", 50)
    parser.blockprocessors.register(Paragraphs(parser), "paragraph", 10)
    md.treeprocessors.register(Attributes(md), "attr_list", 8)
    md.treeprocessors.register(BareParagraphs(md), "bare_paragraphs", 5)
    md.treeprocessors.register(Incremental(md), "incremental", 4)

    # `asides` has done the work of these, and `passage` empties the stash.
    md.preprocessors.deregister("normalize_whitespace")
    md.preprocessors.deregister("html_block")
    for name in ("backtick", "escape", "html"):
        md.inlinePatterns.deregister(name)
    md.postprocessors.deregister("raw_html")
    return md
