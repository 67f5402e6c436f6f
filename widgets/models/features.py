"""What was known of a sheet's customers: which columns are worth fitting."""

import re
from enum import IntEnum
from functools import cache, lru_cache

import numpy as np

from . import Array
from .cell_numbers import is_missing, is_numeric, numbers
from .file_text import words
from .leavers import outcomes
from .spreadsheet import SAMPLE, Sheet, UnusableError

MOST_FEATURES = 30
MOST_GAPS = 0.25  # a column with a larger share of them would cost too many rows
FEWEST_SERIALS = 20  # fewer whole numbers can rise, or all differ, by chance
EXCEL_DAYS = (32_874, 51_136)  # 1990 to 2040, as Excel saves a date that has lost its format

# One of these words makes a column a code.
_is_code_word = re.compile(
    r"id|id(cliente|usuario)|(customer|client|user|account)id|cod(e|igo)?|dni|nif"
    r"|cp|zip(code)?|postal(code)?|postcode"
).fullmatch
# These do so only with no others, as in "Nº de cliente" but not "Nº de llamadas".
_is_numbering_word = re.compile(
    r"n(o|ro|um|umero|umber)?|de|del|of|\d+|unnamed|index|indice|row|fila|orden|ref(erenc(e|ia))?"
    r"|cliente?|customer|user|usuario|member|socio|abonado|account|cuenta|contrato|contract"
    r"|(tele)?phone|tel(efono)?|movil|mobile"
).fullmatch


class Role(IntEnum):
    """What a column of numbers seems to be, from the fittest to fit to the least."""

    QUANTITY = 0
    FLAG_OR_SPARSE = 1
    SERIAL = 2  # an identifier or a date, by its values
    IDENTIFIER = 3  # by its name


class CustomerSheet:
    """A sheet of which it is known who left."""

    def __init__(self, sheet: Sheet, label: str, churn_value: str) -> None:
        self.sheet, self.label, self.churn_value = sheet, label, churn_value
        self.known, self.left = outcomes(sheet, label, churn_value)
        self.numeric = [n for n, each in sheet.columns.items() if n != label and is_numeric(each)]
        # A row with no label, such as a total, may hold anything.
        self.feature = cache(lambda name: numbers(sheet, name, self.known))

    def guess_features(self) -> list[str]:
        """Every quantity or, if there is none, the next best thing."""
        roles = {name: self._role(name) for name in self.numeric}
        best = min([*roles.values(), Role.SERIAL])
        return [name for name, role in roles.items() if role == best][:MOST_FEATURES]

    def _role(self, name: str) -> Role:
        texts, codes = self.sheet.columns[name]
        sample = (texts[code] for code in codes[self.known][:SAMPLE])
        cells = [re.sub(r"[\s+]", "", cell) for cell in sample if not is_missing(cell)]
        digits_only = all(map(str.isdigit, cells))
        numbered = digits_only and len(set(cells)) > len(cells) / 2
        said = words(name)
        if any(map(_is_code_word, said)) or (numbered and all(map(_is_numbering_word, said))):
            return Role.IDENTIFIER
        try:
            x = self.feature(name)
        except UnusableError:
            return Role.QUANTITY  # better to hear what is wrong with it than to go without it
        present = x[~np.isnan(x)]
        if (
            (digits_only and _is_written_as_code(cells))
            or _is_serial(present)
            or _are_days(present)
        ):
            return Role.SERIAL
        if len(present) < (1 - MOST_GAPS) * len(x) or ((present == 0) | (present == 1)).all():
            return Role.FLAG_OR_SPARSE
        return Role.QUANTITY


labelled = lru_cache(maxsize=1)(CustomerSheet)


def _is_written_as_code(cells: list[str]) -> bool:
    """All of one length, and either as long as a phone number or padded like the postcode 08001."""
    if len(set(map(len, cells))) != 1:
        return False
    return len(cells[0]) >= 8 or (len(cells[0]) >= 5 and min(cells).startswith("0"))


def _are_days(x: Array) -> bool:
    first, last = EXCEL_DAYS
    return len(x) > 0 and bool(((first <= x) & (x <= last) & (x == np.floor(x))).all())


def _is_serial(x: Array) -> bool:
    """Whether these are whole numbers that only rise, or row numbers that were shuffled."""
    if len(x) < FEWEST_SERIALS or (x != np.floor(x)).any():
        return False
    is_dense = len(x) - 1 <= np.ptp(x) < 2 * len(x)
    return bool((np.diff(np.sort(x) if is_dense else x) > 0).all())
