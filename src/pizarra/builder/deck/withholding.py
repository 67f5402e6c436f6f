"""Which solutions stay out of a deck's site, and what takes their place."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import decode_source
from pathlib import Path

from ...kit.practice.exercise import file_of, recording_of
from ..markdown.dates import is_ahead
from ..markdown.lecture import ExerciseBlock, Lecture
from ..memo import remembered
from ..problems import BuildError, Problem
from ..widgets.exercises import Proved
from ..widgets.loaded import Library, LoadedWidget
from ..widgets.redaction import phrases_of, redacted

_MOST_RECORDED_MB = 5


@dataclass(frozen=True)
class Secrets:
    withheld: dict[str, LoadedWidget] = field(default_factory=dict)  # by the exercise's file
    texts: dict[Path, str] = field(default_factory=dict)  # to publish in place of those files
    recordings: dict[str, str] = field(default_factory=dict)  # by path in the browser
    phrases: frozenset[str] = frozenset()  # that only unpublished code has

    def text_of(self, path: Path) -> str:
        return self.texts[path] if path in self.texts else decode_source(path.read_bytes())

    def sifted(self, catalogue: Mapping[str, str]) -> dict[str, str]:
        return {key: text for key, text in catalogue.items() if key not in self.phrases}


def withheld_by(lectures: Sequence[Lecture], library: Library) -> dict[str, LoadedWidget]:
    """By any lecture, even a draft: its exercise may share a file with one that is published."""
    blocks = [(e, b) for e in lectures for b in e.programs if isinstance(b, ExerciseBlock)]
    names = {b.name for _, b in blocks if b.solution == "false" or is_ahead(b.solution)}
    is_set = {block.name for lecture, block in blocks if not lecture.is_draft}
    names |= {block.name for lecture, block in blocks if lecture.awaits} - is_set
    found = map(library.load_exercise, sorted(names & {*library.exercise_names()}) if names else [])
    return {file_of(loaded.package, loaded.name): loaded for loaded in found}


def secrets_of(
    withheld: dict[str, LoadedWidget], sources: Iterable[Path], exercises: Iterable[Proved]
) -> Secrets:
    """Raises BuildError."""
    texts = {path: decode_source(path.read_bytes()) for path in sorted({*sources})}
    changed, phrases = _redacted(texts, sorted((e.path, e.name) for e in withheld.values()))
    calls: dict[str, dict[str, object]] = {file: {} for file in withheld}
    proved = {each.loaded: each for each in exercises if withheld}
    for loaded, each in proved.items():
        for file, more in _recorded(loaded, each.solution, tuple(withheld)).items():
            calls[file] |= more
    recordings = {recording_of(file): json.dumps(own) for file, own in calls.items() if own}
    for file, loaded in withheld.items():
        if len(recordings.get(recording_of(file), "")) > _MOST_RECORDED_MB * 1e6:
            message = (
                f"Its checks need over {_MOST_RECORDED_MB} MB of its results. Hide the largest."
            )
            raise BuildError([Problem(loaded.path, loaded.line, message)])
    return Secrets(withheld, changed, recordings, phrases)


def disclosures(secrets: Secrets, lecture: Lecture, data: Iterable[Path]) -> Iterator[Problem]:
    for path in {p.resolve() for p in (*lecture.files.values(), *lecture.sources, *data)}:
        if path in secrets.texts or any(path == each.path for each in secrets.withheld.values()):
            message = f"This publishes all of {path.name}, which has a withheld solution or a "
            yield Problem(lecture.path, None, f"{message}hidden check. Do not link or include it.")


@remembered
def _redacted(
    texts: dict[Path, str], withheld: list[tuple[Path, str]]
) -> tuple[dict[Path, str], frozenset[str]]:
    now = redacted(texts, withheld)
    changed = {path: text for path, text in now.items() if text != texts[path]}
    gone = set[str]().union(*(phrases_of(texts[path]) for path in changed))
    return changed, frozenset(gone.difference(*map(phrases_of, now.values() if gone else ())))


@remembered
def _recorded(
    loaded: LoadedWidget, solution: str, withheld: tuple[str, ...]
) -> dict[str, dict[str, object]]:
    verdict, calls = loaded.ask("record", solution, withheld)
    if not verdict["passed"]:
        message = (
            f"The checks of '{loaded.name}' need more of a withheld solution than numbers, text "
            f"and collections of them ({verdict['failure']['message']}). Use .returns(…) in "
            "them, or make them hidden."
        )
        raise BuildError([Problem(loaded.path, loaded.line, message)])
    return dict(calls)
