"""Cells and exercises: blocks of Python that leave the text, to be run and put back."""

from dataclasses import dataclass

from .source import Complain, Line


@dataclass(frozen=True)
class Program:
    line: int


def take_programs(
    lines: list[Line], complain: Complain, warn: Complain
) -> tuple[list[Program], list[Line]]:
    return [], lines
