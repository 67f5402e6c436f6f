"""A deck's HTML, through the Jinja2 templates. Slide text is data here, never a template."""

import posixpath
import re
import traceback
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateError,
)
from markupsafe import Markup

from ...kit.numerals import decimal_mark
from ...kit.text import Locale
from ..deck import Deck, Page
from ..deck.embedding import Embedded
from ..deck.layout import has_guide
from ..deck.quoting import box_format
from ..files import visible_files
from ..markdown.lecture import PLACE
from ..paths import ENGINE
from ..problems import BuildError, Problem
from .assets import STEPS, Assets, browser_path
from .packages import packages_spec
from .programs import highlighted, programs_spec
from .tasks import hand_in_spec, pieces_spec, tasks_of, work_spec

SPEAKER = "pizarra-speaker.html"  # beside each lecture

_LIVE_NUMBER = re.compile(r'<span data-live="([^".]+)\.([^"]+)"></span>')
_SIGNS = {"<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}


class Pages:
    def __init__(self, deck: Deck, assets: Assets, preview: bool) -> None:
        self.deck, self.assets, self.preview = deck, assets, preview
        self._folders = (deck.own / "templates", ENGINE / "templates")
        self._templates = _environment(self._folders, tuple(self._folders[0].rglob("*.html")))
        self.configs = {page.folder: self._config(page) for page in deck.pages}

    def lecture(self, page: Page, template: str = "lecture.html", **more: object) -> bytes:
        def program(place: re.Match[str]) -> str:
            exercise, cell = (e.get(int(place[1])) for e in (page.exercises, page.cells.by_number))
            name = "exercise.html" if exercise else "cell.html"
            return self._render(name, page.folder, page, exercise=exercise, cell=cell).decode()

        def live(html: str) -> Markup:
            html = _LIVE_NUMBER.sub(lambda match: _live_number(page, match), html)
            return Markup(PLACE.sub(program, html))

        return self._render(
            template,
            page.folder,
            page,
            **{
                "lecture": page.lecture,
                "widgets": page.widgets,
                "picture": Markup(page.picture),
                "translations": self.deck.translations(page),
                "config": self.configs[page.folder],
                "live": live,
                **more,
            },
        )

    def surroundings(self, page: Page) -> object:
        """All that a lecture's pages may show, besides `page` and the files that it needs."""
        deck, (own, ours) = self.deck, self._templates_now
        if own and own != ours:  # A deck's templates may read anything.
            return own, ours, deck
        outline = [(other.folder, other.lecture.language) for other in deck.pages]
        return ours, deck.folder, deck.settings, outline, self.configs[page.folder]

    @cached_property
    def _templates_now(self) -> list[dict[Path, bytes]]:
        return [{path: path.read_bytes() for path in visible_files(f)} for f in self._folders]

    def indexes(self) -> dict[str, bytes]:
        """The front page, in the deck's first language, and one for each other language."""
        pages = {}
        for language in self.deck.languages:
            own = [page for page in self.deck.pages if page.lecture.language == language]
            names = {page.name for page in own}
            untranslated = [page for page in self.deck.pages if page.name not in names]
            path = self.index_path(language)
            config = {"root": "./", "preview": self.preview, "words": own[0].words}
            config["work"] = work_spec(self.deck, self.deck.pages)
            pages[path] = self._render(
                "index.html", "", own[0], pages=own + untranslated, config=config
            )
        return pages

    def index_path(self, language: str) -> str:
        return "index.html" if language == self.deck.languages[0] else f"index.{language}.html"

    def _static(self, name: str) -> str:
        path = f"{self.assets.static}/{name}"
        if name.endswith(".js") and path not in self.assets.files:
            raise TemplateError(
                f"The site has no script {name}. Copy this template from Pizarra again, or extend "
                "it, and put your own code in static/deck.js."
            )
        return path

    def _render(self, template: str, folder: str, page: Page, **context: object) -> bytes:
        language = page.lecture.language
        titles = self.deck.settings.titles.get(language, {})
        context |= {
            "deck": self.deck,
            "own_page": page,
            "deck_title": titles.get("title") or self.deck.folder.name,
            "deck_description": titles.get("description", ""),
            "language": language,
            "assets": self.assets,
            "preview": self.preview,
            "_": Locale(language, page.words).translate,
            "url": lambda path: _relative(path, folder),
            "static": lambda path: _relative(self._static(path), folder),
            "index_of": lambda language: _relative(self.index_path(language), folder),
        }
        try:
            return self._templates.get_template(template).render(context).encode()
        except (TemplateError, UnicodeDecodeError) as error:
            raise BuildError([self._template_problem(error, template)]) from error

    def _template_problem(self, error: Exception, template: str) -> Problem:
        # Jinja2 rewrites tracebacks so that their frames are the templates' own lines.
        path, line = self._folders[0] / template, None
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename.endswith(".html"):
                path, line = Path(frame.filename), frame.lineno
        return Problem(path, line, f"{type(error).__name__}: {error}")

    def _config(self, page: Page) -> dict[str, object]:
        """What static/js/lecture/config.js reads."""

        def url(path: str) -> str:
            return _relative(path, page.folder)

        def data(key: str) -> dict[str, str]:
            return {path: url(file) for path, file in self.assets.data[page.folder, key].items()}

        folder = page.lecture.path.parent.relative_to(self.deck.folder).as_posix()
        secrets = self.deck.secrets

        def describe(embedded: Embedded) -> dict[str, object]:
            loaded, goal = embedded.loaded, embedded.block.goal
            readouts = {} if embedded.waits else embedded.still.readouts
            cells, making = page.cells, loaded.address.making
            made_by = {"steps": STEPS, "package": cells.package, "folder": folder}
            return {
                "name": cells.name if making else loaded.name,
                "cells": making and {**made_by, "origin": making.origin},
                "module": loaded.address.module,
                "sources": [browser_path(loaded, path) for path in loaded.sources],
                "data": data(embedded.block.id) | (data(cells.name) if making else {}),
                "exercises": loaded.exercises,
                "streams": loaded.streams,
                "size": embedded.size,
                "catalogue": secrets.sifted(embedded.locale.catalogue),
                "goal": goal and goal._asdict(),
                "readouts": {name: r.exact() for name, r in readouts.items()},
                "controls": {
                    name: {"kind": c.kind, "initial": embedded.state[name], **c.settings()}
                    | ({"isShared": True} if c.is_shared else {})
                    | ({"isGathered": True} if c.is_gathered else {})
                    for name, c in loaded.controls.items()
                },
            }

        site, is_public = self.deck.settings.url, self.preview and not page.lecture.is_draft
        bundle, packages = self.deck.bundles[page.folder], self.assets.packages[page.folder]
        widgets = {id: describe(embedded) for id, embedded in page.widgets.items()}
        python = {
            "root": url("") + "/",
            "worker": url(self._static("pizarra/worker/worker.js")),
            "runtime": url(self.assets.runtime),
            "kit": url(self.assets.kit),
            "sources": url(self.assets.sources[page.folder]),
            "packages": packages_spec(page, bundle, packages, url),
            "widgets": [spec["name"] for spec in widgets.values()],
        }
        has_work = page.lecture.programs or page.lecture.quizzes
        return {
            "root": url("") + "/",
            "preview": self.preview,
            "published": f"{site}{quote(page.folder)}/" if site and is_public else "",
            "assets": url(self.assets.static),
            "speaker": SPEAKER,
            "name": page.name,
            "folders": {
                p.lecture.language: p.folder for p in (page, *self.deck.translations(page))
            },
            "relay": self.deck.settings.relay,
            "hasOwnScript": self.assets.has_own_script,
            "language": page.lecture.language,
            "decimalMark": decimal_mark(page.lecture.language),
            "words": page.words,
            "python": python if page.importers else None,
            "programs": programs_spec(page, folder, data, secrets)
            if page.lecture.programs
            else None,
            "withheld": [*secrets.withheld],
            "pieces": pieces_spec(self.deck, page, url),
            "work": work_spec(self.deck, [page], "cell", "quiz") if has_work else None,
            "widgets": widgets,
        }


@lru_cache(maxsize=8)
def _environment(folders: tuple[Path, Path], _own_templates: tuple[Path, ...]) -> Environment:
    """Kept between builds. Jinja2 notices an edited template, but not one that newly overrides."""
    ours = PrefixLoader({"pizarra": FileSystemLoader(folders[1])})
    environment = Environment(
        loader=ChoiceLoader([FileSystemLoader(folders, encoding="utf-8-sig"), ours]),
        bytecode_cache=FileSystemBytecodeCache(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "has_guide": has_guide,
        "goal_text": _goal_text,
        "box_format": box_format,
        "tasks_of": tasks_of,
        "hand_in_spec": hand_in_spec,
        "highlighted": highlighted,
    }
    return environment


@lru_cache(maxsize=4096)
def _relative(path: str, folder: str) -> str:
    return quote(posixpath.relpath(f"/{path}", f"/{folder}"))


def _live_number(page: Page, match: re.Match[str]) -> str:
    text = page.widgets[match[1]].still.frame["readouts"][match[2]]["html"]
    return match[0].replace("></", f">{text}</")


def _goal_text(embedded: Embedded) -> Markup:
    goal, locale = embedded.block.goal, embedded.locale
    assert goal
    readout = embedded.still.readouts[goal.readout]
    if readout.fmt.endswith("%"):
        target = locale.number(100 * goal.target, ".10g", "%")
    else:
        target = locale.number(goal.target, ".10g", readout.unit)
    label, sign = locale.phrase(readout.label), _SIGNS.get(goal.comparison, goal.comparison)
    return Markup("{} {} {}").format(Markup(label.html()), sign, Markup(target.html()))
