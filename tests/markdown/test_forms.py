"""Relatives of the forms in cases/: blocks, inline text, fragments and raw HTML."""

import html
import re
import unicodedata

import pytest

NESTED = "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"

FORMS = {
    "tab-indent": ("- a\n\t- b\n- c", NESTED),
    "tab-after-marker": ("-\ta\n\t-\tb\n-\tc", NESTED),
    "three-spaces": ("* a\n   + b\n* c", NESTED),
    "non-breaking-spaces": ("-\xa0a\n\xa0\xa0-\xa0b\n-\xa0c", NESTED),
    "pasted-bullets": ("• a\n  • b\n• c", NESTED),
    "indented-list": ("    - a\n      - b\n    - c", NESTED),
    "indented-under-text": ("d\n    - a\n        - b\n    - c", f"d{NESTED}"),
    "indented-then-not": ("    - a\n      - b\n- c", NESTED),
    "indented-heading-in-div": ("<div>\n    ## a\n</div>", "<h2>a</h2>"),
    "indented-in-details": ("<details>\n\n    *a*\n</details>", "<details><em>a</em></details>"),
    "heading-after-comment": ("<!-- a --> ## b", "<h2>b</h2>"),
    "tag-ends-on-its-own-line": ('<div\n  id="a"\n>b</div>', "b"),
    "sound": ('<audio controls>\n<source src="data:,">\n</audio>', "<audio><source></audio>"),
    "about-five": ("Time\n~ 5 minutes", "Time ~ 5 minutes"),
    "source-in-a-list": ("As in [1].\n\n[1]: Smith (2020)", "As in [1]. [1]: Smith (2020)"),
    "blank-lines-in-list": ("- a\n\n  - b\n\n\n- c", NESTED),
    "list-in-quote": ("> - a\n>   - b\n> - c", f"<blockquote>{NESTED}</blockquote>"),
    "list-in-div": ("<div>\n    - a\n      - b\n    - c\n</div>", NESTED),
    "shallow-under-number": ("1. a\n  - b", "<ol><li>a<ul><li>b</li></ul></li></ol>"),
    "wrapped-item": ("- a\nb\n- c", "<ul><li>a b</li><li>c</li></ul>"),
    "year-at-line-start": ("It was in\n1986. Then", "It was in 1986. Then"),
    "two-quotes": ("> a\n\n> b", "<blockquote>a</blockquote><blockquote>b</blockquote>"),
    "heading-after-item": ("- a\n## b\nc", "<ul><li>a</li></ul><h2>b</h2>c"),
    "heading-with-nbsp": ("##\xa0a", "<h2>a</h2>"),
    "heading-ending-in-hash": ("## C# and F#", "<h2>C# and F#</h2>"),
    "underlined-heading": ("a\n===\nb", "<h1>a</h1>b"),
    "tilde-fence": ("~~~\n---\n```\n$a$\n~~~", "<pre>---\n```\n$a$</pre>"),
    "long-fence": ("````\n```widget x\n```\n````", "<pre>```widget x\n```</pre>"),
    "fence-in-quote": ("> ```py\n> a\n>   b\n> ```", "<blockquote><pre>a\n  b</pre></blockquote>"),
    "fence-after-marker": ("- ```\n  a\n  ```", "<ul><li><pre>a</pre></li></ul>"),
    "fence-by-tabs": ("1. a\n\t```\n\tb\n\t\tc\n\t```", "<ol><li>a<pre>b\n    c</pre></li></ol>"),
    "fence-touching-text": ("a\n```nonesuch\nNote: b\n```\nc", "a<pre>Note: b</pre>c"),
    "indented-code": ("a\n\n    $b$ *c*\n\nd", "a<pre>$b$ *c*</pre>d"),
    "ticks-in-code": ("``a`b`` ```c```", "<code>a`b</code><code>c</code>"),
    "spreadsheet-formula": ("`=SUM(A1)` ``=a.b``", "<code>=SUM(A1)</code><code>=a.b</code>"),
    "breaks-of-any-length": ("a\n----- \t\nb\n ---\n\n---\nc\n---", "a<hr>b<hr>c"),
    "commented-out-slide": ("a\n<!--\n---\n```\n$$\n-->\nb <!-- c -->", "a b"),
    "table-without-edges": (
        "a | b\n--|:-:\n`1|2` | \\|\nc",
        "<table><tr><th>a</th><th>b</th></tr><tr><td><code>1|2</code></td><td>|</td></tr></table>c",
    ),
    "braces": (
        "## Set {a, b}\n**c**{1} {mode=fast}",
        "<h2>Set {a, b}</h2><strong>c</strong>{1} {mode=fast}",
    ),
    "line-breaks": ("a  \nb\\\nc", "a<br>b<br>c"),
    "strike": ("~~a~~ ~5 or ~6", "<del>a</del> ~5 or ~6"),
    "markdown-in-a-line-of-div": ("<div>**a** $b$</div>", "<strong>a</strong><tex-i>b</tex-i>"),
    "verbatim-html": ("<pre>*a* $b$\n\n- c</pre>", "<pre>*a* $b$\n\n- c</pre>"),
    "loose-heading": ("a\n\n##\n\nb", "a<h2></h2>b"),
    "list-from-three": ("Then\n3. a\n4. b", "Then<ol><li>a</li><li>b</li></ol>"),
    "initials": ("A. Turing\n\np. 3\n\ni) so", "A. Turing p. 3 i) so"),
    "roman-under-letters": (
        "(a) a\n    i. b\n    ii. c\n(b) d",
        "<ol><li>a<ol><li>b</li><li>c</li></ol></li><li>d</li></ol>",
    ),
    "commented-out-item": ("1. a\n<!-- 1. b -->\n1. c", "<ol><li>a</li><li>c</li></ol>"),
    "definitions": ("a\n: b\n: c", "<dl><dt>a</dt><dd>b</dd><dd>c</dd></dl>"),
    "not-emoji": (
        "10:100:1 std::x::y :nonesuch: `:x:`",
        "10:100:1 std::x::y :nonesuch: <code>:x:</code>",
    ),
    "scripts": ("H~2~O 2^10^ x^2+y^2 ~5-~8", "H<sub>2</sub>O 2<sup>10</sup> x^2+y^2 ~5-~8"),
    "handles": ("@ada [ask @ada] [^a-z] a[0]{1}", "@ada [ask @ada] [^a-z] a[0]{1}"),
    "two-references": ("[1] [2]\n\n[1]: #a 'b'\n[2]: #c\n  (d)", "<a>1</a><a>2</a>"),
    "reference-as-comment": ("a\n\n[//]: # (b c)", "a"),
    "brackets-in-address": ("[a](https://a.org/b_(c_(d)))", "<a>a</a>"),
    "code-with-language": ("`a`{.python} b `<i>`{=html}c`</i>`{=html}", "<code>a</code>b<i>c</i>"),
    "other-format": (
        '::: {.content-visible when-format="pdf"}\na\n:::\n'
        '::: {.content-hidden when-format="pdf"}\nb\n:::',
        "b",
    ),
    "line-block": ("## a {-}\n| b\n| c", "<h2>a</h2>b<br>c"),
    "any-key-on-a-span": ('[a]{color="red"}', "a"),
    "svg-in-svg": ("<svg><svg>*a*</svg>*b*</svg>", "<svg><svg>*a*</svg>*b*</svg>"),
}


@pytest.mark.parametrize("form", FORMS)
def test_form(deck, form):
    text, expected = FORMS[form]
    assert deck.shape(text) == deck.structure(expected)


def test_what_only_looks_like_a_tag_stays_visible(deck):
    assert deck.html("a<b and c>d, List<int>") == "<p>a&lt;b and c&gt;d, List&lt;int&gt;</p>"


@pytest.mark.parametrize(
    "text",
    ["x <time and y> 3", "i<p and q>r", "<file-name>", "<think>a</think>", "a<b and c>d e</b-x>"],
)
def test_prose_between_angles_stays_visible(deck, text):
    assert deck.html(text) == f"<p>{html.escape(text)}</p>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<div v-click>*a*</div>", '<div class="fragment"><p><em>a</em></p></div>'),
        ('<div @click="a" v-show.a x></div>', '<div @click="a" v-show.a x></div>'),
        ("a<span inert>b</span> <input required>", "<p>a<span inert>b</span> <input required></p>"),
        ("a <my-icon big>b</my-icon>", "<p>a <my-icon big>b</my-icon></p>"),
        ("a <my-icon/> b", "<p>a <my-icon></my-icon> b</p>"),
        ("<my-list>\n- a\n</my-list>", "<my-list><ul><li>a</li></ul></my-list>"),
        (
            "<v-clicks>\n- a\n</v-clicks>",
            '<div class="incremental"><ul><li class="fragment">a</li></ul></div>',
        ),
        ("a<b and c>d <b>e</b>", "<p>a&lt;b and c&gt;d <b>e</b></p>"),
        ("<b>a<b and c>d</b>", "<p><b>a&lt;b and c&gt;d</b></p>"),
    ],
)
def test_any_attribute_and_custom_elements_pass_through(deck, text, expected):
    assert deck.html(text).replace("\n", "") == expected


@pytest.mark.parametrize("text", [r"https://a.org/b\_c?d=$1", "<https://a.org/b_c?d=$1>"])
def test_an_address_in_the_text_is_one_link(deck, text):
    assert deck.html(text) == '<p><a href="{0}">{0}</a></p>'.format("https://a.org/b_c?d=$1")


def test_block_html_is_not_wrapped_in_a_paragraph(deck):
    table = "<table>\n<tr><td>a</td></tr>\n</table>"
    assert deck.html(table) == table.replace("\n", "")


def test_a_list_keeps_its_first_number(deck):
    assert '<ol start="3">' in deck.html("3. a\n4. b")


def test_code_is_coloured_with_classes(deck):
    markup = deck.html("```{.python}\nimport x\n```")
    assert markup.startswith('<div class="highlight">')
    assert '<span class="kn">import</span>' in markup


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "a\n. . .\nb\n\n. . .\n\nc\n\n. . .",
            '<p>a</p><div class="fragment"><p>b</p></div><div class="fragment"><p>c</p></div>',
        ),
        ("a {.fragment}", '<p class="fragment">a</p>'),
        ("*a*\n{: .fragment}", '<p class="fragment"><em>a</em></p>'),
        ("- *a* {.fragment}\n- b", '<ul><li class="fragment"><em>a</em></li><li>b</li></ul>'),
        ('- a <!-- .element: class="fragment" -->', '<ul><li class="fragment">a</li></ul>'),
        (
            "::: incremental\n- a {.key}\n  1. b\n:::\n- c",
            '<div class="incremental"><ul><li class="fragment key">a'
            '<ol><li class="fragment">b</li></ol></li></ul></div><ul><li>c</li></ul>',
        ),
        (
            ":::: columns\n::: column\n. . .\na\n:::\n::: {.column width=40%}\nb\n:::\n::::",
            '<div class="columns"><div class="column"><div class="fragment"><p>a</p></div></div>'
            '<div class="column" style="flex: 0 1 40%;"><p>b</p></div></div>',
        ),
        (
            "::: incremental\n::: nonincremental\n- a\n:::\n:::",
            '<div class="incremental"><div class="nonincremental"><ul><li>a</li></ul></div></div>',
        ),
        (
            "---\nincremental: true\n---\n- a",
            '<ul><li class="fragment">a</li></ul>',
        ),
        (
            'a <!-- .element: class="fragment" data-fragment-index="2" -->',
            '<p class="fragment" data-fragment-index="2">a</p>',
        ),
        (
            """::: a {#b .c style="top: 0; z: 0" key=value other='d e'} :::\nf\n:::""",
            '<div class="a c" id="b" key="value" other="d e" style="top: 0; z: 0"><p>f</p></div>',
        ),
        (
            "### a [b [c] *d*]{.e fragment-index=1}",
            '<h3>a <span class="e" data-fragment-index="1">b [c] <em>d</em></span></h3>',
        ),
        ("a) b\nb) c", '<ol type="a"><li>b</li><li>c</li></ol>'),
        (":::answer fragment\na\n:::", '<div class="answer fragment"><p>a</p></div>'),
    ],
)
def test_fragments_and_columns(deck, text, expected):
    assert deck.html(text).replace("\n", "") == expected


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ('a\n\n<div v-if="b">\n\n- b\n\n</div>', 3, "v-if"),
        ('a\n<Tweet id="1" />', 2, "plain HTML"),
        ("a\n\n\\begin{center}\nb\n\\end{center}", 3, "text-align: center"),
        ("\\begin{itemize}\n\\begin{enumerate}\n\\end{enumerate}\n\\end{itemize}", 1, "with -"),
        ("$$\n\\begin{tabular}{c}a\\end{tabular}\n$$", 2, "a table of |"),
        ("a\n```{=latex}\n\\vfill\n```", 2, "in Markdown"),
        ("a\n\n| Mass | 2 kg |\n| Speed | 3 m/s |", 3, "|---|---|"),
        ("+---+---+\n| a | b |\n+---+---+", 1, "|---|---|"),
        ("a    b\n---  ---\n1    2", 2, "|---|---|"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not_read_is_named_once_and_stops_nothing(deck, text, line, advice):
    [warning] = deck.lecture(text).warnings
    assert warning.line == line
    assert advice in warning.message


def test_images_in_a_grid_and_with_reveals_size(deck):
    deck.add("slides/a.png")
    markup = deck.html('::: {layout="[3, 1]"}\n![](a.png)\n![](a.png)\n:::')
    assert re.findall(r"flex-basis: (\d+)%", markup) == ["75", "25"]
    assert 'style="width: 50%;"></p>' in deck.html('![](a.png) <!-- .element: width="50%" -->')


def test_a_picture_in_a_style_is_published(deck):
    deck.add("slides/a.png")
    assert list(deck.lecture('::: {style="background: url(a.png)"}\nb\n:::').files) == ["a.png"]


LECTURE = """---
title: Año
---

## ¿Qué $x_1$?

- a
  - b

```widget w
eta: 1
```

### Guía
Note: adiós
"""


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + LECTURE.replace("\n", "\r\n") + "\x1a",
        LECTURE.replace("\n", "\r"),
        LECTURE.replace("\n", " \n"),
        LECTURE.replace(": ", ":\t"),
        LECTURE.replace(": ", ":\xa0").replace("widget ", "widget\xa0"),
        LECTURE.rstrip(),
        unicodedata.normalize("NFD", LECTURE),
    ],
    ids=["windows", "old-mac", "trailing-space", "tabs", "nbsp", "no-last-newline", "decomposed"],
)
def test_a_file_reads_the_same_however_it_was_saved(deck, saved):
    assert deck.lecture(saved) == deck.lecture(LECTURE)


def test_what_is_for_one_of_quartos_profiles_is_left_out(deck):
    block = '::: {{.content-{} {}-profile="teacher"}}\n{}\n:::\n'
    cases = [("visible", "when", "no"), ("hidden", "unless", "no"), ("hidden", "when", "yes")]
    markup = deck.html("".join(block.format(*case) for case in cases))
    assert "<p>no" not in markup
    assert "<p>yes" in markup


@pytest.mark.parametrize("condition", ["hidden when", "visible unless"])
def test_what_a_profile_would_hide_is_named(deck, condition):
    lecture = deck.lecture(f'## a\n::: {{.content-{condition}-profile="student"}}\nb\n:::')
    assert [(w.line, "'student'" in w.message) for w in lecture.warnings] == [(2, True)]
