"""A lecture's cells as the build runs them: what each one does, and how a notebook goes on."""

import ast
import pickle
import random
import sys
import zlib
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from ...kit.frame import Size
from ...kit.notebook.magics import parse_cell
from ...kit.notebook.outputs import once_each
from ...kit.practice.cells import Notebook, file_of
from ...kit.practice.needs import EVERYTHING, changed_by, names_in, reach, statements_of
from ...kit.running.console import UnavailableError, made
from ...kit.running.loading import Packages
from ...kit.running.run import Run
from ...kit.text import Locale
from ...kit.widget import Widget
from .answers import CellFigure, Ran, Step

_CHANCE = "<chance>"  # the global generators, as if they were a variable
_UNSEEN: Size = (1100, 420)
_IMPORTS = ast.Import | ast.ImportFrom


class WatchedNotebook(Notebook):
    def __init__(self, packages: Packages, package: str) -> None:
        super().__init__(packages, package)
        self._step = Step("")
        self._digests: dict[str, int | None] = {}
        self._deferred: dict[str, set[str]] = {}
        # By each name that a statement would have set, what stopped it.
        self._lost: dict[str, BaseException] = {}
        self._lost["get_ipython"] = UnavailableError("get_ipython() is Jupyter's alone")
        self._passed_over: list[ast.stmt] = []
        self._kept: list[ast.stmt] = []
        self._has_drawn_lots = False

    def take(self, index: int, step: Step, locale: Locale) -> Ran:
        self._step, self._passed_over, self._kept = step, [], []
        before, settings = dict(self._names), self._settings()
        outcome = self.run(index, step.text, locale, step.size, step.warns)
        is_passed_over = bool(self._passed_over)
        text = "\n".join(map(ast.unparse, self._kept)) if is_passed_over else step.text
        binds, changes = self._effects(text, before)
        changes += [_CHANCE] * self._has_drawn_lots
        is_felt = any(map(_imports_all, self._kept)) or settings != self._settings()
        changes += [EVERYTHING] * is_felt
        is_loose = not made.figures and any(not control.is_tied for control in made.controls)
        return Ran(
            **outcome,
            kept=text if is_passed_over else None,
            lacks_only_imports=all(isinstance(each, _IMPORTS) for each in self._passed_over),
            binds=binds,
            changes=changes,
            callbacks=sorted({*made.callbacks}),
            has_loose_controls=is_loose,
            figures=[self._figure(index, widget, locale) for widget in self.widgets],
            opened={},
            lines={},
            written=frozenset(),
            reread=frozenset(),
        )

    def _figure(self, index: int, widget: Widget, locale: Locale) -> CellFigure:
        try:
            html = self.first_frame(widget, locale, self._step.size)
            ends = ({name: end} for name, c in widget.controls.items() for end in c.extremes())
            is_idle = not html and not any(any(widget.figures(state)) for state in ends)
            return CellFigure(widget.name, html, is_idle=is_idle)
        except (Exception, SystemExit) as error:
            failure = self._packages.describe(self._cause(error), file_of(self._package, index))
            return CellFigure(widget.name, "", failure)

    def first_frame(self, widget: Widget, locale: Locale, size: Size | None) -> str:
        """As a cell's output."""
        run = Run(widget, {})
        run.advance()
        # Its subplots were parted, so as to take turns on a phone.
        items = (part for item in run.figure for part in getattr(item, "panels", [item]))
        shown = once_each([item.whole() if hasattr(item, "whole") else item for item in items])
        return self.html(shown, locale, size or _UNSEEN)

    def _execute(self, file: str, text: str) -> object:
        lots = _lots()
        try:
            statements = [*statements_of(parse_cell(text, file))]
            if self._step.forgives:
                return self._one_by_one(file, text, statements)
            self._kept = statements
            return self._evaluate(file, text, statements)
        except SyntaxError:
            if self._step.forgives and self._step.has_run and not self._passed_over:
                self._passed_over = [ast.Pass()]
            raise
        finally:
            self._has_drawn_lots = lots != _lots()

    def _one_by_one(self, file: str, text: str, statements: list[ast.stmt]) -> object:
        """What cannot run is passed over. What it would have set is deleted, and never stale."""
        first: BaseException | None = None
        value = None
        for statement in statements:
            try:
                if self._step.refusal and not isinstance(statement, _IMPORTS):
                    raise UnavailableError(self._step.refusal)
                value = self._evaluate(file, text, [statement])
                self._kept.append(statement)
            except (Exception, SystemExit) as error:
                if not (first or self._step.has_run or self._is_for_lack(error)):
                    raise
                first, value = first or self._cause(error), None
                self._pass_over(statement, self._cause(error))
        self.error = first
        return value

    def _cause(self, error: BaseException) -> BaseException:
        """Of a name that is missing, that is what stopped the cell which sets it."""
        names = (error.name or "", EVERYTHING) if isinstance(error, NameError) else ()
        return next((self._lost[name] for name in names if name in self._lost), error)

    def _is_for_lack(self, error: BaseException) -> bool:
        lacks = ImportError | OSError | UnavailableError
        return isinstance(error, lacks) or self._cause(error) is not error

    def _pass_over(self, statement: ast.stmt, cause: BaseException) -> None:
        self._passed_over.append(statement)
        changed = (n for n in changed_by(statement) if type(self._names.get(n)) is not ModuleType)
        starred = [EVERYTHING] * _imports_all(statement)
        for name in {*names_in(ast.unparse(statement)).stores, *changed, *starred}:
            self._names.pop(name, None)
            self._lost[name] = cause

    def _settings(self) -> object:
        return repr(self._style), [*map(id, self._context.values())], [*sys.path]

    def _effects(self, text: str, before: dict[str, Any]) -> tuple[list[str], list[str]]:
        """The names that it has bound, and those whose objects it has changed."""
        names, (reads, defers, stores) = self._names, names_in(text)
        branches = (each for each in self._kept if isinstance(each, ast.If | ast.Try))
        sure = stores.difference(*(names_in(ast.unparse(each)).stores for each in branches))
        rebound = {name for name, value in names.items() if before.get(name, self) is not value}
        binds = rebound | (sure & names.keys())
        reached = reach(reads | defers, self._deferred)
        self._deferred |= dict.fromkeys(binds, reached)

        def has_changed(name: str) -> bool:
            former, self._digests[name] = self._digests.get(name), _digest(names[name])
            return former != self._digests[name] or (former is None and name in reached)

        self._digests |= {name: _digest(names[name]) for name in binds}
        others = (self._digests.keys() & names.keys()) - binds
        changes = {*filter(has_changed, others & reached)}
        if changes or reads & binds:  # another name may lead to the same object
            changes |= {*filter(has_changed, others - reached)}
        # A checksum knows a class or a module only by its identity.
        assigned = {name for each in self._kept for name in changed_by(each, by_calls=False)}
        changes |= assigned & others
        owners = (getattr(names[name], "__name__", "") for name in assigned & names.keys())
        if any(
            isinstance(owner, str) and owner.startswith(f"{self._package}.") for owner in owners
        ):
            changes.add(EVERYTHING)  # the lecture's other modules may read it
        return sorted(binds), sorted(changes)


def _imports_all(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"


def _lots() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())  # noqa: NPY002


class _Checksum:
    value = 0

    def write(self, content: bytes) -> None:
        self.value = zlib.crc32(content, self.value)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if type(value).__module__.startswith(("matplotlib.", "mpl_toolkits.")):
            raise pickle.PicklingError  # too slow
        is_code = isinstance(value, type | FunctionType | ModuleType) and value is not int
        return (int, (id(value),)) if is_code else NotImplemented


def _digest(value: object) -> int | None:
    """None if it cannot be had. Then any cell that names the object counts as changing it."""
    try:
        _Pickler(checksum := _Checksum(), protocol=5).dump(value)
    except Exception:
        return None
    return checksum.value
