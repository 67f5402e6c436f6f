"""What the widgets' own process sends back to the builder."""

from typing import NamedTuple, TypeAlias

from ...kit.frame import Frame, Size
from ...kit.readouts import Readout
from ...kit.running.loading import Failure

MOST_FRAMES = 10_000  # in a stream

Pairs: TypeAlias = tuple[tuple[str, str], ...]  # a state that can be a cache's key
# By absolute path, spelled as the code did: the widget's file and line that opened it.
Opened: TypeAlias = dict[str, tuple[str, int]]


class Still(NamedTuple):
    frame: Frame  # for a projector
    html: str  # that frame's panels, each picture followed by its version for a phone
    cover: str  # its first picture alone
    readouts: dict[str, Readout]
    opened: Opened
    opens_late: bool  # whether a stream opens files after its first frame
    solved: frozenset[str] = frozenset()  # the exercises whose solutions it ran
    compared: frozenset[str] = frozenset()  # those of them that it asked for by `.solution`


class Visit(NamedTuple):
    """A widget at one position of its controls."""

    readouts: dict[str, str]
    drawing: int  # a hash of all that it shows
    opened: Opened


class Step(NamedTuple):
    """A cell to run."""

    text: str
    size: Size | None = None  # None shows nothing
    may_fail: bool = False
    warns: bool = False
    seconds: int = 0  # that it may take, if not the usual
    forgives: bool = False  # it is a notebook's, which goes on past what this machine lacks
    has_run: bool = False  # for its author, so that whatever stops it is this machine's doing
    refusal: str = ""  # why only its imports are to be tried


class CellFigure(NamedTuple):
    """A widget that a cell has made."""

    name: str
    html: str  # its first frame, as the cell's output
    failure: Failure | None = None
    is_idle: bool = False  # it shows nothing wherever its controls are


class Ran(NamedTuple):
    """A cell that has been run."""

    html: str
    failure: Failure | None
    unshown: list[str]  # the classes whose own display needs Jupyter
    kept: str | None  # the statements that ran, if any was passed over
    lacks_only_imports: bool  # whether those were all imports
    binds: list[str]
    changes: list[str]
    callbacks: list[str]
    has_loose_controls: bool
    figures: list[CellFigure]
    opened: Opened
    lines: dict[str, set[int]]  # at which it opened each
    written: frozenset[str]
    reread: frozenset[str]  # files that it or an earlier cell has written
