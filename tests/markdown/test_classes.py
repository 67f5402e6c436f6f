"""A class that nothing styles is named, and no other."""

import re

import pytest

from pizarra.builder.markdown.transforms.classes import STYLED
from pizarra.builder.paths import VENDOR
from tests.support.decks import ROOT

MARP = "---\nmarp: true\n---\n"


def named(deck, text):
    return [(line, message.split("'")[1]) for line, message in deck.warnings(text)]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Some [words]{.red}.", ["red"]),  # which our figures have
        ("Words. {.fragment .foo}", ["foo"]),
        ("::: foo\nWords\n:::", ["foo"]),
        ('::: {.column .wide title="A .b c"}\nWords\n:::', ["wide"]),
        ("::: center\nWords\n:::", ["center"]),
        ('<div class="grid md:grid-cols-2">\nWords\n</div>', ["grid", "md:grid-cols-2"]),
        ("<p CLASS='foo'>a</p> <p class=bar>b</p>", ["foo", "bar"]),
        ("## Title {.smaller .center .inverse}", ["inverse"]),
        ("<!-- _class: lead part -->\n## Title", ["part"]),
        ('<!-- .slide: class="dark" -->\n## Title', ["dark"]),
        ('Words <!-- .element: class="fragment big" -->', ["big"]),
        ('<hr><!-- .element: class="big" -->', ["big"]),
        ('```{.python .foo .numberLines filename="a .b"}\nx\n```', ["foo"]),
        ("[a]{.foo}\n\n---\n\n[b]{.foo}", ["foo"]),
        ("[^a]: [b]{.foo}\n\nWords[^a]", ["foo"]),
    ],
)
def test_each_is_named_once_at_its_line(deck, typed, names):
    assert named(deck, f"{MARP}{typed}\n\nMore words.") == [(4, name) for name in names]


@pytest.mark.parametrize(
    "typed",
    [
        '`<b class="n">` and `{.n}`\n```python\nn\n```\n```html\n<b class="foo">\n```',
        r"$x^{.5} \text{.base}$ ${a.mord}$",
        "::: {.callout-tip}\n[a]{.fragment .fade-up}\n:::\n::: r-fit-text\nb\n:::",
        '<svg class="chart"><g class="tick"></g></svg>',
        '<div class="mermaid">\ngraph LR\na --> b\n</div>',
        "## A {visibility=hidden .foo}\n[a]{.bar}\n\n---\n\nWords",
        "::: footer\nWords\n:::\n::: notes\n[a]{.foo}\n:::\nWords",
        "[a]{.foo}\n\n---\n\n<style>p > .foo { color: red }</style>\n\nWords",
        "[a]{.foo}\n<script>document.getElementsByClassName('foo')</script>",
    ],
)
def test_what_is_no_class_or_has_its_style_is_not(deck, typed):
    assert deck.warnings(typed) == []


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("static/deck.css", r".md\:col-2:hover, .foo-bar {}"),
        ("static/parts/grid.css", '[class*="col-"] {}'),
        ("static/deck.js", 'element.classList.contains("md:col-2")'),
        ("templates/lecture.html", r"<style>[class$=col-2] {}</style>"),
    ],
)
def test_the_decks_own_files_may_use_it(deck, file, content):
    deck.add(file, content)
    assert named(deck, '<p class="md:col-2 foo">a</p>') == [(1, "foo")]


def test_one_in_a_block_of_html_has_its_own_line(deck):
    assert named(deck, '```{=html}\n<b class="foo">a</b>\n```') == [(2, "foo")]


def test_the_warning_has_the_included_file_and_what_to_write(deck):
    part = deck.add("slides/_part.md", '\n<p class="grid-cols-2 fragmnt tiny">a</p>')
    warnings = deck.lecture("{{< include _part.md >}}").warnings
    assert {(warning.path, warning.line) for warning in warnings} == {(part, 2)}
    for warning, advice in zip(warnings, ["::: columns", ".fragment", ".smaller"], strict=True):
        assert f"Write {advice}" in warning.message


def test_it_fails_the_check_only_of_another_tools_lecture(deck):
    warnings = [deck.lecture(f"{head}[a]{{.foo}}").warnings[0] for head in ("", MARP)]
    assert [warning.is_advice for warning in warnings] == [True, False]


def test_those_that_pass_for_styled_are():
    sheets = [*ROOT.glob("static/css/**/*.css"), VENDOR / "web/reveal/reveal.css"]
    css = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    assert {*STYLED.split()} <= {*re.findall(r"\.([\w-]+)", css)}
