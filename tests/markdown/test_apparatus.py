"""What runs through a lecture: macros, numbers, references, footnotes and citations."""

import html
import re

import pytest

from pizarra.builder.markdown.maths.tex import typeset
from pizarra.builder.markdown.words import translate

BIB = r"""
% Saved by a reference manager
@article{rumelhart1986,
  author = {Rumelhart, David E. and Hinton, Geoffrey E. and Williams, Ronald J.},
  title = {Learning representations by back-propagating errors},
  journal = {Nature}, volume = 323, number = 6088, pages = {533--536}, year = 1986,
  doi = {10.1038/323533a0}}
@online{who, author = {{World Health Organization}}, title = {G{\"o}del \& <b>5\%},
  date = {2020-03}, url = {javascript:alert(1)}}
@misc{who:2, author = {{World Health Organization}}, title = {More}, year = 2020}
@book{bare, title = {Año}}
"""
CITING = "---\nbibliography: refs.bib\n---\n"


def text_of(markup):
    markup = re.sub(r"<math.*?</math>", "", markup, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>|\u200b", "", markup)).split())


def mathml(markup):
    return re.findall(r"<semantics>(.*?)<annotation", markup)


@pytest.mark.parametrize(
    ("definition", "use", "meaning"),
    [
        (r"$$\newcommand{\R}{\mathbf R}$$", r"\R", r"\mathbf R"),
        (r"\newcommand*\n[2][2]{|#2|_{#1}}", r"\n{x}+\n[1]y", "|x|_{2}+|y|_{1}"),
        (r"\DeclareMathOperator*{\amin}{arg\,min}", r"\amin_x", r"\operatorname*{arg\,min}_x"),
        (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}", r"\abs*{x}", r"\left\lvert x\right\rvert"),
        (r"$\def\a#1{\b#1}\gdef\b{y}$", r"\a x", "yx"),
        (r"\let\old\vec \renewcommand{\vec}[1]{\old{\bf #1}}", r"\vec x", r"\vec{\bf x}"),
        (
            "::: hidden\n$$\n% mine\n\\newcommand{\\a}{b}\n\\newcommand{\\c}{\\oops}\n$$\n:::",
            r"\a",
            "b",
        ),
        ("---\nmacros:\n  RR: '\\mathbb R'\n  b: ['\\bf #1', 1]", r"\RR\b x", r"\mathbb R\bf x"),
        (r"\newcommand{\c}[1]{\color{#1f77b4}#1}", r"\c x", r"\color{#1f77b4}x"),
        ("---\nmacros: defs.tex", r"\a", "z"),
        ("---\nheader-includes:\n- \\usepackage{bm}\n- \\newcommand{\\a}{y}", r"\a", "y"),
    ],
)
def test_a_macro_lasts_and_leaves_no_slide(deck, definition, use, meaning):
    deck.add("slides/defs.tex", "% \\def\\a{y}\n\\newcommand{\\a}{z} % \\def\\a{x}")
    [slide] = deck.lecture(f"{definition}\n---\n${use}$").slides
    assert mathml(slide.body) == mathml(deck.html(f"${meaning}$"))


def test_a_macro_can_be_defined_again_and_stays_in_its_lecture(deck):
    assert text_of(deck.html(r"$\newcommand\a{x}\a$ $\a$ $\newcommand\a{y}\a$")) == "x x y"
    assert "Undefined control sequence" in deck.problems(r"$\a$")[0][1]


def test_equations_are_numbered_as_in_latex(deck):
    slides = deck.lecture(
        r"""\eqref{c} \ref{own} @eq-d $\eqref{a}$ $x\eqref{a}$
---
\begin{equation}a \label{a}\end{equation} $$n$$ \begin{align*}n\end{align*}
---
\begin{align} b &= \begin{cases}x\\y\end{cases} \\ n \nonumber \\[1ex] c \label{c} \\ \end{align}
---
$$o \tag{A} \label{own}$$ $$d$$ {#eq-d}
Note: \begin{equation}n\end{equation}
---
\begin{eqnarray}e &=& f\end{eqnarray}"""
    ).slides
    assert text_of(slides[0].body) == "(3) A Equation 4 (1) x(1)"
    numbers = [re.findall(r"\((\w)\)", text_of(slide.body)) for slide in slides[1:]]
    assert numbers == [["1"], ["2", "3"], ["A", "4"], ["5"]]
    assert not any('"eqn-num"' in slide.body for slide in slides)  # KaTeX's own counter
    for target in re.findall(r'href="#([^"]*)"', slides[0].body):
        assert sum(f'id="{target}"' in slide.body for slide in slides) == 1


def test_a_new_equation_renumbers_the_rest_without_typesetting_them_again(deck):
    rest = "$$b$$ {#eq-b}\n---\n@eq-b"
    deck.lecture(rest)
    before = typeset.cache_info().misses
    assert text_of(deck.lecture("$$a_{07}$$ {#eq-a}\n---\n" + rest).slides[2].body) == "Equation 2"
    assert typeset.cache_info().misses == before + 1


def test_figures_tables_and_theorems_are_counted_apart_and_translated(deck):
    deck.add("slides/a.png")
    lecture = deck.lecture(
        "@fig-b, [-@fig-a], @Tbl-a, @thm-a, @fig-part, @sec-a\n---\n### Part {#sec-a}\n"
        "![One *a*](a.png){#fig-a}\n\n| x |\n|---|\n\n: Two {#tbl-a}\n\n"
        "::: {#fig-b}\n![Left](a.png){#fig-part}\n\nThree\n:::\n::: {#thm-a}\n## Four\nx\n:::"
    )
    translate(lecture, {"Figure": "Figura"})
    assert [text_of(slide.body) for slide in lecture.slides] == [
        "Figura 2, 1, Table 1, Theorem 1, Figura 2a, Part",
        "Part Figura 1: One a Table 1: Two x (a) Left Figura 2: Three Theorem 1 (Four) x",
    ]


@pytest.mark.parametrize(
    ("text", "caption"),
    [
        ("![Two words](a.png)", "Two words"),
        ("![logo](a.png)", ""),
        ("![Screen shot 2.png](a.png)", ""),
        ('![](a.png){fig-alt="Two words"}', ""),
        ("---\nformat: revealjs\n---\n![Before](a.png)", "Before"),
        ("---\nmarp: true\n---\n![Two words](a.png)", ""),
        ("Table: Above\n\n| |\n|-|", "Above"),
    ],
)
def test_which_descriptions_are_captions(deck, text, caption):
    deck.add("slides/a.png")
    assert text_of(deck.html(text)) == caption


def test_a_footnote_is_on_each_slide_that_calls_it(deck):
    deck.add("slides/a.csv")
    lecture = deck.lecture(
        "a[^x] b^[In [a](a.csv).] c[^x] `[^x]`\n---\n## d[^y]\n```widget w\n```\ne[^x]\n---\n"
        "[^x]: One\nline.\n\n    More.\n[^y]: Itself[^y]."
    )
    first, second = lecture.slides
    assert text_of(first.body) == "a1 b2 c1 [^x] One line. More. In a."
    assert (text_of(second.body), text_of(second.message)) == ("d1", "e2 Itself1. One line. More.")
    assert (list(lecture.files), lecture.warnings) == (["a.csv"], [])


def test_what_the_notes_cite_stays_in_the_notes(deck):
    deck.add("slides/refs.bib", BIB)
    text = 'a <aside class="notes">b^[secret] @bare</aside>\nNote: [@who][^c]\n\n[^c]: hush'
    [slide] = deck.lecture(CITING + text).slides
    assert text_of(slide.body) == "a"
    assert all(word in slide.notes for word in ("secret", "hush", "Año", "World"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_citations_and_their_slide(deck, encoding):
    deck.add("slides/refs.bib", BIB.replace("\n", "\r\n").encode(encoding))
    lecture = deck.lecture(
        CITING + "@rumelhart1986 [p. 2]; [see @who, *p.* 3; -@who:2]. [@bare] a@who.org @ada"
    )
    cites, works = lecture.slides
    assert text_of(cites.body) == (
        "Rumelhart et al. (1986, p. 2); (see World Health Organization 2020a, p. 3; 2020b). "
        "(Año n.d.) a@who.org @ada"
    )
    assert [text_of(entry) for entry in works.body.split("</p>")[:-1]] == [
        "References Año (n.d.).",
        "Rumelhart, D. E., Hinton, G. E. & Williams, R. J. (1986). Learning representations by "
        "back-propagating errors. Nature, 323(6088), 533–536. doi.org/10.1038/323533a0",
        "World Health Organization (2020a). Gödel & <b>5%.",
        "World Health Organization (2020b). More.",
    ]
    assert lecture.warnings == []


@pytest.mark.parametrize(
    ("ending", "count"), [("## Read\n::: {#refs}\n:::\n---\nEnd", 3), ("# References", 2)]
)
def test_the_references_go_where_they_are_awaited(deck, ending, count):
    deck.add("slides/refs.bib", BIB)
    slides = deck.lecture(f"{CITING}@bare\n---\n{ending}").slides
    assert len(slides) == count
    assert 'id="ref-bare"' in slides[1].body


@pytest.mark.parametrize(
    ("text", "file", "line", "cause"),
    [
        ("$$a \\label{loss}$$\n\n\\eqref{los}", "talk.md", 3, "Did you mean 'loss'?"),
        ("a\nb @fig-none", "talk.md", 2, "label 'fig-none'"),
        ("$$a$$ {#eq-a}\n---\n$$b$$ {#eq-a}", "talk.md", 3, "already in use"),
        ("a\nb[^1]", "talk.md", 2, "no text"),
        ("a\n\n[^1]: b", "talk.md", 3, "on no slide"),
        ("a\n[@smith]", "talk.md", 2, "bibliography: refs.bib"),
        (CITING + "a\n@rumelhart1987", "talk.md", 5, "rumelhart1987"),
        ("---\nbibliography: bad.bib\n---\n@c", "bad.bib", 3, "BibTeX"),
        ("---\nbibliography: refs.json\n---\na", "talk.md", 2, "as BibTeX"),
        ("---\nmacros: R = x\n---\na", "talk.md", 2, "defines no macro"),
        ("a\n```py [1|3]\nb\n```", "talk.md", 2, "from 1 to 1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_loose_end_is_a_warning(deck, text, file, line, cause):
    deck.add("slides/refs.bib", BIB)
    deck.add("slides/bad.bib", "@book{a, title={b}}\n\n@book{c, title={d} year=1}")
    [warning] = deck.lecture(text).warnings
    assert (warning.path.name, warning.line) == (file, line)
    assert cause in warning.message


def test_the_references_have_the_lectures_footer(deck):
    deck.add("slides/refs.bib", BIB)
    slides = deck.lecture(
        "---\nbibliography: refs.bib\nfooter: In @eq-a\n---\n@bare $$a$$ {#eq-a}"
    ).slides
    assert [text_of(slide.backdrop) for slide in slides] == ["In Equation 1"] * 2


def test_a_missing_bibliography_stops_the_build(deck):
    [(line, message)] = deck.problems(CITING + "a")
    assert (line, "'refs.bib' does not exist" in message) == (2, True)
