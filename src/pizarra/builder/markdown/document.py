"""A lecture while it is read: its tree, and what every transform may need beside that."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from ..problems import Problem, folded, in_order
from .files import DeckFiles
from .lecture import Dialect, Lecture, Saved, WidgetBlock
from .options import NO, YES, Tree
from .tree import Node


@dataclass
class Document:
    lecture: Lecture
    files: DeckFiles
    keeps_notes: bool
    is_preview: bool
    read_text: Callable[["Document", str, int], list[Node]]  # see `inline`
    root: Node = field(default_factory=lambda: Node("#lecture"))
    options: dict[str, tuple[Tree, int]] = field(default_factory=dict)  # each with its line
    links: list[Node] = field(default_factory=list)  # the definitions of named ones
    widgets: dict[Node, WidgetBlock] = field(default_factory=dict)
    saved: dict[Node, Saved] = field(default_factory=dict)  # of a notebook's cells
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)  # each by its kinds
    is_repeatable: bool = True  # unless a host failed, and may not next time
    is_dialect_sure: bool = True
    slide_level: int = 0  # the deepest heading that starts a slide, if any does
    classes: dict[str, tuple[int, bool]] = field(default_factory=dict)  # line; is it a slide's
    problems: list[Problem] = field(default_factory=list)
    lenient_lines: set[int] = field(default_factory=set)  # where a fault is only a warning

    @property
    def dialect(self) -> Dialect:
        return self.lecture.dialect

    @property
    def slides(self) -> list[Node]:
        return [node for node in self.root.children if node.tag == "#slide"]

    @cached_property
    def has_script(self) -> bool:
        tags = [node for node in self.root.find() if node.is_raw]
        if any(n.tag == "script" or any(key.startswith("on") for key in n.attrs) for n in tags):
            return True
        return self.files.ask(Path.is_file, self.files.deck / "static" / "deck.js")

    def option(self, key: str) -> tuple[Tree, int]:
        return self.options.get(key, ("", 0))

    def text_option(self, key: str) -> str:
        value = self.option(key)[0]
        value = value.get("path", "") if isinstance(value, dict) else value  # as Quarto's logo
        return value if isinstance(value, str) and value.lower() != "false" else ""

    def is_on(self, key: str, default: bool = False) -> bool:
        value = str(self.option(key)[0]).lower()
        return value not in NO if default else value in YES

    def inline(self, text: str, line: int) -> list[Node]:
        """A setting's text, such as a title, read as the lecture was, less what is private."""
        return self.read_text(self, text, line)

    def setting(self, text: str, line: int) -> list[Node]:
        """One of the front matter's, in which a fault is only a warning. | keeps its line ends."""
        self.lenient_lines.add(line)
        rows = [row.removeprefix("|").strip() for row in text.strip().split("\n")]
        return self.inline(("<br>" if text.startswith("|") else "\n").join(rows), line)

    def folder_of(self, line: int) -> Path:
        """Of the file that has that line."""
        return self.files.inside(self.lecture.place(line)[0]).parent

    def complain(self, line: int, message: str) -> None:
        found = self.lecture.warnings if line in self.lenient_lines else self.problems
        found.append(self.lecture.problem(line, message))

    def warn(self, line: int, message: str, is_advice: bool = False) -> None:
        warning = self.lecture.problem(line, message)
        self.lecture.warnings.append(replace(warning, is_advice=is_advice))

    def object(self, line: int, message: str) -> None:
        """For a slip that other tools pass over, and so their lectures are full of."""
        (self.complain if self.dialect is Dialect.PIZARRA else self.warn)(line, message)

    def forgive(self, line: int, message: str) -> None:
        """For a fault that Jupyter shows in its place, and goes on."""
        (self.warn if self.lecture.is_notebook else self.complain)(line, message)

    def close(self) -> list[Problem]:
        """Tidies the lecture's warnings, and gives the problems that stop a build."""
        self.lecture.warnings[:] = folded(in_order(self.lecture.warnings))
        return in_order(self.problems)
