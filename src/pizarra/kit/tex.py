"""A formula in TeX as runs of text on one line. Imported only when a label has one."""

import re
from typing import Literal, NamedTuple

from . import tex_symbols as symbols
from .text import SLOT, Run

Role = Literal["term", "fraction", "root", "function", "operation", "relation", "open", "close", ""]

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\{,\}|(?<=\d),(?=\d{3}\b)\d|.", re.DOTALL)
_ROLES: list[tuple[dict[str, str], Role]] = [
    (symbols.LETTERS | {"'": "′"}, "term"),
    (symbols.OPERATIONS, "operation"),
    (symbols.RELATIONS, "relation"),
    (symbols.OPENERS, "open"),
    (symbols.CLOSERS, "close"),
    (symbols.FUNCTIONS, "function"),
    (symbols.SPACES | {sign: sign for sign in ",;:/"}, ""),
]
_SIZES = re.compile(r"\\(left|right|middle|[bB]igg?[lr]?|(display|text)style|limits|rm|it)")
_WORDS = ("\\text", "\\textrm", "\\textit", "\\textbf", "\\mbox", "\\operatorname")
_STARTS_A_VALUE = ("term", "fraction", "root", "function", "open")
_ENDS_A_VALUE = ("term", "fraction", "root", "close")
_MOST_NESTED = 50


class Atom(NamedTuple):
    runs: list[Run]  # with its scripts
    role: Role = "term"


def runs_of(formula: str, has_slots: bool) -> list[Run]:
    """With `has_slots`, a group such as {n} or {p:.2f} is kept for a `Text` to fill."""
    if re.search("[\a\b\f\t\r\v]", formula):  # what Python makes of \alpha or \theta
        raise ValueError(f'In {formula!r:.60}, Python has read a backslash; write r"$…$"')
    return _written(_Reader(formula, has_slots).atoms())


class _Reader:
    def __init__(self, formula: str, has_slots: bool) -> None:
        self.formula, self.has_slots, self.at, self.depth = formula, has_slots, 0, 0

    def atoms(self, closer: str = "") -> list[Atom]:
        atoms: list[Atom] = []
        while (token := self._next()) != closer:
            if token in ("^", "_"):
                base = atoms.pop() if atoms else Atom([])
                if base.role in ("fraction", "root"):
                    base = Atom(_bracketed(base.runs))
                atoms.append(base._replace(runs=base.runs + _script(token, self._argument())))
            elif _SIZES.fullmatch(token):
                self._skip(".")
            elif token == "{" and (slot := self._slot()):
                atoms.append(_atom(slot))
            else:
                atoms += self._read(token)
        return atoms

    def _read(self, token: str) -> list[Atom]:
        self.depth += 1
        if token in ("", "}", "^", "_") or self.depth > _MOST_NESTED:
            raise self._fault("a brace or an argument is missing")
        atoms = self.atoms("}") if token == "{" else self._command(token)
        self.depth -= 1
        return atoms

    def _command(self, token: str) -> list[Atom]:
        for table, role in _ROLES:
            if token in table:
                return [_atom(table[token], role)]
        if token in _WORDS:
            return [_atom(self._words(), "function" if token == "\\operatorname" else "term")]
        if token in symbols.ALPHABETS:
            letters = symbols.ALPHABETS[token]
            return [
                Atom([Run(text.translate(letters), script) for text, script in runs], role)
                for runs, role in self._argument()
            ]
        if token in symbols.ACCENTS:
            return [Atom(_accented(_written(self._argument()), symbols.ACCENTS[token]))]
        if token in ("\\frac", "\\dfrac", "\\tfrac"):
            return [_fraction(self._argument(), self._argument())]
        if token == "\\binom":
            inside = [*self._argument(), _atom(",", ""), *self._argument()]
            return [Atom([Run("C", ""), *_bracketed(_written(inside))])]
        if token == "\\sqrt":
            index = _script("^", self.atoms("]")) if self._skip("[") else []
            under = _as_one(self._argument())
            under = _bracketed(under) if under and under[-1].script == "^" else under
            return [Atom([*index, Run("√", ""), *under], "root")]
        if token[0] == "\\" or token == "&":
            raise self._fault(f"a label cannot show {token}; type the sign, or put it in the slide")
        return [_atom(token.strip("{}"))]

    def _argument(self) -> list[Atom]:
        return self._read(self._next())

    def _words(self) -> str:
        group = re.compile(r"\s*\{((?:\\[^A-Za-z]|[^{}\\])*)\}").match(self.formula, self.at)
        if not group:
            raise self._fault("\\text takes plain words, in braces")
        self.at = group.end()
        return re.sub(r"\\(.)", r"\1", group[1])

    def _slot(self) -> str:
        slot = SLOT.match(self.formula, self.at - 1) if self.has_slots else None
        if not slot or not slot[1].isidentifier():
            return ""
        self.at = slot.end()
        return slot[0]

    def _next(self) -> str:
        while found := _TOKEN.match(self.formula, self.at):
            self.at = found.end()
            if not found[0].isspace():
                return found[0]
        return ""

    def _skip(self, sign: str) -> bool:
        is_next = self.formula.startswith(sign, self.at)
        self.at += is_next
        return is_next

    def _fault(self, problem: str) -> ValueError:
        return ValueError(f"In ${self.formula:.60}$, {problem}")


def _atom(text: str, role: Role = "term") -> Atom:
    return Atom([Run(text, "")], role)


def _plain(runs: list[Run]) -> str:
    return "".join(script + text for text, script in runs)


def _written(atoms: list[Atom], space: str = " ") -> list[Run]:
    runs: list[Run] = []
    roles: list[Role] = ["", *(atom.role for atom in atoms), ""]
    for k, (own, role) in enumerate(atoms):
        before, after = roles[k], roles[k + 2]
        is_between = role == "relation" or (role == "operation" and before in _ENDS_A_VALUE)
        previous = _plain(atoms[k - 1].runs) if k else ""
        touches = after in _STARTS_A_VALUE or before in _ENDS_A_VALUE or previous == "/"
        if role == "fraction" and touches:
            own = _bracketed(own)  # 1/nx would mean something else
        if runs and (is_between or (role == "function" and before in _ENDS_A_VALUE)):
            runs.append(Run("" if previous in ("|", "‖") and role == "function" else space, ""))
        runs += own
        if role in ("function", "root") and after in _STARTS_A_VALUE:
            runs.append(Run("" if (role, after) == ("function", "open") else " ", ""))
        elif is_between or (not role and _plain(own) in (",", ";")):
            runs.append(Run(space if after != "relation" else "", ""))
    return runs


def _bracketed(runs: list[Run]) -> list[Run]:
    return [Run("(", ""), *runs, Run(")", "")]


def _as_one(atoms: list[Atom]) -> list[Run]:
    """In brackets, unless it is one symbol, number or differential, or a call such as P(B)."""
    runs = _written(atoms)
    baseline = "".join(text for text, script in runs if not script)
    is_one = len(atoms) == 1 and atoms[0].role != "fraction"
    is_whole = re.fullmatch(r"[\d.]+|[d∂Δ]\w[\u0300-\u030c]?|\w?\([^()]*\)|\|[^|]*\||\w!", baseline)
    return runs if is_one or (is_whole and not re.match(r"\d\(", baseline)) else _bracketed(runs)


def _fraction(above: list[Atom], below: list[Atom]) -> Atom:
    is_product = all(atom.role in ("term", "root") for atom in above)
    runs = [*(_written(above) if is_product else _as_one(above)), Run("/", ""), *_as_one(below)]
    sign = symbols.FRACTIONS.get(_plain(runs))
    return _atom(sign) if sign else Atom(runs, "fraction")


def _accented(runs: list[Run], accent: str) -> list[Run]:
    return [
        Run(text if script else re.sub(r"(\w)", rf"\1{accent}", text), script)
        for text, script in runs
    ]


def _script(script: str, atoms: list[Atom]) -> list[Run]:
    text = on_one_level(_written(atoms, space=""))  # a label has no scripts within scripts
    if script == "^" and text in ("∘", "′"):  # these are raised already
        return [Run(text.replace("∘", "°"), "")]
    return [Run(text, script)]


def on_one_level(runs: list[Run]) -> str:
    """Scripts take Unicode's small letters or, if it lacks them, are spelled out: x^(a+b)."""
    written = ""
    for text, script in merged(runs):
        if not script:
            written += text
        elif all(sign in symbols.SMALL[script] for sign in text):
            written += "".join(symbols.SMALL[script][sign] for sign in text)
        else:
            written += script + (text if len(text) == 1 else f"({text})")
    return written


def merged(runs: list[Run]) -> list[Run]:
    """Neighbours on one level, as one run."""
    result: list[Run] = []
    for text, script in runs:
        if result and result[-1].script == script:
            result[-1] = Run(result[-1].text + text, script)
        elif text:
            result.append(Run(text, script))
    return result
