"""Whether a node is for readers, for the speaker or for nobody, however that is spelled."""

from difflib import get_close_matches
from enum import Enum, auto
from pathlib import Path

from ..attributes import CURLY, WORDS, dashed
from ..document import Document
from ..options import NO, YES, Tree
from ..tree import Node

# As `bare_names` spells them.
NOTES = {"notes", "notas", "notizen", "speakernotes", "speakernote", "presenternotes"}
CONDITIONAL = {"contentvisible", "contenthidden"}

_FORMATS = ("revealjs", "html", "html:js")
_SKIPPING = ("hide", "hidden", "exclude", "disabled", "skip")  # a slide, in Slidev and remark


class Fate(Enum):
    SHOWN = auto()
    NOTES = auto()
    HIDDEN = auto()


def fate_of(node: Node, doc: Document) -> Fate:
    """By its own tag and attributes. If in doubt it is hidden, and the build stops."""
    if node.tag in ("#notes", "notes", "speaker-notes"):
        return Fate.NOTES
    if not node.attrs or node.within("svg") or (node.tag == "svg" and node.find("defs", "symbol")):
        return Fate.SHOWN
    attrs = {dashed(key): value.strip(f"{CURLY} ").lower() for key, value in node.attrs.items()}
    names, words = bare_names(attrs.get("class", "")), bare_names(attrs.get(WORDS, ""))
    if doubt := _doubt(node, attrs, names):
        doc.complain(node.line, f"It is not clear whether this is meant to be hidden. {doubt}")
        return Fate.HIDDEN
    is_off = attrs.get("include") in NO or (attrs.get("echo") in NO and "mermaid" not in words)
    rules = attrs.get("style", "").replace(" ", "").replace("!important", "").split(";")
    is_unseen = "hidden" in node.attrs or {"display:none", "visibility:hidden"} & {*rules}
    is_notes = (names | words) & NOTES or (node.tag == "aside" and "note" in names)
    if (
        "hidden" in names
        or attrs.get("visibility") == "hidden"
        or (is_unseen and not is_notes and not (node.is_raw and _has_script(doc)))
        or (node.tag == "#code" and (is_off or "comment" in words))
        or (node.tag == "#settings" and any(attrs.get(k) in YES for k in _SKIPPING))
        or (names & CONDITIONAL and _holds(attrs, node, doc) == ("contenthidden" in names))
    ):
        return Fate.HIDDEN
    return Fate.NOTES if is_notes and node.tag != "#settings" else Fate.SHOWN


def bare_names(classes: str) -> set[str]:
    return {"".join(filter(str.isalnum, name)) for name in classes.split()}


def _doubt(node: Node, attrs: dict[str, str], names: set[str]) -> str:
    """What to write, if the attributes come close to hiding it."""
    for name in names - NOTES - CONDITIONAL - {"note", "nodes", "hidden"}:
        for meant in get_close_matches(name, ["notes", "hidden", *CONDITIONAL], 1, 0.8):
            if meant[0] == name[0]:
                return f"Write .{meant.replace('content', 'content-')}, or choose another class."
    for key, value in attrs.items():
        verb, _, subject = key.partition("-")
        if verb in ("when", "unless") and subject not in ("format", "profile", "meta"):
            return f"Write {verb}-format, {verb}-profile or {verb}-meta."
        if verb in ("when", "unless") and not names & CONDITIONAL:
            return "Add .content-visible or .content-hidden."
        is_visibility = key[:1] == "v" and get_close_matches(key, ["visibility", "visible"], 1, 0.8)
        if is_visibility and (
            key != "visibility" or value not in ("hidden", "uncounted", "visible")
        ):
            return 'Write visibility="hidden", or remove it.'
    if node.tag == "#settings" and attrs.get("draft") in YES:
        return "'draft' belongs in the front matter, with which the file must start."
    return "Put notes in a ::: notes block." if node.level and names & NOTES else ""


def _holds(attrs: dict[str, str], node: Node, doc: Document) -> bool:
    """Quarto's conditions, as for slides in a browser with no profile."""
    for key, value in node.attrs.items():
        verb, _, subject = dashed(key).partition("-")
        if verb not in ("when", "unless"):
            continue
        is_so = subject == "format" and value.lower() in _FORMATS
        if subject == "meta":
            found: Tree = {name: tree for name, (tree, _) in doc.options.items()}
            for name in value.split("."):
                found = found.get(name, "") if isinstance(found, dict) else ""
            is_so = str(found).lower() in YES
            is_visible = "contentvisible" in bare_names(attrs["class"])
            if not found and is_visible != (verb == "when"):  # a project's file may have set it
                doc.complain(node.line, f"Give '{value}' in the front matter, as true or false.")
        if is_so != (verb == "when"):
            return False
    return True


def _has_script(doc: Document) -> bool:
    """Which may show what HTML's own attributes hide."""
    if doc.files.ask(Path.is_file, doc.files.deck / "static" / "deck.js"):
        return True
    raw = (node for node in doc.root.find() if node.is_raw)
    return any(n.tag == "script" or any(key.startswith("on") for key in n.attrs) for n in raw)
