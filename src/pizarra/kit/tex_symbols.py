"""TeX's commands, as Unicode."""


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return {f"\\{name}": sign for name, sign in zip(words[::2], words[1::2], strict=True)}


LETTERS = _table("""
    alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι
    kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ
    varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ
    Psi Ψ Omega Ω infty ∞ partial ∂ nabla ∇ ell ℓ hbar ℏ emptyset ∅ varnothing ∅ forall ∀ exists ∃
    neg ¬ prime ′ degree ° angle ∠ top ⊤ dagger † dots … ldots … cdots ⋯ vert | Vert ‖ | ‖ AA Å
    % % $ $ & & # # _ _
""")
OPERATIONS = {"+": "+", "-": "−", "*": "∗"} | _table("""
    pm ± mp ∓ times × cdot · div ÷ ast ∗ star ⋆ circ ∘ bullet • oplus ⊕ otimes ⊗ odot ⊙ cup ∪ cap ∩
    setminus ∖ wedge ∧ land ∧ vee ∨ lor ∨ bmod mod mod mod
""")
RELATIONS = {sign: sign for sign in "=<>≤≥≠≈→"} | _table("""
    le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫ approx ≈ sim ∼
    simeq ≃ cong ≅ equiv ≡ propto ∝ in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ perp ⊥ parallel ∥
    mid | to → rightarrow → leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ implies ⇒ Leftarrow ⇐
    Leftrightarrow ⇔ iff ⇔ mapsto ↦ uparrow ↑ downarrow ↓
""")
OPENERS = {"(": "(", "[": "["} | _table("{ { langle ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖")
CLOSERS = {")": ")", "]": "]"} | _table("} } rangle ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖")
_WORDS = """sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh exp log ln lg min max arg
    argmin argmax lim sup inf det dim deg gcd Pr Re Im"""
FUNCTIONS = {f"\\{word}": word for word in _WORDS.split()} | _table("sum Σ prod Π int ∫ oint ∮")
SPACES = {"~": " ", "\\ ": " ", "\\;": " ", "\\:": " ", "\\,": "\N{THIN SPACE}", "\\!": ""} | {
    "\\quad": "\N{EM SPACE}",
    "\\qquad": 2 * "\N{EM SPACE}",
}
ACCENTS = _table("""
    hat \u0302 widehat \u0302 bar \u0304 overline \u0305 tilde \u0303 widetilde \u0303 dot \u0307
    ddot \u0308 vec \u20d7 check \u030c
""")
FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
SMALL = {
    "^": dict(zip("0123456789+−=()inkxtT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵏˣᵗᵀ", strict=True)),
    "_": dict(zip("0123456789+−=()aeijkmnstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₛₜₓ", strict=True)),
}


def _alphabet(first: str, start: int, count: int = 26) -> dict[int, int]:
    return {ord(first) + k: start + k for k in range(count)}


_BOLD = _alphabet("A", 0x1D400) | _alphabet("a", 0x1D41A) | _alphabet("0", 0x1D7CE, 10)
_BOLD |= _alphabet("Α", 0x1D6A8, 25) | _alphabet("α", 0x1D6C2, 25)
_SCRIPT = _alphabet("A", 0x1D49C) | str.maketrans("BEFHILMR", "ℬℰℱℋℐℒℳℛ")
_DOUBLE = _alphabet("A", 0x1D538) | str.maketrans("CHNPQRZ1", "ℂℍℕℙℚℝℤ𝟙")
ALPHABETS: dict[str, dict[int, int]] = {
    **dict.fromkeys(("\\mathbf", "\\boldsymbol", "\\bm"), _BOLD),
    **dict.fromkeys(("\\mathcal", "\\mathscr"), _SCRIPT),
    "\\mathbb": _DOUBLE,
    **{f"\\math{face}": {} for face in ("rm", "it", "sf", "tt")},
}
