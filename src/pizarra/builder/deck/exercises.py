"""Joins a lecture's exercise blocks to their functions."""

from dataclasses import dataclass

from ...kit.text import Locale
from ..markdown.lecture import ExerciseBlock, Lecture, Slide, place_of
from ..problems import BuildError, Problem, suggest
from ..widgets.exercises import Proved, prove
from ..widgets.loaded import Library
from .catalogues import Catalogues


@dataclass(frozen=True)
class Exercise:
    block: ExerciseBlock
    proved: Proved


def embed_exercises(
    lecture: Lecture, library: Library, catalogues: Catalogues
) -> tuple[dict[int, Exercise], list[Problem]]:
    """By number among the lecture's programs, and what is wrong with them."""
    exercises: dict[int, Exercise] = {}
    problems: list[Problem] = []
    id_lines: dict[str, int] = {}
    markup = "".join(part for slide in lecture.slides for part in slide.markup)
    for number, block in enumerate(lecture.programs):
        if not isinstance(block, ExerciseBlock) or place_of(number) not in markup:
            continue
        if (line := id_lines.setdefault(block.id, block.line)) != block.line:
            message = (
                f"The exercise id '{block.id}' is already used on line {line}. "
                f"Give this one its own, as in id: {block.id}2."
            )
            problems.append(lecture.problem(block.line, message))
        try:
            loaded = library.load_exercise(block.name)
            locale = Locale(lecture.language, catalogues.exercise(loaded, lecture.language))
            exercises[number] = Exercise(block, prove(loaded, locale))
        except KeyError:
            hint = suggest(block.name, library.exercise_names())
            message = f"There is no exercise named '{block.name}' in widgets/. {hint}"
            problems.append(lecture.problem(block.line, message))
        except BuildError as error:
            problems += error.problems
    for slide in lecture.slides:
        _stand_beside_widget(slide, [place_of(number) for number in exercises])
    return exercises, problems


def _stand_beside_widget(slide: Slide, places: list[str]) -> None:
    """Above a widget it would leave the figure no room, so it goes where the guide's message is."""
    for place in reversed(places):
        if slide.widgets and place in slide.body:
            slide.body, slide.message = slide.body.replace(place, ""), place + slide.message
