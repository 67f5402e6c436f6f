"""The words that we add to a lecture, such as "Figure". They are English until it is translated."""

import html
import re
from collections.abc import Mapping

from .lecture import Lecture
from .tree import Node, text

_WORD = re.compile(r"<span data-say>([^<]*)</span>")


def say(word: str) -> str:
    return f"<span data-say>{word}</span>"


def word(english: str) -> Node:
    return Node("span", attrs={"data-say": ""}, children=[text(english)])


def translate(lecture: Lecture, words: Mapping[str, str]) -> None:
    def translated(markup: str) -> str:
        return _WORD.sub(lambda said: html.escape(words.get(said[1], said[1])), markup)

    for slide in lecture.slides:
        if say(slide.title) in slide.body.partition("</h2>")[0]:
            slide.title = words.get(slide.title, slide.title)
        slide.rewrite(translated)
