"""Other tools' separators, pauses and notes, spelled as ours; and what must not reach a slide."""

import re
from collections.abc import Iterator

from ..dialect import Dialect
from ..options import Placed, text_option
from ..source import LIST_MARKER, Complain, Line, heading_level, is_blank, is_slide_break
from .fences import COMMENT, Comments, is_shown
from .front_matter import UNREAD

_BREAK, _PAUSE = "---", ". . ."
_RULE = re.compile(r"([-*_])(?: *\1){2,}")
_SEPARATOR = re.compile(r"\+{3,}|>>>|={3,}|!SLIDE\b.*")
_SEPARATOR_KEYS = ("separator", "verticalSeparator")
_IN_COMMENTS = dict.fromkeys(["s", "h", "v", "slide", "end_slide", "new_slide"], _BREAK)
_IN_COMMENTS["pause"] = _PAUSE
_NOT_A_PARAGRAPH = re.compile(rf" {{2}}|\s*(?:{LIST_MARKER} |[#>|<$\\]|:::|!\[|\. \.|\w+:)|.*\$\$")
_KRAMDOWN = re.compile(r" *\{:.*\} *")
_TEX_NOTE = re.compile(r"(?<!\\)\\note(?:<[^<>]*>)?(?:\[\w*\])?\{")
_RAW = re.compile(r"\{=(?!html|revealjs)\w+\}")

_BACKGROUND = 'Write ## Title {background-image="FILE"} or {background-color="COLOUR"}.'
_SLIDE_SETTINGS = {
    "layout": UNREAD["layout"],
    "class": "Write ## Title {.NAME}.",
    "name": "Write ## Title {#NAME}.",
    **dict.fromkeys(["src", "template"], UNREAD["src"]),
    **dict.fromkeys(["background", "background-image", "background-color", "image"], _BACKGROUND),
    **dict.fromkeys(["transition", "count", "level", "clicks", "zoom", "hideInToc"], "Remove it."),
    **dict.fromkeys(["hide", "exclude", "disabled"], 'Write ## Title {visibility="hidden"}.'),
}
_SETTING = re.compile(r"([a-z][\w-]*): *(.*)")


def respelled(
    lines: list[Line], dialect: Dialect, options: Placed, comments: Comments, warn: Complain
) -> list[Line]:
    separators = _separators(options, warn)
    lines = _without_settings(_with_headings(lines, dialect, warn), comments, warn)
    lines = list(_with_notes(_without_scoped_styles(lines, warn), warn))
    for i, line in enumerate(lines):
        text = line.text.rstrip()
        said = comments.get(line.number, [""])[0] if text == COMMENT else ""
        if line.code and line.code.info == "{=revealjs}":
            lines[i] = line._replace(code=line.code._replace(info="{=html}"))
        elif line.code and _RAW.fullmatch(line.code.info):
            warn(line.number, f"A {line.code.info} block is left out. Write it in Markdown.")
            lines[i] = Line(line.number, "")
        elif line.code and "magic-move" in line.code.info:
            advice = "Give each step its own block of code, with . . . between them."
            warn(line.number, f"Slidev's magic-move is shown as typed. {advice}")
        elif said in _IN_COMMENTS or f"<!--{said}-->" in separators:
            del comments[line.number]
            lines[i] = Line(line.number, _IN_COMMENTS.get(said, _BREAK))
        elif text and not line.code:
            ours = _BREAK if text in separators else _our_spelling(lines, i, dialect, warn)
            lines[i] = Line(line.number, ours)
    return lines


def _separators(options: Placed, warn: Complain) -> set[str]:
    """reveal.js takes patterns, which are nearly always one line of plain text."""
    found = set()
    for pattern in filter(None, (text_option(options, key) for key in _SEPARATOR_KEYS)):
        text = re.sub(r"\\[rn]\??|\\s[*+]?|[\\^$\r\n]", "", pattern.text).strip()
        if not text or re.search(r"[(\[{|]", text):
            warn(pattern.number, "This separator is not read. Write --- between slides.")
        found.add(re.sub(r"^<!--\s*(.*?)\s*-->$", r"<!--\1-->", text))
    return found - {""}


def _our_spelling(lines: list[Line], i: int, dialect: Dialect, warn: Complain) -> str:
    number, text = lines[i].number, lines[i].text.rstrip()
    above = lines[i - 1].text.strip() if i else ""
    if text.strip() == r"\pause":
        return _PAUSE
    if text == "--":
        if dialect is Dialect.REMARK:
            return _PAUSE
        if dialect is Dialect.REVEAL or _next_level(lines, i):
            return _BREAK
        warn(number, "This -- is read as a pause. Write . . . for that, or --- for a new slide.")
        return _PAUSE
    if _SEPARATOR.fullmatch(text) and not above:
        if not _next_level(lines, i) or text.startswith("!"):
            warn(number, f"{text} is read as the end of a slide. Write --- for that.")
        return _BREAK
    if re.fullmatch(r"-{3,}(?: +-{3,})+", text.strip()):
        warn(number, "Pandoc's tables of hyphens are not read. Write | a | b | above |---|---|.")
    elif _RULE.fullmatch(text) and not is_slide_break(text):
        if dialect in (Dialect.MARP, Dialect.PANDOC):
            return _BREAK
        if _next_level(lines, i) in (1, 2) and any(is_slide_break(each.text) for each in lines):
            warn(number, f"{text} draws a rule within the slide. To start a new one, write ---.")
    elif _KRAMDOWN.fullmatch(text) and (not above or above[0] in "#|" or "toc" in text):
        advice = "End the heading or paragraph with {.NAME}, or use a ::: block."
        warn(number, f"kramdown's {text.strip()} is left out. {advice}")
        return ""
    return lines[i].text


def _next_level(lines: list[Line], i: int) -> int:
    """Of the heading that comes next, or 0 if something else does."""
    shown = (lines[j] for j in range(i + 1, len(lines)) if is_shown(lines[j]))
    return next((heading_level(line.text) for line in shown), 0)


def _with_headings(lines: list[Line], dialect: Dialect, warn: Complain) -> list[Line]:
    """Hyphens under a line of text end the slide, unless they are clearly its underline."""
    lines = list(lines)
    for i in range(1, len(lines)):
        text, under = lines[i - 1].text.strip(), lines[i].text.strip()
        if not re.fullmatch("-{3,}|={3,}", under) or not text or lines[i - 1].code:
            continue
        before = lines[i - 2].text if i > 1 else ""
        stands_alone = before.strip() in ("", COMMENT) or is_slide_break(before)
        if not stands_alone or _NOT_A_PARAGRAPH.match(lines[i - 1].text):
            continue
        if under[0] == "-":
            is_last = all(is_blank(lines[j]) for j in range(i + 1, len(lines)))
            if is_last or _next_level(lines, i) in (1, 2):
                continue
            fits = len(under) > 3 and abs(len(under) - len(text)) <= len(text) // 2
            if text.endswith(".") or not (fits or dialect in (Dialect.MARP, Dialect.PANDOC)):
                if not text.endswith(".") and is_blank(lines[i + 1]) and not _next_level(lines, i):
                    advice = f"For a heading, write ## {text}; or else put a blank line above them."
                    warn(lines[i].number, f"These hyphens end the slide. {advice}")
                continue
        lines[i - 1] = Line(lines[i - 1].number, f"{'#' if under[0] == '=' else '##'} {text}")
        lines[i] = Line(lines[i].number, "")
    return lines


def _without_settings(lines: list[Line], comments: Comments, warn: Complain) -> list[Line]:
    """Slidev and remark open a slide with `key: value` lines."""
    kept: list[Line] = []
    i = 0
    while i < len(lines):
        end = i
        if not is_blank(lines[i]) and _opens_slide(kept):
            end = _settings_end(lines, i)
        found = [(line, key) for line in lines[i:end] if (key := _SETTING.fullmatch(line.text))]
        if not any(key[1] in _SLIDE_SETTINGS for _, key in found):
            kept.append(lines[i])
            i += 1
            continue
        for line, key in found:
            advice = _SLIDE_SETTINGS.get(key[1], "Remove it.")
            if "hidden" in advice and key[2].strip() == "true":
                comments[line.number] = ['.slide: visibility="hidden"']
                kept.append(Line(line.number, COMMENT))
            else:
                warn(line.number, f"The slide setting '{key[1]}' is not read. {advice}")
        i = end + (end < len(lines) and is_slide_break(lines[end].text))
    return kept


def _opens_slide(before: list[Line]) -> bool:
    last = next((line for line in reversed(before) if not is_blank(line)), None)
    return not last or is_slide_break(last.text)


def _settings_end(lines: list[Line], start: int) -> int:
    """Slidev's are YAML up to a `---`, and remark's stop at the first other line."""
    end = start
    while end < len(lines) and _SETTING.fullmatch(lines[end].text):
        end += 1
    for i in range(end, len(lines)) if end > start else ():
        if is_slide_break(lines[i].text):
            return i
        text = lines[i].text
        is_comment = text.startswith("#") and _SETTING.match(lines[min(i + 1, len(lines) - 1)].text)
        if lines[i].code or not (_SETTING.match(text) or text[:1] in " " or is_comment):
            break
    return end


def _without_scoped_styles(lines: list[Line], warn: Complain) -> Iterator[Line]:
    """A browser would apply them to every slide."""
    inside = False
    for line in lines:
        if re.match(r" *<style[^<>]* scoped\b", line.text):
            inside = True
            advice = "Name the slide with ## Title {#NAME}, and style #NAME in static/deck.css."
            warn(line.number, f"<style scoped> is left out. {advice}")
        if inside and not is_slide_break(line.text):
            inside = "</style>" not in line.text
            yield Line(line.number, line.text.partition("</style>")[2])
        else:
            inside = False
            yield line


def _tex_note(text: str) -> re.Match[str] | None:
    note = _TEX_NOTE.search(text)
    return None if note and any(text.count(c, 0, note.start()) % 2 for c in "`$") else note


def _with_notes(lines: Iterator[Line], warn: Complain) -> Iterator[Line]:
    r"""remark's `???` and Beamer's `\note{…}`."""
    depth = opened_at = 0
    for line in lines:
        if depth and is_slide_break(line.text):
            warn(opened_at, r"This \note{ is never closed. End it with }.")
            depth = 0
            yield Line(line.number, ":::")
        if not depth and line.text.rstrip() == "???":
            yield Line(line.number, "Note:")
            continue
        text = line.text
        while depth or (note := _tex_note(text)):
            if not depth and note:
                yield Line(line.number, text[: note.start()])
                yield Line(line.number, "::: notes")
                depth, opened_at, text = 1, line.number, text[note.end() :]
            for brace in re.finditer(r"(?<!\\)[{}]", text):
                depth += 1 if brace[0] == "{" else -1
                if not depth:
                    yield Line(line.number, text[: brace.start()])
                    yield Line(line.number, ":::")
                    text = text[brace.end() :]
                    break
            else:
                break
        yield line._replace(text=text)
    if depth:
        warn(opened_at, r"This \note{ is never closed. End it with }.")
        yield Line(opened_at, ":::")
