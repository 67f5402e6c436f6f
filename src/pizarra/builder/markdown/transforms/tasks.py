"""Names each cell and quiz. A student's work is stored under that name, so it must outlast edits.

The name is its label, or else a hash of its text. Those that are alike are told apart by what
stands around them. `static/js/lecture/refiling.js` follows a task whose name has changed.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..document import Document
from ..lecture import CellBlock, Task
from ..tree import HEADINGS, Node
from .quiz_wording import wording_of

_BRIEF = 32  # characters: options no longer than this share a row


class _Place(NamedTuple):
    above: str = ""  # the block before it, with a quiz's own pictures and code
    heading: str = ""
    slide: str = ""


def name_tasks(root: Node, doc: Document) -> None:
    lecture = doc.lecture
    places = dict(_places(root, doc))
    cells = {n: p for n, p in enumerate(lecture.programs) if isinstance(p, CellBlock)}
    shown = {int(n.attrs["data-program"]): p for n, p in places.items() if n.tag != "form"}
    found = [(cell.label, cell.text, shown.get(n, _Place())) for n, cell in cells.items()]
    lecture.cell_tasks = dict(zip(cells, _tasks(found, "-"), strict=True))

    quizzes = {form: wording_of(form) for form in root.find("form") if _is_quiz(form)}
    found = [
        (quiz.attrs.get("id", ""), "\n".join(lines), places.get(quiz, _Place()))
        for quiz, lines in quizzes.items()
    ]
    for (quiz, lines), task in zip(quizzes.items(), _tasks(found, ":"), strict=True):
        _give_name(quiz, task.id, lines)
        if quiz in places:
            lecture.quizzes.append(task)


def _is_quiz(node: Node) -> bool:
    return node.attrs.get("data-quiz") == ""


def _give_name(quiz: Node, name: str, lines: list[str]) -> None:
    question, answers = quiz.children[:2]
    quiz.attrs["data-quiz"], question.attrs["id"] = name, f"question:{name}"
    labelled = answers if "role" in answers.attrs else answers.find("input")[0]
    labelled.attrs["aria-labelledby"] = f"question:{name}"
    if labelled is answers and max(map(len, lines[-len(answers.children) :]), default=0) <= _BRIEF:
        answers.give({"class": "brief"})


def _places(root: Node, doc: Document) -> Iterator[tuple[Node, _Place]]:
    """Of each program and quiz that is on a slide, and not in its notes."""

    def said(node: Node) -> str:
        if node.tag == "#notes":
            return ""
        if number := node.attrs.get("data-program"):
            cell = doc.lecture.programs[int(number)]
            return cell.text if isinstance(cell, CellBlock) and cell.echo else ""
        own = node.text + node.attrs.get("src", "") + "*" * ("data-right" in node.attrs)
        return "".join(own.split()) + "".join(map(said, node.children))

    for slide in root.children:
        nodes = [n for n in slide.find() if n.tag in HEADINGS or _is_task(n)]
        whole, heading = said(slide) if any(map(_is_task, nodes)) else "", ""
        for node in (node for node in nodes if not node.within("#notes")):
            if node.tag in HEADINGS:
                heading = heading if node.within("form") else node.plain
                continue
            above = node.neighbour(-1) or Node("")
            words = "" if above.tag in HEADINGS or _is_task(above) else said(above)
            yield node, _Place(words + (said(node) if _is_quiz(node) else ""), heading, whole)


def _is_task(node: Node) -> bool:
    return _is_quiz(node) or "data-program" in node.attrs


def _tasks(found: list[tuple[str, str, _Place]], joiner: str) -> Iterator[Task]:
    """From each one's label, text and place."""
    alike = defaultdict[str, list[_Place]](list)
    for _, text, place in found:
        alike[text].append(place)
    # A sign of a place is of use only if nothing alike has it too.
    signs = {text: _signs(text, places) for text, places in alike.items()}
    times = Counter(sign for rows in signs.values() for row in rows for sign in row)
    names, texts = Counter[str](), Counter[str]()
    for label, text, _ in found:
        own = [sign if times[sign] == 1 else "" for sign in signs[text][texts[text]]]
        name = label or _hash(text)
        names[name] += 1
        texts[text] += 1
        # Format 2 numbered those that are alike.
        former = [
            word + (f"{joiner}{count}" if count > 1 else "")
            for word, count in ((name, names[name]), (_hash(text), texts[text]))
        ]
        sign = "" if label or len(alike[text]) == 1 else next(filter(None, own), "")
        by_label = _hash(label) if label and names[name] == 1 else ""
        yield Task(f"{name}{joiner}{sign}" if sign else former[0], [by_label, *own], former)


def _signs(text: str, places: list[_Place]) -> list[list[str]]:
    """The last is of the text alone."""
    return [
        [part and _hash(f"{text}\0{index}{part}") for index, part in enumerate((*place, text))]
        for place in places
    ]


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
