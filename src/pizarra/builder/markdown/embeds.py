"""Diagrams and hosted videos."""

from .source import Complain, Line


def with_embeds(lines: list[Line], complain: Complain, warn: Complain) -> list[Line]:
    return lines
