"""What is wrong with one lecture, gathered as it is read."""

from collections.abc import Iterator
from dataclasses import replace

from ..problems import Problem
from .lecture import Lecture

_MANY = 3


class Report:
    def __init__(self, lecture: Lecture) -> None:
        self.lecture = lecture
        self.problems: list[Problem] = []

    def complain(self, line: int, message: str) -> None:
        self.problems.append(self.lecture.problem(line, message))

    def warn(self, line: int, message: str) -> None:
        self.lecture.warnings.append(self.lecture.problem(line, message))

    def close(self) -> list[Problem]:
        """Tidies the lecture's warnings, and gives the problems that stop a build."""
        self.lecture.warnings[:] = _folded(_in_order(self.lecture.warnings))
        return _in_order(self.problems)


def _in_order(problems: list[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda each: each.line or 0)


def _folded(warnings: list[Problem]) -> Iterator[Problem]:
    """What is said of many lines is said once, and lists them."""
    alike: dict[tuple[object, str], list[Problem]] = {}
    for warning in warnings:
        alike.setdefault((warning.path, warning.message), []).append(warning)
    for warning in warnings:
        first, *others = alike[warning.path, warning.message]
        if len(others) < _MANY:
            yield warning
        elif warning is first:
            lines = ", ".join(str(each.line) for each in others)
            yield replace(first, message=f"{first.message} Also on lines {lines}.")
