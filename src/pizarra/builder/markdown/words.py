"""The words that we add to a lecture, such as "Figure". They are English until it is translated."""

import html
import re
from collections.abc import Mapping

from .lecture import Lecture

_WORD = re.compile(r"<span data-say>([^<]*)</span>")


def say(word: str) -> str:
    return f"<span data-say>{word}</span>"


def translate(lecture: Lecture, words: Mapping[str, str]) -> None:
    def translated(markup: str) -> str:
        return _WORD.sub(lambda word: html.escape(words.get(word[1], word[1])), markup)

    for slide in lecture.slides:
        if say(slide.title) in slide.body.partition("</h2>")[0]:
            slide.title = words.get(slide.title, slide.title)
        slide.rewrite(translated)
