"""The marks as CSV, a page for each student, and one of the commonest mistakes."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ....kit.text import Locale
from ...deck import Deck
from ...deck.catalogues import Catalogues
from ...paths import ENGINE
from ...site.output import write_site
from .examiner import Result, Task
from .submissions import Submission

_MOST_SHOWN = 5  # mistakes, or answers


class Marked(NamedTuple):
    submission: Submission
    results: dict[str, Result]  # of the exercises that were attempted, by column

    @property
    def passed(self) -> list[str]:
        return [column for column, result in self.results.items() if result.passed]


def feedback_folder(out: Path) -> Path:
    return out.with_name(f"{out.stem}-feedback")


def write_reports(
    deck: Deck, tasks: Sequence[Task], marked: Sequence[Marked], remarks: Sequence[str], out: Path
) -> None:
    quizzes = [*dict.fromkeys((p.name, q.id) for p in deck.pages for q in p.lecture.quizzes)]
    answers = [{quiz: a for quiz in quizzes if (a := m.submission.answers(*quiz))} for m in marked]
    language = deck.languages[0]
    templates = Environment(
        loader=FileSystemLoader(ENGINE / "templates/marks"),
        autoescape=True,
        undefined=StrictUndefined,
    )
    translate = Locale(language, Catalogues(deck.folder).marks(language)).translate
    templates.globals |= {"tasks": tasks, "quizzes": quizzes, "language": language, "_": translate}
    names = [f"{n}-{_slug(each.submission.student)}.html" for n, each in enumerate(marked, 1)]
    rows = [*zip(names, marked, answers, strict=True)]
    pages = {
        name: templates.get_template("student.html").render(marked=each, answers=own)
        for name, each, own in rows
    }
    pages["index.html"] = templates.get_template("class.html").render(
        rows=rows,
        remarks=remarks,
        mistakes={task.column: _mistakes(task, marked) for task in tasks},
        votes={quiz: _votes([own[quiz] for own in answers if quiz in own]) for quiz in quizzes},
    )
    files = {name: html.encode(errors="replace") for name, html in pages.items()}
    write_site(files, feedback_folder(out))
    with out.open("w", encoding="utf-8-sig", newline="") as file:
        table, columns = csv.writer(file), [task.column for task in tasks]
        table.writerow(["student", *columns, "exercises passed", "questions answered", "file name"])
        for _, each, own in rows:
            marks = [int(column in each.passed) for column in columns]
            student, path = map(_as_text, (each.submission.student, each.submission.file))
            table.writerow([student, *marks, sum(marks), len(own), path])


def _mistakes(task: Task, marked: Sequence[Marked]) -> list[tuple[int, Result, str]]:
    """How many made each, with one's result and code. They are alike if only numbers differ."""
    groups: dict[str, list[tuple[Result, str]]] = {}
    for submission, results in marked:
        if (result := results.get(task.column)) and not result.passed:
            text = submission.text_of(task.exercise.proved.file) or ""
            key = re.sub(r"[-−]?\d[\d.e+−-]*", "", result.feedback)
            groups.setdefault(key, []).append((result, text))
    commonest = sorted(groups.values(), key=len, reverse=True)[:_MOST_SHOWN]
    return [(len(group), *group[0]) for group in commonest]


def _votes(answers: list[list[list[str]]]) -> list[list[tuple[str, int]]]:
    """The commonest first answers, and last ones."""
    turns = (Counter(" ".join(each[turn]) for each in answers) for turn in (0, 1))
    return [counts.most_common(_MOST_SHOWN) for counts in turns]


def _slug(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:50]


def _as_text(cell: str) -> str:
    """A spreadsheet would run what starts like a formula, and some part a row at semicolons."""
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", cell)
