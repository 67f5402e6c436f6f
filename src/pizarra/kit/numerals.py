"""Numbers as each language writes them: €1,234.5 and 1.234,5 €."""

import math
import re
from collections.abc import Iterator

_DECIMAL_COMMA = re.compile(
    r"(?!es-(mx|us)|de-ch)"
    r"(bg|ca|cs|da|de|el|es|et|eu|fi|fr|gl|hr|hu|id|it|lt|lv|nb|nl|no|pl|pt|ro|ru|sk|sl|sv|tr|uk|vi)\b",
    re.IGNORECASE,
)
_FORMAT = re.compile(r",?(d|(\.\d+)?[feg%]?)")
_SWAP_SEPARATORS = str.maketrans(",.", ".,")
_CURRENCIES = ("€", "$", "£")
_NO_BREAK = "\N{NO-BREAK SPACE}"
# Past this size a fixed format would print a wall of digits.
_LONGEST_PLAIN, _LONGEST_WHOLE = 1e9, 1e15


def decimal_mark(language: str) -> str:
    return "," if _DECIMAL_COMMA.match(language) else "."


def format_number(value: float | None, fmt: str = "", unit: str = "", language: str = "en") -> str:
    """`value` in label markup. `fmt` is a Python format such as ".2f"; "" gives three figures."""
    if value is None:
        return "—"
    if math.isnan(value):
        return "NaN"
    text = "∞" if math.isinf(value) else _magnitude(abs(value), fmt)
    sign = ""
    if re.search("[1-9∞]", text):
        sign = "−" if value < 0 else "+" if fmt.startswith("+") else ""
    if decimal_mark(language) == ",":
        text = text.translate(_SWAP_SEPARATORS).replace("%", f"{_NO_BREAK}%")
    elif unit in _CURRENCIES:
        return f"{sign}{unit}{text}"
    elif unit == "%":
        return f"{sign}{text}%"
    gap = "" if unit in ("", "°") else _NO_BREAK
    return f"{sign}{text}{gap}{unit}"


def rounded(value: float, fmt: str) -> float:
    """The number that a reader sees."""
    text = format(value, _python_format(abs(value), fmt))
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


def finer_formats(value: float, fmt: str) -> Iterator[str]:
    """`fmt`, and then the same with more and more digits."""
    usual = _python_format(abs(value), fmt)
    yield fmt
    digits = int(usual[1:-1]) if len(usual) > 2 else 6
    for more in range(1, 16):
        yield f"{'+' * fmt.startswith('+')}.{digits + more}{usual[-1]}"


def _magnitude(size: float, fmt: str) -> str:
    mantissa, _, exponent = format(size, "," + _python_format(size, fmt)).partition("e")
    return f"{mantissa}×10^{{{int(exponent)}}}".replace("-", "−") if exponent else mantissa


def _python_format(size: float, fmt: str) -> str:
    if not isinstance(fmt, str) or not _FORMAT.fullmatch(fmt.lstrip("+")):
        raise ValueError(f"'{fmt}' is not a format such as '.2f', '.1%', '.2e', '.3g' or 'd'")
    fmt = fmt.lstrip("+").replace(",", "").replace("d", ".0f")
    longest = _LONGEST_WHOLE if isinstance(size, int) else _LONGEST_PLAIN
    if size >= longest and not fmt.endswith(("e", "g")):
        return ".2e"
    return fmt + "g" if fmt[-1:].isdigit() else fmt or _three_figures(size)


def _three_figures(size: float) -> str:
    if isinstance(size, int) or size == 0:
        return ".0f"
    exponent = int(f"{size:.2e}".partition("e")[2])
    return f".{max(0, 2 - exponent)}f" if -4 < exponent < 6 else ".2e"
