"""What the widgets' own process sends back to the builder."""

from typing import NamedTuple, TypeAlias

from ...kit.frame import Frame
from ...kit.readouts import Readout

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


class Visit(NamedTuple):
    """A widget at one position of its controls."""

    readouts: dict[str, str]
    drawing: int  # a hash of all that it shows
    opened: Opened
