"""Dates that hold something back. The clock is that of the machine that builds."""

import re
from contextlib import suppress
from datetime import UTC, datetime

HOW = "Write it as 2027-03-01, or with a time and its zone, as 2027-03-01 09:00+01:00."
_SPELLINGS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y")


def moment_of(text: str) -> datetime | None:
    """Only from ISO 8601, since 01/03/2027 is in March or in January."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(text).astimezone()
    return None


def is_ahead(text: str) -> bool:
    moment = moment_of(text)
    return moment is not None and moment > datetime.now(UTC)


def may_be_ahead(value: object) -> bool:
    """Whether it starts with a date that is still to come, on any usual reading."""
    text = value if isinstance(value, str) else ""
    words = " ".join(re.findall(r"\d+|(?<![^\W_])[^\W\d_]{3}", text)[:3])
    for spelling in _SPELLINGS:
        with suppress(ValueError):
            if datetime.strptime(words, spelling) > datetime.now():
                return True
    return is_ahead(text)
