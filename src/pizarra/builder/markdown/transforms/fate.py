"""Whether a node is for readers, for the speaker or for nobody, however that is spelled."""

from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum, auto

from ..attributes import CURLY, WORDS, dashed
from ..document import Document
from ..options import NO, YES, Tree
from ..tree import Node

# As `bare_names` spells them.
NOTES = {"notes", "notas", "notizen", "speakernotes", "speakernote", "presenternotes"}
CONDITIONAL = {"contentvisible", "contenthidden"}

_CONDITIONS = {f"{a}-{b}" for a in ("when", "unless") for b in ("format", "profile", "meta")}
_SKIPPING = ("hide", "exclude", "disabled", "draft")  # as Slidev and remark do a slide


class Fate(Enum):
    SHOWN = auto()
    NOTES = auto()
    HIDDEN = auto()


def fate_of(node: Node, doc: Document) -> Fate:
    """By its own tag and attributes. If in doubt it is hidden, and the build stops."""
    if bare_names(node.tag) & NOTES:
        return Fate.NOTES
    if not node.attrs or node.within("svg") or (node.tag == "svg" and node.find("defs", "symbol")):
        return Fate.SHOWN
    attrs = {dashed(key): value.strip(f"{CURLY} ").lower() for key, value in node.attrs.items()}
    names, words = bare_names(attrs.get("class", "")), bare_names(attrs.get(WORDS, ""))
    if advice := _doubt_of_names(node, names) or _doubt_of_keys(node, attrs, names):
        doc.complain(node.line, f"It is not clear whether this is meant to be hidden. {advice}")
        return Fate.HIDDEN
    is_tag = node.is_raw and node.tag != "#settings"
    is_off = attrs.get("include") in NO or (attrs.get("echo") in NO and "mermaid" not in words)
    if (
        "hidden" in names
        or attrs.get("visibility") == "hidden"
        or (node.tag == "#code" and (is_off or words & {"comment", "hidden", "only"}))
        or (not is_tag and any(attrs.get(key) in YES for key in _SKIPPING))
        or (names & CONDITIONAL and _holds(node, names, doc) == ("contenthidden" in names))
    ):
        return Fate.HIDDEN
    if (names | words) & NOTES and node.tag not in ("#settings", "td", "th", "col"):
        return Fate.NOTES
    return Fate.HIDDEN if _is_unseen(node, attrs, doc) else Fate.SHOWN


def shown_blocks(parent: Node, doc: Document) -> Iterator[Node]:
    """Its content, through any block whose condition holds, since that may hold whole slides."""
    for node in parent.content:
        is_conditional = node.tag == "div" and bare_names(" ".join(node.classes)) & CONDITIONAL
        if is_conditional and fate_of(node, doc) is Fate.SHOWN:
            yield from shown_blocks(node, doc)
        else:
            yield node


def bare_names(classes: str) -> set[str]:
    return {"".join(filter(str.isalnum, name)) for name in classes.split()}


def _is_unseen(node: Node, attrs: dict[str, str], doc: Document) -> bool:
    """By HTML's own means, which a script may undo, and which leave an input or a sound at work."""
    rules = attrs.get("style", "").replace(" ", "").replace("!important", "").split(";")
    is_hidden = node.attrs.get("hidden") in ("", "hidden", "true")
    if not is_hidden and "display:none" not in rules and "visibility:hidden" not in rules:
        return False
    return node.tag not in ("input", "audio") and not (node.is_raw and doc.has_script)


def _doubt_of_names(node: Node, names: set[str]) -> str:
    """What to write, if a class comes close to hiding it."""
    for name in names - NOTES - CONDITIONAL - {"hidden"}:
        is_jumbled = {*name} in ({*"notes"}, {*"hidden"}) and name[0] in "nh" and len(name) < 8
        if is_jumbled or get_close_matches(name, CONDITIONAL, 1, 0.85):
            return "Write .notes, .hidden, .content-hidden or .content-visible, or another class."
    said = (
        bare_names(" ".join([*node.attrs, *node.attrs.values()])) if node.tag == "aside" else set()
    )
    if (node.level and names & NOTES) or (said & {"note", "notes"} and not names & NOTES):
        return "Put speaker notes in a ::: notes block."
    return ""


def _doubt_of_keys(node: Node, attrs: dict[str, str], names: set[str]) -> str:
    conditions = {key for key in attrs if key in _CONDITIONS}
    if names & CONDITIONAL:
        others = attrs.keys() - conditions
        is_garbled = any(k.startswith(("when", "unless")) or k.endswith("profile") for k in others)
        if is_garbled or ("contentvisible" in names and not conditions):
            return "Write when- or unless-, and format, profile or meta."
    elif conditions:
        return "Add .content-visible or .content-hidden."
    if node.is_raw and node.tag != "#settings":  # its other attributes may be a script's
        return ""
    for key in (k for k in attrs if get_close_matches(k, ["visibility", "visible"], 1, 0.8)):
        is_of_last_word = node.parent and node.parent.level and not node.neighbour()
        if key != "visibility" or attrs[key] not in ("hidden", "uncounted", "visible"):
            return 'Write visibility="hidden", or remove it.'
        if is_of_last_word and node.tag != "#settings":
            return "Put a space before the braces to hide the slide."
    unclear = (key for key in _SKIPPING if attrs.get(key, "no") not in YES + NO)
    return next((f"Write {key}: true, or remove it." for key in unclear), "")


def _holds(node: Node, names: set[str], doc: Document) -> bool:
    """Quarto's conditions, as for slides in a browser with no profile."""
    for key, value in node.attrs.items():
        if dashed(key) not in _CONDITIONS:
            continue
        verb, _, subject = dashed(key).partition("-")
        formats = value.lower().replace(",", " ").split() if subject == "format" else []
        is_so = any("reveal" in name or name.startswith("html") for name in formats)
        is_unclear = not is_so and any(get_close_matches(name, ["revealjs"]) for name in formats)
        if subject == "meta":
            found: Tree = {name: tree for name, (tree, _) in doc.options.items()}
            for name in value.split("."):
                found = found.get(name, "") if isinstance(found, dict) else ""
            is_so, is_unclear = str(found).lower() in YES, str(found).lower() not in YES + NO
        if is_unclear and ("contentvisible" in names) != (verb == "when"):  # and so it is shown
            advice = "Give a format's name, or a key of the front matter that is true or false."
            doc.complain(node.line, f"It is not clear whether '{value}' holds. {advice}")
        if is_so != (verb == "when"):
            return False
    return True
