"""Front matter, the parts of a slide, widget blocks, and the problems of each."""

from unittest.mock import Mock

import pytest

from pizarra.builder.markdown import read_lecture, reader
from pizarra.builder.markdown.lecture import Goal, LiveNumber, Preset, Tab, WidgetBlock

WIDGET_SLIDE = """## The $\\eta$ & *step*

```widget valley
id: v-2
eta: 1e-3   # small
start: [1, -2.50]
flags: [on, no, 010]
hide: [seed]
goal: mse ≤ 4e1
```

Above `=v-2.eta_crit`.

### Try *it*
$$
a
$$ [Go](?v-2.eta=1e+3&v-2.start=1, 2)

### Terms
Note: say `=v-2.mse`
### and [this](?v-2.eta=1)
"""


def test_the_parts_of_a_widget_slide(deck):
    lecture = deck.lecture(WIDGET_SLIDE)
    [slide] = lecture.slides
    values = {"eta": "1e-3", "start": "1,-2.50", "flags": "on,no,010"}
    lines = {"id": 4, "eta": 5, "start": 6, "flags": 7, "hide": 8, "goal": 9}
    goal = Goal("mse", "<=", 40)
    assert slide.widgets == [WidgetBlock("valley", "v-2", 3, values, ("seed",), goal, lines)]
    assert slide.title == lecture.title == "The η & step"
    assert slide.message == '<p>Above <span data-live="v-2.eta_crit"></span>.</p>'
    assert slide.tabs[0].title == "Try <em>it</em>"
    assert '<a data-preset href="?v-2.eta=1e%2B3&amp;v-2.start=1,%202">' in slide.tabs[0].body
    assert slide.tabs[1:] == [Tab("Terms", "")]
    assert deck.structure(slide.notes) == "say<h3>and<a>this</a></h3>"
    assert lecture.live_numbers == [LiveNumber("v-2", "eta_crit", 12), LiveNumber("v-2", "mse", 20)]
    assert lecture.presets == [
        Preset("v-2", "eta", "1e+3", 17),
        Preset("v-2", "start", "1, 2", 17),
        Preset("v-2", "eta", "1", 21),
    ]


def test_a_heading_is_a_tab_only_under_a_widget(deck):
    [slide] = deck.lecture("### a\n```widget w\n```\n::: key\n### b\n:::").slides
    assert (slide.body, slide.tabs) == ("<h3>a</h3>", [])
    assert "<h3>b</h3>" in slide.message


@pytest.mark.parametrize(
    ("text", "shown", "notes"),
    [
        ("a\nNote: b\n\nc", "a", "bc"),
        ("a\n\nnotes:\nb", "a", "b"),
        ("a\n::: notes\nb\n:::\nc\n\nNote: d", "ac", "bd"),
        ("a\n\nNote : b", "a", "b"),
        ("a\n::: notas\nb\n:::\nc", "ac", "b"),
        ("a\n::: {.notes .wide}\nb\n:::\nc", "ac", "b"),
        ("a\n???\nb", "a", "b"),
        ("a \\note{b {c}\n\nd} e\n\\note<2>[item]{f}", "ae", "b{c}df"),
        ("`a \\note{b}`", "<code>a\\note{b}</code>", ""),
        ("- a\n  Note: b\n- c\n\nNote: d", "<ul><li>aNote:b</li><li>c</li></ul>", "d"),
        ("a\n\nNota: b", "aNota:b", ""),
        ("take\nnote: b", "takenote:b", ""),
        ("**Note:** b\n\nNote\\: c", "<strong>Note:</strong>bNote:c", ""),
    ],
)
def test_notes(deck, text, shown, notes):
    [slide] = deck.lecture(text).slides
    assert (deck.structure(slide.body), deck.structure(slide.notes)) == (shown, notes)


def test_a_heading_in_the_notes_is_no_title(deck):
    [slide] = deck.lecture('<aside class="notes" hidden>\n## a\n</aside>\n## b').slides
    assert (slide.title, deck.structure(slide.notes)) == ("b", "<h2>a</h2>")


def test_size_alone_is_no_fault(deck):
    picture = f"![](data:image/png;base64,{'A' * 2_100_000})"
    lecture = deck.lecture(picture + "\n\n" + "- a\n" * 1001 + "---\nb\n" * 2000)
    assert (len(lecture.slides), lecture.slides[0].body.count("<li>")) == (2001, 1001)


@pytest.mark.parametrize(("opening", "tag"), [("- ", "<li>"), ("> ", "<blockquote>")])
def test_the_deepest_nesting_allowed_is_read(deck, opening, tag):
    assert deck.html(opening * 100 + "a").count(tag) == 100


def test_front_matter(deck):
    lecture = deck.lecture(
        "\n---\n# a comment\ntitle: 'a < b & \"c\"'\nlang: no\nauthor:\n  - name: x\ndate: 2026\n"
        "description: >\n  One\n  two.\ncover: w\n...\n# H"
    )
    assert (lecture.title, lecture.language) == ('a < b & "c"', "no")
    assert (lecture.description, lecture.cover) == ("One two.", "w")
    assert [slide.line for slide in lecture.slides] == [14]


def test_a_first_slide_with_a_colon_is_not_front_matter(deck):
    assert deck.shape("---\nVentajas: pocas\n---\nb") == "Ventajas:pocas<hr>b"


@pytest.mark.parametrize(
    ("folder", "language"),
    [("es", "es"), ("pt_BR", "pt-BR"), (".", "en"), ("ai", "en"), ("el-curso", "en")],
)
def test_title_and_language_default_to_the_names_of_file_and_folder(deck, folder, language):
    lecture = deck.lecture("text", f"slides/{folder}/mi lección.md")
    assert (lecture.title, lecture.language) == ("mi lección", language)


PROBLEMS = [
    ("---\ntitle: Tema 1: redes\n---\na", 2, 'title: "Tema 1: redes"'),
    ('---\ntitle: "The \\beta"\n---\na', 2, "single quotes"),
    ('---\ntitle: "a\nlang: es\n---\na', 2, "Close the quotes"),
    ("---\ntitle: [a]\n---\na", 2, "Put it in quotes"),
    ("---\ntitle:a\nlang: es\n---\na", 2, "space after the colon"),
    ("---\ntitle: a\n\n# b\n---\nc", 1, "never closed"),
    ("---\ntitel: a\n---\na", 2, "Did you mean 'title'?"),
    ("---\ntitle: a\nidioma: es\n---\na", 3, "Did you mean 'lang'?"),
    ("---\nlang: español\n---\na", 2, "not a language code"),
    ("a\nb\ncañón".encode("cp1252"), 3, "not UTF-8"),
    ("a".encode("utf-16"), 1, "not UTF-8"),
    ("a".encode("utf-16-le"), 1, "not UTF-8"),
    ("---\ntitle: a\n---\n", 1, "no slides"),
    ("a\n```python\nb", 2, "never closed"),
    ("```python\na\n---\n```python\nb\n```", 1, "never closed"),
    ("a\n<!-- b\nc", 2, "comment is never closed"),
    ("::: columns\n::: column\na\n:::", 1, "'::: columns' is never closed"),
    ("a\n::: notes\nb", 2, "never closed"),
    ("a\n:::", 2, "closes nothing"),
    ('::: "><b\na\n:::', 1, "only names"),
    ("a\n<div>\nb\n---\nc", 2, "<div> is never closed"),
    ("a\n<div v-click>\nb", 2, "<div> is never closed"),
    ("a\nb<aside hidden class='notes'>c", 2, "<aside> is never closed"),
    ("$$\na\n$$\n> - b\n>\n>   ::: key\n>   c", 6, "'::: key' is never closed"),
    ("::: a\n```\nb\n```\n- |c|\n  |-|\n  |d|e|\n:::", 7, "more cells"),
    ("a\n</div>", 2, "closes nothing"),
    ("a\n\n{.fragment}", 3, "must end a paragraph"),
    ('{title="`a`"}', 1, '{title="`a`"} must end a paragraph'),
    ("| a |\n|---|\n| b | c |", 3, "more cells"),
    ("```widget\n```", 1, "widget NAME"),
    ("```widget w eta=1\n```", 1, "widget NAME"),
    ("```widget w\n```\n---\n```widget v\nid: w\n```", 5, "already used on line 1"),
    ("```widget w\nid: a.b\n```", 2, "cannot stand in a link"),
    ("```widget w\na: 1\ngoal: mse < 0,5\n```", 3, "decimal point"),
    ("```widget w\ngoal: exit() < 1\n```", 2, "A goal is"),
    ("```widget w\nhide: {a: b}\n```", 2, "names of controls"),
    ("```widget w\na: 1\na: 2\n```", 3, "already given on line 2"),
    ("```widget w\na:\n```", 2, "needs one value"),
    ("```widget w\na = 1\n```", 2, "key: value"),
    ("```widget w\na: 1\nb: [1,\nc: 2\n```", 3, "Close the list"),
    ("```widget w\na: " + "[" * 3000 + "\n```", 2, "not valid YAML"),
    ("::: key\n```widget w\n```\n:::", 2, "cannot be inside"),
    ("Note: a\n```widget w\n```", 2, "in the notes"),
    ("::: notes\n```widget w\n```\n:::", 2, "in the notes"),
    ("a\n`=valley`", 2, "`=ID.READOUT`"),
    ("a\n[b](?eta=1)", 2, "?ID.CONTROL=VALUE"),
    ("a\n\n" + "> " * 5000, 3, "limit of 100 levels"),
    ("- " * 5000 + "a", 1, "limit of 100 levels"),
    ("::: a\n" * 2000, 101, "limit of 100 levels"),
    ("a\n\n- " + "[" * 5001, 3, "limit of 5,000 characters"),
    ("|a|\n|-|\n|" + "[" * 5001, 3, "limit of 5,000 characters"),
    ("[" * 5001, 1, "limit of 5,000 characters"),
    ("$" + "a" * 5001 + "$", 1, "limit of 5,000 characters"),
    ("|a" * 2000 + "\n|-|" + "\n|b" * 50, 1, "limit of 100,000 cells"),
    ("```\n" + "a" * 50_001 + "\n```", 1, "limit of 50,000 characters"),
]


@pytest.mark.parametrize(("text", "line", "cause"), PROBLEMS, ids=lambda value: repr(value)[:24])
def test_a_fault_is_reported_once_with_its_line_and_cause(deck, text, line, cause):
    [(found, message)] = deck.problems(text)
    assert found == line
    assert cause in message


def test_all_problems_come_together_with_what_could_be_read(deck):
    lecture, problems = deck.read(
        "---\ntitle: a: b\n---\n$\\x$\n---\n![](no.png)\n---\n```widget w\ngoal: 1\n```\n---\n# End"
    )
    assert [problem.line for problem in problems] == [2, 4, 6, 9]
    assert {problem.path for problem in problems} == {lecture.path}
    assert lecture.slides[2].widgets[0].name == "w"
    assert lecture.slides[3].body == "<h1>End</h1>"


def test_a_missing_file_is_a_problem(deck):
    [problem] = read_lecture(deck.root / "slides" / "gone.md", deck.root)[1]
    assert "cannot be read" in problem.message


def test_a_lecture_is_read_again_only_when_something_that_it_asked_has_changed(deck, monkeypatch):
    text = "{{< include _part.md >}}\n\n![](a.png) [b]{.mine}"
    part, picture = deck.add("slides/_part.md", "one"), deck.add("slides/a.png")
    first = deck.lecture(text)
    monkeypatch.setattr(reader, "read_blocks", read := Mock(wraps=reader.read_blocks))
    first.slides[0].body += "changed by its reader"
    assert (deck.shape(text), read.call_count) == ('one<img src="a.png">b'.replace(" ", ""), 0)
    part.write_text("two")
    assert deck.shape(text).startswith("two")
    deck.add("static/deck.css", ".mine {}")
    assert (len(first.warnings), deck.warnings(text)) == (1, [])
    picture.unlink()
    assert [line for line, _ in deck.problems(text)] == [3]
