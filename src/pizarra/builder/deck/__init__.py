"""Reads a whole deck before anything is written, so that all its problems are told together."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from pathlib import Path
from unicodedata import normalize

from ...kit.running.loading import ALWAYS_INSTALLED
from ...kit.text import Locale
from ..markdown.lecture import Lecture
from ..markdown.words import translate
from ..memo import kept_in
from ..paths import CACHE
from ..problems import BuildError, Problem, in_order, noting
from ..scratch import turn_at
from ..widgets.bundles import Bundle, Bundler, advice_on
from ..widgets.crew import Crew
from ..widgets.imports import Import
from ..widgets.loaded import Library, LoadedWidget
from ..widgets.packages import Requirements, package_of
from .catalogues import Catalogues
from .cells import Cells, embed_cells
from .embedding import Embedded, Embedder
from .exercises import Exercise, embed_exercises
from .flow import flow
from .lectures import Source, lecture_files, read_one, why_none
from .settings import Settings, read_settings
from .withholding import Secrets, disclosures, secrets_of, withheld_by

ASSETS = "assets"  # the site's folder for everything that is not a page
_IS_A_DRAFT = "This lecture is a draft, or awaits its date. Remove 'draft: true' or 'release:'."


@dataclass(frozen=True)
class Page:
    folder: str  # in the site: "es/NAME"
    lecture: Lecture
    widgets: dict[str, Embedded]
    words: dict[str, str]  # the page's own, translated
    exercises: dict[int, Exercise] = field(default_factory=dict)  # by number among its programs
    cells: Cells = field(default_factory=Cells)

    @property
    def exercise_ids(self) -> list[str]:
        return [exercise.block.id for exercise in self.exercises.values()]

    @property
    def importers(self) -> list[LoadedWidget | Cells]:
        """Whatever runs in the reader's browser. With none, the page has no Python."""
        exercises = (exercise.proved.loaded for exercise in self.exercises.values())
        widgets = (e.loaded for e in self.widgets.values() if not e.loaded.address.making)
        return [*widgets, *exercises, *([self.cells] if self.cells.steps else [])]

    @property
    def data(self) -> dict[str, tuple[str, dict[str, Path]]]:
        """Each package and data files, by a widget's id, an exercise's file or the cells' name."""
        proved = (exercise.proved for exercise in self.exercises.values())
        return {
            **{id: (w.loaded.package, w.data) for id, w in self.widgets.items()},
            **{each.file: (each.loaded.package, each.data) for each in proved},
            self.cells.name: (self.cells.package, self.cells.data),
        }

    @property
    def picture(self) -> str:
        """SVG that stands for the lecture: from its `cover` widget, or else its first."""
        chosen = self.widgets.get(self.lecture.cover or next(iter(self.widgets), ""))
        return chosen.still.cover if chosen else ""

    @property
    def name(self) -> str:
        """What a lecture and its translations have in common."""
        tag = self.lecture.language.lower()
        parts = self.folder.split("/")
        folders = (p for p in parts[:-1] if p.lower().replace("_", "-") not in (tag, tag[:2]))
        return "/".join([*folders, parts[-1]])


@dataclass(frozen=True)
class Deck:
    folder: Path
    pages: list[Page]
    settings: Settings
    bundles: dict[str, Bundle]  # the packages of each page, by its folder
    own: Path  # what holds its static/ and templates/, if anything does
    awaited: list[Lecture] = field(default_factory=list)  # left out until their dates
    secrets: Secrets = field(default_factory=Secrets)

    @property
    def languages(self) -> list[str]:
        """The first one is the front page's."""
        used = dict.fromkeys(page.lecture.language for page in self.pages)
        return [language for language in {**self.settings.titles, **used} if language in used]

    @property
    def warnings(self) -> list[Problem]:
        """What was not read as its author may have meant."""
        found = (warning for page in self.pages for warning in page.lecture.warnings)
        of_packages = (warning for bundle in self.bundles.values() for warning in bundle.warnings)
        return in_order([*self.settings.warnings, *found, *of_packages])

    @property
    def guesses(self) -> str:
        """A line for each lecture that was taken for another tool's, which is no fault."""
        lectures = (page.lecture for page in self.pages if page.lecture.dialect_sign)
        message = "Read with 'dialect: {0.dialect}', since {0.dialect_sign}."
        return "".join(f"{Problem(each.path, None, message.format(each))}\n" for each in lectures)

    @property
    def published_files(self) -> list[Path]:
        """The author's own data files and linked files that go into the site."""
        linked = (path for page in self.pages for path in page.lecture.files.values())
        data = (p for page in self.pages for _, own in page.data.values() for p in own.values())
        modules = (p for page in self.pages if page.lecture.is_notebook for p in page.cells.sources)
        return sorted({*linked, *data, *modules})

    @property
    def disclosed_cells(self) -> list[tuple[Path, int]]:
        """The hidden cells of which some code goes into the site."""
        return [page.lecture.place(line) for page in self.pages for line in page.cells.disclosed]

    @property
    def advice_on_packages(self) -> str:
        """What its notebooks import, as the lines of a requirements.txt."""
        own = (m for page in self.pages if page.lecture.is_notebook for m in page.cells.modules)
        names = sorted({package_of(module) for module in own if module not in ALWAYS_INSTALLED})
        lines = "".join(f"  {name}\n" for name in names)
        return lines and f"To build it elsewhere, requirements.txt must have:\n{lines}"

    def pages_for(self, language: str) -> list[Page]:
        """Every page: those in that language, then those that it lacks, and then translations."""
        own = {page.name for page in self.pages if page.lecture.language == language}
        return sorted(self.pages, key=lambda p: (p.lecture.language != language, p.name in own))

    def translations(self, page: Page) -> list[Page]:
        return [
            other
            for other in self.pages
            if other.name == page.name and other.lecture.language != page.lecture.language
        ]


def read_deck(
    path: Path, *, preview: bool = False, notes: bool | None = None, relay: str = ""
) -> Deck:
    """Of a folder, or of one lecture's file. Raises BuildError with every problem found.

    A preview has the drafts and the notes. `notes` and `relay` overrule the deck's settings.
    """
    source = Source.of(path)
    with turn_at(source.folder / CACHE), kept_in(source.folder):
        return _read(source, preview, notes, relay)


def _read(source: Source, preview: bool, notes: bool | None, relay: str) -> Deck:
    folder, slides, only = source
    problems: list[Problem] = []
    library, catalogues = Library(folder), Catalogues(folder)
    pages: dict[str, Page] = {}
    embedders: list[Embedder] = []
    awaited: list[Lecture] = []
    settings, bundles = Settings(), {}
    requirements = cache(lambda: Requirements(folder, source.is_lone))

    def lack_of(lecture: Lecture, one: Import) -> str:
        def is_there() -> bool:
            return Bundler(requirements(), []).has(one.top)

        refusal = requirements().offer(one.top) if lecture.is_notebook and not is_there() else ""
        return "" if is_there() else refusal or advice_on(one)

    with noting(problems):
        settings = read_settings(slides)
        settings.public_notes = settings.public_notes if notes is None else notes
        settings.relay = relay or settings.relay
    with Crew() as crew:
        for path in [only] if only else lecture_files(slides):
            lecture, found = read_one(path, folder, settings, preview)
            if lecture.is_draft and not preview:
                awaited += [lecture] if lecture.awaits else []
                continue
            problems += found
            lecture.has_audience = bool(settings.relay)
            name = normalize("NFC", path.relative_to(slides).with_suffix("").as_posix())
            if name.lower() in pages or name.lower().split("/")[0] in (ASSETS, "index.html"):
                problems.append(
                    Problem(path, None, f"The address {name}/ is taken. Rename this file.")
                )
            cells, words, language = Cells(), {}, lecture.language
            with noting(problems):
                locale = Locale(language, catalogues.cells(language))
                cells = embed_cells(lecture, library, locale, partial(lack_of, lecture), preview)
            flow(lecture, cells.by_number)
            exercises, of_exercises = embed_exercises(lecture, library, catalogues)
            problems += of_exercises
            embedders.append(Embedder(lecture, library, cells.figures, catalogues, crew))
            with noting(problems):
                words = catalogues.page(language, lecture.features)
                translate(lecture, words)
            pages[name.lower()] = Page(
                name, lecture, embedders[-1].widgets, words, exercises, cells
            )
    for embedder in embedders:
        problems += embedder.finish()
    secrets = Secrets()
    with noting(problems):
        secrets = _secrets(source, settings, library, [*pages.values()])
    for embedder in embedders:
        embedder.withhold(secrets.withheld)
    for page in pages.values():
        data = (path for _, own in page.data.values() for path in own.values())
        problems += disclosures(secrets, page.lecture, data)
    with noting(problems):
        bundles = _bundles(requirements(), list(pages.values()), problems)
    if not problems and not pages:
        problems.append(Problem(only or slides, None, _IS_A_DRAFT if only else why_none(slides)))
    if only and pages:
        [page] = pages.values()
        page.lecture.warnings += _links_to_unpublished(pages)
    elif not problems:
        problems += _links_to_unpublished(pages)
    if problems:
        raise BuildError(problems)
    own = folder / (CACHE * source.is_lone)
    return Deck(folder, list(pages.values()), settings, bundles, own, awaited, secrets)


def _secrets(source: Source, settings: Settings, library: Library, pages: list[Page]) -> Secrets:
    lectures = [page.lecture for page in pages]
    if not source.is_lone and any(library.own[1].definitions("exercise")):
        others = {*lecture_files(source.slides)} - {lecture.path for lecture in lectures}
        lectures += [read_one(path, source.folder, settings, True)[0] for path in sorted(others)]
    sources = (path for page in pages for each in page.importers for path in each.sources)
    exercises = (exercise.proved for page in pages for exercise in page.exercises.values())
    return secrets_of(withheld_by(lectures, library), sources, exercises)


def _bundles(
    requirements: Requirements, pages: list[Page], problems: list[Problem]
) -> dict[str, Bundle]:
    widgets = {page.folder: page.importers for page in pages}
    bundler = Bundler(requirements, chain(*widgets.values()))
    bundles = {}
    for name, own in widgets.items():
        with noting(problems):
            bundles[name] = bundler.bundle(own)
    return bundles


def _links_to_unpublished(pages: dict[str, Page]) -> Iterator[Problem]:
    for page in pages.values():
        for target, line in page.lecture.linked:
            if target != "." and normalize("NFC", target).lower() not in pages:
                message = (
                    f"This links to {target}, which is not published: it is a draft or a "
                    "README, its release is still to come, or its name starts with _. "
                    "Remove the link, or publish that lecture."
                )
                yield page.lecture.problem(line, message)
