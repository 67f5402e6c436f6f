"""The positions of a widget's controls to try, and which of them a translation need repeat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...deck.embedding import Embedded
from ...widgets.answers import Pairs
from ...widgets.loaded import LoadedWidget

FRAMES_OF_A_STREAM = 3  # away from the slide's own position, where it runs to its end


class Trial(NamedTuple):
    values: dict[str, str]  # those that differ from the slide's
    frames: int | None  # of a stream; None for all
    is_repeat: bool  # its numbers were found right in another language


@dataclass
class _Record:
    sound: set[Pairs] = field(default_factory=set)  # positions with nothing wrong
    telling: set[Pairs] = field(default_factory=set)  # those that first showed some phrase
    phrases: set[str] = field(default_factory=set)


class Trials:
    """For a lecture and its translations. A widget's numbers do not depend on the language."""

    def __init__(self) -> None:
        self._records: dict[tuple[LoadedWidget, Pairs], _Record] = {}

    def of(self, embedded: Embedded, moves: Sequence[dict[str, str]]) -> Iterator[Trial]:
        """The slide as it is, each control's ends alone, all of them together, and the links."""
        ends = {name: control.extremes() for name, control in embedded.shown.items()}
        alone = [{name: text} for name, texts in ends.items() for text in texts]
        together = [{n: texts[end] for n, texts in ends.items() if texts} for end in (0, -1)]
        record, tried = self._record_of(embedded), set[Pairs]()
        widest = {_position(embedded, values) for values in together}  # as a rule, in print
        for values in [{}, *alone, *together, *moves]:
            if (position := _position(embedded, values)) in tried:
                continue
            tried.add(position)
            if position not in record.sound:
                yield Trial(values, FRAMES_OF_A_STREAM if values else None, is_repeat=False)
            elif not values or position in record.telling | widest:
                yield Trial(values, 1, is_repeat=True)

    def note_sound(self, embedded: Embedded, trial: Trial, phrases: Sequence[str]) -> None:
        record, position = self._record_of(embedded), _position(embedded, trial.values)
        record.sound.add(position)
        if not trial.is_repeat and not record.phrases.issuperset(phrases):
            record.telling.add(position)
            record.phrases.update(phrases)

    def _record_of(self, embedded: Embedded) -> _Record:
        return self._records.setdefault((embedded.loaded, _position(embedded, {})), _Record())


def _position(embedded: Embedded, values: dict[str, str]) -> Pairs:
    return tuple((embedded.state | values).items())
