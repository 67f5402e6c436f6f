"""A student's work stays with its task, whatever the lecturer publishes next."""

import json

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck

PIECE = '''
import pizarra as pz

@pz.exercise
def {0}(x):
    """Twice as much as it is given."""
    return 2 * x  # blank

@{0}.check
def check(attempt):
    attempt.given(3).returns(6)
'''
PICTURES = {f"slides/{c}.svg": f'<svg xmlns="http://www.w3.org/2000/svg" id="{c}"/>' for c in "rb"}


def cell(title, prompt="", label=""):
    options = f"#| label: {label}\n" if label else ""
    return f"## {title}\n\n{prompt}\n\n```{{python}}\n{options}# Your turn\npass\n```\n"


def quiz(picture, opening="quiz"):
    red, blue = ("x", " ") if picture == "r" else (" ", "x")
    options = f"- [{red}] red\n- [{blue}] blue"
    return f"## Q\n\n::: {opening}\nWhich colour?\n\n![]({picture}.svg)\n\n{options}\n:::\n"


A, B, RED, BLUE = cell("Task A"), cell("Task B"), quiz("r"), quiz("b")


@pytest.fixture
def student(visit, publish, tmp_path):
    class Student:
        opened, deploys = None, 0

        def finds(self, *slides, name="a", more=None):
            """Publishes these as the whole site, and opens them."""
            files = PICTURES | {f"slides/{name}.md": "\n---\n\n".join(slides)} | (more or {})
            self.deploys += 1
            if self.opened:
                deck = write_deck(tmp_path / str(self.deploys), files)
                self.opened.host.files = build_site(deck)
                return self.opens(f"{name}/")
            self.opened = visit(publish(files), f"{name}/", python=False)
            self.page = self.opened.page
            return self

        def opens(self, path):
            self.opened.open(f"{path}?{self.deploys}")
            return self

        def at(self, selector, index):
            task = self.page.locator(selector).nth(index)
            task.evaluate("e => Reveal.slide(Reveal.getIndices(e.closest('section')).h)")
            return task

        def types(self, index, text):
            task = self.at(".program", index)
            task.locator(".source").click()
            task.locator(".cm-content").fill(text)

        def chooses(self, index, option):
            self.at("[data-quiz]", index).get_by_label(option).check()

        def has_cells(self, *texts):
            for index, text in enumerate(texts):
                expect(self.at(".program", index).locator(".source")).to_contain_text(
                    text or "pass"
                )

        def has_quizzes(self, *states):
            for index, state in enumerate(states):
                quiz = self.at("[data-quiz]", index)
                expect(quiz.locator(".verdict")).to_be_attached()
                expect(quiz).to_have_attribute("data-state", state)

    return Student()


def test_tasks_that_are_alike_keep_their_own_work_as_they_move(student):
    student.finds(A, B, RED, BLUE)
    student.types(0, "mine_a")
    student.types(1, "mine_b")
    student.chooses(0, "red")
    student.chooses(1, "red")
    student.finds(cell("Task 0"), A, B, BLUE, RED)
    student.has_cells("", "mine_a", "mine_b")
    student.has_quizzes("failed", "passed")

    student.finds(cell("Task 0"), cell("Task A", "Now with a prompt."), cell("Task B", "Too."), RED)
    student.has_cells("", "mine_a", "mine_b")
    student.has_quizzes("passed")


def test_work_is_not_given_to_a_like_task_when_its_own_is_removed(student):
    first, second, third = (cell("Exercise", f"Find the {what}.") for what in ("sum", "mean", "sd"))
    student.finds(first)
    student.types(0, "mine")
    student.finds(second, first)
    student.has_cells("", "mine")
    student.finds(second, third)
    student.has_cells("", "")
    task = student.at(".program", 0)
    expect(task.locator(".status")).to_have_text("Your code is in “Earlier versions”.")
    student.finds(first)
    student.has_cells("mine")


def test_a_label_or_a_new_name_for_the_lecture_takes_the_work_along(student):
    student.finds(A, RED)
    student.types(0, "mine")
    student.chooses(0, "red")
    labelled = cell("First task", label="first"), quiz("r", "{.quiz #colour}")
    student.finds(*labelled)
    student.has_cells("mine")
    student.has_quizzes("passed")

    student.finds(B, name="other", more={"slides/renamed.md": "\n---\n\n".join(labelled)})
    student.has_cells("")
    student.opens("")
    expect(student.page.locator("[data-progress=quiz]")).to_contain_text("1/1")
    expect(student.page.locator(".strays")).to_be_hidden()
    student.opens("renamed/").has_cells("mine")
    student.has_quizzes("passed")

    student.finds(B, name="other").opens("")
    student.page.get_by_text("renamed or removed").click()
    assert student.page.locator(".strays :is(h3, pre)").all_text_contents() == ["renamed", "mine"]


def test_a_renamed_exercise_offers_the_earlier_code(student):
    def publish(name):
        student.finds(f"```exercise {name}\n```", more={"widgets/piece.py": PIECE.format(name)})

    publish("double")
    student.types(0, "def double(x): return x + x")
    publish("twice")
    exercise = student.at(".program", 0)
    expect(exercise.locator(".status")).to_contain_text("Earlier versions")
    exercise.get_by_label("Earlier versions").select_option(index=1)
    student.has_cells("return x + x")


def test_the_work_of_format_2_opens_whole_in_place_and_from_a_file(student, request):
    exported = request.path.with_name("work-format-2.json")
    entries = json.loads(exported.read_bytes())["entries"]

    def is_whole():
        student.opens("a/").has_cells("mine_a", "mine_b")
        student.has_quizzes("passed", "failed")
        expect(student.at(".program", 1).locator("select option")).to_have_count(2)
        student.opens("")
        expect(student.page.locator("[data-progress=quiz]")).to_contain_text("1/2")

    student.finds(A, B, RED, BLUE)
    prefix = f"pizarra:{student.page.evaluate('new URL(`..`, location).pathname')}:"
    store = "entries => Object.assign(localStorage, entries)"
    student.page.evaluate(store, {prefix + key: text for key, text in entries.items()})
    is_whole()
    student.page.evaluate("localStorage.clear()")
    student.opens("").page.locator(".transfer input").set_input_files(exported)
    expect(student.page.locator("[data-progress=quiz]")).to_contain_text("1/2")
    is_whole()


def test_the_course_shares_a_quiz_between_languages_and_keeps_its_earlier_answer(visit, course):
    opened = visit(course, "", python=False)
    prefix = f"pizarra:{opened.page.evaluate('location.pathname')}:"
    answer = {f"{prefix}answer:2-backpropagation:7e72c1e8": '{"given":["32"],"isMarked":true}'}
    opened.page.evaluate("entries => Object.assign(localStorage, entries)", answer)
    for language in "es", "en":
        quiz = opened.open(f"{language}/2-backpropagation/").page.locator("#count-parameters")
        expect(quiz).to_have_attribute("data-state", "passed")
