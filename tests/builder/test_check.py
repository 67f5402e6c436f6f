import subprocess
import sys

import pytest

from tests.support.decks import ROOT, write_deck

pytestmark = pytest.mark.browser


def check(deck):
    command = [sys.executable, "-m", "pizarra", "check"]
    return subprocess.run(command, cwd=deck, capture_output=True, text=True, check=False)


def test_the_course_has_no_findings():
    result = check(ROOT)
    assert result.returncode == 0, result.stderr


def test_each_kind_of_fault_is_found_by_file_and_slide(tmp_path):
    faulty = """
        import numpy as np
        from pizarra import Choice, Readout, Slider, widget

        @widget
        def faulty(n=Slider(-1, 9, 2), kind=Choice(["a", "b"])):
            if n == 5:
                import jinja2
            label = "hidden words" if kind == "b" else "n"
            return [Readout("root", np.sqrt(n), label), Readout("r", 1 / (9 - n) / (3 - n))]
    """
    first = "## Sweep\n\n```widget faulty\n```\n\n[Three](?faulty.n=3)\n\n---\n\n"
    files = {
        "widgets/faulty.py": faulty,
        "widgets/lang/es/faulty.toml": '"kind" = "tipo"',
        "slides/es/a.md": first + "## Long\n\n" + "- item\n" * 30 + "\n[Nowhere](#/nowhere)\n",
        "slides/en/a.md": first.replace("faulty\n", "faulty\nhide: [n, kind]\n") + "## Short",
        "slides/en/b.md": "# Alone",
    }
    result = check(write_deck(tmp_path, files))
    assert result.returncode == 1
    for start, rest in [
        ("es/a.md:3: slide 1 (Sweep)", "widgets/faulty.py:9: ZeroDivisionError"),
        ("es/a.md:3: slide 1 (Sweep)", "The readout faulty.root is NaN (with n=-1)"),
        ("es/a.md:3: slide 1 (Sweep)", "imports jinja2, which the browser does not have"),
        ("es/a.md:3: slide 1 (Sweep)", "\"hidden words\" has no translation into 'es'"),
        ("es/a.md:10: slide 2 (Long)", "too tall"),
        ("es/a.md:10: slide 2 (Long)", "The link to #/nowhere is broken"),
        ("en/a.md:3: slide 1 (Sweep)", "ZeroDivisionError: division by zero (with n=3)"),
        ("en/b.md:1", "no translation into 'es'"),
    ]:
        lines = result.stderr.replace("\\", "/").splitlines()
        assert any(s.startswith(f"slides/{start}") and rest in s for s in lines), result.stderr


NUMBERS = """
    import sys
    from functools import cache
    import numpy as np
    from pizarra import Plot, Readout, Seed, Slider, Toggle, dots, widget

    RNG = np.random.default_rng(0)
    IN_BROWSER = sys.platform == "emscripten"
    ones = cache(lambda: np.ones(3))

    @widget
    def right(n=Slider(1, 20, 5), seed=Seed(3)):
        noise = np.random.poisson(4, n).mean() + np.random.default_rng().normal()
        return [Readout("v", np.prod(np.arange(1, n + 1))), Readout("noise", noise)]

    @widget
    def rounded():
        for step in range(3):
            yield [Readout("loss", np.random.rand() + 0.001 * IN_BROWSER)]

    @widget
    def differs(n=Slider(1, 9, 2)):
        return [Readout("v", 10**12 + (IN_BROWSER and n == 9))]

    @widget
    def drifts():
        yield [Readout("v", 1.0)]
        yield [Readout("v", 1.0 + IN_BROWSER)]

    @widget
    def shares():
        return [Plot(dots([0, 1], RNG.normal(size=2)))]

    @widget
    def spoils(k=Slider(1, 5, 1)):
        x = ones()
        x *= k
        return [Readout("v", x.sum())]

    @widget
    def lacks(n=Slider(0, 1, 0)):
        return [Readout("v", np.loadtxt(f"{n}.txt"))]

    @widget
    def only_there(on=Toggle()):
        return [Readout("v", 1 / (IN_BROWSER or not on))]
"""


def test_wrong_numbers_are_found_and_right_ones_are_not(tmp_path):
    expected = {
        "differs": "differs.v differs in the browser: 1000000000001 there, and 1000000000000 in",
        "drifts": "drifts.v differs in the browser: 2.0 there, and 1.0 in",
        "shares": "is not pure",
        "spoils": "is not pure",
        "lacks": "opens widgets/1.txt, which is not published",
        "only_there": "fails in this computer's Python",
    }
    slides = [f"## {name}\n```widget {name}\n```" for name in ["right", "rounded", *expected]]
    files = {"widgets/w.py": NUMBERS, "widgets/0.txt": "1", "widgets/1.txt": "2"}
    result = check(write_deck(tmp_path, files | {"slides/a.md": "\n---\n".join(slides)}))
    lines = result.stderr.splitlines()
    for name, finding in expected.items():
        assert any(f"({name})" in line and finding in line for line in lines), result.stderr
    assert "(right)" not in result.stderr
    assert "(rounded)" not in result.stderr
