"""The same text means different things to different tools."""

import re

import pytest

from pizarra.builder.deck.settings import read_settings

QUARTO, MARP = "---\nformat: revealjs\n---\n", "---\nmarp: true\n---\n"
REVEAL, BEAMER = "---\nrevealOptions: {}\n---\n", "---\ntheme: Madrid\n---\n"
STEP = '<!-- .element: class="fragment" -->'


@pytest.mark.parametrize(
    ("head", "text", "theirs", "ours"),
    [
        (MARP, "one\ntwo", "one<br>two", "onetwo"),
        (MARP, "one<br>\ntwo\n$$x$$", "one<br>two<tex-d>x</tex-d>", None),
        (QUARTO, "1--2 --- `--b`", "1–2—<code>--b</code>", "1--2---<code>--b</code>"),
        (QUARTO, "https://example.org/a--b", "<a>https://example.org/a--b</a>", None),
        (QUARTO, "a\\ b\n\n\\", "a\xa0b\xa0", "a\\b\\"),
        (QUARTO, "(@) a\n(@) b", "<ol><li>a</li><li>b</li></ol>", None),
        (BEAMER, "> - a", "<ul><li>a</li></ul>", "<blockquote><ul><li>a</li></ul></blockquote>"),
        (REVEAL, "`$a_1$`", "<tex-i>a_1</tex-i>", "<code>$a_1$</code>"),
        (REVEAL, "`\n$$\na\n$$\n`", "<tex-d>a</tex-d>", "<code>$$a$$</code>"),
        (REVEAL, "`$HOME` `$a $b`", "<code>$HOME</code><code>$a$b</code>", None),
        (REVEAL, "a\n\n--\n\nb", "a<hr>b", "ab"),
        ("class: middle\n\n", r"$a\_1$", "<tex-i>a_1</tex-i>", r"<tex-i>a\_1</tex-i>"),
        (REVEAL, r"$\text{a\_b}$", r"<tex-i>\text{a\_b}</tex-i>", None),
    ],
)
def test_each_tool_has_its_own_reading(deck, head, text, theirs, ours):
    assert deck.shape(head + text) == theirs
    assert deck.shape(text) == (ours or theirs)


@pytest.mark.parametrize(
    ("text", "stepped"),
    [
        (f"{MARP}* a\n  - b\n* c\n\n1) d", "a c d"),
        (f"{MARP}- a\n\n1. b", ""),
        (f"{BEAMER}> - a\n\n- b", "a"),
        ("## A {.incremental}\n- a\n---\n- b", "a"),
        ("---\nincremental: true\n---\n## A {.nonincremental}\n- a\n---\n- b", "b"),
    ],
)
def test_items_that_wait_for_a_click(deck, text, stepped):
    assert re.findall(r'<li class="fragment">(\w)', deck.html(text)) == stepped.split()


@pytest.mark.parametrize(
    ("text", "element"),
    [
        (f"## A\n{STEP}\nb", "h2"),
        (f"## A {STEP}\nb", "h2"),
        (f"```\na\n```\n{STEP}", "div"),
        (f"<figure><div>a</div></figure>\n{STEP}", "figure"),
        (f"- a\n- b\n\n{STEP}", "ul"),
        (f"- a {STEP}\n- b", "li"),
        (f"a *b*\n{STEP}", "p"),
        (f"a *b*{STEP} c", "em"),
        (f"![](a.svg)\n{STEP}", "img"),
        (f"| a |\n|---|\n| b |\n{STEP}", "table"),
        (f"| a | b |\n|---|---|\n| c {STEP} | d |", "td"),
    ],
)
def test_an_element_comment_finds_its_element(deck, text, element):
    deck.add("slides/a.svg")
    markup = deck.html(text)
    assert re.findall(r'<([\w-]+)[^<>]* class="[^"]*fragment', markup) == [element]
    assert "{" not in markup


def test_pandoc_works_out_its_slide_level(deck):
    slides = deck.lecture(f"{BEAMER}# A\n## B\n### c\nx\n### d\nx").slides
    assert [slide.title for slide in slides] == ["A", "B", "c", "d"]


def test_a_title_slide_is_not_merged_into_content_of_the_same_name(deck):
    first, second = deck.lecture("---\ntitle: A\nauthor: B\n---\n# A\n- c", "slides/a.qmd").slides
    assert first.is_title
    assert "author" not in second.body


def test_beamers_title_block(deck):
    head = "---\nauthor: A\\inst{1}\nslide_level: 2\nwidth: 1280\n---\n"
    lecture = deck.lecture(f"{head}## a\n## b")
    assert "A<sup>1</sup>" in lecture.slides[0].body
    assert (len(lecture.slides), lecture.warnings) == (3, [])


def test_columns_are_aligned_down_the_slide_and_may_take_a_fraction(deck):
    assert "flex: 0 1 40%" in deck.html("::: {.column width=0.4}\na\n:::")
    assert 'style="align-items: center;"' in deck.html("::: {.columns align=center}\na\n:::")


def test_a_small_background_keeps_its_size_and_corner(deck):
    deck.add("slides/a.svg")
    look = 'background-image="a.svg" background-size="128px" background-position="top right"'
    slide = deck.lecture(f"## A {{{look}}}").slides[0]
    assert "width: 10%; height: auto; inset: 0% auto auto 100%" in slide.backdrop
    assert "pictured" not in slide.classes


def test_white_type_over_a_picture_gets_a_dark_plate(deck):
    deck.add("slides/a.svg")
    text = '<!-- .slide: data-background="a.svg" -->\n# A\n<!-- .element style="color:#fff" -->'
    assert deck.lecture(text).slides[0].tone == "dark"


def test_a_diagram_in_a_tag_is_drawn(deck):
    lecture = deck.lecture('<div class="mermaid">\ngraph LR\n  a --> b\n</div>\n\nc')
    assert lecture.features == ["diagram"]
    assert (
        deck.structure(lecture.slides[0].body) == "<figure><pre>graph LR\n  a --> b</pre></figure>c"
    )


def test_an_address_inside_a_link_is_not_linked_again(deck):
    assert deck.html('<a href="https://example.org">https://example.org</a>').count("<a ") == 1


def test_a_lazy_picture_is_there_on_paper(deck):
    deck.add("slides/a.svg")
    assert '<img src="a.svg">' in deck.html('<img data-src="a.svg">')


def test_a_warning_of_many_lines_is_given_once(deck):
    [(line, message)] = deck.warnings("\n---\n".join(["<style scoped></style>\na"] * 4))
    assert (line, message[-23:]) == (1, "Also on lines 4, 7, 10.")


def test_another_tools_project_file_is_named(deck):
    path = deck.add("slides/_quarto.yml", "format: revealjs")
    assert [warning.path for warning in read_settings(path.parent).warnings] == [path]


def test_a_link_finds_a_slide_by_its_heading(deck):
    text = "## 1. The mean?\n## B\n[a](#/the-mean) [b](#/0) [c](#own)\n## C {#own}\n[d](#gone)"
    lecture = deck.lecture(text)
    assert [slide.id for slide in lecture.slides] == ["the-mean", "", "own"]
    assert [(each.line, "'#gone'" in each.message) for each in lecture.warnings] == [(5, True)]


def test_a_labelled_cell_is_a_numbered_figure(deck):
    lecture = deck.lecture("# A\n@fig-a\n```{python}\n#| label: fig-a\n#| fig-cap: '*B*'\n1\n```")
    assert deck.structure(lecture.slides[0].body).endswith(
        "<a>Figure\xa01</a><figure><figcaption>Figure\xa01:<em>B</em></figcaption></figure>"
    )
    assert (lecture.slides[0].is_title, lecture.warnings) == (False, [])


def test_a_chunk_in_another_language_keeps_its_options_to_itself(deck):
    hidden = "```{r setup, include=FALSE}\nlibrary(x)\n```\n"
    lecture = deck.lecture(hidden + '## A\n```{r}\n#| code-line-numbers: "1"\nb\n```')
    [slide] = lecture.slides
    assert 'class="lit"' in slide.body
    assert "#|" not in slide.body
    assert [warning.line for warning in lecture.warnings] == [5]


@pytest.mark.parametrize(
    ("head", "tex", "red"),
    [
        (QUARTO, r"\color{red}{x} y", "x"),
        (REVEAL, r"\color {red} {x} y", "x"),
        (QUARTO, r"\newcommand{\hot}[1]{\color{red}{#1}} \hot x y", "x"),
        (QUARTO, r"{\color{red} x y} z", "xy"),
        (MARP, r"\color{red}{x} y", "xy"),
        ("", r"\color{red}{x} y", "xy"),
    ],
)
def test_a_colour_reaches_as_far_as_in_the_authors_tool(deck, head, tex, red):
    coloured = re.search('<mstyle mathcolor="red">(.*)</mstyle>', deck.html(f"{head}${tex}$"))
    assert re.sub("<.*?>", "", coloured[1]) == red


@pytest.mark.parametrize("marker", ["(@)", "(@good)"])
def test_pandocs_examples_are_named(deck, marker):
    [(line, message)] = deck.warnings(f"{QUARTO}```\n(@) z\n```\n\n{marker} a\n{marker} b")
    assert line == 8
    assert "Write its number" in message


@pytest.mark.parametrize(
    ("name", "text", "dialect"),
    [
        ("a.md", "## a\n---\n## b", "pizarra"),
        ("a.md", "## a\n\n----\n\n```widget w\n```", "pizarra"),
        ("a.md", "## a\n\n----\n\n## b", "reveal"),
        ("a.md", "---\ndialect: pizarra\n---\n## a\n\n----\n\n## b", "pizarra"),
        ("a.qmd", "---\ndialect: Marp\n---\na", "marp"),
        ("a.qmd", "a", "quarto"),
        ("a.Rmd", "a", "pandoc"),
        ("a.md", "% a\n\nb", "pandoc"),
        ("a.md", "a\n???\nb", "remark"),
        ("a.md", "---\nkernelspec: {name: python3}\n---\na", "myst"),
    ],
)
def test_a_dialect_is_given_or_else_guessed(deck, name, text, dialect):
    lecture = deck.lecture(text, f"slides/{name}")
    assert lecture.dialect == dialect
    assert bool(lecture.dialect_sign) == (dialect != "pizarra" and "dialect" not in text)


def test_an_unknown_dialect_is_refused(deck):
    [(line, message)] = deck.problems("---\ndialect: revealjs\n---\na")
    assert (line, "Did you mean 'reveal'?" in message) == (2, True)


def test_a_note_stays_private_while_the_dialect_is_a_guess_from_habits(deck):
    lecture = deck.lecture("a\n\nNote: b\n---\nc\n???\nd")
    assert (lecture.slides[0].body, [each.line for each in lecture.warnings]) == ("<p>a</p>", [3])
    assert "Note: b" in deck.html("---\ndialect: remark\n---\na\n\nNote: b")


@pytest.mark.parametrize(
    "text",
    [
        '<center>\n<img src="a.svg">\n<img src="a.svg">\n</center>',
        '<img src="a.svg">\n<img src="a.svg">',
        "<div>\na\nb\n</div>",
    ],
)
def test_marp_keeps_no_line_ends_in_html(deck, text):
    deck.add("slides/a.svg")
    assert "<br" not in deck.html(MARP + text)


def test_marps_numeric_quiz_fitted_heading_and_plain_equation(deck):
    quiz = "::: quiz\nHow many?\n= 3\nThree.\n:::"
    markup = deck.html(f"{MARP}## <!-- fit --> A\n{quiz}\n\\begin{{equation}}a\\end{{equation}}")
    assert 'class="fit-text"' in markup
    assert 'data-value="3"' in markup
    assert "(1)" not in re.sub("<[^>]*>", "", markup)


def test_tags_in_a_tag_are_its_children(deck):
    grid = '<div style="display: grid"><span>a</span><span>b</span></div>'
    assert deck.html(grid) == grid


def test_columns_need_nothing_around_them(deck):
    markup = deck.html("::: column\na\n:::\n\n::: column\nb\n:::\nc").replace("\n", "")
    column = '<div class="column"><p>{}</p></div>'.format
    assert markup == f'<div class="columns">{column("a")}{column("b")}</div><p>c</p>'


def test_remarks_settings_are_the_slides(deck):
    deck.add("slides/a.svg")
    text = "name: one\nclass: center\n\n## a\n## b\n## c\n---\nbackground-image: url(a.svg)\n---\nd"
    lecture = deck.lecture(text)
    assert [(s.id, s.classes) for s in lecture.slides] == [
        ("one", ["center"]),
        ("", ["pictured"]),
        ("", []),
    ]
    assert lecture.warnings == []
