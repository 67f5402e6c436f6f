from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.mark.parametrize(
    "tex",
    [
        "5€",
        r"5\,\euro",
        r"\sen x + \tg y",
        "año_ñ",
        r"\text{¿año?}",
        "a<b>c",
        "x²≤α",
        r"5\$",
        "]0,1[",
    ],
)
def test_inline_formula(deck, tex):
    assert deck.shape(f"a ${tex}$ b") == f"a<tex-i>{tex.replace(' ', '')}</tex-i>b"


@pytest.mark.parametrize("tex", [r"\mathbb{1}", r"\mathbbm 1", r"\mathds{1}_A"])
def test_an_indicator_does_not_look_like_the_number(deck, tex):
    assert '<mn mathvariant="bold">1</mn>' in deck.html(f"${tex}$")


def test_spanish_sine_is_an_upright_operator(deck):
    assert '<mi mathvariant="normal">sen</mi>' in deck.html(r"$\sen x$")


@pytest.mark.parametrize(
    "text",
    [
        "5$ o 8$",
        "5 $ o 8 $.",
        "US$5, US$8",
        "price ($) and cost ($)",
        "$/month or $/year",
        "$5,\n$8 and $",
        "5$US y 8$US",
    ],
)
def test_money_is_not_maths(deck, text):
    assert deck.html(text) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$5 or $x$", "$5 or <tex-i>x</tex-i>"),
        ("$ x^2 $ and $ y $", "<tex-i>x^2</tex-i> and <tex-i>y</tex-i>"),
        (r"10$^3$, 3$\times$4", r"10<tex-i>^3</tex-i>, 3<tex-i>\times</tex-i>4"),
        ("$a +\nb$", "<tex-i>a + b</tex-i>"),
        ("$a$$b$", "<tex-i>a</tex-i><tex-i>b</tex-i>"),
        (r"$\text{if $x$}$", r"<tex-i>\text{if $x$}</tex-i>"),
        ("$95% + x$", r"<tex-i>95\% + x</tex-i>"),
        ("$p% + q$", r"<tex-i>p\% + q</tex-i>"),
        ("$$\np% + q\n$$", r"<tex-d>p\% + q</tex-d>"),
        ("$$\np % why\n+ q\n$$", "<tex-d>p + q</tex-d>"),
        (r"\\[ a\_1 \\\\ \\{b\\} \\]", r"<tex-d>a_1 \\ \{b\}</tex-d>"),
        (r"\[0, 1) or \[x\]", "[0, 1) or <tex-d>x</tex-d>"),
        (r"\ce{H2O} $\pu{3 m}$", r"<tex-i>\ce{H2O}</tex-i><tex-i>\pu{3 m}</tex-i>"),
        ("**$a$** _$b$_", "<strong><tex-i>a</tex-i></strong><em><tex-i>b</tex-i></em>"),
        (r"see \[12\]", "see [12]"),
        (r"\[a \\[2pt] b\]", r"<tex-d>a \\[2pt] b</tex-d>"),
        ("> $$\n> a\n> > b\n> $$", "<blockquote><tex-d>a > b</tex-d></blockquote>"),
        ("- a\n  $$\n  b\n\n  - c\n  $$\n- d", "<ul><li>a<tex-d>b - c</tex-d></li><li>d</li></ul>"),
        ("```math\na_1\n```", "<tex-d>a_1</tex-d>"),
        (r"$$a \label{eq:a}$$", r"<tex-d>a \label{eq:a}</tex-d>"),
    ],
)
def test_where_formulas_start_and_end(deck, text, expected):
    assert deck.shape(text) == deck.structure(expected)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a\n\n$$\nb \\\\\n\\alfa\n$$", 5, r"Undefined control sequence: \alfa"),
        ("$$\na\n$$ b\n$\\frac{a}{b$", 4, "every { has its }"),
        ("> $$\n> a\n> & b\n> $$", 3, "aligned"),
        ("```math\na\n\\oops\n```", 3, r"\oops"),
        ("a\n$$\nb\n---\n$$\nc\n$$", 2, "$$ is never closed"),
        ("$$\na\n\ntext\n\n$$\nb\n$$", 1, "$$ is never closed"),
        ("a\n\\(b and \\(c\\)", 2, r"\( is never closed"),
        ("\\begin{align}\na", 1, r"\end{align}"),
        ("a\n\\[ x^2 (b)", 2, r"\[ is never closed"),
        ("\\newcommand{\\a}{\\oops}\n\nb\n$\\a$", 4, r"a macro of '\a'"),
        ("a\nb $\\alpha and", 2, "$ is never closed"),
        (r"$\href{a}{b}$", 1, r"\href is not available"),
        (r"$\def\a{\a}\a$", 1, "Too many expansions"),
        ("a\n\n" + r"$\def\a#1{#1#1#1#1}" + r"\a{" * 14 + "x" + "}" * 14 + "$", 3, "expands to"),
        (r"$\def\a#1{\a{#1#1}}\a x$", 1, "expands to too much"),
        (r"$\def\a{\sqrt x\sqrt x\sqrt x}\def\b{\a\a\a\a\a\a}\b\b\b\b\b\b\b\b$", 1, "expands to"),
        (r"$$\begin{alignat}{999999999}a\end{alignat}$$ $z_{after}$", 1, "3 seconds or 128 MB"),
        ("$" + "{" * 2000 + "a" + "}" * 2000 + "$", 1, "Bad TeX"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_formula_is_reported_once_at_its_line(deck, text, line, cause):
    [(found, message)] = deck.problems(text)
    assert found == line
    assert cause in message


@pytest.mark.parametrize("piece", ["x^2+", r"\sqrt x", "≠"])
def test_a_long_formula_is_not_taken_for_a_runaway(deck, piece):
    assert "katex" in deck.html(f"${piece * 120}x$")


def test_maths_is_typeset_from_any_thread(deck):
    deck.html("$t_1$")
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(deck.shape, "$t_{2026}$").result() == "<tex-i>t_{2026}</tex-i>"
