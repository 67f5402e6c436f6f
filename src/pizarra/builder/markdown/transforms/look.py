"""What a slide says of itself: on its heading, or in #settings, of which Marp's last."""

from ..attributes import dashed
from ..dialects.marp import LASTING
from ..document import Document
from ..lecture import Dialect
from ..options import NO, listed
from ..readers.front_matter import UNREAD
from ..tidy import tidy
from ..tree import Node
from .backdrop import Look, dress

_SLIDE_CLASSES = {"smaller", "center", "scrollable", "lead", "invert", "nostretch"}
_SLIDE_CLASSES |= {"incremental", "nonincremental"}
# reveal.js has its own use for these on a slide.
_TAKEN_CLASSES = {"fragment", "present", "past", "future", "stack", "notes", "r-fit-text"}
_READ = {"id", "visibility", "footer", "header", "color", "background"}
_READ |= {
    f"background-{name}" for name in ["color", "image", "gradient", "size", "position", "opacity"]
}
_HARMLESS = """paginate menu-title timing state name background-repeat lang heading-divider math
    marp title author background-video-loop background-video-muted hide exclude disabled draft"""
_OF_THE_SLIDE = ("visibility", "footer", "menu-title", "timing", "state", "name", "background")
_INSTEAD = UNREAD | {
    "background-video": "Put a <video> on the slide.",
    "template": UNREAD["src"],
    "background-iframe": "Link to the page.",
    "auto-animate": "Remove it, or reveal the change with . . .",
}


def give_looks(root: Node, doc: Document) -> None:
    lasting: dict[str, tuple[str, int]] = {}
    own: dict[str, tuple[str, int]] = {}
    for key, (value, line) in doc.options.items():
        name = key.lstrip("_")
        is_marps = doc.dialect is Dialect.MARP and name in ("class", "color", "header")
        if is_marps or name == "footer" or (name.startswith("background") and name != name.lower()):
            words = " ".join(word for word in listed(value) if isinstance(word, str))
            (lasting if name == key else own)[dashed(key)] = words, line
    for slide in doc.slides:
        look = Look(classes=[key for key in ("smaller", "center", "incremental") if doc.is_on(key)])
        for settings in _taken(slide, "#settings"):
            for key, value in settings.attrs.items():
                if settings.text == LASTING:
                    (own if key.startswith("_") else lasting)[dashed(key)] = value, settings.line
                elif key == "name" and not settings.is_raw:  # remark's
                    set_look(look, "id", value, settings.line, doc)
                else:
                    set_look(look, key, value, settings.line, doc)
        for key, (value, line) in (lasting | own).items():
            if key not in look.settings:
                set_look(look, key, value, line, doc)
        own = {}
        look.pictures = _taken(slide, "#picture")
        for footer in _taken(slide, "div", "footer"):
            look.footer = [n for block in footer.content for n in _inside(block)]
        tidy(slide)
        _read_heading(slide, look, doc)
        dress(slide, look, doc)


def _taken(slide: Node, tag: str, name: str = "") -> list[Node]:
    """But not from the notes, where a picture stays a picture."""
    found = [n for n in slide.find(tag) if not name or (name in n.classes and not n.is_raw)]
    for node in (node for node in found if node.within("#notes") and tag == "#picture"):
        node.tag, node.attrs = "img", {"src": node.attrs["src"], "alt": node.attrs["alt"]}
    return [node.replace() for node in found if not node.within("#notes")]


def _inside(block: Node) -> list[Node]:
    return [*block.children, Node("#text", text=" ")][: None if block.neighbour() else -1]


def _read_heading(slide: Node, look: Look, doc: Document) -> None:
    """The first keeps the attributes that are its own and not the slide's."""
    heading = next((node for node in slide.children if node.level and not node.is_raw), None)
    if not heading:
        return
    for key, value in list(heading.attrs.items()):
        name = dashed(key)
        if name in ("id", "class") or name.startswith((*_OF_THE_SLIDE, "auto-", "transition")):
            set_look(look, key, value, heading.line, doc)
            del heading.attrs[key]
        if key == "class" and (kept := [n for n in value.split() if n not in _SLIDE_CLASSES]):
            heading.attrs[key] = " ".join(kept)
    if not heading.content and slide.content[0] is heading:
        heading.replace()


def set_look(look: Look, key: str, value: str, line: int, doc: Document) -> None:
    if (name := dashed(key)) == "class":
        names = [n for n in (each.strip("[],-\"'") for each in value.split()) if n]
        look.classes += [each for each in names if each not in _TAKEN_CLASSES]
        for each in set(names) - _TAKEN_CLASSES:
            doc.classes[each] = doc.classes.get(each, (line,))[0], True
        if "nonincremental" in names:
            look.classes = [each for each in look.classes if each != "incremental"]
    elif name in _READ:
        look.settings[name] = value, line
    elif name not in _HARMLESS.split() and value.lower() not in (*NO, "none", "default", "16:9"):
        advice = _INSTEAD.get(name, "Remove it.")
        doc.warn(line, f"The slide setting '{key}' is not read. {advice}")


def add_slide(slide: Node, at: int, attributes: str, doc: Document) -> None:
    """One that the author did not write has the lecture's footer, and that option's look."""
    look = Look({"footer": (doc.text_option("footer"), doc.option("footer")[1])})
    given, line = doc.option(attributes)
    for key, value in given.items() if isinstance(given, dict) else ():
        set_look(look, key, str(value), line, doc)
    dress(slide, look, doc)
    doc.root.add(slide, at=at)
