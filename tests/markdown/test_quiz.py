import re

import pytest

from tests.support.markup import attributes_of


def inputs(markup):
    return [attributes_of(tag) for tag in re.findall("<input.*?>", markup)]


def reasons(markup):
    found = re.findall(r"(?s)<div ([^>]*data-(?:letter|right)[^>]*)>(.*?)</div>", markup)
    return {
        attributes_of(f"<a {tag}>").get("data-letter"): re.sub("<.*?>", "", text).strip()
        for tag, text in found
    }


@pytest.mark.parametrize(
    "options",
    [
        "- [ ] a\n  > no\n- [x] b\n  > yes",
        "* [] a\n\n    no\n\n* [X] b\n\n    yes",
        "1. [ ] a\n   - no\n2. [x] b\n   - yes",
        "- [ ] a\n> no\n- [x] b\n\t> yes",
    ],
)
@pytest.mark.parametrize("opening", ["::: quiz", "::: {.quiz}"])
def test_each_option_has_its_explanation_however_it_is_typed(deck, opening, options):
    markup = deck.html(f"{opening}\nWhich?\n{options}\n:::")
    assert [(each["type"], each["value"]) for each in inputs(markup)] == [
        ("radio", "A"),
        ("radio", "B"),
    ]
    assert re.findall('<label data-letter="(.)" data-right', markup) == ["B"]
    assert reasons(markup) == {"A": "no", "B": "yes"}


@pytest.mark.parametrize(
    ("line", "value", "margin", "unit"),
    [
        ("= 0.31 ± 0.005", 0.31, 0.005, ""),
        ("=-0,31 +/- 0,1", -0.31, 0.1, ""),
        ("= −200 € +- 5%", -200, 10, "€"),
        ("= 10 % ± 1 %", 10, 1, "%"),
        ("= 9.8 ± 0.1 m/s", 9.8, 0.1, "m/s"),
        ("= 0.333", 0.333, 0.0005, ""),
        ("= 1e-3 ± 1e-4", 0.001, 0.0001, ""),
        ("= 40", 40, 0, ""),
        ("= 3.0e8", 3e8, 5e6, ""),
        ("= 2.5e1", 25, 0.5, ""),
        ("= 9.81 m/s^2", 9.81, 0.005, "m/s^2"),
        ("= 6e23 mol^-1 ± 1%", 6e23, 6e21, "mol^-1"),
    ],
)
def test_a_number_and_its_tolerance(deck, line, value, margin, unit):
    markup = deck.html(f"::: quiz\nHow much?\n{line}\n> Because.\n:::")
    [field] = inputs(markup)
    assert (float(field["data-value"]), float(field["data-margin"])) == (value, margin)
    assert field["data-unit"] == unit
    assert list(reasons(markup).values()) == ["Because."]


@pytest.mark.parametrize(
    ("inside", "cause"),
    [
        ("- a\n- b", "no answer"),
        ("- [ ] a\n- [ ] b", "Mark one with [x]"),
        ("- [x] a\n- b", "starts with [x]"),
        ("- [x] a", "has 1"),
        ("= 1\n- [x] a\n- [ ] b", "both"),
        ("= $1/3$", "in digits"),
        ("= 1 000", "in digits"),
        ("= 6.02 × 10^23", "6.02e23"),
        ("= 10^3", "in digits"),
        ("= 3.5 km ± 100 m", "tolerance in km"),
        ("= 1,000", "Write 1000 or 1.000"),
    ],
)
def test_a_quiz_that_cannot_be_marked(deck, inside, cause):
    [(line, message)] = deck.problems(f"## a\n\n::: quiz\nWhich?\n{inside}\n:::")
    assert line == 3
    assert cause in message


def names_in(lecture):
    return [quiz.id for quiz in lecture.quizzes]


def test_a_quiz_keeps_its_name_when_it_moves_or_its_explanation_changes(deck):
    quiz = "::: quiz\nIs $x$ [it](#/1)?\n- [x] a\n  > {}\n- [ ] b\n:::\n"
    [name] = names_in(deck.lecture(quiz.format("one")))
    assert names_in(deck.lecture("[a](#/2) $y$\n\n" + quiz.format("two"))) == [name]
    assert names_in(deck.lecture(quiz.replace("$x$", "$y$"))) != [name]


def test_the_same_question_on_two_slides_is_two_quizzes(deck):
    quiz = "## a\n\n$x = {0}$\n\n::: quiz\nWhat is it?\n= {0}\n:::\n"
    lecture = deck.lecture(f"{quiz.format(1)}---\n{quiz.format(2)}")
    first, second = names_in(lecture)
    assert first != second
    assert [second, first] == names_in(deck.lecture(f"{quiz.format(2)}---\n{quiz.format(1)}"))
    assert lecture.slides[1].body.count(f'"question:{second}"') == 2


@pytest.mark.parametrize(
    ("inside", "name"),
    [
        ("![i](a.png) &amp; &euro;\n\n<https://a.org>\n\n= 3", "7558aa7d"),
        ("<table><tr><td>a</td><td>b</td></tr></table>\n\n= 2.5 m\n> why", "fb8e20fc"),
        ('1. one\n2. two *t*\n\n- [x] [l](#/0 "t")\n  > w\n- [ ] plain words', "7eb0a2ae"),
        ("\n- [x] $x^2 < \\alpha$ {a, b}\n  > w\n- [ ] b", "2a09be0e"),
        ("1. one\n2. two *t*\n- [x] <file-name> &amp; &euro;\n  > w\n- [ ] b", "d6874f43"),
        ('\n\n- [x] `a<b & "c"`\n  > w\n- [ ] b', "e24eaeaf"),
        ("[s]{.mark}\n\n> [!NOTE]\n> n\n\n- [x] List<int> a\xa0b\n  > w\n- [ ] H~2~O", "d4466473"),
        ("<table><tr><td>a</td><td>b</td></tr></table>\n= 2.5 m\n> why", "fb8e20fc"),
        ("```math\nz\n```\n- [x] List<int> `x`{.python}\n  > w\n- [ ] b", "8a2398c7"),
        ("<svg><text>t</text></svg>\n\n= 2.5 m\n> why", "e3b0c442"),
        ("$$\na=b\n$$\n- [x] x[^n]\n  > w\n- [ ] b", "9803b1e3"),
        ("> [!NOTE]\n> n\n\n- [x] {a, b} a\xa0b\n  > w\n- [ ] <file-name>", "0d386575"),
        ("\n\n- [x] H~2~O\n  > w\n- [ ] <b>x</b> ``", "e50b988e"),
        ("```math\nz\n```\n\n```python\nx=1\n```\n\n- [x] a -- b\n  > w\n- [ ] b", "706df3e5"),
        ("| a | $b$ |\n|---|---|\n| c | *d* |\n\n= 2.5 m\n> why", "377d0b31"),
        ("```python\nx=1\n```\n\na) x\nb) y\n\n= 2.5 m\n> why", "416d49d7"),
        ("<svg><text>t</text></svg>\n\n- [x] \\eqref{e}\n  > w\n- [ ] b", "e74d42aa"),
        (
            "<table><tr><td>a</td><td>b</td></tr></table>\n- [x] $5 and $8\n  > w\n- [ ] b",
            "e15faf6e",
        ),
        ("| a | $b$ |\n|---|---|\n| c | *d* |\n- [x] a\n  b a\xa0b\n  > w\n- [ ] b", "5bbb0fb5"),
        ("| a | $b$ |\n|---|---|\n| c | *d* |\n\n= 2.5 m\n> why", "377d0b31"),
        ("T\n: d\n\n```python\nx=1\n```\n- [x] x[^n] a\n  b\n  > w\n- [ ] b", "2dd0c0cb"),
        ("\n- [x] a\n  b $\\R$\n  > w\n- [ ] b", "a8f07203"),
        ("*em* **b** a<br>b\n- [x] [a] b ``\n  > w\n- [ ] b", "6edc0335"),
        ("\n- [x] H~2~O\n  > w\n- [ ] \\(y\\)", "075e58ad"),
        ("::: notes\nn\n:::\n= 2.5 m\n> why", "e3b0c442"),
        ("<!-- c -->\n\n= 3", "e3b0c442"),
        ("a) x\nb) y\n\n$$\na=b\n$$\n- [x] [r][ref]\n  > w\n- [ ] b", "f6ff706b"),
        ("| a |\n|---|\n| c |\n\n: Cap\n\n- [x] \\eqref{e}\n  > w\n- [ ] `=w.a`", "c44c1099"),
        ("::: key\nk\n:::\n\n- [x] `=w.a` ![i](a.png)\n  > w\n- [ ] b", "6f88cbe1"),
        ("\n\n- [x] a < b > c & d a\n  b\n  > w\n- [ ] b", "a6b06e49"),
        ("\n\n- [x] $x^2 < \\alpha$\n  > w\n- [ ] b", "688c75a1"),
        ("<div>\nin\n</div>\n\n$$\na=b\n$$\n\n- [x] a -- b y^[inl]\n  > w\n- [ ] b", "9183c8e7"),
    ],
)
def test_a_quiz_has_the_name_under_which_the_last_release_stored_its_answers(deck, inside, name):
    deck.add("slides/a.png")
    deck.add("slides/r.bib", "@book{k, author={A B}, year=2000}")
    head = "---\nbibliography: r.bib\nmacros: {R: r}\n---\n$$e \\label{e}$$"
    text = f"{head}\n\n::: quiz\n{inside}\n:::\n\n[^n]: n\n\n[ref]: #/0"
    assert names_in(deck.lecture(text)) == [name]
