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


def test_a_quiz_keeps_its_name_when_it_moves_or_its_explanation_changes(deck):
    quiz = "::: quiz\nIs $x$ [it](#/1)?\n- [x] a\n  > {}\n- [ ] b\n:::\n"
    [name] = deck.lecture(quiz.format("one")).quiz_ids
    assert deck.lecture("[a](#/2) $y$\n\n" + quiz.format("two")).quiz_ids == [name]
    assert deck.lecture(quiz.replace("$x$", "$y$")).quiz_ids != [name]


def test_the_same_question_on_two_slides_is_two_quizzes(deck):
    quiz = "## a\n\n$x = {0}$\n\n::: quiz\nWhat is it?\n= {0}\n:::\n"
    lecture = deck.lecture(f"{quiz.format(1)}---\n{quiz.format(2)}")
    first, second = lecture.quiz_ids
    assert [first] == deck.lecture(quiz.format(1)).quiz_ids
    assert lecture.slides[1].body.count(f'"question:{second}"') == 2
