"""A notebook's cells as the blocks of one tree: an .ipynb, or any of jupytext's texts."""

import json
import re
import warnings
from collections.abc import Iterator, Mapping
from itertools import filterfalse
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ...problems import LINES_A_CELL
from ..dates import may_be_ahead
from ..document import Document
from ..files import printable
from ..lecture import Dialect, Saved
from ..limits import LimitError
from ..options import Tree
from ..tree import Node, element
from .blocks import read_blocks
from .front_matter import SHARED_KEYS, Placed, split_front_matter
from .solutions import Solutions, tags_of

Cell = Mapping[str, Any]

_OF_METADATA = ("title", "authors", "lang", "description", "draft", "release", *SHARED_KEYS)
_STARTS_A_SLIDE = ("slide", "subslide")
_MARKUP_MAGIC = re.compile(r"\s*%%(?:html|HTML|latex|markdown|svg)\b.*")
_WIDGET, _STATE = (f"application/vnd.jupyter.widget-{part}+json" for part in ("view", "state"))
# What a tag takes off the slide, by the word after "remove" or "hide".
_TAGGED = dict.fromkeys(["", "cell", "all", "this"], "include") | {"stderr": "warning"}
_TAGGED |= dict.fromkeys(["input", "code", "source"], "echo")
_TAGGED |= dict.fromkeys(["output", "outputs", "stdout"], "output")
_TAG = re.compile(r"(?:to-)?(?:remove|hide|hidden|skip(?!-))-?(\w*)")
_COLABS_FORM = re.compile(r"""#\s*@title.*display-mode:\s*["']form""")


class Notebook:
    """Raises LimitError for a file that is no notebook."""

    def __init__(self, text: str, doc: Document) -> None:
        self._doc = doc
        doc.lecture.dialect, doc.lecture.is_notebook = Dialect.MYST, True
        is_json = doc.lecture.path.suffix.lower() == ".ipynb"
        notebook = _parsed(text, doc.lecture.path, is_json)
        self._metadata: Cell = notebook.metadata
        cells = notebook.cells
        zeros = range(LINES_A_CELL, LINES_A_CELL * (len(cells) + 1), LINES_A_CELL)
        self._cells = [*zip(cells, zeros if is_json else _zeros(cells, text), strict=True)]
        self._solutions = Solutions(cells)
        self._state = self._metadata.get("widgets", {}).get(_STATE, {}).get("state", {})

    def options(self) -> Placed:
        """From its metadata, and from front matter in its first cell, as Quarto has it."""
        given = {k: v for k, v in self._metadata.items() if k in _OF_METADATA or may_be_ahead(v)}
        options: Placed = {key: (_as_tree(value), 1) for key, value in given.items()}
        for cell, zero in self._cells[:1]:
            if cell["cell_type"] != "code" and cell["source"].lstrip().startswith("---"):
                own, cell["source"] = split_front_matter(cell["source"], zero, self._doc)
                options |= own
        types = (_slide_type(cell) for cell, _ in self._cells)
        self._doc.lecture.is_divided = any(kind in _STARTS_A_SLIDE for kind in types)
        return options

    def blocks(self) -> Iterator[Node]:
        for cell, zero in self._cells:
            try:
                nodes = [*self._read(cell, *self._solutions.parted(cell), zero)]
                yield from self._placed(cell, zero + 1, nodes)
            except (AttributeError, KeyError, TypeError):
                raise LimitError(zero + 1, "This cell is not as Jupyter saves one.") from None

    def _placed(self, cell: Cell, line: int, nodes: list[Node]) -> Iterator[Node]:
        kind = _slide_type(cell)
        if kind in _STARTS_A_SLIDE:
            yield Node("#break", line, typed="---")
        elif kind == "fragment" and nodes:
            yield Node("#pause", line)
        is_hidden = {"include", "echo"} & _switched_off(cell) and cell["cell_type"] != "code"
        wrapper = "hidden" if is_hidden else "notes" if kind == "notes" else ""
        yield from [element("div", line, wrapper, *nodes)] if wrapper else nodes

    def _read(self, cell: Cell, public: str, secret: str, zero: int) -> Iterator[Node]:
        line = zero + 1
        if "load" in cell["metadata"]:
            self._doc.warn(
                line, "A cell's :load: is not read. Put the code in the cell, or import it."
            )
        if cell["cell_type"] == "code" and not _MARKUP_MAGIC.match(public):
            if public.strip():
                yield self._code(cell, public, zero, is_whole=not secret)
            if secret:  # it runs, for the figures that follow
                yield element("div", line, "hidden", self._code(cell, secret, zero, is_whole=True))
        elif cell["cell_type"] == "raw" and public.strip():
            metadata = cell["metadata"]
            if not (metadata.get("raw_mimetype") or metadata.get("format")):
                yield Node("#code", line, text=public.strip("\n"))
        elif public.strip():
            part = Node(
                "#part", line, children=read_blocks(self._markdown(cell, public), zero, self._doc)
            )
            yield part

    def _markdown(self, cell: Cell, text: str) -> str:
        """Cells may give different attachments one name."""
        if cell["cell_type"] == "code":
            return _MARKUP_MAGIC.sub(lambda magic: "\n" * magic[0].count("\n"), text, 1)
        for name, bundle in cell.get("attachments", {}).items():
            self._doc.attachments[own := f"attachment:{len(self._doc.attachments)}"] = bundle
            spellings = "|".join(map(re.escape, (name, quote(name))))
            text = re.sub(rf"attachment:(?:{spellings})(?![\w.])", own, text)
        return text

    def _code(self, cell: Cell, text: str, zero: int, is_whole: bool) -> Node:
        off = _switched_off(cell) | (set() if is_whole else {"eval"})
        if text.lstrip().startswith("%%capture"):
            off.add("output")
        tags = tags_of(cell)
        outputs = [*filterfalse(self._solutions.tells, self._outputs(cell.get("outputs", [])))]
        has_raised = "raises-exception" in tags or any("error" in output for output in outputs)
        switches = [f"{key}=false" for key in sorted(off)] + ["error=true"] * has_raised
        node = Node("#code", zero, text=text, typed=f"{{python {' '.join(switches)}}}")
        kernel = self._metadata.get("kernelspec", {}).get("language") or "python"
        self._doc.saved[node] = Saved(
            outputs if text == cell["source"] else [],  # or they may tell of what was taken out
            has_run=bool(cell.get("execution_count") or outputs) and not has_raised,
            refusal=f"It is in {kernel}, and only Python runs here"
            if not kernel.lower().startswith("python")
            else "It is tagged skip-execution" * ("skip-execution" in tags),
        )
        return node

    def _outputs(self, outputs: list[Cell], depth: int = 0) -> Iterator[dict[str, Any]]:
        """Each by its kinds. That of a widget is whatever the notebook has kept of its inside."""
        for output in outputs:
            data = output.get("data", {})
            if output["output_type"] == "stream":
                yield {output.get("name", "stdout"): "".join(output["text"])}
            elif output["output_type"] == "error":  # its traceback may quote other cells
                yield {"error": f"{output.get('ename')}: {output.get('evalue')}"}
            elif _WIDGET not in data:
                yield {
                    k: "".join(v) if isinstance(v, list) and "json" not in k else v
                    for k, v in data.items()
                }
            else:
                yield {key: value for key, value in data.items() if key.startswith("image/")}
                models = [data[_WIDGET].get("model_id", "")]
                for model in models if depth == 0 else ():
                    state = self._state.get(model.removeprefix("IPY_MODEL_"), {}).get("state", {})
                    models += (each for each in state.get("children", []) if each not in models)
                    yield from self._outputs(state.get("outputs", []), depth + 1)


def _parsed(text: str, path: Path, is_json: bool) -> Any:
    """These libraries are slow to import, and neither has one error for a malformed file."""
    try:
        if is_json:
            import nbformat

            json.loads(text)  # whose error, unlike nbformat's, has the line and quotes nothing
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)
        else:
            import jupytext

            with warnings.catch_warnings(action="ignore"):  # which are about writing it again
                notebook = jupytext.reads(text, "py:percent" if path.suffix == ".py" else "md")
        for cell in notebook.cells:
            cell.source, cell.metadata = (
                printable(cell.source.replace("\r\n", "\n")),
                {**cell.metadata},
            )
    except json.JSONDecodeError as error:
        raise LimitError(error.lineno, f"This notebook is damaged: {error.msg}.") from None
    except Exception as error:
        reason = str(error).partition("\n")[0][:100]
        raise LimitError(1, f"This cannot be read as a notebook: {reason}") from None
    return notebook


def _zeros(cells: list[dict[str, Any]], text: str) -> Iterator[int]:
    """The line before each cell. jupytext does not say, but keeps the words of each line."""
    rows, at = text.split("\n"), 0
    for cell in cells:
        own = [row.strip() for row in cell["source"].split("\n")]
        blank, first = next(((i, row) for i, row in enumerate(own) if row), (0, ""))
        found = (
            i for i in range(at, len(rows)) if rows[i].strip("# ").strip() == first.strip("# ")
        )
        yield (at := max(next(found, at) - blank, 0))
        at += len(own) * bool(first)


def _slide_type(cell: Cell) -> object:
    slideshow = cell["metadata"].get("slideshow")
    return slideshow.get("slide_type") if isinstance(slideshow, Mapping) else slideshow


def _switched_off(cell: Cell) -> set[str]:
    """By Jupyter Book's tags and their relatives, or by what Jupyter or Colab has folded away."""
    metadata, off = cell["metadata"], set[str]()
    for tag in filter(None, map(_TAG.fullmatch, tags_of(cell))):
        off |= {_TAGGED[tag[1]]} if tag[1] in _TAGGED else set()
    folded = metadata.get("jupyter", {})
    if (
        folded.get("source_hidden")
        or metadata.get("hide_input")
        or metadata.get("cellView") == "form"
        or _COLABS_FORM.match(cell["source"])
    ):
        off.add("echo")
    off |= {"output"} if folded.get("outputs_hidden") else set()
    return off | {"include"} if _slide_type(cell) == "skip" else off


def _as_tree(value: Any) -> Tree:
    if isinstance(value, Mapping):
        return {str(key): _as_tree(each) for key, each in value.items()}
    return [*map(_as_tree, value)] if isinstance(value, list) else str(value or "false")
