"""Listings and callouts, in each tool's spelling."""

import re

import pytest


@pytest.mark.parametrize(
    ("info", "first", "lit", "clicks"),
    [
        ('{.python code-line-numbers="1|2-3"}', 1, ["1/2", "2/4"], 1),
        ('{.python code-line-numbers="|3,1|"}', 1, ["1/2", "3/4"], 2),
        ('{code-line-numbers="true" .python}', 1, [], 0),
        ('{#a .python .numberLines startFrom="7"}', 7, [], 0),
        ("python [1|2-3]", 1, ["1/2", "2/4"], 1),
        ("python[10: 2]", 10, ["2/3"], 0),
        ("python {all|2}{lines:true}", 1, ["2/3"], 1),
        ('python hl_lines="1 3"', 1, ["1/2", "3/4"], 0),
    ],
)
def test_numbered_lines_and_their_steps(deck, info, first, lit, clicks):
    markup = deck.html(f'```{info}\nimport a\n"""b\nc"""\n```')
    assert re.findall(r'data-line="(\d+)"', markup) == [str(first + i) for i in range(3)]
    assert re.findall(r'"lit" style="grid-row:([\d/]+)', markup) == lit
    assert markup.count("fragment") == clicks
    assert '<span class="kn">import</span>' in markup


@pytest.mark.parametrize("info", ["{.py .fragment .mine}", "py {.fragment .mine #id}"])
def test_code_keeps_its_classes(deck, info):
    assert deck.html(f"```{info}\nb\n```").startswith('<div class="highlight fragment mine">')


@pytest.mark.parametrize("form", ['{.py filename="%s"}', "py title='%s'", '{.py lst-cap="%s"}'])
def test_a_file_name_or_caption_is_text(deck, form):
    info = form % "<a>[1].py"
    assert deck.shape(f"```{info}\nb\n```") == "<a>[1].py<pre>b</pre>"
    assert "&lt;a&gt;" in deck.html(f"```{info}\nb\n```")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("::: callout-tip\nb\n:::", "Tip"),
        ('::: {.callout-tip title="A $x$"}\nb\n:::', "A<tex-i>x</tex-i>"),
        ("::: {.callout-tip}\n## *A*\nb\n:::", "<em>A</em>"),
        ("> [!TIP]\n> b", "Tip"),
        ("---\nmarp: true\n---\n> [!TIP]\n> b", "Tip"),
        ("> [!tip] A\n> b", "A"),
    ],
)
def test_a_callout_has_a_title_which_is_not_the_slides(deck, text, title):
    [slide] = deck.lecture(text).slides
    assert slide.body.startswith('<div class="callout callout-tip">')
    assert (deck.structure(slide.body), slide.title) == (f"{title}b", "")


def test_plain_text_asks_for_no_feature(deck):
    assert deck.lecture("## a\n- [x] $b$\n```py\nc\n```\n> d").features == []


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        (r"\[[source](https://a.org)\]", "[<a>source</a>]"),
        (r"\(see [this](#/0)\)", "(see<a>this</a>)"),
        (r"\[**draft**\]", "[<strong>draft</strong>]"),
        (r"\(*p\)", "<tex-i>*p</tex-i>"),
        (r"\[f[0](x)\]", "<tex-d>f[0](x)</tex-d>"),
    ],
)
def test_escaped_brackets_around_markdown_are_no_formula(deck, text, shape):
    assert deck.shape(text) == shape


def test_a_backslash_after_a_picture_only_keeps_its_caption_away(deck):
    deck.add("slides/a.png")
    assert deck.shape("![Not a caption](a.png)\\") == deck.shape("![](a.png)&nbsp;")


def test_a_pause_in_a_tab_ends_with_it(deck):
    markup = deck.html("::: panel-tabset\n### A\na\n\n. . .\n\n#### In\n### B\nb\n:::")
    assert re.findall(r'role="tab"[^>]*>(\w+)', markup) == ["A", "B"]
    assert re.search(r'<div class="fragment">\s*<h4>In</h4>\s*</div>', markup)
