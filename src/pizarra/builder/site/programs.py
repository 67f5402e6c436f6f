"""A lecture's cells and exercises as its page sees them."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..deck import Page
from ..deck.withholding import Secrets

_LEXER, _FORMATTER = PythonLexer(stripnl=False), HtmlFormatter(cssclass="highlight")


@lru_cache(maxsize=512)
def highlighted(text: str) -> Markup:
    return Markup(highlight(text, _LEXER, _FORMATTER).strip())


def programs_spec(
    page: Page, folder: str, data: Callable[[str], Mapping[str, str]], secrets: Secrets
) -> dict[str, object]:
    """What static/js/features/code/main.js reads. `folder` is the lecture's, from the deck's."""
    exercises = {
        exercise.block.id: {
            "name": exercise.proved.loaded.name,
            "module": exercise.proved.loaded.address.module,
            "path": exercise.proved.file,
            "starter": exercise.proved.starter,
            "edition": exercise.proved.edition,
            "catalogue": secrets.sifted(exercise.proved.locale.catalogue),
            "hasHiddenChecks": exercise.proved.hidden_data is not None,
            "data": data(exercise.proved.file),
        }
        for exercise in page.exercises.values()
    }
    steps = [
        {"id": cell.id, "text": step.text, "size": step.size, "mayFail": step.may_fail}
        | {"warns": step.warns, "isLive": cell.is_live, "seconds": step.seconds}
        for cell, step in page.cells.steps
    ]
    cells = {
        "steps": steps,
        "name": page.cells.name,
        "package": page.cells.package,
        "folder": folder,
        "catalogue": page.cells.catalogue,
        "data": data(page.cells.name),
    }
    return {"exercises": exercises, "cells": cells}
