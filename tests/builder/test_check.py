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
        lines = result.stderr.splitlines()
        assert any(s.startswith(f"slides/{start}") and rest in s for s in lines), result.stderr
