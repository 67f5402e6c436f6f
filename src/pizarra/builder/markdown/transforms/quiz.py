"""`::: quiz`: a question with options to tick, or with a number to type.

It is a form of native inputs, so it reads and prints with no script. Its words, which depend on
the page's language, come from `static/js/features/quiz/`.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from string import ascii_uppercase

from ..document import Document
from ..tree import TEXTS, Node, element, joined, opening_text, text

_NUMBER = r"[-+−]?(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?"
# It has digits only as powers, as in m/s^2. "× 10^3" is no unit.
_UNIT = r"[^\s\d±+=^.](?:\^-?[0-9]|[^\d±+=]){0,15}?"
_ANSWER = re.compile(
    rf"=\s*(?P<value>{_NUMBER})\s*(?P<unit>{_UNIT})?"
    rf"(?:\s*(?:±|\+/?-)\s*(?P<margin>{_NUMBER})\s*(?P<margin_unit>{_UNIT})?)?\s*"
)
_HOW = "Give it options, as '- [x] right' and '- [ ] wrong', or a number, as '= 0.31 ± 0.01'."


class _QuizError(Exception):
    pass


@dataclass
class _Option:
    label: Node
    is_right: bool
    reason: list[Node]


@dataclass
class _Parts:
    question: list[Node] = field(default_factory=list)
    options: list[_Option] = field(default_factory=list)
    number: str = ""  # the line that gives it
    reason: list[Node] = field(default_factory=list)  # of the quiz as a whole


def arrange(root: Node, doc: Document) -> None:
    for quiz in root.find("div"):
        is_meant = not quiz.is_raw or any(_box_of(item) is not None for item in quiz.find("li"))
        if "quiz" in quiz.attrs.get("class", "").lower().split() and is_meant:
            try:
                _rearrange(quiz)
            except _QuizError as error:
                doc.complain(quiz.line, str(error))
    for item in root.find("li"):  # elsewhere a box is only a task's
        if (box := _box_of(item)) is not None and item.parent:
            attrs = {"type": "checkbox", "disabled": ""} | ({"checked": ""} if box else {})
            _without_box(item).add(Node("input", item.line, attrs), text(" "), at=0)
            item.give({"class": "task-list-item"})
            item.parent.attrs["class"] = "task-list"


def _rearrange(quiz: Node) -> None:
    parts = _parts_of(quiz)
    question = element("div", quiz.line, "asked", *parts.question)
    answers, reasons = element("div", quiz.line, "answers"), element("div", quiz.line, "reasons")
    if parts.options:
        _write_options(parts.options, answers.give({"role": "group"}), reasons)
        reasons.add(*[Node("div", 0, {"data-right": ""}, parts.reason)] * bool(parts.reason))
    else:
        _write_number(parts, answers, reasons)
    step = element("span", quiz.line, "fragment disclose")  # the clicker's
    quiz.hold([question, answers, reasons.give({"aria-live": "polite"}), step]).tag = "form"
    quiz.attrs |= {"data-quiz": "", "data-state": "todo", "data-uses": "quiz"}
    quiz.attrs |= {"autocomplete": "off", "method": "dialog"}  # which submits nowhere
    quiz.attrs["class"] = " ".join("quiz" if n.lower() == "quiz" else n for n in quiz.classes)


def _parts_of(quiz: Node) -> _Parts:
    parts = _Parts()
    for block in quiz.children:
        if block.tag in ("ul", "ol") and any(_box_of(item) is not None for item in block.children):
            if parts.options:  # what stood between two options was about the first
                parts.options[-1].reason += parts.reason
                parts.reason = []
            parts.options += map(_option_of, block.content)
        elif parts.options or parts.number:
            parts.reason += _unquoted(block)
        elif not (block.tag == "p" and _take_number(block, parts)):
            parts.question.append(block)
    if "answer" in quiz.attrs or "data-answer" in quiz.attrs:
        raise _QuizError(f"A quiz's answer goes inside it. {_HOW}")
    if bool(parts.options) == bool(parts.number):
        fault = "both options and a number" if parts.number else "no answer"
        raise _QuizError(f"This quiz has {fault}. {_HOW}")
    return parts


def _take_number(paragraph: Node, parts: _Parts) -> bool:
    """Its line starts with =, and what is above it in the paragraph is still the question."""
    rows = paragraph.rows()
    for i, row in enumerate(rows):
        if row and row[0].tag == "#text" and row[0].text.startswith("="):
            parts.number = "".join(n.text if n.tag in (*TEXTS, "br") else "+" for n in row)
            for part, own in ((parts.question, rows[:i]), (parts.reason, rows[i + 1 :])):
                part += [Node("p", paragraph.line, children=joined(own))] if any(own) else []
            return True
    return False


def box_in(words: str) -> str | None:
    box, _, rest = words.partition("]")
    return box[1:].strip() if box in ("[", "[ ", "[x", "[X") and rest[:1].isspace() else None


def _box_of(item: Node) -> str | None:
    """What is in the box with which an item starts."""
    first = next(iter(item.content), Node(""))
    return box_in(opening_text(first)) if first.tag == "p" else None


def _without_box(item: Node) -> Node:
    first = item.content[0].children[0]
    first.replace(text(first.text.partition("]")[2].lstrip(), first.line))
    return item.content[0] if item.content else item


def _option_of(item: Node) -> _Option:
    if (box := _box_of(item)) is None:
        raise _QuizError("Each of a quiz's options starts with [x] if it is right, or else [ ].")
    label, *rest = item.content
    _without_box(item)
    label.tag = "span"
    return _Option(label, bool(box), [part for block in rest for part in _unquoted(block)])


def _unquoted(block: Node) -> list[Node]:
    return block.children if block.tag == "blockquote" else [block]


def _write_options(options: list[_Option], answers: Node, reasons: Node) -> None:
    right = sum(option.is_right for option in options)
    if not right:
        raise _QuizError("None of this quiz's options is right. Mark one with [x].")
    if not 2 <= len(options) <= len(ascii_uppercase):
        raise _QuizError(f"A quiz has from 2 to 26 options, and this one has {len(options)}.")
    kind = "radio" if right == 1 else "checkbox"
    for letter, option in zip(ascii_uppercase, options, strict=False):
        marks = {"data-letter": letter} | ({"data-right": ""} if option.is_right else {})
        choice = Node("input", 0, {"type": kind, "name": "answer", "value": letter})
        answers.add(Node("label", 0, marks, [choice, option.label]))
        if option.reason or option.is_right:
            reasons.add(Node("div", 0, dict(marks), option.reason))


def _write_number(parts: _Parts, answers: Node, reasons: Node) -> None:
    if not (found := _ANSWER.fullmatch(parts.number)):
        examples = "'= 0.31 ± 0.01', '= 6.02e23' or '= 9.8 m/s^2'"
        raise _QuizError(f"A quiz's number is written in digits, as {examples}.")
    value, unit = _decimal(found["value"]), found["unit"] or ""
    if not found["margin"]:  # whatever rounds to it, but a whole number is exact
        last_digit = int(value.as_tuple().exponent)
        is_rounded = last_digit < 0 or {*".,"} & {*found["value"]}
        margin = Decimal(5).scaleb(last_digit - 1) if is_rounded else Decimal(0)
    elif found["margin_unit"] == "%" != unit:
        margin = value * _decimal(found["margin"]) / 100
    elif unit and found["margin_unit"] not in (None, unit):
        raise _QuizError(f"Give the tolerance in {unit}, as the number is, or as a percentage.")
    else:
        margin, unit = _decimal(found["margin"]), unit or found["margin_unit"] or ""
    attrs = {"type": "text", "name": "answer", "data-value": str(value), "data-unit": unit}
    box = Node("input", 0, attrs | {"data-margin": str(abs(margin))})
    answers.add(element("label", 0, "number", box, text(f" {unit}")))
    shown = f"{found['value'].replace('-', '−')} {unit}".strip()
    reasons.add(Node("div", 0, {"data-right": "", "data-letter": shown}, parts.reason))


def _decimal(text: str) -> Decimal:
    if re.fullmatch(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}", text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise _QuizError(f"'{text}' can be read in two ways. Write {whole} or {decimal}.")
    return Decimal(text.replace(",", ".").replace("−", "-"))
