"""What a slide says of itself: on its heading, in reveal.js's comment, or as Marp does."""

import re
from dataclasses import dataclass, field

from ..document.fences import Comments, is_shown
from ..document.front_matter import NO, UNREAD, YES
from ..options import Placed
from ..source import Complain, Line, heading_level
from .marp import Picture, directives_in, take_pictures

_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'{}]++)"""
_ATTRIBUTE = re.compile(rf"([.#])([^\W\d][\w:.-]*+)|([a-z][\w-]*+) *= *({_VALUE})|([a-z][\w-]*+)")
_ON_HEADING = re.compile(
    rf"(?<![\])\\])\{{:? *((?:(?:[.#][^\W\d][\w:.-]*+|[a-z][\w-]*+ *= *{_VALUE}),? *)++)\}}\s*$"
)
_SLIDE_CLASSES = {"smaller", "center", "scrollable", "lead", "invert", "nostretch"}
_SLIDE_CLASSES |= {"incremental", "nonincremental"}
_TAKEN_CLASSES = {"fragment", "present", "past", "future", "stack", "notes"}  # by reveal.js
_READ = {"id", "visibility", "footer", "header", "color", "background"}
_READ |= {f"background-{name}" for name in ("color", "image", "gradient", "size", "position")}
_READ |= {"background-opacity"}
_OF_THE_SLIDE = re.compile(
    "id|visibility|footer|menu-title|timing|state|name|(?:background|auto-|transition).*"
)
_HARMLESS = {"paginate", "menu-title", "timing", "state", "name", "background-repeat", "lang"}
_HARMLESS |= {"background-video-loop", "background-video-muted"}  # the video itself is named
_HARMLESS |= {"heading-divider", "math", "marp", "title", "author"}
_INSTEAD = UNREAD | {
    "background-video": "Put a <video> on the slide.",
    "notes": "Write a ::: notes block on the slide.",
    "background-iframe": "Link to the page.",
    "auto-animate": "Remove it, or reveal the change with . . .",
}


@dataclass
class Look:
    settings: dict[str, Line] = field(default_factory=dict)  # each value, with its line
    classes: list[str] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # the comments that set nothing

    def get(self, key: str) -> str:
        return self.settings[key].text if key in self.settings else ""


class Looks:
    """Reads the slides in order, since a Marp directive lasts until another replaces it."""

    def __init__(self, options: Placed, comments: Comments, is_marp: bool, warn: Complain) -> None:
        self._options, self._comments, self._is_marp, self._warn = options, comments, is_marp, warn
        self._lasting: dict[str, Line] = {}
        self._own: dict[str, Line] = {}
        self.class_lines: dict[str, int] = {}  # where each was first given to a slide
        for key, (value, line) in options.items():
            if re.fullmatch(r"_?(?:footer|header|class|color|background[A-Z]\w+)", key) and (
                is_marp or key.lstrip("_") not in ("class", "color", "header")
            ):
                words = value if isinstance(value, list) else [value]
                self._direct(key, Line(line, " ".join(w for w in words if isinstance(w, str))))
        switches = ("smaller", "center", "incremental")
        self._classes = [key for key in switches if options.get(key, ("",))[0] in YES]

    def of_title_slide(self) -> Look:
        look = Look({key: value for key, value in self._lasting.items() if key == "footer"})
        attributes, line = self._options.get("title-slide-attributes", ({}, 0))
        for key, value in attributes.items() if isinstance(attributes, dict) else ():
            self._set(look, key, Line(line, str(value)))
        return look

    def take(self, lines: list[Line]) -> tuple[Look, list[Line]]:
        """The next slide's look, and its lines without what gave it."""
        look = Look(classes=[*self._classes])
        for line in lines:
            for text in self._comments.pop(line.number, []):
                self._read_comment(look, Line(line.number, text))
        marps, self._own = self._lasting | self._own, {}
        for key, value in marps.items():
            if key not in look.settings:
                self._set(look, key, value)

        look.pictures, lines = take_pictures(lines, self._is_marp)
        start = next((i for i, line in enumerate(lines) if is_shown(line)), len(lines))
        lines = lines[start:]
        first = next((i for i, line in enumerate(lines) if heading_level(line.text)), None)
        if first is not None and not any(line.text.startswith(":::") for line in lines[:first]):
            text = self._read_heading(look, lines[first])
            lines[first] = Line(lines[first].number, text if first or text.strip("# ") else "")
        return look, lines

    def _read_comment(self, look: Look, comment: Line) -> None:
        if reveals := re.match(r"\.slide\b:?", comment.text):
            for found in _ATTRIBUTE.finditer(comment.text, reveals.end()):
                key = found[3] or found[5] or "class"
                self._set(look, key, Line(comment.number, _value(found)))
        elif directives := directives_in(comment.text, self._is_marp):
            for key, value in directives.items():
                self._direct(key, Line(comment.number, value))
        elif self._is_marp and not re.match(r"fit$|prettier-|markdownlint-|$", comment.text):
            look.remarks.append(comment.text)

    def _direct(self, key: str, value: Line) -> None:
        (self._own if key.startswith("_") else self._lasting)[_dashed(key)] = value

    def _read_heading(self, look: Look, heading: Line) -> str:
        """The heading, with the attributes that are its own and not the slide's."""
        attributes = _ON_HEADING.search(heading.text)
        if not attributes or heading.text[: attributes.start()].count("$") % 2:
            return heading.text
        own = []
        for found in _ATTRIBUTE.finditer(attributes[1]):
            key = found[3] or ("id" if found[1] == "#" else "class")
            if key == "class" or _OF_THE_SLIDE.fullmatch(_dashed(key)):
                self._set(look, key, Line(heading.number, _value(found)))
                if key != "class" or found[2] in _SLIDE_CLASSES:
                    continue
            own.append(found[0])
        text = heading.text[: attributes.start()].rstrip()
        return f"{text} {{{' '.join(own)}}}" if own else text

    def _set(self, look: Look, key: str, value: Line) -> None:
        name = _dashed(key)
        if name == "class":
            names = re.findall(r"[\w-]+", value.text)
            look.classes += [each for each in names if each not in _TAKEN_CLASSES]
            self.class_lines = dict.fromkeys(names, value.number) | self.class_lines
            if "nonincremental" in names:
                look.classes = [each for each in look.classes if each != "incremental"]
        elif name in _READ:
            look.settings[name] = value
        elif name not in _HARMLESS and value.text not in (*NO, "none", "default", "16:9"):
            advice = _INSTEAD.get(name, "Remove it.")
            self._warn(value.number, f"The slide setting '{key}' is not read. {advice}")


def _dashed(key: str) -> str:
    """One name for `_backgroundColor`, `data-background-color` and `background-color`."""
    return re.sub("[A-Z]", lambda c: f"-{c[0].lower()}", key.lstrip("_")).removeprefix("data-")


def _value(attribute: re.Match[str]) -> str:
    value = attribute[2] or attribute[4] or ""
    return value[1:-1] if value[:1] in "\"'" else value.rstrip(",")
