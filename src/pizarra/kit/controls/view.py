"""The side from which surfaces are seen. Every widget has this control, and no function gets it."""

from .base import Control, parse_number, spell

VIEW = "3d"  # which no argument can be called


class ViewControl(Control):
    kind = "view"
    cells = 0

    def __init__(self) -> None:
        super().__init__("", "")

    def parse(self, text: str) -> tuple[float, float] | None:
        """Degrees around and above, or None for each surface's own."""
        if not text:
            return None
        around, comma, above = text.partition(",")
        if not comma:
            raise ValueError(f"'{text}' is not a view such as 30,25: degrees around, and above")
        return parse_number(around) % 360, parse_number(above, 0, 90)

    def canonical(self, text: str) -> str:
        return ",".join(map(spell, self.parse(text) or ()))
