"""Read one lecture from top to bottom, noting each problem and carrying on."""

from collections.abc import Mapping
from pathlib import Path

from ..problems import Problem
from .dialect import Dialect, dialect_of
from .document.dividing import divide
from .document.front_matter import folder_language, split_front_matter
from .document.includes import Includes
from .document.respelling import respelled
from .files import composed
from .lecture import Lecture
from .media.embeds import with_embeds
from .options import Options, overlaid
from .passages.renderer import Renderer
from .programs import take_programs
from .report import Report
from .scholarly.apparatus import Apparatus
from .slides.assembly import Assembly
from .slides.classes import name_unstyled_classes
from .slides.look import Looks
from .slides.title_slide import mark_title_slides
from .source import Line, read_lines
from .syntax.quiz import telling_repeats_apart


def read_lecture(
    path: Path,
    deck: Path,
    *,
    notes: bool = True,
    drafts: bool = True,
    shared: Mapping[str, Options] | None = None,
) -> tuple[Lecture, list[Problem]]:
    """As much of the lecture as can be read, and all that is wrong with it.

    Without `notes`, nothing of them is kept. Without `drafts`, a draft is read no further.
    `shared` has the deck's options: under "" for every lecture, and under a language for its own.
    """
    lecture = Lecture(path, composed(path.stem), folder_language(path.parent.name) or "en")
    report = Report(lecture)
    if not path.resolve().is_relative_to(deck.resolve()):
        report.complain(1, "This file is outside the deck's folder. Copy it into the deck.")
        return lecture, report.close()
    try:
        options, lines = _read_head(report, shared or {})
        if drafts or not lecture.is_draft:
            _read_slides(report, deck, options, lines, notes=notes, remarks=drafts)
    except OSError as error:
        report.complain(1, f"The file cannot be read: {error.strerror}.")
    return lecture, report.close()


def _read_head(report: Report, shared: Mapping[str, Options]) -> tuple[Options, list[Line]]:
    """The lecture's options over the deck's, and the lines after its front matter."""
    lecture = report.lecture
    front, options, lines = split_front_matter(
        read_lines(lecture.path, report.complain), lecture.path, report.complain, report.warn
    )
    lecture.language = front.get("lang", lecture.language)
    lecture.description = front.get("description", "")
    lecture.cover = front.get("cover")
    lecture.is_draft = "draft" in front
    for language in (lecture.language, ""):
        options = overlaid(shared.get(language, {}), options)
    return options, lines


def _read_slides(
    report: Report, deck: Path, options: Options, lines: list[Line], *, notes: bool, remarks: bool
) -> None:
    lecture, complain, warn = report.lecture, report.complain, report.warn
    placed = {
        key: (value, line if path == lecture.path else lecture.add_source(path) + line)
        for key, (value, path, line) in options.items()
    }
    includes = Includes(lecture, deck, complain, warn)
    lines, comments = list(includes.gather(lines, (lecture.path.resolve(),))), includes.comments
    dialect = dialect_of(lecture.path, options, lines, comments)
    apparatus = Apparatus(lecture, deck, options, dialect, report.problems)
    typed = respelled(lines, dialect, placed, comments, warn)
    lecture.programs, lines = take_programs(typed, placed, complain, warn)
    lines = apparatus.take_definitions(with_embeds(lines, complain, warn))
    slides, by_headings = divide(lines, options, comments, dialect, lecture.path, warn)

    assembly = Assembly(report, placed, Renderer(report, deck, apparatus, notes))
    looks = Looks(placed, comments, dialect is Dialect.MARP, warn)
    title_look = looks.of_title_slide()
    for own in slides:
        assembly.add(own[0].number, *looks.take(own), with_remarks=remarks)
    mark_title_slides(lecture.slides, bool(lecture.cover))
    assembly.open(title_look, dialect, by_headings)
    for slide in apparatus.add_references():
        assembly.dress(slide, looks.take([])[0])
    apparatus.finish()
    name_unstyled_classes(lecture, typed, looks.class_lines, deck, dialect)
    rename_quizzes = telling_repeats_apart()
    for slide in lecture.slides:
        slide.rewrite(rename_quizzes)
    if not lecture.slides and not report.problems:
        complain(1, "The file has no slides. Start one with a heading: # Title")
