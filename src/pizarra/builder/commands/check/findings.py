"""A finding names its file and its slide."""

from ...deck import Page
from ...markdown.lecture import Slide
from ...problems import Problem


def on_slide(page: Page, slide: Slide, message: str, line: int | None = None) -> Problem:
    number = page.lecture.slides.index(slide) + 1
    title = f" ({slide.title})" if slide.title else ""
    return page.lecture.problem(line or slide.line, f"slide {number}{title}: {message}")
