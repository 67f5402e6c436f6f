"""Take out all that is not for readers, before any later transform can use it.

Of what is taken out, only this stays: a cell, which still runs; the definition of a footnote, which
may be called from elsewhere; and a macro of a block that is hidden on no condition.
"""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from ..attributes import WORDS
from ..dialects.marp import REMARK
from ..document import Document
from ..lecture import Dialect
from ..maths.macros import without_comments
from ..readers.front_matter import HTML_COMMENT
from ..readers.nesting import UNCLOSED
from ..tidy import tidy
from ..tree import PARAGRAPHS, Node
from .fate import CONDITIONAL, Fate, bare_names, fate_of, shown_blocks

PRIVATE = "#private"  # an attribute of the cells and footnotes that stay

_MERMAID_COMMENT = re.compile(r"(?m)^[ \t]*%%(?!\{).*\n?")
# Markup that was not read, and that hides something in one tool or another.
_IN_DOUBT = re.compile(
    r"""(?imx) (?: \{ | <[a-z] ) [^{}<>\n]*? (?: (?<!\w)\.\s?(?:notes|hidden)\b | notes\s*=
        | content.(?:hidden|visible) | visib\w+\s*[=:] | class\s*=\W*(?:notes|hidden)\b )
    | \bvisibility\s*=\W*hidden | (?:^\#.*|\])\{\s*hidden\s*\}
    | (?: ^\#? | \{ ) \s* (?:hide|hidden|exclude|disabled|skip|draft) \s*[=:]\s* true \W*$
    | (?<!\S) :+ \s*\{?\.? (?:notes|hidden) \W*$ | (?<![\w\]])\.(?:notes|hidden)\[
    | ^\[!(?:notes|hidden|comment)\]
    | \{[{%][<%-]?\s*(?:speaker.?)?(?:notes?|comment)\b | <\s*!\s*[-–—] | <--\s.*-->$ | ^--+>$
    | ^(?:(?:speaker|presenter)(?:'s)?[ -]|\.)notes?\s*: | \A\^\ \S | (?<![\d%])%%$ | ^\?\?\?\ [A-Z]
    """
)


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
        if UNCLOSED in node.attrs:  # and so is only a word about HTML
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
    inside = [*rest.siblings()]
    home.hold(home.children[: -len(inside) or None])
    rest.hold(inside).tag, rest.text = "#notes", "rest"


def _hide_slides(doc: Document) -> None:
    """A hidden heading takes its slide with it, and any slides of its section."""
    slides = doc.slides
    firsts = {
        slide: next((n for n in shown_blocks(slide, doc) if n.level), Node("")) for slide in slides
    }
    hidden = set[Node]()
    for slide in reversed(slides):
        marks = [firsts[slide], *slide.find("#settings")]
        mark = next((node for node in marks if fate_of(node, doc) is Fate.HIDDEN), None)
        if not mark:
            continue
        hidden.add(slide)
        level = firsts[slide].level
        section = {*_section(level, slide.siblings(), lambda each: firsts[each].level)}
        is_last = mark.parent is slide and not mark.neighbour() and len(slide.content) > 1
        if is_last and slide.next().typed == "#":
            doc.complain(mark.line, "Put this right under the heading of the slide that it hides.")
        elif 0 < level < doc.slide_level:
            hidden |= section
        elif level == 1 and not doc.slide_level and any(firsts[s].level for s in section - hidden):
            advice = "Hide each of them too, or start this slide with ## to hide it alone."
            doc.complain(mark.line, f"It is not clear whether this hides its section. {advice}")
    for slide in hidden:
        _remove(slide, doc)


def _section(level: int, later: Iterator[Node], level_of: Callable[[Node], int]) -> Iterator[Node]:
    """What a heading of that level stands over."""
    return takewhile(lambda each: level > 0 and not 0 < level_of(each) <= level, later)


def _prune(parent: Node, doc: Document) -> None:
    for node in list(parent.children):
        if node.parent is not parent or node.tag == "#text":
            continue
        fate = fate_of(node, doc)
        if fate is Fate.SHOWN:
            _clean(node, doc)
            continue
        is_rest = node.tag == "#notes" and node.text == "rest"
        for definition in () if is_rest else node.find("#footnote"):
            definition.attrs[PRIVATE] = ""
        if fate is Fate.HIDDEN:
            for each in [node, *_section(node.level, node.siblings(), lambda n: n.level)]:
                _remove(each, doc)
        else:
            _keep_for_speaker(node, doc)


def _clean(node: Node, doc: Document) -> None:
    """What is shown may have something private in its text or its attributes."""
    if node.tag == "#comment":
        if bare_names(node.text.replace(" ", "")) & {
            "hidetrue",
            "hiddentrue",
            "datavisibilityhidden",
        }:
            doc.complain(
                node.line, 'To hide a slide, write <!-- .slide: data-visibility="hidden" -->.'
            )
        node.replace()
    elif node.tag in ("#math", "#macro"):
        node.text = without_comments(HTML_COMMENT.sub("", node.text))
    elif node.tag == "#code" and "mermaid" in (
        *node.attrs.get(WORDS, "").split()[:1],
        *node.classes,
    ):
        node.text = _MERMAID_COMMENT.sub("", HTML_COMMENT.sub("", node.text))
    else:
        _prune(node, doc)
    for key, value in list(node.attrs.items()):
        node.attrs[key] = HTML_COMMENT.sub("", value)
        if key != "data-notes" and (key != "notes" or (node.is_raw and node.tag != "#settings")):
            continue
        said = Node("p", node.line, children=[Node("#literal", text=node.attrs.pop(key))])
        node.replace(node, notes := Node("#notes", node.line, children=[said]))
        _keep_for_speaker(notes, doc)
    if bare_names(node.attrs.get("class", "")) & CONDITIONAL:
        for key in (k for k in node.attrs if k.endswith("profile")):
            message = f"This is published, since the profile '{node.attrs[key]}' is not in force."
            doc.warn(node.line, f"{message} To leave it out, give it .hidden.", is_advice=True)
        node.attrs = {k: v for k, v in node.attrs.items() if not k.startswith(("when", "unless"))}
        node.attrs["class"] = " ".join(n for n in node.classes if not bare_names(n) & CONDITIONAL)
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
    is_conditional = any(key.startswith(("when", "unless")) for key in node.attrs)
    keeps_macros = not is_conditional and node.tag in ("div", "span", "p")
    tags = ("#cell", "#unseen", "#footnote", *(("#macro", "#math") if keeps_macros else ()))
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
    texts: dict[Node, str] = {}  # of each block, with … for its code and its escapes
    for node in root.find("#text", "#literal"):
        if (block := node.within(*PARAGRAPHS, "li", "#slide")) and not node.within("#notes"):
            texts[block] = texts.get(block, "") + (node.text if node.tag == "#text" else "…")
    for block, words in texts.items():
        lead = "#" if block.level else "" if block.tag == "p" and block.owner is block else "\n"
        if (found := _IN_DOUBT.search(lead + words)) and (block.tag, words) != ("td", "%%"):
            line = block.line + words.count("\n", 0, max(found.start() - len(lead), 0))
            advice = (
                'Write ::: notes, <!-- … --> or {visibility="hidden"}; or backticks, to show it.'
            )
            message = f"'{found[0].strip()}' seems meant to hide something. {advice}"
            doc.problems.append(doc.lecture.problem(line, message))
