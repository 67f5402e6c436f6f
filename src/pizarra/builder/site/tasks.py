"""What a reader can work on, as static/js/lecture/refiling.js and config.js read it."""

from collections.abc import Callable, Iterable

from ..deck import Deck, Page
from ..markdown.lecture import Task, place_of


def tasks_of(page: Page) -> dict[str, list[Task]]:
    """By kind. All but cells can be got right."""
    challenges = [name for name, embedded in page.widgets.items() if embedded.block.goal]
    cells = page.cells.by_number
    return {
        "challenge": [Task(name, [], [name]) for name in challenges],
        "exercise": [Task(name, [], [name]) for name in page.exercise_ids],
        "quiz": page.lecture.quizzes,
        "cell": [task for n, task in page.lecture.cell_tasks.items() if cells[n].is_live],
    }


def work_spec(deck: Deck, pages: Iterable[Page], *kinds: str) -> dict[str, object]:
    """Those pages' tasks of those kinds, and what else the site has for work to belong to."""
    exercises = (exercise for page in deck.pages for exercise in page.exercises.values())
    return {
        "tasks": [
            {"kind": kind, "lecture": page.name, **task._asdict()}
            for page in pages
            for kind, tasks in tasks_of(page).items()
            for task in tasks
            if kind in kinds or not kinds
        ],
        "lectures": sorted({page.name for page in deck.pages}),
        "exercises": sorted({exercise.proved.file for exercise in exercises}),
    }


def hand_in_spec(page: Page) -> dict[str, object]:
    """What static/js/lecture/hand-in.js reads."""
    exercises = [
        {"id": each.block.id, "path": each.proved.file, "edition": each.proved.edition}
        for each in page.exercises.values()
    ]
    quizzes = [task.id for task in page.lecture.quizzes]
    lecture = {"lecture": page.name, "title": page.lecture.title}
    return {**lecture, "exercises": exercises, "quizzes": quizzes}


def pieces_spec(deck: Deck, page: Page, url: Callable[[str], str]) -> dict[str, object]:
    """Where each exercise that its widgets call is set: on this page, or else in its language."""
    called = {file for embedded in page.widgets.values() for file in embedded.loaded.exercises}
    language = page.lecture.language
    nearest_last = sorted(deck.pages, key=lambda p: (p.lecture.language == language, p is page))
    return {
        exercise.proved.file: {
            "id": exercise.block.id,
            "href": f"{'' if other is page else url(other.folder) + '/'}#/{index}",
            "lecture": other.lecture.title,
            "slide": index + 1,
        }
        for other in nearest_last
        for number, exercise in other.exercises.items()
        if exercise.proved.file in called
        for index, slide in enumerate(other.lecture.slides)
        if any(place_of(number) in part for part in slide.markup)
    }
