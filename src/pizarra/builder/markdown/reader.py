"""Read one lecture from top to bottom, noting each problem and carrying on."""

import pickle
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import bidirectional

from ..memo import remembered
from ..problems import Problem
from .document import Document
from .files import Answers, DeckFiles, composed
from .lecture import Dialect, Lecture
from .limits import LimitError
from .options import Option, Options, overlaid
from .readers.blocks import read_blocks
from .readers.front_matter import check_option, folder_language, read_own_keys, split_front_matter
from .readers.notebook import Notebook
from .render import write_slides
from .transforms import TRANSFORMS, read_setting


@dataclass
class _Reading:
    answers: Answers = field(default_factory=dict)
    lecture: bytes = b""  # pickled, since its readers change it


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
    doc = Document(lecture, DeckFiles(deck), notes, drafts, read_setting)
    if not path.resolve().is_relative_to(doc.files.deck):
        doc.complain(1, "This file is outside the deck's folder. Copy it into the deck.")
        return lecture, doc.close()
    try:
        text = doc.files.read(path, doc.complain)
        last = _last_reading(path, path.resolve(), doc.files.deck, text, notes, drafts, shared)
        if last.lecture and doc.files.would_give(last.answers):
            return pickle.loads(last.lecture), []
        _read(text, doc, shared or {})
    except OSError as error:
        doc.complain(1, f"The file cannot be read: {error.strerror}.")
    except LimitError as error:
        doc.complain(error.line, str(error))
    except RecursionError:
        doc.complain(1, "Something in this file is nested too deeply to be read.")
    if not (problems := doc.close()) and doc.is_repeatable:
        last.answers, last.lecture = doc.files.answers, pickle.dumps(lecture)
    return lecture, problems


@remembered
def _last_reading(*_what_it_depends_on: object) -> _Reading:
    return _Reading()


def _direction(doc: Document) -> str:
    """As `dir` says, or else that of most letters outside formulas and code."""
    if (given := doc.text_option("dir").lower()) in ("ltr", "rtl"):
        return given
    kinds = Counter(map(bidirectional, "".join(n.text for n in doc.root.find("#text"))))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def _is_notebook(doc: Document) -> bool:
    """jupytext writes its own front matter for MyST, and nests it for plain Markdown."""
    if doc.lecture.path.suffix.lower() != ".md":
        return doc.lecture.path.suffix.lower() in (".ipynb", ".py")
    nested = doc.option("jupyter")[0]
    keys = {*doc.options, *(nested if isinstance(nested, dict) and "jupytext" in nested else ())}
    is_declared = doc.text_option("dialect").lower() not in ("", Dialect.MYST)
    return bool(keys & {"jupytext", "kernelspec"}) and not is_declared


def _read(text: str, doc: Document, shared: Mapping[str, Options]) -> None:
    lecture = doc.lecture
    notebook, rest = None, text
    if lecture.path.suffix.lower() not in (".ipynb", ".py"):
        doc.options, rest = split_front_matter(text, 0, doc)
    if _is_notebook(doc):
        notebook = Notebook(text, doc)
        lecture.dialect_sign = "it has a notebook's front matter" * bool(doc.options)
        doc.options = notebook.options() | doc.options
    read_own_keys(doc)
    for key, (value, line) in doc.options.items():
        check_option(key, value, line, doc.complain, doc.warn)
    if lecture.is_draft and not doc.is_preview:
        return
    options: Options = {
        key: Option(v, lecture.path, line) for key, (v, line) in doc.options.items()
    }
    for language in (lecture.language, ""):
        options = overlaid(shared.get(language, {}), options)
    doc.options = {
        key: (value, line if path == lecture.path else lecture.add_source(path) + line)
        for key, (value, path, line) in options.items()
    }
    if doc.text_option("dialect").lower() == Dialect.MYST:  # whose fences hold blocks
        lecture.dialect = Dialect.MYST
    doc.root.hold(notebook.blocks() if notebook else read_blocks(rest, 0, doc))
    for transform in TRANSFORMS:
        transform(doc.root, doc)
    lecture.direction = _direction(doc)
    write_slides(doc)
    if not lecture.slides and not doc.problems:
        doc.complain(1, "The file has no slides. Start one with a heading: # Title")
