"""Rows of the table in docs/performance.md."""

HEADING = "| Measure | Pizarra | Against | Ratio |\n|---|--:|--:|--:|"


def row(measure: str, ours: float, against: float | None, unit: str) -> None:
    rest = f"{_rounded(against)} {unit} | {ours / against:.2f}×" if against else "|"
    print(f"| {measure} | {_rounded(ours)} {unit} | {rest} |", flush=True)


def _rounded(value: float) -> str:
    return f"{float(f'{value:.3g}'):,g}"
