"""`[^label]: …` may stand anywhere in the file. It is shown on each slide that calls it."""

from ..document import Document
from ..tree import Node, element, text
from .private import PRIVATE


def check_definitions(root: Node, doc: Document) -> None:
    """While the private calls are still there to count."""
    definitions = root.find("#footnote")
    called = {call.text for call in root.find("#call")}
    for note in definitions:
        if note.text not in called:
            advice = f"Write [^{note.text}] where it belongs."
            doc.warn(note.line, f"This footnote is on no slide. {advice}")
        elif _definition(note, definitions, doc) is not note:
            doc.warn(note.line, f"[^{note.text}] is already defined. Give this one its own label.")


def _definition(call: Node, definitions: list[Node], doc: Document) -> Node | None:
    """Each included file may count its own from 1."""
    alike = [note for note in definitions if note.text == call.text]
    path = doc.lecture.place(call.line)[0]
    return min(alike, key=lambda note: doc.lecture.place(note.line)[0] != path, default=None)


def place_footnotes(root: Node, doc: Document) -> None:
    definitions = [note.replace() for note in root.find("#footnote")]
    for slide in doc.slides:
        parts = {part.tag: part for part in slide.children}
        numbers: dict[Node, dict[Node, int]] = {}  # by the part that lists them
        for part in slide.children:
            # Over a widget there is room only for a heading.
            home = (
                parts.get("#message", parts["#body"])
                if part.tag in ("#body", "#backdrop")
                else part
            )
            calls = part.find("#call")
            for call in calls:  # to which those in the footnotes are added
                note = _definition(call, definitions, doc) if call.text else call
                if not note:
                    _leave(call, doc)
                    continue
                if PRIVATE in note.attrs and part.tag != "#notes":
                    doc.complain(
                        call.line, "This footnote's text is in a private block. Move it out."
                    )
                own = numbers.setdefault(home, {})
                if note not in own:
                    own[note] = sum(map(len, numbers.values())) + 1
                    calls += _list(note, own[note], home).find("#call")
                call.replace(element("sup", call.line, "footnote", text(str(own[note]))))


def _list(note: Node, number: int, home: Node) -> Node:
    if not (home.children and "footnotes" in home.children[-1].classes):
        home.add(Node("ol", note.line, {"class": "footnotes", "data-uses": "scholarly"}))
    item = note.copy()
    item.hold(item.children if note.text else [Node("p", note.line, children=item.children)])
    for aside in item.find("#notes"):
        aside.replace()
    item.tag, item.attrs, item.typed = "li", {"value": str(number)}, ""
    home.children[-1].add(item)
    return item


def _leave(call: Node, doc: Document) -> None:
    call.replace(Node("#literal", call.line, text=f"[^{call.text}]"))
    if call.text.isalnum():  # and so is no pattern, such as [^a-z]
        doc.warn(call.line, f"This footnote has no text. Add a line '[^{call.text}]: …'.")
