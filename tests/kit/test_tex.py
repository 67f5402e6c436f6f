import random
import subprocess
import sys
import unicodedata

import pytest

from pizarra import Text
from pizarra.kit import tex_symbols
from pizarra.kit.text import Locale


def shown(label, language="en"):
    return Locale(language).phrase(label).html()


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        (r"$\mu \pm 2\sigma$", "μ ± 2σ"),
        (r"$f(x)=-1$ at $x$", "f(x) = −1 at x"),
        (r"$\hat{\beta}_1$, $\bar x$", "β\u0302<sub>1</sub>, x\u0304"),
        (r"$\frac{1}{n}\sum_{i=1}^n x_i$", "(1/n) Σ<sub>i=1</sub><sup>n</sup> x<sub>i</sub>"),
        (r"$\frac{a+b}{2c}$", "(a + b)/(2c)"),
        (r"$x/\frac{a}{b}$", "x/(a/b)"),
        (r"$\frac{\sigma}{\sqrt{n}}$", "σ/√n"),
        (r"$\sqrt{2\pi}\sigma$", "√(2π) σ"),
        (r"$e^{-x^2/2}$", "e<sup>−x²/2</sup>"),
        (r"$\left(\frac{a}{b}\right)^2$", "(a/b)<sup>2</sup>"),
        (r"$\mathbb{E}[X] \in \mathbb R$", "𝔼[X] ∈ ℝ"),
        (r"$\text{<b> rate}_{\mathrm{max}}$", "&lt;b&gt; rate<sub>max</sub>"),
        (r"$2\sin\theta$ at $90^\circ$", "2 sin θ at 90°"),
        (r"R$^2$, 2$\pi$, $1{,}5$", "R<sup>2</sup>, 2π, 1,5"),
        (r"$5 for each $\mu$g", "$5 for each μg"),
    ],
)
def test_a_formula_reads_as_it_is_meant(label, expected):
    assert shown(label) == expected


@pytest.mark.parametrize(
    "label",
    [
        "$5 to $8",
        "$5-$8",
        "5$-8$",
        "$10k–$20k",
        "cost ($) and gain ($)",
        "US$ or AU$",
        "$$$",
        "$/kg",
    ],
)
def test_prices_stay_text(label):
    assert shown(label) == label


def test_a_formula_takes_values_in_the_readers_language():
    label = Text(r"$\hat\mu = {m:.1f}$, $\frac{a}{b}^{{n}}$", m=1.5, n=3)
    assert shown(label, "es") == "μ\u0302 = 1,5, (a/b)<sup>3</sup>"
    assert shown(Text("{typed}", typed=r"$\oops$")) == r"$\oops$"


def test_only_words_in_a_formula_ask_for_a_translation():
    locale = Locale("es")
    for label in (r"$\sigma \log n$", r"$\text{rate}$"):
        locale.phrase(label)
    assert locale.untranslated == {r"$\text{rate}$"}


@pytest.mark.parametrize(
    ("label", "cause"),
    [(r"$\begin{matrix}$", r"\\begin"), (r"$\frac{a}$", "missing"), ("$\theta$", 'write r"')],
)
def test_what_cannot_be_shown_is_named(label, cause):
    with pytest.raises(ValueError, match=cause):
        shown(label)


def test_letters_are_those_that_unicode_names():
    for command, sign in tex_symbols.LETTERS.items():
        if "GREEK" in (name := unicodedata.name(sign)):
            assert command[1:].removeprefix("var").upper().replace("LAMBDA", "LAMDA") in name
            assert command[1].isupper() == sign.isupper()
    for letters in tex_symbols.ALPHABETS.values():
        for plain, styled in letters.items():
            if unicodedata.name(chr(plain), ""):
                assert unicodedata.normalize("NFKC", chr(styled)) == chr(plain)


def test_any_formula_is_shown_or_refused():
    rng = random.Random(0)
    commands = [r"\frac", r"\sqrt", r"\hat", r"\text", r"\left", r"\mathbb", r"\sin", r"\,"]
    parts = [*commands, *"{}{}[]^_x2-=(<&"]
    for _ in range(2000):
        label = rf"$\mu {' '.join(rng.choices(parts, k=rng.randint(1, 7)))}$"
        try:
            outcome = shown(label)
        except ValueError as error:
            outcome = str(error)[:4]
        assert outcome == "In $" or ("μ" in outcome and "\\" not in outcome)


def test_tex_is_loaded_only_for_a_label_that_has_it():
    code = (
        "import sys, pizarra as pz; pz.vrule(1, '$5 x_1'); print('pizarra.kit.tex' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
