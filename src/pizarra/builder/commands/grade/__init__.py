"""`pizarra grade`: runs every check again on what students have handed in."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from ...deck import Deck, read_deck
from ...problems import BuildError, Problem
from ...site.output import check_destination
from ..chromium import chromium, in_parallel
from .examiner import Examiner, Paper, Result, Task, paper_of
from .reports import Marked, feedback_folder, write_reports
from .submissions import Inbox, Submission

_STUDENTS_A_BROWSER = 5  # fewer do not repay its start
_MOST_CHARACTERS = 100_000


def grade_work(folder: Path, work: Path, out: Path) -> None:
    """Raises BuildError."""
    inbox, deck = Inbox(work), read_deck(folder)
    check_destination(deck.folder, feedback_folder(out))
    tasks = _tasks(deck)
    submissions = _sifted(inbox, deck, tasks)
    for remark in inbox.remarks:
        click.echo(remark, err=True)
    if not submissions:
        raise BuildError([Problem(work, None, "There is no work on this deck here.")])
    texts = [_texts(submission, tasks) for submission in submissions]
    results: list[dict[str, Result]] = [{} for _ in texts]
    if any(texts):
        progress = Progress(console=Console(stderr=True), transient=True)
        bar = progress.add_task("Marking", total=len(texts))
        with paper_of(deck, tasks) as paper, progress:
            results = _in_browsers(paper, tasks, texts, partial(progress.advance, bar))
    marked = [Marked(*pair) for pair in zip(submissions, results, strict=True)]
    write_reports(deck, tasks, marked, inbox.remarks, out)
    click.echo(f"Wrote {out}, with {len(marked)} marked and {len(inbox.remarks)} remarked on.")
    click.echo(f"Feedback and the commonest mistakes: {feedback_folder(out) / 'index.html'}")


def _tasks(deck: Deck) -> list[Task]:
    """Once each, in the deck's first language that has it."""
    tasks: dict[str, Task] = {}
    for page in deck.pages_for(deck.languages[0]):
        for exercise in page.exercises.values():
            column, file = exercise.block.id, exercise.proved.file
            if column == "student" or (
                column in tasks and tasks[column].exercise.proved.file != file
            ):
                column = f"{page.name}/{column}"
            tasks.setdefault(column, Task(column, page, exercise))
    return [*tasks.values()]


def _texts(submission: Submission, tasks: Sequence[Task]) -> dict[str, str]:
    texts = ((task.column, submission.text_of(task.exercise.proved.file)) for task in tasks)
    return {
        column: text[:_MOST_CHARACTERS].encode(errors="replace").decode()
        for column, text in texts
        if text is not None
    }


def _sifted(inbox: Inbox, deck: Deck, tasks: Sequence[Task]) -> list[Submission]:
    """Anyone can type another's name, so no file replaces another unless they are the same."""
    lectures = {page.name for page in deck.pages}
    kept: dict[tuple[str, str], list[Submission]] = {}
    for each in inbox.submissions:
        named = {key.split(":")[1] for key in each.entries if ":" in key}
        is_ours = each.lecture in lectures or _texts(each, tasks) or named & lectures
        if not is_ours and (each.lecture or each.entries):
            inbox.remark(each.file, "not marked. It has no work on these lectures.")
            continue
        earlier = kept.setdefault((each.student.casefold(), each.lecture), [])
        if same := next((other for other in earlier if other.entries == each.entries), None):
            inbox.remark(each.file, f"not marked. It repeats {same.file}.")
            continue
        if earlier:
            inbox.remark(each.file, f"repeats the name in {earlier[0].file}. Each has a row.")
        earlier.append(each)
    return [each for key in sorted(kept) for each in kept[key]]


def _in_browsers(
    paper: Paper, tasks: Sequence[Task], texts: list[dict[str, str]], advance: Callable[[], None]
) -> list[dict[str, Result]]:
    results: list[dict[str, Result]] = [{} for _ in texts]
    waiting = [*enumerate(texts)]
    turns = iter(waiting)  # which the browsers share

    def work() -> None:
        with chromium() as browser:
            examiner = Examiner(browser, paper)
            _prove(examiner, tasks)
            for index, own in turns:
                results[index] = examiner.mark(own)
                advance()

    in_parallel(work, 1 + len(texts) // _STUDENTS_A_BROWSER, waiting.clear)
    return results


def _prove(examiner: Examiner, tasks: Sequence[Task]) -> None:
    """If a solution could not pass here, a whole class would fail in silence."""
    results = examiner.mark({task.column: task.exercise.proved.standalone for task in tasks})
    message = (
        "The solution of '{}' does not pass when it is marked: {} There, a check can give and get "
        "only numbers, text, collections, functions and objects of the classes in widgets/, and "
        "the student's code cannot open a file that only hidden checks use: pass its contents."
    )
    if failed := [task for task in tasks if not results[task.column].passed]:
        raise BuildError(
            page.lecture.problem(exercise.block.line, message.format(name, results[name].feedback))
            for name, page, exercise in failed
        )
