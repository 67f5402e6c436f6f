"""What must hold for any text. The oracle for blocks is markdown-it-py, a CommonMark parser."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

quick = settings(derandomize=True, database=None, deadline=None, max_examples=100)

SCRAPS = [
    *'\n\n\n  \t\xa0$`*_[]()<>|\\{}#&=!"a1é\ufdd0',
    *["\n\n", "\n---\n", "\n```", "\n~~~", "\n- ", "\n1. ", "\n> ", "\n    ", "\n# ", "\n### "],
    *["$$", "\\(", "\\]", "\\begin{align}", "](", "](?w.a=1)", "`=w.a`", "{.fragment}", "|-|"],
    *["\n::: incremental\n", "\n:::\n", "\n. . .\n", "\nNote:", "<div>", "</div>", "<!--", "-->"],
    *[
        "[^a]",
        "\n[^a]: ",
        "^[",
        "@fig-a",
        "[@a]",
        "{#fig-a}",
        "![a b](#c)",
        "\n: ",
        "\na) ",
        "\nb) ",
    ],
    *["\\newcommand{\\a}", "\\eqref{a}", "\\label{a}", "\\end{align}", "\\ce{", "\n> [!NOTE]", "%"],
    *["\n::: {#fig-a layout-ncol=2}\n", "\n::: panel-tabset\n", "\n::: callout-tip\n", " [1|2]"],
    *[
        "\n```widget w\n",
        "title: ",
        "<img src=",
        "<svg>",
        "</svg>",
        "\n[a]: #b\n",
        "[a]",
        "https://a.b",
    ],
]
noise = st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join)
words = st.sampled_from(["uno", "dos **tres**", "`a|b`", "año *x*"])


@settings(quick, max_examples=400)
@given(noise)
def test_any_text_gives_html_or_problems_and_no_token(shared_deck, text):
    lecture, problems = shared_deck.read(text)
    assert lecture.slides or problems
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in problems)
    assert not re.search(r"\\ufd[de][0-9a-f]|\\x0[23]", repr((lecture, problems)))


@quick
@given(noise)
def test_windows_line_endings_change_nothing(shared_deck, text):
    assert shared_deck.read(text.replace("\n", "\r\n")) == shared_deck.read(text)


@quick
@given(noise)
def test_code_arrives_as_typed(shared_deck, text):
    code = "a" + re.sub("[\t\ufdd0]", "", text) + "z"
    markup = shared_deck.html(f"{'`' * 99}\n{code}\n{'`' * 99}")
    assert shared_deck.structure(markup) == f"<pre>{code}</pre>"


@quick
@given(
    st.lists(st.sampled_from([*"*|<>[]+-=", "{}_a{}", "\n", "\n- ", "\n1. ", r"\\", r"\{", "!"])),
    st.sampled_from(["{}", "a {} b", "- {}", "*{}*"]),
)
def test_maths_arrives_as_typed(shared_deck, symbols, place):
    tex = "x" + " ".join(symbols) + " y"
    assert "".join(f"<tex-d>{tex}</tex-d>".split()) in shared_deck.shape(place.format(f"$${tex}$$"))


leaves = st.tuples(st.sampled_from(["text", "heading", "code", "table"]), words)
blocks = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.tuples(st.just("quote"), st.lists(inner, min_size=1, max_size=3)),
        st.tuples(
            st.sampled_from(["-", "1."]),
            st.lists(st.tuples(words, st.lists(inner, max_size=2)), min_size=1, max_size=3),
        ),
    ),
    max_leaves=8,
)


def write(tree, indent="    ", gap="\n\n", fence="```", markers=("-", "1.")):
    """The Markdown of a list of blocks, in one typist's habits."""

    def block(kind, content):
        if kind == "quote":
            return "> " + write(content, indent, gap, fence, markers).replace("\n", "\n> ") + "\n"
        if kind in ("-", "1."):
            marker = markers[kind == "1."]
            items = (
                write([("text", text), *inner], indent, gap, fence, markers)
                for text, inner in content
            )
            return (
                gap.join(f"{marker} " + item.replace("\n", "\n" + indent) for item in items) + "\n"
            )
        return {
            "text": content,
            "heading": f"## {content}",
            "code": f"{fence}\n- {content}\n{fence}",
            "table": f"| a |\n|---|\n| {content.replace('|', '')} |\n",
        }[kind]

    return "".join(
        ("\n\n" if kind == "text" else gap) + block(kind, content) for kind, content in tree
    )[2 if tree[0][0] == "text" else len(gap) :]


@quick
@given(
    st.lists(blocks, min_size=1, max_size=3),
    st.sampled_from(["  ", "   ", "    ", "\xa0\xa0"]),
    st.sampled_from(["\n", "\n\n"]),
    st.sampled_from(["```", "~~~"]),
    st.sampled_from([("-", "1."), ("*", "1)"), ("+", "2.")]),
)
def test_any_habit_gives_what_commonmark_makes_of_tidy_text(
    shared_deck, tree, indent, gap, fence, markers
):
    expected = MarkdownIt("commonmark").enable("table").render(write(tree))
    typed = write(tree, indent, gap, fence, markers)
    assert shared_deck.shape(typed) == shared_deck.structure(expected)
