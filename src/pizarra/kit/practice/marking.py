"""Runs an exercise's checks on a student's text, at build time and in the browser alike."""

import ast
import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any, TypedDict

import numpy as np

from ..running.chance import Chance
from ..running.console import AwaitedError, Console
from ..running.loading import Failure, Packages
from ..text import Label, Locale, Text, escape
from .attempt import Attempt
from .exercise import Check, Exercise, MissingFunctionError
from .slips import ONE_CONDITION, advice_on
from .use import using

_BLANK = "There is still a blank (...) to fill in."
# By a piece of an error's message that says little to a beginner.
_ADVICE = {
    "truth value of an array": ONE_CONDITION,
    r"size \d+ is different from": "In `A @ B`, A needs as many columns as B has rows.",
}


class Verdict(TypedDict):
    passed: bool
    unfinished: bool  # it fails with a blank left in it
    feedback: str  # HTML
    failure: Failure | None  # at the student's line, or else at the author's


def mark(
    exercise: Exercise[..., Any],
    text: str,
    packages: Packages,
    locale: Locale,
    checks: Sequence[Check] | None = None,
    define: Callable[[str], Callable[..., Any]] | None = None,
) -> Verdict:
    """By default with its visible checks, and in this Python."""
    attempts: list[Attempt] = []

    def outcome(text: str) -> BaseException | None:
        try:
            # Other exercises are their solutions here, so that each is marked on its own.
            with using({}), Chance(0), np.errstate(all="ignore"):
                attempts.append(Attempt(exercise, (define or exercise.version)(text)))
                for check in exercise.checks if checks is None else checks:
                    check(attempts[-1])
        except (Exception, SystemExit) as error:
            return error
        return None

    if not (error := outcome(text)):
        return Verdict(passed=True, unfinished=False, feedback="", failure=None)
    failure, nodes = packages.describe(error), _nodes(text)
    if line := _blank_in(nodes):
        failure = Failure(message=locale.translate(_BLANK), file=exercise.file, line=line)
        return Verdict(
            passed=False, unfinished=True, feedback=as_html(_BLANK, locale), failure=failure
        )
    sentences, inputs = _explain(error, failure, exercise), attempts[0].untold() if attempts else ""
    if nodes and attempts and checks is None and not define:
        with Console():
            line = failure["line"] if failure["file"] == exercise.file else 0
            advice = advice_on(text, error, line, outcome)
        if advice:  # NumPy's own, such as to use a.any(), would mislead
            sentences = [*sentences[: isinstance(error, AssertionError)], advice]
    if meant := _miscased(nodes, exercise):
        sentences.append(Text("Did you mean `{name}`?", name=meant))
    feedback = " ".join(as_html(sentence, locale) for sentence in sentences)
    if inputs:
        feedback += f" {as_html('It was given:', locale)} <samp>{escape(inputs)}</samp>"
    return Verdict(passed=False, unfinished=False, feedback=feedback, failure=failure)


def as_html(label: Label, locale: Locale) -> str:
    """A label in which `backticks` hold code."""
    if isinstance(label, Text):
        return re.sub("`([^`]+)`", r"<code>\1</code>", locale.phrase(label).html())
    parts = re.split("`([^`]+)`", locale.translate(label))
    return "".join(
        f"<code>{escape(part)}</code>" if i % 2 else Locale(locale.language).phrase(part).html()
        for i, part in enumerate(parts)
    )


def _explain(error: BaseException, failure: Failure, exercise: Exercise[..., Any]) -> list[Label]:
    if isinstance(error, MissingFunctionError):
        return [Text("Keep the function's name: `{name}`.", name=exercise.name)]
    if isinstance(error, AwaitedError):
        if error.name == exercise.name:
            return [Text("This result cannot be checked until the solution is published.")]
        return [Text("This needs your own `{name}`. Check that first.", name=error.name)]
    if isinstance(error, AssertionError) and failure["file"] != exercise.file:
        said = [part for part in error.args if isinstance(part, Label)]
        return said or [Text("The result is not right yet.")]
    message = failure["message"]
    advice: list[Label] = [a for sign, a in _ADVICE.items() if re.search(sign, message)]
    if isinstance(error, NameError):
        name = "log" if error.name == "ln" else error.name
        if name == "e":
            advice.append(Text("Python has no `e`. For e to the power x, write `np.exp(x)`."))
        elif name in np.__all__:
            advice.append(Text("Did you mean `np.{name}`?", name=name))
    return [Text("{error}", error=message if message[-1:] in ".?!" else f"{message}."), *advice]


def _nodes(text: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _miscased(nodes: list[ast.AST], exercise: Exercise[..., Any]) -> str:
    """The parameter behind a name such as LTV, which may find a constant of the file instead."""
    parameters = inspect.signature(exercise.function).parameters
    bodies = (line for n in nodes if isinstance(n, ast.FunctionDef) for line in n.body)
    names = [n for line in bodies for n in ast.walk(line) if isinstance(n, ast.Name)]
    known = {n.id for n in names if isinstance(n.ctx, ast.Store)}
    known |= {*parameters, *exercise.function.__code__.co_names}
    strangers = {n.id.lower() for n in names if n.id not in known}
    return next((name for name in parameters if name.lower() in strangers), "")


def _blank_in(nodes: list[ast.AST]) -> int:
    """The line of the first `...` that is not an index; 0 if there is none."""
    indexes = {part for n in nodes if isinstance(n, ast.Subscript) for part in ast.walk(n.slice)}
    blanks = (n for n in nodes if isinstance(n, ast.Constant) and n.value is ...)
    return min((blank.lineno for blank in blanks if blank not in indexes), default=0)
