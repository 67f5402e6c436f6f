"""markdown-it-py finds the blocks. The rules here are where a lecture is not CommonMark.

A paragraph's children are the scanner's, and a `:::` or a tag is only an #open or a #close.
"""

import re
from typing import Any

from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_block import ParserBlock
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import _rule as _colon_fence
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote.index import footnote_def

from .. import limits
from ..attributes import WORDS, read_attributes
from ..document import Document
from ..files import plain_spaces
from ..lecture import Dialect
from ..tree import BLOCKS, Node
from .scanner import Scanner
from .state import ITEM, State
from .tables import starts_table, table

_NOTES = re.compile(r"(?i)notes?\s?:(?!:)\s*")
_LINE = re.compile(
    r"\. \. \.|\\pause|--|\+{3,}(?: *\{.*)?|>>>|={3,}|!SLIDE\b.*|\?\?\?|\{\{< *include .*"
)
_HASHES = {"#" * level for level in range(1, 7)}
_SETTING = re.compile(r"([a-z][\w-]*): *(.*)")
_SLIDE_KEYS = """layout class name src template background background-image background-color image
    transition count level clicks zoom hideInToc hide exclude disabled"""
# A link's definition as GitHub's users write a comment, and what is more likely a gloss.
_REMARK = re.compile(r"""(?i)\[(?://|comment|todo|)\]:.*|\[[^\[\]^]+\]: *(?:#|<>) *["'(].*""")
_GLOSS = re.compile(r"\[[^\]]+\]: *(?:[^\s./?#<]+\.?|[-+]?[0-9.]+|# +\w.*)(?: .*)?")
_DIRECTIVE = re.compile(r":{3,} *\{[\w:-]+\}")
_COMMENTS = re.compile(r"(?:<!--.*?-->\s*)*")


class _Blocks(ParserBlock):
    def tokenize(self, state: StateBlock, startLine: int, endLine: int) -> None:
        assert isinstance(state, State)
        state.depth += 1
        if state.depth > limits.NESTING:
            raise limits.too_deep(state.first + startLine)
        if state.parentType in ("list", "footnote"):
            _nest_at_two_spaces(state, startLine, endLine)
        super().tokenize(state, startLine, endLine)
        state.depth -= 1


def _nest_at_two_spaces(state: State, row: int, end: int) -> None:
    """CommonMark wants three under `1.`, and four under a footnote."""
    inner = state.blkIndent
    margin = state.src[state.bMarks[row] : state.start(row)].expandtabs(4).rstrip()
    least = (margin.rfind(" ") + 1 if state.parentType == "list" else inner - 4) + 2
    shift = 0
    for i in filter(state.row, range(row + 1, end) if inner > least else ()):
        if state.sCount[i] < least:
            return
        if not shift and state.sCount[i] < inner:
            shift = inner - state.sCount[i]
        state.sCount[i] += shift


def _paragraph(state: State, row: int, end: int, silent: bool) -> bool:
    notes = _notes_at(state, row)
    node, row = state.scan(row, len(notes), end, state.last_of_paragraph)
    if notes:
        node.add(Node("#line", node.line, text="Note:", typed=notes), at=0)
    elif row < end and state.sCount[row] >= state.blkIndent and {*state.row(row)} == {"="}:
        node.tag, node.typed, row = "h1", "=", row + 1
    return state.put(node, row)


def _notes_at(state: State, row: int) -> str:
    typed, own = state.row(row), state.notes_separator
    if found := _NOTES.match(typed):
        own = found[0]
    return own if own and typed.startswith(own) and state.is_outermost(row) else ""


def _ends_paragraph(state: State, row: int, end: int, silent: bool) -> bool:
    """Such a line starts a paragraph of its own."""
    if not silent:
        return False
    if notes := _notes_at(state, row):
        above = state.row(row - 1)
        is_mid_sentence = notes.islower() and above[-1:].isalpha() and notes != state.row(row)
        return not is_mid_sentence  # as in "take\nnote: this"
    typed = state.row(row).replace(">", " ").replace("/", " ")
    return typed.startswith("<") and f"{typed[1:]} .".split()[0].lower() in BLOCKS


def _heading(state: State, row: int, end: int, silent: bool) -> bool:
    """Comments may stand before it on its line."""
    words = _COMMENTS.sub("", state.row(row), 1).split()
    if not words or words[0] not in _HASHES or state.is_code_block(row):
        return False
    if silent:
        return True
    node, after = state.scan(row, 0, end, lambda row: row)
    node.tag, node.typed = f"h{len(words[0])}", "#"
    first = next(child for child in node.children if "#" in child.text and child.tag == "#text")
    first.text = first.text.lstrip().lstrip("#").lstrip()
    if not words[-1].strip("#"):  # it ends with hashes too
        node.children[-1].text = node.children[-1].text.rstrip("#")
    return state.put(node, after)


def _list(state: State, row: int, end: int, silent: bool) -> bool:
    """However far it is indented."""
    margin = state.blkIndent
    if not silent and not state.is_code_block(row) and state.sCount[row] >= margin + 3:
        state.blkIndent = state.sCount[row] - 2
    is_list, state.blkIndent = rules_block.list_block(state, row, end, silent), margin
    return is_list


def _definition(state: State, row: int, end: int, silent: bool) -> bool:
    """`[m]: metres` and `[1]: Smith.` are text."""
    return not _GLOSS.fullmatch(state.row(row)) and rules_block.reference(state, row, end, silent)


def _line(state: State, row: int, end: int, silent: bool) -> bool:
    """One that opens or closes a block, or that means something in one dialect or another."""
    typed, line = plain_spaces(state.row(row)), state.first + row
    is_rule = rules_block.hr(state, row, end, True)
    is_own = typed in state.separators or _LINE.fullmatch(typed) or _REMARK.fullmatch(typed)
    if state.is_code_block(row) or not (is_rule or is_own or typed.startswith(":::")):
        return False
    if silent:
        return True
    if typed.startswith(":::") and typed not in state.separators:
        node = _fence_of_block(typed.strip(": "), line, state.doc)
        state.open_blocks = max(state.open_blocks + (1 if node.tag == "#open" else -1), 0)
        return state.put(node, row + 1)
    if _REMARK.fullmatch(typed):
        goes_on = typed.count("(") > typed.count(")") or typed.count('"') % 2
        return state.put(
            Node("#comment", line), (state.last_of_paragraph(row) if goes_on else row) + 1
        )
    state.open_blocks = 0 if is_rule else state.open_blocks
    attrs = {"above": state.row(row - 1) if row else ""}
    return state.put(Node("#line", line, attrs, text=typed, typed=typed), row + 1)


def _fence_of_block(words: str, line: int, doc: Document) -> Node:
    if read_attributes(words) is None and words.endswith("-->"):
        words = words.partition("<!--")[0].strip(": ")
    attrs = read_attributes(words)
    names = (attrs or {}).pop(WORDS, "")
    if attrs is None or not all(name[0].isalpha() or name[0] == "_" for name in names.split()):
        message = "After ::: come only names and attributes, as in '::: {.column width=40%}'."
        doc.complain(line, message)
    node = Node("#open" if words else "#close", line, text=":::", typed=f"::: {words}")
    return node.give({"class": names} if names else {}).give(attrs or {})


def _code(state: State, row: int, end: int, silent: bool) -> bool:
    if not state.is_code_block(row):
        return False
    state.code_margin = state.blkIndent
    rules_block.code(state, row, end, silent)
    state.code_margin = None
    return True


def _fence(state: State, row: int, end: int, silent: bool) -> bool:
    """In a list, its code may be indented less than it is."""
    if not rules_block.fence(state, row, end, True) or "~~" in state.row(row).lstrip("~")[:-3]:
        return False
    if silent:
        return True
    margin, state.blkIndent = state.blkIndent, 0
    state.code_margin = max(state.sCount[row], margin) if state.open_blocks else margin
    state.code_margin += 4 * ((state.sCount[row] - state.code_margin) // 4)
    rules_block.fence(state, row, end, False)
    state.blkIndent, state.code_margin = margin, None
    token, last = state.tokens[-1], state.row(state.line - 1)
    is_closed = state.line - 1 > row and last.startswith(token.markup) and not last.strip(last[0])
    # If another block opens inside it, the closing fence was that one's.
    inner = (
        row.strip().removeprefix(token.markup)
        for row in token.content.split("\n")
        if token.markup in row[: len(token.markup) + 3]
    )
    if not is_closed or any(info.lstrip("{ ")[:1].isalnum() and "`" not in info for info in inner):
        message = f"This block of code is never closed. End it with {token.markup}."
        state.doc.forgive(state.first + row, message)
    return True


def _directive(state: State, row: int, end: int, silent: bool) -> bool:
    """MyST may fence one with colons."""
    is_so = state.doc.dialect is Dialect.MYST and _DIRECTIVE.match(state.row(row))
    return bool(is_so) and _colon_fence(state, row, end, silent)


def _settings(state: State, row: int, end: int, silent: bool) -> bool:
    """Slidev and remark open a slide with `key: value` lines. Slidev's are YAML up to a `---`."""
    before = (state.row(i) for i in range(row - 1, -1, -1) if state.row(i))
    if (
        state.level
        or state.doc.lecture.is_notebook
        or not _SETTING.match(state.row(row))
        or next(before, "---").strip("-")
    ):
        return False
    stop = next(i for i in range(row, end + 1) if not _SETTING.match(state.row(i)))
    for i in range(stop, end):
        if state.row(i).startswith("---"):
            is_remarks = any("background-image" in each for each in state.rows[row:i])
            stop = i if is_remarks else i + 1
            break
        is_comment = state.row(i).startswith("#") and _SETTING.match(state.row(i + 1))
        if not (_SETTING.match(state.rows[i]) or state.rows[i][:1] in " " or is_comment):
            break
    found = {i: pair for i in range(row, stop) if (pair := _SETTING.match(state.rows[i]))}
    if not any(pair[1] in _SLIDE_KEYS.split() for pair in found.values()):
        return False
    for i, pair in found.items():
        value = pair[2].partition(" #")[0].strip("\"' ")
        state.put(Node("#settings", state.first + i, {pair[1]: value}, typed=pair[0]), stop)
    return True


def _table(state: State, row: int, end: int, silent: bool) -> bool:
    if state.is_code_block(row) or ITEM.match(state.row(row)):
        return False
    return starts_table(state, row) if silent else table(state, row, end)


def _not_a_term(state: State, row: int, end: int, silent: bool) -> bool:
    """The library would take a table's caption, or "~ 5 minutes", for its definition."""
    under = row + 1 if state.row(row + 1) else row + 2
    is_caption = (
        under > row + 1 and state.row(under).startswith(": ") and starts_table(state, under + 2)
    )
    return (is_caption or state.row(under).startswith("~")) and _paragraph(state, row, end, silent)


def _parser() -> MarkdownIt:
    md = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 10**6})
    md.block = _Blocks()
    md.normalizeLink, md.validateLink = str, lambda _: True  # type: ignore[method-assign, assignment]
    ruler, most = md.block.ruler, ["paragraph", "reference", "blockquote"]
    ruler.disable(["table", "hr", "html_block", "lheading"])
    # Each rule of ours, with the blocks that it can interrupt.
    replacing: dict[str, tuple[Any, list[str]]] = {
        "code": (_code, []),
        "fence": (_fence, [*most, "list"]),
        "list": (_list, most),
        "reference": (_definition, ["paragraph"]),
        "heading": (_heading, most),
        "paragraph": (_paragraph, []),
    }
    for name, (rule, interrupts) in replacing.items():
        ruler.at(name, rule, {"alt": interrupts})
    before: list[tuple[str, Any, list[str]]] = [
        ("blockquote", _directive, [*most, "list"]),
        ("blockquote", _line, [*most, "list"]),
        ("reference", footnote_def, most),
        ("paragraph", _settings, []),
        ("paragraph", _table, most),
        ("paragraph", _ends_paragraph, most),
        ("paragraph", _not_a_term, []),
    ]
    for name, rule, interrupts in before:
        ruler.before(name, rule.__name__, rule, {"alt": interrupts})
    return md.use(deflist_plugin)


_PARSER = _parser()


def read_blocks(typed: str, zero: int, doc: Document) -> list[Node]:
    """Of a text whose lines count from `zero` + 1."""
    state = State(typed, zero, doc, _PARSER, read_blocks)
    _PARSER.block.tokenize(state, 0, state.lineMax)
    around = [Node("#blocks")]
    for token in state.tokens:
        if token.nesting < 0:
            around.pop()
            continue
        row = token.map[0] if token.map else 0
        if token.type == "inline":  # the term of a definition
            nodes = read_paragraph(token.content, state.first + row, doc).children
            around[-1].hold(nodes)
            continue
        node = _node(token, state, row)
        last = around[-1].children[-1:]
        if (
            node.tag in ("ul", "ol")
            and last
            and (last[0].tag, last[0].typed) == (node.tag, node.typed)
        ):
            around.append(last[0])  # only its indent had changed
            continue
        if node.tag == "li":
            around[-1] = _list_for(around[-1], *state.letters.get(row, ("", 0)))
        if len(around) == 1 and row > 3 and not "".join(state.rows[row - 3 : row]).strip():
            around[0].add(Node("#gap", node.line))
        around[-1].add(node)
        around += [node] * token.nesting
    return around[0].children


def read_paragraph(typed: str, line: int, doc: Document) -> Node:
    """All of a text as one, whatever its lines start with."""
    nodes = Scanner(typed, 0, line, doc, read_blocks).scan(lambda _: line + typed.count("\n"))
    return Node("p", line, children=nodes)


def _node(token: Token, state: State, row: int) -> Node:
    line = state.first + row
    if token.type == "node":
        node: Node = token.meta["node"]
        return node
    if token.type in ("fence", "colon_fence", "code_block"):
        info, code = plain_spaces(token.info).strip(), token.content.removesuffix("\n")
        return Node("#code", line, text=code, typed=info)
    if token.type == "definition":
        attrs = {"href": token.meta["url"], "title": token.meta["title"]}
        return Node("#link", line, attrs, text=token.meta["id"])
    if token.type == "footnote_reference_open":
        return Node("#footnote", line, text=token.meta["label"])
    attrs = {key: str(value) for key, value in token.attrs.items()}
    marker = state.rows[row].lstrip("> ")[:3] if row in state.letters else token.markup
    return Node(token.tag, line, attrs, typed=marker)


def _list_for(current: Node, kind: str, place: int) -> Node:
    """To the library, a lettered item is one more numbered one."""
    if current.children and (kind != current.attrs.get("type", "") or place == 1):
        current.replace(current, current := Node("ol", current.line))
    if kind and not current.children:
        current.attrs |= {"type": kind} | ({"start": str(place)} if place > 1 else {})
    return current
