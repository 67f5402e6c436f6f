"""Generated lectures have the slides and the words that Pandoc and marp-core give them."""

import json
import random
import subprocess
from html.parser import HTMLParser

import pypandoc
import pytest

from tests.support.decks import ROOT

BLOCKS = [
    "@ *@* and **@ @**, `@`.",
    "@ @\n@ [@](https://example.org) ~~@~~",
    "- @\n- @\n    - @\n    - @\n- @",
    "1. @\n\n    @\n\n2. @",
    "> @\n> @",
    "```\n@\n---\n## @\n```",
    "~~~python\n# @\n~~~",
    "| @ | @ |\n|---|--:|\n| @ | @ |",
    "<!-- @\n\n---\n\n## @ -->",
    "@ <!-- @ --> @",
    "<div>\n\n@\n\n</div>",
    "@ \\* @ &amp; <b>@</b> 1 < 2",
]
ONLY_PANDOCS = [
    "> ## @\n> @",
    "::: notes\n@\n:::",
    "@\n\n::: columns\n::: column\n@\n\n##### @\n\n@\n:::\n:::",
    "@\n\n. . .\n\n@",
    "[@]{.mark} @ -- @",
    "@\n:   @",
    "Note: @",
]
HEADINGS = ["# @", "## @", "## @", "### @", "#### @", "@\n===", "@\n---", "## @ ##"]
RULES = ["---", "---", "-----", "***", "_ _ _"]


def lecture(chance, blocks):
    """A comment comes only after text, since Pandoc takes one for a heading's content."""
    parts = [chance.choice(HEADINGS)]
    for _ in range(chance.randrange(4, 16)):
        part = chance.choice(chance.choices([blocks, HEADINGS, RULES], [5, 4, 1])[0])
        parts += ["@", part] if part.startswith(("<!--", "::: notes")) else [part]
    first, *rest = "\n\n".join(parts).split("@")
    return first + "".join(f"w{i}x{part}" for i, part in enumerate(rest)) + "\n"


class Slides(HTMLParser):
    """The words of each <section> that has any, without its notes."""

    def __init__(self, markup):
        super().__init__()
        self.texts, self.is_skipped = [""], False
        self.feed(markup)
        self.words = [words for text in self.texts if (words := "".join(text.split()))]

    def handle_starttag(self, tag, attrs):
        self.texts += [""] * (tag == "section")
        self.is_skipped |= tag in ("aside", "script", "style")

    def handle_endtag(self, tag):
        self.is_skipped &= tag not in ("aside", "script", "style")

    def handle_data(self, data):
        self.texts[-1] += "" if self.is_skipped else data


def ours(deck, text):
    slides = deck.lecture(text).slides
    return Slides("".join(f"<section>{slide.body}" for slide in slides)).words


@pytest.mark.parametrize(
    ("head", "options"),
    [
        ("dialect: pandoc", []),
        ("dialect: pandoc\nslide-level: 3", ["--slide-level=3"]),
        ("dialect: quarto", ["--slide-level=2"]),
    ],
)
def test_as_pandoc(deck, head, options):
    chance = random.Random(head)
    for text in (lecture(chance, BLOCKS + ONLY_PANDOCS) for _ in range(15)):
        command = [pypandoc.get_pandoc_path(), "--from=markdown", "--to=revealjs", *options]
        theirs = subprocess.check_output(command, input=text, encoding="utf-8")
        assert ours(deck, f"---\n{head}\n---\n{text}") == Slides(theirs).words, text


MARP = """
import { Marp } from "@marp-team/marp-core";
import { readFileSync } from "node:fs";
const render = (text) => new Marp({ html: true, script: false }).render(text).html;
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(render)));
"""


@pytest.mark.slow
def test_as_marp(deck):
    chance = random.Random(0)
    heads = ["", "", "headingDivider: 2\n", "headingDivider: [1, 3]\n"]
    blocks = [*BLOCKS, "Note: @"]
    texts = [
        f"---\nmarp: true\n{chance.choice(heads)}---\n{lecture(chance, blocks)}" for _ in range(60)
    ]
    command = ["node", "--input-type=module", "-e", MARP]
    rendered = json.loads(
        subprocess.check_output(command, input=json.dumps(texts).encode(), cwd=ROOT)
    )
    for text, theirs in zip(texts, rendered, strict=True):
        assert ours(deck, text) == Slides(theirs).words, text
