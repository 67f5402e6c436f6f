import html
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from pizarra.builder.markdown import read_lecture

_FORMULA = re.compile(
    r'(<span class="katex-display">)?<span class="katex">.*?<annotation[^>]*>(.*?)</annotation>',
    re.DOTALL,
)


class Deck:
    """A deck on disk, and short ways to read one lecture of it."""

    def __init__(self, root: Path):
        self.root = root

    def add(self, name, content=b"x"):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, text, name="slides/talk.md"):
        return read_lecture(self.add(name, text), self.root)

    def lecture(self, text, name="slides/talk.md"):
        lecture, problems = self.read(text, name)
        assert problems == []
        return lecture

    def html(self, text):
        return "<hr>".join(slide.body for slide in self.lecture(text).slides)

    def problems(self, text):
        return [(problem.line, problem.message) for problem in self.read(text)[1]]

    def warnings(self, text):
        return [(warning.line, warning.message) for warning in self.lecture(text).warnings]

    def shape(self, text):
        return self.structure(self.html(text))

    @staticmethod
    def structure(markup):
        """Drop paragraphs, wrappers, attributes but `src`, and white space outside <pre>.

        A typeset formula becomes its source in <tex-i> (inline) or <tex-d> (display).
        """

        def formula(found):
            kind = "tex-d" if found[1] else "tex-i"
            return f"<{kind}>{found[2]}</{kind}>"

        markup = re.sub(r"</math>.*?(?=\0)", "", _mark_formula_ends(markup), flags=re.DOTALL)
        markup = _FORMULA.sub(formula, markup).replace("\0", "")
        markup = re.sub(r"</?(?:p|div|span|thead|tbody|semantics)\b[^>]*>", "", markup)
        markup = re.sub(r"<(?!img)(\w+) [^>]*>", r"<\1>", markup)
        markup = re.sub(
            r'<img[^>]* src="([^"]*)"[^>]*>', lambda m: f'<img src="{unquote(m[1])}">', markup
        )
        markup = markup.replace("<pre><code>", "<pre>").replace("\n</code></pre>", "</pre>")
        parts = re.split(r"(<pre>.*?</pre>)", markup, flags=re.DOTALL)
        parts[::2] = [re.sub(r"\s+", "", part) for part in parts[::2]]
        return html.unescape("".join(parts))


def _mark_formula_ends(markup):
    pieces, depth = [], 0
    for piece in re.split(r"(<span[^>]*>|</span>)", markup):
        pieces.append(piece)
        if piece.startswith('<span class="katex-html"') or (depth and piece.startswith("<span")):
            depth += 1
        elif depth and piece == "</span>":
            depth -= 1
            pieces.append("" if depth else "\0")
    return "".join(pieces)


@pytest.fixture
def deck(tmp_path):
    return Deck(tmp_path / "deck")


@pytest.fixture(scope="module")
def shared_deck(tmp_path_factory):
    """For property tests, which run many examples in one test."""
    return Deck(tmp_path_factory.mktemp("deck"))
