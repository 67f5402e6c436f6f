"""Lectures as other tools write them: each is shown as meant, or what is not read is named."""

from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pizarra.builder.deck.lectures import lecture_files, read_one
from pizarra.builder.deck.settings import read_settings
from pizarra.builder.markdown import read_lecture

LECTURES = Path(__file__).parent / "lectures"
QUARTO, MARP = "---\nformat: revealjs\n---\n", "---\nmarp: true\n---\n"


def titles(lecture):
    """With a star before each title slide's."""
    return "|".join("*" * slide.is_title + slide.title for slide in lecture.slides)


@pytest.mark.parametrize(
    ("name", "slides", "shown", "warned"),
    [
        ("alt-as-caption", "Eclipse||", "Itlastsminutes.", []),
        ("angle-brackets-merge", "One|Two|Three", "", []),
        ("backtick-maths", "*Circles|Area|Perimeter", r"<tex-i>2\pir</tex-i>", []),
        ("beamer-blocks-split", "*Soils|Aims|Clay|Sand", "<h2>Texture</h2>", [3]),
        (
            "blank-line-separator",
            "Tides|Why they happen|Spring tides|Neap tides|How to read a table",
            "",
            [],
        ),
        ("code-annotations", "Area", "", [7]),
        ("code-in-quote", "Quoted", "x -= 1</pre></blockquote><ul><li>onelist</li></ul><ul>", []),
        ("dashes-vertical", "Moss||", "", [2]),
        ("escaped-bracket-in-span", "Delimiters", r"Openwith\[andclosewith\]", []),
        ("heading-mid-slide", "*Roots|Taproots||Fibrous roots", "", []),
        ("inline-align", "A", "<tex-d>", []),
        ("latex-in-prose", "Typesetting a thesis", r"Use\ref{name}to", []),
        ("missing-link", "*Welcome", "<a>Coursepage</a>", [7]),
        ("one-word-caption", "*Planets|The largest", "<figcaption>Jupiter", [3]),
        ("open-table-rows", "Oak", "", [3]),
        ("quiz-second-class", "One", "<form>", []),
        ("r-hidden-chunk", "Heights", "<h2>Heights</h2>Theyvary.", [5]),
        ("remark-escaped-braces", "Coins", r"<tex-i>\{h_1,t_1\}</tex-i>", [1]),
        ("section-subheadings", "Before|*Part two|Winds", "", []),
        ("section-takes-title", "*Principles of Botany|*Early collectors|", "", []),
        ("toc-false", "*Bridges|Arches", "", []),
        ("unclosed-div", "Two climates|Next", "", [7]),
        ("unknown-tag", "Terms", "<k>Isotope</k>", [7]),
        ("vert-comment", "*Rivers|Sources||", "Rainfeeds", [9, 14]),
        ("comment-directives", "Warning", "<h2>Warning</h2>Unitsmatter.", []),
        ("front-matter-near-miss", "*Trees", "<h1>Trees</h1>", []),
        ("hash-heading", "Four habits that make any plot easier to read from the back row", "", []),
        ("heading-slides", "Mean|Median|Mode", "<h2>Mode</h2>Count.", []),
        ("html-in-title", "Approaching a point", "", []),
        ("indented-code-nested", "Steps", "<pre>total = a * b * c\nprint(total)</pre></li>", []),
        ("kramdown-attributes", "Plan", "<h2>Plan</h2><ul>", [1]),
        ("latex-commands", "Two cases", "Evennumbers.Oddnumbers.", []),
        ("literal-attributes", "Residuals", "<h2>Residuals</h2>", []),
        ("loose-heading", "Think", "Yes.", []),
        ("marp-images", "Map", "<h2>Map</h2>Threeroutes.", []),
        ("other-separators", "Rise|Fall", "", []),
        ("remark-markup", "Bias", "", [3]),
        ("slide-settings", "*Optics|Lenses", "<h2>Lenses</h2>", [4, 5]),
        ("title-only-in-front-matter", "*Sampling error|Why samples differ", "Chance.", []),
        ("underlined-heading", "Random walks", "<h2>Randomwalks</h2>Each", []),
    ],
)
def test_a_kind_of_lecture(deck, name, slides, shown, warned):
    deck.add("slides/pic.svg")
    lecture = deck.lecture((LECTURES / f"{name}.md").read_bytes())
    assert titles(lecture) == slides
    assert shown in deck.structure(lecture.slides[-1].body)
    assert [warning.line for warning in lecture.warnings] == warned


@pytest.mark.parametrize(
    ("text", "slides"),
    [
        ("# T\nby me\n## a\nx\n## b\nx", "*T|a|b"),
        ("# a\n- x\n## sub\nx\n# b\nx\n# c", "a|b|*c"),
        ("# S\n## s\n### a\nx\n### b\nx", "*S|s|a|b"),
        ("# T\n## subtitle\nx", "*T"),
        ("## a\nx\n## b\nx\n---\nc", "a|"),
        ("## a\n```widget w\n```\n### tab\nx\n### tab\nx\n## b\nx\n---\n", "a|b"),
        ("---\nslide-level: 0\n---\n## a\nx\n## b\nx", "a"),
        ("<!-- headingDivider: 1 -->\n# a\n- x\n# b\n- x\n---\nc", "a|b|"),
        ("---\nheadingDivider: [1, 3]\n---\n# a\n- x\n## b\n### c", "a|c"),
        (QUARTO + "# S\n## a\n::: callout-tip\n## t\n:::\n##\nx\n\n***\n\ny", "*S|a||"),
        (QUARTO + "## a\n<div>\n\n## t\n</div>\n\n```\n## u\n```", "a"),
        (QUARTO + "<style>p {}</style>\n\n## a\n## b {visibility='hidden'}\n![](no.png)", "a"),
        (MARP + "a\n---\n\nx\n\n___\n\n## b\nx\n---\n## c\n---\nd", "a|b|"),
        ("## a\n\n--\n\n## b\n\n+++\n\n## c\n\n----\n\n## d", "a|b|c|d"),
        ('---\nseparator: "^\\n%%%\\n"\n---\na\n\n%%%\n\nb', "|"),
        ("## a\nx\n--\n### b\n???\nn\n---\nexclude: true\n## c\n---\n## d", "a|d"),
        ("---\ntitle: T\n---\n## a\nx\n## b\nx", "*T|a|b"),
        ("---\ntitle: T\n---\n## a\n---\n## b", "a|b"),
        ("% T\n% A; B\n\n## a", "*T|a"),
        ("---\ntitle: T\nformat: revealjs\n---\n# Part\n## a", "*T|*Part|a"),
        ("---\ntitle: 'Topic 1: T'\nauthor: A\n---\n# T\n---\n## a", "*T|a"),
        ("---\ntitle: T\nauthor: A\ntitle-slide: false\n---\n## a", "a"),
    ],
)
def test_where_slides_start(deck, text, slides):
    lecture = deck.lecture(text)
    assert (titles(lecture), lecture.warnings) == (slides, [])


def test_a_slides_level_is_that_of_its_first_heading(deck):
    assert [s.level for s in deck.lecture("# a\n---\nx\n### b\n## c\n---\nd").slides] == [1, 3, 0]


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        ("title: Physics #2", "Physics #2"),
        ("title: Physics # a comment", "Physics"),
        ("Title: List<int> & co", "List<int> & co"),
        ('title: "Week 2<br>*Limits* of $x$"', "Week 2 Limits of x"),
        ("title:\n- Sets\ntitles: a\neditor: a\neditor: b\ncolor: red\ntheme: default", "Sets"),
    ],
)
def test_a_title_is_clean(deck, lines, title):
    lecture = deck.lecture(f"---\n{lines}\n---\na")
    assert (lecture.title, lecture.warnings) == (title, [])


def test_a_title_slide_from_quartos_front_matter(deck):
    lecture = deck.lecture(
        "---\ntitle: T\nsubtitle: 1. Part\ndate: today\nauthor:\n"
        "- name: {given: A, family: B}\n  affiliations:\n  - name: U\n- name: C\n  affiliation: U\n"
        "format:\n  revealjs:\n    footer: '*F*'\n    title-slide-attributes:\n"
        "      data-background-color: navy\n---\n## a\n## b {footer=false}\n"
        "## c\n::: footer\nG\n:::"
    )
    opening, a, b, c = lecture.slides
    assert opening.body.replace("\n", "") == (
        '<h1>T</h1><p class="subtitle">1. Part</p><p class="author">A B · C</p>'
        f'<p class="institute">U</p><p class="date">{date.today()}</p>'
    )
    assert (opening.tone, a.tone) == ("dark", "")
    assert [deck.structure(s.backdrop) for s in (a, b, c)] == [
        "<footer><em>F</em></footer>",
        "",
        "<footer>G</footer>",
    ]


def test_a_lectures_own_title_slide_gets_only_what_it_lacks(deck):
    [slide] = deck.lecture("---\nauthor: Ann\ndate: May\n---\n# T\nBy Ann").slides
    assert deck.structure(slide.body) == "<h1>T</h1>MayByAnn"


def test_the_decks_options(deck):
    deck.add("slides/logo.svg")
    deck.add("slides/deck.yml", "author: A\nlogo: logo.svg\nes:\n  title: Física #2\n  footer: Pie")
    deck.add("slides/es/a.qmd", "---\ntitle: T\nauthor: B\n---\n## a")
    deck.add("slides/z.md", "# Z")
    settings = read_settings(deck.root / "slides")
    paths = lecture_files(deck.root / "slides")
    (spanish, none), (english, _) = (read_one(path, deck.root, settings, False) for path in paths)
    assert (none, settings.titles) == ([], {"es": {"title": "Física #2"}})
    assert [deck.structure(each.slides[0].body) for each in (spanish, english)] == [
        "<h1>T</h1>B",
        "<h1>Z</h1>A",
    ]
    assert "Pie" in spanish.slides[1].backdrop
    assert "Pie" not in english.slides[0].backdrop
    assert list(spanish.files.values()) == [deck.root / "slides" / "logo.svg"]


def test_a_fault_in_the_decks_options_has_their_line(deck):
    path = deck.add("slides/deck.yaml", "theme: moon\nlogo: gone.svg")
    settings = read_settings(path.parent)
    lecture, _ = read_one(deck.add("slides/a.md", "a"), deck.root, settings, False)
    found = [(each.path, each.line) for each in settings.warnings + lecture.warnings]
    assert (found, lecture.slides[0].backdrop) == ([(path, 1), (path, 2)], "")


def test_marps_directives_last_and_its_comments_are_private_notes(deck):
    text = (
        "---\nmarp: true\n_class: lead\nbackgroundColor: #fff\nfooter: Week: 1\n---\na\n"
        "<!-- say <b>\n![](no.png) -->\n---\n"
        "<!--\n_backgroundColor: #123\nfooter: ''\n-->\nb\n\n---\nc"
    )
    a, b, c = deck.lecture(text).slides
    assert [(s.tone, s.classes) for s in (a, b, c)] == [
        ("light", ["lead", "pale", "footed"]),
        ("dark", []),
        ("light", ["pale"]),
    ]
    assert (deck.structure(a.body), a.notes) == ("a", "<p>say &lt;b&gt;\n![](no.png)</p>")
    published, _ = read_lecture(deck.root / "slides/talk.md", deck.root, notes=True, drafts=False)
    assert "say" not in repr(published)


def test_marps_pictures(deck):
    deck.add("slides/a b.png")
    sized, whole, prose = deck.lecture(
        "![w:200 a cell](a b.png) `![bg](x)`\n---\n![bg fit](a b.png)\n---\n![bg noise](a b.png)"
    ).slides
    assert 'alt="a cell"' in sized.body
    assert "width: 200px" in sized.body
    assert "![bg](x)" in sized.body
    assert (whole.body, whole.classes, prose.backdrop) == ("", ["pictured"], "")
    assert 'src="a%20b.png"' in whole.backdrop
    assert "object-fit: contain" in whole.backdrop


def test_a_heading_keeps_what_is_not_the_slides(deck):
    [slide] = deck.lecture('## a {#b .smaller .fragment style="color: red"}').slides
    assert (slide.id, slide.classes) == ("b", ["smaller"])
    assert slide.body == '<h2 class="fragment" style="color: red">a</h2>'


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("---\nformat:\n  revealjs:\n    theme: moon\n---\na", 4, "static/deck.css"),
        ("a\n````md magic-move\n```py\n```\n````", 2, "its own block"),
        (f"{QUARTO}It is `{{python}} n`.", 4, "not run"),
        ("a\n[b]()", 2, "no address"),
        ('<script type="module">import m from "https://example.org/m.js"</script>a', 1, "left out"),
        ("---\ntitle: a\nautor: b\n---\na", 3, "Did you mean 'author'?"),
        ("---\ncover: img/a.png\n---\na", 2, "![bg right]"),
        ("---\nslide-level: two\n---\na", 2, "slide-level: 2"),
        ("+++\ntitle = 'a'\n+++\nb", 1, "TOML"),
        ("## a\n---\n## b\n## c\n## d", 4, "slide-level: 2"),
        ("## a\n---\nb\n\n***\n\n## c", 5, "write ---"),
        ("a\n\n--\n\nb", 3, "--- for a new slide"),
        ("Heading\n---\n\ntext", 2, "## Heading"),
        ("a\n---\nlayout: center\n\nsrc2: b\n---\nc", 3, "{.center}"),
        ("class: middle\n\n# b", 1, "Write .center"),
        ("a\n\n::right::\n\nb", 3, "::: columns"),
        ("`\\textbf` $\\textbf{a}$ C:\\Users\n\\textit{b}", 2, "*text*"),
        ("a\n\\note{b\n---\nc", 2, "never closed"),
        ("a\n```{=latex}\n\\x\n```", 2, "left out"),
        ("a\n{{< fa star >}}", 2, "only include and video"),
        ("a\nsee {{< include b.md >}}", 2, "alone on its line"),
        ("a\n<style scoped>\np {}\n</style>", 2, "left out"),
        ("a\n## b {background-video='c.mp4'}", 2, "<video>"),
        ('## a {background-color="red;x:y"}', 1, "not a colour"),
        ('a\n<!-- .slide: data-background="gone.png" -->', 2, "does not exist"),
        ("a  b\n---  ---\nc  d", 2, "|---|"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_what_is_not_read_is_named(deck, text, line, advice):
    found, message = deck.warnings(text)[0]
    assert found == line
    assert advice in message


def test_an_include_has_its_own_files_and_lines(deck):
    deck.add("slides/_s/pic.png")
    deck.add("slides/top.png")
    deck.add("slides/_s/code.py", "x = 1\n")
    deck.add("slides/_s/inner.md", "```python\n{{< include code.py >}}\n```")
    shared = deck.add("slides/_s/a.md", "## s\n![](pic.png) ![](top.png)\n{{< include inner.md >}}")
    text = "## a\n---\n{{< include _s/a.md >}}\n---\n{{< include '_s/a.md' >}}\n\n![](gone.png)"
    lecture, problems = deck.read(text)
    assert (titles(lecture), list(lecture.files)) == ("a|s|s", ["_s/pic.png", "top.png"])
    assert "<pre>x = 1</pre>" in deck.structure(lecture.slides[1].body)
    assert [(each.path, each.line) for each in problems] == [(lecture.path, 7)]

    shared.write_text("## t\n\n$\\nope$")
    lecture, problems = deck.read("{{< include _s/a.md >}}")
    assert (titles(lecture), [(each.path, each.line) for each in problems]) == ("t", [(shared, 3)])


@pytest.mark.parametrize(
    ("included", "cause"),
    [
        ("{{< include talk.md >}}", "talk.md includes _a.md includes talk.md"),
        ("{{< include ../../secret.md >}}", "outside the deck"),
        ("{{< include _c.md >}}", "Did you mean"),
        ("{{< include _b.md >}}\n" * 300, "limit of 200 includes"),
        ("cañón".encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: value[:20],
)
def test_an_include_that_cannot_be_read(deck, included, cause):
    deck.add("slides/_b.md", "")
    path = deck.add("slides/_a.md", included)
    [problem] = deck.read("a\n{{< include _a.md >}}")[1]
    assert problem.path == path
    assert cause in problem.message


def test_aliases_do_not_multiply(deck):
    rows = [f"k{i}: &a{i} [{f'*a{i - 1},' * 200}]" for i in range(1, 6)]
    text = "---\ntitle: T\nk0: &a0 x\n" + "\n".join(rows) + "\nauthor: *a5\n---\na"
    assert deck.lecture(text).title == "T"


SCRAPS = [
    *["\n", "\n\n", "a", " ", "{", "}", "$", "`", "\n---\n", "\n--\n", "\n***\n", "\n====\n"],
    *["\n# ", "\n## ", "\n##\n", "\n- ", "\n       ", "\n::: a\n", "\n:::\n", "\n::: footer\n"],
    *["<!--", "-->", "_class: b", ".slide: id=", "{.smaller}", "![bg](x)", "![w:1](x)"],
    *["\nlayout: c\n", "\nhide: true\n", "\n???\n", "\\note{", "\n{:.a}\n", "<style scoped>"],
]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.sampled_from(["", QUARTO, MARP, "---\nauthor: a\nfooter: b\n---\n"]),
    st.lists(st.sampled_from(SCRAPS), max_size=20).map("".join),
)
def test_any_mixture_gives_slides_or_problems_at_real_lines(shared_deck, front, text):
    lecture, problems = shared_deck.read(front + text)
    assert lecture.slides or problems
    last = (front + text).count("\n") + 1
    assert all(1 <= problem.line <= last for problem in problems + lecture.warnings)


def test_a_line_break_in_an_authors_name_is_kept(deck):
    lecture = deck.lecture((LECTURES / "author-line-break.md").read_bytes())
    assert deck.structure(lecture.slides[0].body) == "<h1>Magnets</h1>FirstLecturer<br>Room12"


def test_each_included_file_has_its_own_footnotes_and_links(deck):
    for name in "ab":
        deck.add(f"slides/_{name}.md", f"## {name}\nx[^1] [y]\n\n[^1]: Of {name}.\n\n[y]: #/{name}")
    lecture = deck.lecture("{{< include _a.md >}}\n\n{{< include _b.md >}}")
    for slide, name in zip(lecture.slides, "ab", strict=True):
        assert f"Of {name}." in slide.body
        assert f'href="#/{name}"' in slide.body
    assert lecture.warnings == []


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("## a\n---\n## b\n" + "x\n\n### c\n" * 5, 6),
        (MARP + "## a\nx\n## b\nx\n## c\nx", 6),
        ("a\n\nb {.big} c", 3),
        ("a\n\nb ::: c", 3),
        ('a\nb <img src="c.png" alt="d>', 2),
        ("a\n![[b.png]]", 2),
        ("a\n\n##b", 3),
        ("a\n{% youtube b %}", 2),
    ],
)
def test_a_guard_needs_to_know_no_tool(deck, text, line):
    assert [at for at, _ in deck.warnings(text)] == [line]


@pytest.mark.parametrize("setting", ["loop: true", "toc: False", "slide-number: true"])
def test_another_tools_setting_is_no_typo(deck, setting):
    assert deck.warnings(f"---\nformat:\n  revealjs:\n    {setting}\n---\na") == []


@pytest.mark.parametrize("name", ["revealjs", "beamer"])
def test_quartos_slides_hide_their_code(deck, name):
    [cell] = deck.lecture(f"---\nformat: {name}\n---\n```{{python}}\n1\n```").programs
    assert not cell.echo
