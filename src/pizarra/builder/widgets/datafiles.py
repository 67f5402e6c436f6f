"""The files to publish with a widget: those that it is seen to open, and those that it declares."""

import glob
import itertools
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from unicodedata import normalize

from ...kit.controls.slider import SliderControl
from ..memo import remembered
from ..problems import BuildError, Problem
from .answers import MOST_FRAMES, Opened, Pairs, Still
from .discovery import MAX_FILE_MB, TOO_LARGE
from .interpreter import StoppedError, ask
from .loaded import LoadedWidget

State = Mapping[str, str]

_ALWAYS_COMBINED, _MOST_COMBINED = 16, 2000  # positions of the choices and toggles together
_MOST_STEPS = 200
_SECONDS = 10  # what a browser allows


def data_files(
    loaded: LoadedWidget, state: State, still: Still, moves: Sequence[State]
) -> dict[str, Path]:
    """By path in widgets/, with its accents spelled as the code asks for it."""
    files = _declared(loaded) | published_as(loaded, still.opened)
    if loaded.may_open_more(files.values()):
        # A reader makes a move from the start, or after the ones before it.
        in_turn = [state]
        for move in moves:
            in_turn.append({**in_turn[-1], **move})
        states = in_turn + [{**state, **move} for move in moves]
        starts = tuple(dict.fromkeys(tuple(each.items()) for each in states))
        files |= published_as(
            loaded, _sweep(loaded, starts, MOST_FRAMES if still.opens_late else 1)
        )
    if large := [path for path in files.values() if path.stat().st_size > MAX_FILE_MB * 2**20]:
        raise BuildError(Problem(path, None, TOO_LARGE) for path in large)
    return dict(sorted(files.items()))


def published_as(loaded: LoadedWidget, opened: Opened) -> dict[str, Path]:
    """Raises BuildError for a file that would give a good still frame, and then fail in class."""
    files, problems = {}, []
    for spelled, (source, line) in opened.items():
        path = Path(spelled)
        if file := loaded.publishable(spelled):
            files[name_in(loaded.root, path)] = file
        elif path.is_file() and path not in loaded.sources:
            name = (
                Path(os.path.relpath(path, loaded.root))
                if path.drive == loaded.root.drive
                else path
            )
            message = (
                f"The browser will not have '{name.as_posix()}'. A data file must be inside "
                "widgets/, not hidden or linked from elsewhere, and named with the same capitals "
                "as in the code."
            )
            place = (loaded.path, loaded.line) if "/<" in source else (loaded.file(source), line)
            problems.append(Problem(*place, message))
    if problems:
        raise BuildError(problems)
    return files


def name_in(root: Path, path: Path) -> str:
    """A notebook's data may lie above its folder."""
    return Path(os.path.relpath(path, root)).as_posix()


def _declared(loaded: LoadedWidget) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for pattern in loaded.declared:
        found = [
            p for p in _matches(loaded.path.parent, pattern) if loaded.publishable(str(p)) == p
        ]
        if not found:
            message = (
                f"data= names '{pattern}', which matches no file that can be published. Paths "
                "start at this file's folder, and must stay inside widgets/."
            )
            raise BuildError([Problem(loaded.path, loaded.line, message)])
        files |= {normalize("NFC", name_in(loaded.root, p)): p for p in found}
    return files


def _matches(folder: Path, pattern: str) -> Iterator[Path]:
    """A folder stands for all that is in it. macOS may store é as e and an accent."""
    for form in ("NFC", "NFD"):
        spelled = normalize(form, pattern).replace("\\", "/")
        # Unlike Path.glob, this takes any text, such as an absolute path.
        names = glob.glob(spelled, root_dir=folder, recursive=True)  # noqa: PTH207
        for name in (spelled, *names):
            path = Path(os.path.normpath(folder / name))
            yield from path.rglob("*") if name and path.is_dir() and "*" not in pattern else [path]


@remembered
def _sweep(loaded: LoadedWidget, starts: tuple[Pairs, ...], frames: int) -> Opened:
    """Each start, each choice and toggle alone, and then all their combinations if they matter."""
    opened: Opened = {}
    tried: set[Pairs] = set()

    def attempt(start: Pairs, values: State) -> bool:
        """Whether Python lived through it."""
        state = tuple({**dict(start), **values}.items())
        if state not in tried:
            is_first = not tried
            tried.add(state)
            try:
                opened.update(
                    ask("opens", loaded.address, state, frames, is_first, seconds=_SECONDS)
                )
            except StoppedError:
                return False  # `pizarra check` reports it
        return True

    attempt(starts[0], {})
    at_first = len(opened)
    options = {
        name: [text for text in control.extremes() if attempt(starts[0], {name: text})]
        for name, control in loaded.controls.items()
        if control.kind in ("choice", "toggle")
    }
    # `interact` has no way to name the files that a slider chooses among.
    for name, control in loaded.controls.items() if loaded.address.making and opened else ():
        if isinstance(control, SliderControl) and control.whole and not control.log:
            for value in range(int(control.low), int(control.high) + 1, int(control.step or 1))[
                :_MOST_STEPS
            ]:
                attempt(starts[0], {name: str(value)})
    starts = tuple(start for start in starts if attempt(start, {}))
    count = math.prod(map(len, options.values()))
    matters = len(opened) > at_first
    if matters or count <= _ALWAYS_COMBINED:
        together = itertools.islice(itertools.product(*options.values()), _MOST_COMBINED)
        positions = itertools.product(starts if matters else starts[:1], together)
        for start, texts in itertools.islice(positions, _MOST_COMBINED):
            attempt(start, dict(zip(options, texts, strict=True)))
    return opened
