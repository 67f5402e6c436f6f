"""The text of a reader's file: its words in one spelling, and what to say if it has none."""

import re
import unicodedata

NOT_CSV = (
    "This is not a CSV file; it may be a workbook. In Excel, choose Save As and then CSV UTF-8."
)


def folded(cell: str) -> str:
    """Without capitals, accents or spaces around it."""
    letters = unicodedata.normalize("NFKD", cell.strip().lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words(name: str) -> list[str]:
    """Those of "Nº cliente", "customer_id" or "customerID", folded. "C.P." is one word."""
    name = re.sub(r"(?<=\b\w)\.", "", name)
    return re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
