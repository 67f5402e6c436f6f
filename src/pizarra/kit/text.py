"""Labels: their translation, their numbers, and their sub- and superscripts."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Integral
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

import numpy as np

from . import times
from .inputs import is_missing, read, time_kind
from .numerals import format_number

# x_{crit} and x^{2}, or x_1 and x^2 for a single character; learning_rate is left alone.
_SCRIPT = re.compile(r"([_^])(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(?<=\S.)([^\W_])(?![^\W_]))")
# So are patient_7 and a_1.csv: a bare subscript follows a symbol, and not a name.
_NAME = re.compile(r"(?:[^\W\d_Ͱ-Ͽ]{3}|_|\b(?i:id))\w*$")
_NAME_GOES_ON = re.compile(r"_|\.[A-Za-z]{2}")
_SPELLED_SYMBOL = re.compile(
    r"(?<![^\W\d])(?:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|rho|sigma|tau"
    r"|phi|chi|psi|omega|log)$",
    re.IGNORECASE,
)
SLOT = re.compile(r"\{(\w+)(?::([^ {}]*)(?: ([^{}]+))?)?\}")
# Dollars hold TeX if there is a command between them, or if they hug something as prices do not.
_COMMAND = r"[^$]*(?:\\[A-Za-z]|[\a\x08\f\t])|[_^]"
_HUGGED = r"(?<![^\W_]\$)(?![\d.,]+\w?\s+[a-z]{2})[^\s$)\],.;:/][^$]*(?<![\s(])\$(?!\d)"
_TEX = re.compile(rf"(?<!\\)\$(?={_COMMAND}|{_HUGGED})((?:\\.|[^$\\])+)\$")
_WORD = re.compile(r"[A-Za-z]{3}")

SCRIPT_SIZE = 0.85
_SCRIPT_DROP = {"": 0.0, "_": 0.28, "^": -0.42}
# Generous glyph widths of the theme's sans-serif, in em; there is no browser here to ask.
_WIDTHS = {
    **dict.fromkeys("ijlI.,:;'|!·í \N{NO-BREAK SPACE}", 0.27),
    **dict.fromkeys("frt()[]-/", 0.36),
    **dict.fromkeys("0123456789acesvxyzkgáé€", 0.51),
    **dict.fromkeys("ABCDGHKNOPQRUXΣ", 0.66),
    **dict.fromkeys("\u0302\u0303\u0304\u0305\u0307\u0308\u030c\u20d7", 0.0),  # accents
    **dict.fromkeys("mwMW%∞—→←√‖", 0.88),
}


class Text:
    """A label with values in it: `Text("{n} steps, {cost:.0f €}", n=3, cost=90)`.

    The template is translated. Numbers follow the language, and strings are kept as they are.
    """

    def __init__(self, template: str, /, **values: "Content") -> None:
        if not isinstance(template, str):
            raise TypeError(
                f'Text starts with words, as in Text("n = {{n}}", n=3), not {template!r:.40}'
            )
        _split_slots(template)
        for name, value in values.items():
            if not isinstance(value, _PLAIN):
                values[name] = checked_content(value, name)
        self.template = template
        self.values = values


Label: TypeAlias = str | Text
Content: TypeAlias = Label | SupportsFloat | None

_NUMBERS = (float, int, np.int32, np.int64)
_PLAIN = (*_NUMBERS, str, Text)


class Run(NamedTuple):
    text: str
    script: str  # "", "_" or "^"


class Phrase(tuple[Run, ...]):
    """A label ready to be written. It escapes its own text."""

    def plain(self) -> str:
        return "".join([script + text for text, script in self])

    def unformatted(self) -> str:
        """For a list of options, where a browser shows no markup."""
        if not any(script for _, script in self):
            return self.plain()
        from .tex import on_one_level

        return on_one_level(list(self))

    def html(self) -> str:
        if len(self) == 1 and not self[0].script:
            return escape(self[0].text)
        forms = {"": "{}", "_": "<sub>{}</sub>", "^": "<sup>{}</sup>"}
        return "".join(forms[run.script].format(escape(run.text)) for run in self)

    def svg(self, font: float) -> str:
        # Firefox has no baseline-shift, so each run moves the baseline from the last one's.
        parts, drop = [], 0.0
        for run in self:
            move = _SCRIPT_DROP[run.script] * font - drop
            drop += move
            style = ' class="script"' if run.script else ""
            text = escape(run.text)
            parts.append(f'<tspan dy="{move:.1f}"{style}>{text}</tspan>' if move or style else text)
        return "".join(parts)

    def width(self, font: float) -> float:
        return font * _ems(self)


class Locale:
    """A language and its catalogue, which maps labels as written to their translations."""

    def __init__(self, language: str = "en", catalogue: Mapping[str, str] | None = None) -> None:
        self.language = language
        self.catalogue = catalogue or {}
        self.untranslated: set[str] = set()

    def translate(self, template: str) -> str:
        if template in self.catalogue:
            return self.catalogue[template]
        if _has_words(template):
            self.untranslated.add(template)
        return template

    def phrase(self, content: Content) -> Phrase:
        if isinstance(content, str):
            return _split_scripts(self.translate(content))
        if isinstance(content, Text):
            return Phrase(self._fill(content))
        return self.number(content)

    def number(self, value: SupportsFloat | None, fmt: str = "", unit: str = "") -> Phrase:
        return _number(as_number(value), fmt, unit and self.translate(unit), self.language)

    def _fill(self, text: Text) -> list[Run]:
        runs = []
        for run, slot in _split_slots(self.translate(text.template)):
            if not slot or slot[0] not in text.values:
                runs.append(run)
            elif isinstance(value := text.values[slot[0]], str):
                runs.append(Run(value, run.script))
            else:
                inner = (
                    self._fill(value) if isinstance(value, Text) else self.number(value, *slot[1:])
                )
                runs += (
                    [Run(t, script or run.script) for t, script in inner] if run.script else inner
                )
        return runs


def as_text(label: Label) -> Text:
    """`label` as a value for another `Text`, which would keep a plain string untranslated."""
    return label if isinstance(label, Text) else Text(label)


def verbatim(text: str) -> Phrase:
    return Phrase([Run(text, "")])


def are_years(values: Iterable[object]) -> bool:
    """Whether these could all be years, which take no separator of thousands."""
    return all(isinstance(v, int | float) and 1000 <= v < 3000 and not v % 1 for v in values)


def as_number(value: SupportsFloat | None) -> float | None:
    """A plain Python number. Whole types stay whole, so that a count shows no decimals."""
    if value is None or isinstance(value, float):
        return None if value is None else float(value)
    if type(value) is int and abs(value) < 2**53:
        return value
    is_whole = isinstance(value, np.integer | np.bool_ | Integral) and not time_kind(value)
    if is_whole and abs(whole := int(value)) < 2**53:  # type: ignore[call-overload]
        return int(whole)
    if is_missing(value):
        return None
    is_single = not isinstance(value, Iterable) or getattr(value, "ndim", None) == 0
    if is_single and hasattr(value, "__float__") and not np.iscomplexobj(value):  # type: ignore[arg-type]
        number, kind = read(value, "The value")
        if kind == "number":
            return float(number)
    raise TypeError(
        f"Expected one real number, not {value!r:.40}. Words go in Words(…), "
        "and a complex number needs .real or abs()"
    )


def checked_label(label: object, name: str = "label") -> Label:
    if isinstance(label, str):
        _split_scripts(label)
        return label
    if label is None or isinstance(label, Text):
        return label or ""
    raise TypeError(f'{name} is text, not {label!r:.30}; for a number, use Text("{{n}}", n=…)')


def checked_content(value: Any, name: str, fmt: str = "") -> Content:
    """Words or one value. A date, a duration or a complex number becomes words."""
    if isinstance(value, Label):
        return checked_label(value)
    if isinstance(value, _NUMBERS):
        return as_number(value)
    if isinstance(value, np.ndarray) and not value.ndim:
        return checked_content(value[()], name, fmt) if not is_missing(value) else None
    if is_missing(value):
        return None
    if isinstance(value, complex | np.complexfloating):
        template = f"{{a:{fmt}}} {'−' if value.imag < 0 else '+'} {{b:{fmt.lstrip('+')}}}i"
        return Text(template, a=float(value.real), b=abs(float(value.imag)))
    if time_kind(value):
        return _written_time(value, name)
    if isinstance(value, Iterable | type) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be words or one number, not {value!r:.40}")
    return as_number(value)


def _written_time(value: object, name: str) -> Text | None:
    column = read(value, name)
    seconds = float(column.values)
    if math.isnan(seconds):
        return None
    if column.kind == "duration":
        unit, size = times.duration_unit([seconds])
        return Text("{t:.8g} {unit}", t=seconds / size, unit=unit)
    if isinstance(value, np.datetime64) and np.datetime_data(value.dtype)[0] in ("Y", "M"):
        return Text("{date}", date=str(value))
    # Beside the next day, the first of January is not shortened to its year.
    return Text("{date}", date=times.date_labels([seconds, seconds + times.DAY])[0])


def checked_format(fmt: object) -> str:
    if not isinstance(fmt, str):
        raise TypeError(f"fmt is a format in quotes, such as '.2f', not {fmt!r:.40}")
    if fmt:
        _number(1.0, fmt, "", "en")
    return fmt


def label_for(name: str) -> str:
    """half_life reads "half life", and phi_0 keeps its subscript."""
    return re.sub(r"_(?=[^\W_]{2})", " ", name)


def escape(text: str) -> str:
    # html.escape would make the browser load a table of two thousand entities at start.
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


@lru_cache(maxsize=1024, typed=True)
def _number(value: float | None, fmt: str, unit: str, language: str) -> Phrase:
    text = format_number(value, fmt, unit, language)
    return _split_scripts(text) if "{" in text or unit else Phrase([Run(text, "")])


@lru_cache(maxsize=1024)
def _has_words(template: str) -> bool:
    prose = _TEX.sub(lambda formula: formula[0] if "\\text" in formula[0] else "", template)
    return bool(_WORD.search(SLOT.sub("", _SCRIPT.sub("", prose))))


@lru_cache(maxsize=1024)
def _split_scripts(text: str, has_slots: bool = False) -> Phrase:
    first, *others = _TEX.split(text)
    if not others:
        return _split_prose(text)
    from . import tex  # only now, as most figures have none

    runs = list(_split_prose(first.replace("\\$", "$")))
    for formula, prose in zip(others[::2], others[1::2], strict=True):
        runs += [*tex.runs_of(formula, has_slots), *_split_prose(prose.replace("\\$", "$"))]
    return Phrase(tex.merged(runs))


def _split_prose(text: str) -> Phrase:
    runs, position = [], 0
    for script in _SCRIPT.finditer(text):
        if script[1] == "_" and script[3] and _is_in_a_name(text, script.start()):
            continue
        runs += [
            Run(text[position : script.start()], ""),
            Run(script[2] or script[3] or "", script[1]),
        ]
        position = script.end()
    return Phrase(run for run in [*runs, Run(text[position:], "")] if run.text)


def _is_in_a_name(text: str, underscore: int) -> bool:
    before = text[:underscore]
    is_name = _NAME.search(before) and not _SPELLED_SYMBOL.search(before)
    return bool(is_name or _NAME_GOES_ON.match(text, underscore + 2))


@lru_cache(maxsize=1024)
def _split_slots(template: str) -> list[tuple[Run, tuple[str, ...] | None]]:
    """A template's pieces; each that is a slot comes with its name, format and unit."""
    pieces: list[tuple[Run, tuple[str, ...] | None]] = []
    for text, script in _split_scripts(template, has_slots=True):
        position = 0
        for slot in SLOT.finditer(text):
            checked_format(slot[2] or "")
            pieces.append((Run(text[position : slot.start()], script), None))
            pieces.append((Run(slot[0], script), slot.groups("")))
            position = slot.end()
        pieces.append((Run(text[position:], script), None))
    return [piece for piece in pieces if piece[0].text]


@lru_cache(maxsize=1024)
def _ems(phrase: Phrase) -> float:
    return sum(
        sum(_WIDTHS.get(character, 0.57) for character in text) * (SCRIPT_SIZE if script else 1)
        for text, script in phrase
    )
