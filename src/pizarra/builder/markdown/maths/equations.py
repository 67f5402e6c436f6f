r"""Give a formula's lines their \tag, where LaTeX would number them, and its references a value."""

import re

from ..passages.context import Collector
from ..scholarly.numbering import Mark, Pointer, Target, anchor

REFERENCE = r"\\(eq|auto|[cC])?ref\{([^{}\n]++)\}"

_ENVIRONMENT = re.compile(
    r"\\begin\{(equation|align|alignat|gather)(\*?)\}(?P<body>.*)\\end\{\1\2\}", re.DOTALL
)
_LABEL = re.compile(r"\\label\s*\{([^{}]++)\}")
_OWN_TAG = re.compile(r"\\tag\*?\s*(?:\{((?:[^{}]|\{[^{}]*+\})*+)\}|(\w))")
_NO_NUMBER = re.compile(r"\\no(?:tag|number)\b")


class Equations:
    """For one formula. KaTeX is given digits in place of each token, and typesets them as such."""

    def __init__(self, collector: Collector, line: int) -> None:
        self._collector = collector
        self._line = line
        self._tokens: dict[str, str] = {}
        self._before = ""

    def prepared(self, tex: str, display: bool, label: str) -> str:
        tex = re.sub(REFERENCE, self._reference, tex)
        if not display:
            return tex
        tex = _in_katex_terms(tex)
        environment = _ENVIRONMENT.search(tex)
        start, end = environment.span("body") if environment else (0, len(tex))
        rows = _rows(tex[start:end]) if environment else [tex]
        is_numbered = bool(environment and not environment[2])
        if label:
            rows[0] += rf" \label{{{label}}}"
        return tex[:start] + r"\\".join(self._tagged(row, is_numbered) for row in rows) + tex[end:]

    def finished(self, markup: str) -> str:
        for digits, token in self._tokens.items():
            markup = markup.replace(digits, token)
        return self._before + markup

    def _tagged(self, row: str, is_numbered: bool) -> str:
        labels = tuple(label.strip() for label in _LABEL.findall(row))
        self._before += "".join(f'<span id="{anchor(label)}"></span>' for label in labels)
        if own := _OWN_TAG.search(row):
            name = re.sub(r"[${}\\]", "", own[1] or own[2] or "") or "∗"
            self._before += self._collector.mark(Target("eq", labels, self._line, name))
        elif labels or (is_numbered and row.strip() and not _NO_NUMBER.search(row)):
            return rf"{row} \tag{{{self._digits(Target('eq', labels, self._line))}}}"
        elif is_numbered:
            return rf"{row} \notag "
        return row

    def _reference(self, found: re.Match[str]) -> str:
        digits = self._digits(Pointer(found[2].strip(), "plain", self._line))
        return rf"\text{{({digits})}}" if found[1] == "eq" else rf"\text{{{digits}}}"

    def _digits(self, mark: Mark) -> str:
        digits = f"9080706{len(self._tokens):04}"
        self._tokens[digits] = self._collector.mark(mark)
        return digits


def _in_katex_terms(tex: str) -> str:
    """The nearest thing to each of LaTeX's environments that KaTeX lacks."""
    if r"\begin{eqnarray" in tex:
        tex = re.sub(r"&(\s*(?:[=<>]|\\[a-zA-Z]+)?\s*)&", r"&\1 ", tex)
    tex = re.sub(r"\{(?:eqnarray|flalign)(\*?)\}", r"{align\1}", tex)
    tex = re.sub(r"\\begin\{multline(\*?)\}", r"\\begin{equation\1}\\begin{gathered}", tex)
    tex = re.sub(r"\\end\{multline(\*?)\}", r"\\end{gathered}\\end{equation\1}", tex)
    return tex.replace("{displaymath}", "{equation*}")


def _rows(body: str) -> list[str]:
    r"""Cut at each \\ that is in no group and no inner environment."""
    rows, start, depth = [], 0, 0
    for sign in re.finditer(r"\\(?:begin|end)\b|\\.|[{}]", body):
        depth += {r"\begin": 1, "{": 1, r"\end": -1, "}": -1}.get(sign[0], 0)
        if sign[0] == r"\\" and not depth:
            rows.append(body[start : sign.start()])
            start = sign.end()
    return [*rows, body[start:]]
