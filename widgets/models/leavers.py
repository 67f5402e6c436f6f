"""Who left, by a sheet's label column: what is plain from its words, and what must be asked."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from . import Array
from .cell_numbers import is_missing, is_numeric
from .file_text import folded, words
from .spreadsheet import Sheet, UnusableError

MOST_SPELLINGS = 20  # a column with more different values can only be a label by its blanks
BLANK = ""

# A name is plain only if that is all it says: "Free cancellation" and "Not churned" are not.
_PLAIN_NAMES = {"churn", "churned", "exited", "attrition", "left"}
_PLAIN_NAMES |= {"baja", "abandono", "fuga", "desercion", "fue"}
_FILLERS = {"is", "has", "customer", "flag", "label", "value", "es", "se", "dio", "de", "cliente"}
_HINT = re.compile(r"churn|baja|abandon|fuga|deserc|exit|attrit|cancel|left|target|activ|sta[dt]")
_is_yes = re.compile(r"(yes|y|si|s|true|verdadero|1([.,]0+)?)\.?").fullmatch
_is_no = re.compile(r"(no|n|false|falso|0([.,]0+)?)\.?").fullmatch
_is_summary = re.compile(r"(grand )?(total(es|s)?|suma?|media|promedio|average)\b").match


class Outcomes(NamedTuple):
    known: Array  # for each row, whether it says if the customer left
    left: Array  # for each row


def labels(sheet: Sheet) -> list[str]:
    """The columns that could say who left, the likeliest first."""

    def likelihood(name: str) -> tuple[bool, ...]:
        is_last = name == next(reversed(sheet.columns))
        hinted = bool(_HINT.search(folded(name)))
        return _is_plain(name), hinted, len(values(sheet, name)) == 2, is_last

    names = [name for name in sheet.columns if len(values(sheet, name)) > (not _is_plain(name))]
    if not names:
        raise UnusableError("No column says who left. Add one with two values, such as Yes and No.")
    return sorted(names, key=likelihood, reverse=True)


def values(sheet: Sheet, label: str) -> list[str]:
    """What in a column could mean churn."""
    return list(_meanings(sheet)[label])


def plain_label(offered: list[str]) -> str | None:
    """The label column, if there can be no doubt of it."""
    named = [name for name in offered if _is_plain(name)] or offered
    return named[0] if len(named) == 1 else None


def plain_value(label: str, offered: list[str]) -> str | None:
    """The value that means churn, if there can be no doubt of it."""
    kinds = {kind_of(value): value for value in offered}
    if _is_plain(label) and kinds.keys() == {"yes", "no"}:
        return kinds["yes"]
    return offered[0] if len(offered) == 1 else None


def outcomes(sheet: Sheet, label: str, churn_value: str) -> Outcomes:
    """A blank is a gap, unless it is all that tells one kind of customer from the other."""
    codes = sheet.columns[label].codes
    meanings = _meanings(sheet)[label]
    left = meanings[churn_value]
    filled = _filled(sheet, label)
    blanks_count = churn_value == BLANK or (BLANK in meanings and (left == filled).all())
    known = (filled | blanks_count)[codes]
    known[_customer_count(sheet) :] = False
    return Outcomes(known, left[codes])


def staying(sheet: Sheet, label: str, churn_value: str) -> list[str]:
    """The written values that are taken to mean that the customer stayed."""
    meanings = _meanings(sheet)[label]
    overlaps = (name for name, texts in meanings.items() if (texts & meanings[churn_value]).any())
    taken = {BLANK, *overlaps}
    return [name for name in meanings if name not in taken and churn_value != BLANK]


@lru_cache(maxsize=1)
def _meanings(sheet: Sheet) -> dict[str, dict[str, Array]]:
    return {name: _meanings_in(sheet, name) for name in sheet.columns}


def _meanings_in(sheet: Sheet, name: str) -> dict[str, Array]:
    """For each value on offer, which of the column's texts it stands for."""
    column = sheet.columns[name]
    few = len(column.texts) <= MOST_SPELLINGS
    if not few and (is_numeric(column) or BLANK not in column.texts):
        return {}
    filled = _filled(sheet, name)
    texts = [text.strip() if use else BLANK for text, use in zip(column.texts, filled, strict=True)]
    written = [text for text in texts if text]
    meanings: dict[str, Array] = {}
    kinds = np.array([kind_of(text) for text in texts] if few else [])
    for kind in dict.fromkeys(filter(None, kinds)):
        meanings[texts[np.argmax(kinds == kind)]] = kinds == kind

    has_blanks = not filled[column.codes[: _customer_count(sheet)]].all()
    if written and has_blanks and set(map(kind_of, meanings)) != {"yes", "no"}:
        if len(meanings) != 1:  # any date or reason for leaving, say
            meanings[", ".join([*written[:2], "…"])] = filled
        meanings[BLANK] = ~filled
    return meanings


def _filled(sheet: Sheet, name: str) -> Array:
    """For each of a column's texts, whether it is something that is written of a customer."""
    texts, codes = sheet.columns[name]
    used = np.bincount(codes[: _customer_count(sheet)], minlength=len(texts)) > 0
    filled: Array = used & ~np.fromiter(map(is_missing, texts), bool)
    return filled


@lru_cache(maxsize=1)
def _customer_count(sheet: Sheet) -> int:
    """The rows, less a last one of totals."""
    has_totals = any(
        _is_summary(folded(texts[codes[-1]])) and codes[-1] not in codes[:-1]
        for texts, codes in sheet.columns.values()
    )
    return len(sheet.lines) - has_totals


def _is_plain(name: str) -> bool:
    telling = set(words(name)) - _FILLERS
    return len(telling) == 1 and telling <= _PLAIN_NAMES


def kind_of(cell: str) -> str:
    """One spelling for "Sí", "SI " and "yes"."""
    text = folded(cell)
    return "yes" if _is_yes(text) else "no" if _is_no(text) else text
