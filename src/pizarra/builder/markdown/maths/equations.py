r"""Give a formula's lines their \tag, where LaTeX would number them, and its references a value."""

import re
from itertools import count

from ..tree import Node

REFERENCE = r"\\(eq|auto|[cC])?ref\{([^{}\n]++)\}"

_ENVIRONMENT = re.compile(
    r"\\begin\{(equation|align|alignat|gather)(\*?)\}(?P<body>.*)\\end\{\1\2\}", re.DOTALL
)
_LABEL = re.compile(r"\\label\s*\{([^{}]++)\}")
_OWN_TAG = re.compile(r"\\tag\*?\s*(?:\{((?:[^{}]|\{[^{}]*+\})*+)\}|(\w))")
_UNLABELLED = count()
_DIGITS = re.compile("9080706([0-9]{4})")


class Equations:
    """For one formula. KaTeX is given digits in place of each number, and typesets them as such."""

    def __init__(self, line: int, numbers_all: bool) -> None:
        self._line, self._numbers_all = line, numbers_all
        self._labels: list[str] = []  # by their digits
        self._targets: list[Node] = []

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

    def finished(self, markup: str) -> list[Node]:
        parts = _DIGITS.split(markup) if self._labels else [markup]
        nodes = [Node("#html", text=part) for part in parts]
        for i in range(1, len(parts), 2):
            nodes[i] = Node("#pointer", self._line, {"label": self._labels[int(parts[i])]})
        return [*self._targets, *nodes]

    def _tagged(self, row: str, is_numbered: bool) -> str:
        labels = [label.strip() for label in _LABEL.findall(row)]
        own = _OWN_TAG.search(row)
        is_spared = not self._numbers_all or r"\notag" in row or r"\nonumber" in row
        if not (own or labels or (is_numbered and row.strip() and not is_spared)):
            return rf"{row} \notag " if is_numbered else row
        labels = labels or [f"#{next(_UNLABELLED)}"]
        name = own and ("".join(c for c in own[1] or own[2] or "" if c not in "${}\\") or "∗")
        attrs = {"kind": "eq", "labels": "\n".join(labels), "name": name or ""}
        self._targets.append(Node("#target", self._line, attrs))
        return row if own else rf"{row} \tag{{{self._digits(labels[0])}}}"

    def _reference(self, found: re.Match[str]) -> str:
        digits = self._digits(found[2].strip())
        return rf"\text{{({digits})}}" if found[1] == "eq" else rf"\text{{{digits}}}"

    def _digits(self, label: str) -> str:
        self._labels.append(label)
        return f"9080706{len(self._labels) - 1:04}"


def _in_katex_terms(tex: str) -> str:
    """The nearest thing to each of LaTeX's environments that KaTeX lacks."""
    if r"\begin{eqnarray" in tex:
        tex = re.sub(r"&(\s*(?:[=<>]|\\[a-zA-Z]+)?\s*)&", r"&\1 ", tex)
    for star in ("", "*"):
        for name in ("eqnarray", "flalign"):
            tex = tex.replace(f"{{{name}{star}}}", f"{{align{star}}}")
        tex = tex.replace(
            rf"\begin{{multline{star}}}", rf"\begin{{equation{star}}}\begin{{gathered}}"
        )
        tex = tex.replace(rf"\end{{multline{star}}}", rf"\end{{gathered}}\end{{equation{star}}}")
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
