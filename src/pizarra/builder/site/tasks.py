"""What a reader can work on, as static/js/lecture/refiling.js reads it."""

from collections.abc import Iterable

from ..deck import Deck, Page
from ..markdown.lecture import Task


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
