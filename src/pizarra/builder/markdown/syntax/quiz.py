"""`::: quiz`: a question with options to tick, or with a number to type.

It is a form of native inputs, so it reads and prints with no script. Its words, which depend on
the page's language, come from `static/js/features/quiz/`.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from string import ascii_uppercase
from xml.etree.ElementTree import Element, SubElement

from markdown.blockprocessors import BlockProcessor

from .parser import Parser

_OPENING = re.compile(r":{3,} *(?:quiz\b(?!-)|\{(?:[^}]* )?\.?quiz[ }])")
_BOX = re.compile(r"\[([ xX]?)\]\s+")
_NUMBER = r"[-+−]?(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?"
# It has digits only as powers, as in m/s^2. "× 10^3" is no unit.
_UNIT = r"[^\s\d±+=\x02^.](?:\^-?[0-9]|[^\d±+=\x02]){0,15}?"
_ANSWER = re.compile(
    rf"=\s*(?P<value>{_NUMBER})\s*(?P<unit>{_UNIT})?"
    rf"(?:\s*(?:±|\+/?-)\s*(?P<margin>{_NUMBER})\s*(?P<margin_unit>{_UNIT})?)?\s*"
)
_FORM = re.compile(r'(?s)<form [^>]*?data-quiz="([^"]+)".*?</form>')
_BRIEF = 32  # characters: options no longer than this share a row
_HOW = "Give it options, as '- [x] right' and '- [ ] wrong', or a number, as '= 0.31 ± 0.01'."


class _QuizError(Exception):
    pass


@dataclass
class _Option:
    label: Element
    is_right: bool
    reason: list[Element]


@dataclass
class _Parts:
    question: list[Element] = field(default_factory=list)
    options: list[_Option] = field(default_factory=list)
    number: str = ""  # the line that gives it
    reason: list[Element] = field(default_factory=list)  # of the quiz as a whole


class Quizzes(BlockProcessor):
    """Has the block read as any other, and then rearranges it."""

    parser: Parser

    def test(self, parent: Element, block: str) -> bool:
        return bool(_OPENING.match(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        row = self.parser.row
        self.parser.blockprocessors["div"].run(parent, blocks)
        try:
            self._rearrange(parent[-1])
        except _QuizError as error:
            self.parser.complain(row, str(error))

    def _rearrange(self, quiz: Element) -> None:
        parts = _parts_of(quiz)
        labels = [self._text_of(option.label) for option in parts.options]
        asked = "\n".join([*map(self._text_of, parts.question), *labels])
        name = quiz.get("id") or hashlib.sha256(asked.encode()).hexdigest()[:8]
        quiz.tag, quiz[:] = "form", []
        quiz.attrib |= {"data-quiz": name, "data-state": "todo", "data-uses": "quiz"}
        quiz.attrib |= {"autocomplete": "off", "method": "dialog"}  # which submits nowhere

        question = SubElement(quiz, "div", {"class": "asked", "id": f"question:{name}"})
        question.extend(parts.question)
        answers = SubElement(quiz, "div", {"class": "answers"})
        reasons = SubElement(quiz, "div", {"class": "reasons", "aria-live": "polite"})
        if parts.options:
            answers.attrib |= {"role": "group", "aria-labelledby": f"question:{name}"}
            if max(map(len, labels)) <= _BRIEF:
                answers.set("class", "answers brief")
            _write_options(parts.options, answers, reasons)
            if parts.reason:
                SubElement(reasons, "div", {"data-right": ""}).extend(parts.reason)
        else:
            _write_number(parts, answers, reasons, f"question:{name}")
        SubElement(quiz, "span", {"class": "fragment disclose"})  # the clicker's step

    def _text_of(self, element: Element) -> str:
        text = self.parser.md.htmlStash.as_text(" ".join(element.itertext()))
        # An address's token is its place in the passage, which is no part of the question.
        return " ".join(re.sub("\ufdd2[0-9]+\ufdd3", "", text).split())


def telling_repeats_apart() -> Callable[[str], str]:
    """For a lecture's HTML, in order. "Which graph?" may be asked twice, of other pictures."""
    counts = Counter[str]()

    def rename(form: re.Match[str]) -> str:
        name = form[1]
        counts[name] += 1
        own = name if counts[name] == 1 else f"{name}:{counts[name]}"
        mention = rf'(data-quiz="|"question:){re.escape(name)}(?=")'
        return re.sub(mention, lambda found: found[1] + own, form[0])

    return lambda markup: _FORM.sub(rename, markup)


def _parts_of(quiz: Element) -> _Parts:
    parts = _Parts()
    for block in quiz:
        if block.tag in ("ul", "ol") and any(map(_box_of, block)):
            if parts.options:  # what stood between two options was about the first
                parts.options[-1].reason += parts.reason
                parts.reason = []
            parts.options += map(_option_of, block)
        elif parts.options or parts.number:
            parts.reason += _unquoted(block)
        elif block.tag == "p" and (line := re.search(r"(?m)^=.*", block.text or "")):
            parts.number = line[0]
            parts.question += _paragraph(line.string[: line.start()])
            parts.reason += _paragraph(line.string[line.end() :])
        else:
            parts.question.append(block)
    if "answer" in quiz.attrib or "data-answer" in quiz.attrib:
        raise _QuizError(f"A quiz's answer goes inside it. {_HOW}")
    if bool(parts.options) == bool(parts.number):
        fault = "both options and a number" if parts.number else "no answer"
        raise _QuizError(f"This quiz has {fault}. {_HOW}")
    return parts


def _paragraph(text: str) -> list[Element]:
    paragraph = Element("p")
    paragraph.text = text.strip()
    return [paragraph] if paragraph.text else []


def _box_of(item: Element) -> re.Match[str] | None:
    return _BOX.match(item[0].text or "") if len(item) and item[0].tag == "p" else None


def _option_of(item: Element) -> _Option:
    if not (box := _box_of(item)):
        raise _QuizError("Each of a quiz's options starts with [x] if it is right, or else [ ].")
    label = Element("span")
    label.text = box.string[box.end() :]
    reason = [part for block in item[1:] for part in _unquoted(block)]
    return _Option(label, bool(box[1].strip()), reason)


def _unquoted(block: Element) -> list[Element]:
    return list(block) if block.tag == "blockquote" else [block]


def _write_options(options: list[_Option], answers: Element, reasons: Element) -> None:
    right = sum(option.is_right for option in options)
    if not right:
        raise _QuizError("None of this quiz's options is right. Mark one with [x].")
    if not 2 <= len(options) <= len(ascii_uppercase):
        raise _QuizError(f"A quiz has from 2 to 26 options, and this one has {len(options)}.")
    kind = "radio" if right == 1 else "checkbox"
    for letter, option in zip(ascii_uppercase, options, strict=False):
        marks = {"data-letter": letter} | ({"data-right": ""} if option.is_right else {})
        label = SubElement(answers, "label", marks)
        SubElement(label, "input", type=kind, name="answer", value=letter)
        label.append(option.label)
        if option.reason or option.is_right:
            SubElement(reasons, "div", marks).extend(option.reason)


def _write_number(parts: _Parts, answers: Element, reasons: Element, question_id: str) -> None:
    if not (found := _ANSWER.fullmatch(parts.number)):
        examples = "'= 0.31 ± 0.01', '= 6.02e23' or '= 9.8 m/s^2'"
        raise _QuizError(f"A quiz's number is written in digits, as {examples}.")
    value, unit = _decimal(found["value"]), found["unit"] or ""
    if not found["margin"]:  # whatever rounds to it, but a whole number is exact
        last_digit = int(value.as_tuple().exponent)
        is_rounded = last_digit < 0 or re.search("[.,]", found["value"])
        margin = Decimal(5).scaleb(last_digit - 1) if is_rounded else Decimal(0)
    elif found["margin_unit"] == "%" != unit:
        margin = value * _decimal(found["margin"]) / 100
    elif unit and found["margin_unit"] not in (None, unit):
        raise _QuizError(f"Give the tolerance in {unit}, as the number is, or as a percentage.")
    else:
        margin, unit = _decimal(found["margin"]), unit or found["margin_unit"] or ""
    label = SubElement(answers, "label", {"class": "number"})
    attributes = {"type": "text", "name": "answer", "aria-labelledby": question_id}
    attributes |= {"data-value": str(value), "data-margin": str(abs(margin)), "data-unit": unit}
    SubElement(label, "input", attributes).tail = f" {unit}"
    shown = f"{found['value'].replace('-', '−')} {unit}".strip()
    SubElement(reasons, "div", {"data-right": "", "data-letter": shown}).extend(parts.reason)


def _decimal(text: str) -> Decimal:
    if re.fullmatch(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}", text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise _QuizError(f"'{text}' can be read in two ways. Write {whole} or {decimal}.")
    return Decimal(text.replace(",", ".").replace("−", "-"))
