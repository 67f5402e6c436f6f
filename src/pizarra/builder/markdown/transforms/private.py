"""Take out all that is not for readers, before any later transform can use it.

Of what is taken out, only this stays: a cell, which still runs; the definition of a footnote, which
may be called from elsewhere; and a macro of a block that is hidden on no condition.
"""

import re
from difflib import get_close_matches
from enum import Enum, auto
from itertools import takewhile
from pathlib import Path

from ..attributes import CURLY, WORDS, dashed
from ..dialects.marp import REMARK
from ..document import Document
from ..lecture import Dialect
from ..maths.macros import without_comments
from ..options import NO, YES, Tree
from ..readers.nesting import UNCLOSED, tidy
from ..tree import HEADINGS, Node

PRIVATE = "#private"  # an attribute of the cells and footnotes that stay

_NOTES = {"notes", "notas", "notizen", "speakernotes", "speakernote", "presenternotes"}
_CONDITIONAL = {"contentvisible", "contenthidden"}
_FORMATS = ("revealjs", "html", "html:js")
_UNSEEN_STYLE = re.compile(r"display *: *none|visibility *: *hidden")
_HTML_COMMENT = re.compile(r"(?s)<!--.*?-->")
_MERMAID_COMMENT = re.compile(r"(?m)^[ \t]*%%(?!\{).*\n?")
# Markup that was not read, and that hides something in one tool or another.
_IN_DOUBT = re.compile(
    r"""(?imx) [{<][^{}<>\n]*? (?: \.(?:notes|hidden)\b | content.(?:hidden|visible) | notes\s*=
        | visibility\s*[=:] | =\W*hidden\W*\} | class\s*=\W*(?:notes|hidden)\b )
    | \{\s*hidden\s*\} | ^:{1,}\s*\{?\.?(?:notes|hidden)\W*$ | :::.*(?:notes|hidden)
    | \{[{%][<%-]?\s*(?:speaker.?)?(?:notes?|comment)\b | \.(?:notes|hidden)\[ | <\s*!\s*[-–—]
    | ^(?:(?:speaker|presenter)(?:'s)?[ -]|\.)notes?\s*: | ^\^\ \w | (?<!\S)%%[^%]*%%(?!\w)
    """
)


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
    names, words = _names(attrs.get("class", "")), _names(attrs.get(WORDS, ""))
    if doubt := _doubt(node, attrs, names):
        doc.complain(node.line, f"It is not clear whether this is meant to be hidden. {doubt}")
        return Fate.HIDDEN
    is_off = attrs.get("include") in NO or (attrs.get("echo") in NO and "mermaid" not in words)
    is_unseen = "hidden" in node.attrs or _UNSEEN_STYLE.search(attrs.get("style", ""))
    is_notes = (names | words) & _NOTES or (node.tag == "aside" and "note" in names)
    if (
        "hidden" in names
        or attrs.get("visibility") == "hidden"
        or (is_unseen and not is_notes and not (node.is_raw and _has_script(doc)))
        or (node.tag == "#code" and (is_off or "comment" in words))
        or (node.tag == "#settings" and any(attrs.get(k) in YES for k in _SKIPPING))
        or (names & _CONDITIONAL and _holds(attrs, node, doc) == ("contenthidden" in names))
    ):
        return Fate.HIDDEN
    return Fate.NOTES if is_notes and node.tag != "#settings" else Fate.SHOWN


_SKIPPING = ("hide", "hidden", "exclude", "disabled", "skip")


def _names(classes: str) -> set[str]:
    return {"".join(filter(str.isalnum, name)) for name in classes.split()}


def _doubt(node: Node, attrs: dict[str, str], names: set[str]) -> str:
    """What to write, if the attributes come close to hiding it."""
    for name in names - _NOTES - _CONDITIONAL - {"note", "nodes", "hidden"}:
        for meant in get_close_matches(name, ["notes", "hidden", *_CONDITIONAL], 1, 0.8):
            if meant[0] == name[0]:
                return f"Write .{meant.replace('content', 'content-')}, or choose another class."
    for key, value in attrs.items():
        verb, _, subject = key.partition("-")
        if verb in ("when", "unless") and subject not in ("format", "profile", "meta"):
            return f"Write {verb}-format, {verb}-profile or {verb}-meta."
        if verb in ("when", "unless") and not names & _CONDITIONAL:
            return "Add .content-visible or .content-hidden."
        is_visibility = key[:1] == "v" and get_close_matches(key, ["visibility", "visible"], 1, 0.8)
        if is_visibility and (
            key != "visibility" or value not in ("hidden", "uncounted", "visible")
        ):
            return 'Write visibility="hidden", or remove it.'
    if node.tag == "#settings" and attrs.get("draft") in YES:
        return "'draft' belongs in the front matter, with which the file must start."
    return "Put notes in a ::: notes block." if node.level and names & _NOTES else ""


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
            is_visible = "contentvisible" in _names(attrs["class"])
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


def report_loose_ends(root: Node, doc: Document) -> None:
    """Other tools forgive a block that is never closed. What is private must say where it ends."""
    for node in root.find():
        is_fence = node.typed.startswith(":::")
        if node.tag == "#close" and is_fence:
            doc.complain(
                node.replace().line, "This ::: closes nothing. Remove it, or add a name to it."
            )
        elif node.tag == "#close":
            advice = f"Remove it or add <{node.text}>."
            doc.object(node.replace().line, f"This </{node.text}> closes nothing. {advice}")
        elif node.attrs.pop(UNCLOSED, None) is not None:
            is_code = node.tag in ("script", "style", "textarea")
            say = doc.object if fate_of(node, doc) is Fate.SHOWN and not is_code else doc.complain
            name = f"'::: {node.attrs.get('class', '...')}'" if is_fence else f"This <{node.tag}>"
            advice = "a line :::" if is_fence else f"</{node.tag}> (or backticks, to show the tag)"
            say(node.line, f"{name} is never closed. Add {advice} before the next slide.")


def remove_private(root: Node, doc: Document) -> None:
    for rest in reversed(root.find("#rest")):
        _take_rest(rest, doc)
    _hide_slides(doc)
    _prune(root, doc)
    tidy(root)
    _report_doubts(root, doc)


def remove_from_setting(root: Node, doc: Document) -> None:
    for rest in reversed(root.find("#rest")):
        _take_rest(rest, doc)
    _prune(root, doc)
    for notes in root.find("#notes"):
        notes.replace()
    for node in root.find():
        if node.tag == "#close" or UNCLOSED in node.attrs:  # and so is only a word about HTML
            node.replace(Node("#literal", node.line, text=node.typed), *node.children)
    tidy(root)
    _report_doubts(root, doc)


def _take_rest(rest: Node, doc: Document) -> None:
    """`Note:` lasts to the end of its slide, or of the private block that it is in."""
    around = list(rest.ancestors())
    home = next(
        node
        for node in around
        if node.tag in ("#slide", "#footnote", "#lecture") or fate_of(node, doc) is not Fate.SHOWN
    )
    block = next((node for node in around[: around.index(home)] if node.tag != "p"), None)
    if block and rest.typed and doc.dialect is Dialect.PIZARRA:
        advice = "Write **Note:** to show it, or move it below the block."
        doc.complain(rest.line, f"It is not clear where these speaker notes end. {advice}")
    rest.lift_to(home)
    inside = rest.siblings()
    home.hold(home.children[: -len(inside) or None])
    rest.hold(inside).tag, rest.text = "#notes", "rest"


def _hide_slides(doc: Document) -> None:
    """A hidden heading takes its slide with it, and any slides of its section."""
    slides = doc.slides
    firsts = {slide: next((n for n in slide.children if n.level), Node("")) for slide in slides}
    hidden = set[Node]()
    for slide in reversed(slides):
        marks = [firsts[slide], *slide.find("#settings")]
        mark = next((node for node in marks if fate_of(node, doc) is Fate.HIDDEN), None)
        if not mark:
            continue
        hidden.add(slide)
        level, later = firsts[slide].level, slides[slides.index(slide) + 1 :]
        section = {*takewhile(lambda each: not 0 < firsts[each].level <= level, later)}  # noqa: B023
        is_last = mark.parent is slide and not mark.neighbour() and len(slide.content) > 1
        if is_last and later and later[0].typed == "#":
            doc.complain(mark.line, "Put this right under the heading of the slide that it hides.")
        elif 0 < level < doc.slide_level:
            hidden |= section
        elif level == 1 and not doc.slide_level and any(firsts[s].level for s in section - hidden):
            advice = "Hide each of them too, or start this slide with ## to hide it alone."
            doc.complain(mark.line, f"It is not clear whether this hides its section. {advice}")
    for slide in hidden:
        _remove(slide, doc)


def _prune(parent: Node, doc: Document) -> None:
    for node in list(parent.children):
        if node.parent is not parent or not (node.attrs or node.children or node.tag != "#text"):
            continue
        fate = fate_of(node, doc)
        if fate is Fate.SHOWN:
            _clean(node, doc)
            continue
        is_rest = node.tag == "#notes" and node.text == "rest"
        for definition in () if is_rest else node.find("#footnote"):
            definition.attrs[PRIVATE] = ""
        if fate is Fate.HIDDEN:
            below = takewhile(lambda each: not 0 < each.level <= node.level, node.siblings())  # noqa: B023
            for each in [node, *(below if node.tag in HEADINGS else ())]:
                _remove(each, doc)
        else:
            _keep_for_speaker(node, doc)


def _clean(node: Node, doc: Document) -> None:
    """What is shown may have something private in its text or its attributes."""
    if node.tag == "#comment":
        node.replace()
    elif node.tag in ("#math", "#macro"):
        node.text = without_comments(_HTML_COMMENT.sub("", node.text))
    elif node.tag == "#code" and "mermaid" in node.typed:
        node.text = _MERMAID_COMMENT.sub("", _HTML_COMMENT.sub("", node.text))
    else:
        _prune(node, doc)
    for key in [key for key in node.attrs if _names(key.removeprefix("data-")) & _NOTES]:
        said = Node("p", node.line, children=[Node("#literal", text=node.attrs.pop(key))])
        node.replace(node, notes := Node("#notes", node.line, children=[said]))
        _keep_for_speaker(notes, doc)
    if _names(node.attrs.get("class", "")) & _CONDITIONAL:
        node.attrs = {k: v for k, v in node.attrs.items() if not k.startswith(("when", "unless"))}
        node.attrs["class"] = " ".join(n for n in node.classes if not _names(n) & _CONDITIONAL)
        if node.attrs == {"class": ""} and node.tag in ("div", "span"):
            node.unwrap()


def _keep_for_speaker(node: Node, doc: Document) -> None:
    """An empty #notes stays, so that the site and the preview count the same slides."""
    notes = node if node.tag == "#notes" else node.wrap(Node("#notes", node.line))
    if node is not notes:
        node.attrs = {}
        if node.tag in ("div", "aside", "notes"):
            node.unwrap()
    if doc.keeps_notes and (doc.is_preview or notes.text != REMARK):
        _prune(notes, doc)
    else:
        _remove(notes, doc, Node("#notes", notes.line, text=notes.text))


def _remove(node: Node, doc: Document, *in_its_place: Node) -> None:
    keeps_macros = node.tag == "div" and len(node.attrs) == 1 and fate_of(node, doc) is Fate.HIDDEN
    tags = ("#cell", "#unseen", "#footnote", *("#macro", "#math") * keeps_macros)
    staying = [each for each in (node, *node.find()) if each.tag in tags]
    if node.tag == "#code" and node.attrs.get("echo") == "false" != node.attrs.get("include"):
        doc.warn(node.line, "Only Python runs here, so this chunk and its output are left out.")
    node.replace(*in_its_place, *staying)
    for each in staying:
        if each.tag == "#cell":
            each.tag, each.attrs[PRIVATE] = "#unseen", ""
        elif each.tag == "#math":
            each.tag = "#macro"
        elif each.tag == "#footnote":
            _prune(each, doc)


def _report_doubts(root: Node, doc: Document) -> None:
    for node in root.find("#text"):
        found = _IN_DOUBT.search(node.text)
        if found and not node.within("#notes") and (found[0][0] != "^" or not node.siblings(-1)):
            line = node.line + node.text.count("\n", 0, found.start())
            doc.problems.append(
                doc.lecture.problem(
                    line,
                    f"'{found[0].strip()}' seems meant to hide something, and is not read. Write "
                    '::: notes, <!-- … --> or {visibility="hidden"}; or backticks, to show it.',
                )
            )
