"""What of hidden code is published: all that a live cell needs, and no secret besides."""

import contextlib
import io
import random

import pytest

from pizarra.builder.deck.slicing import Source, needed_of


def printed_by(*texts):
    random.seed(0)
    names = {}
    for text in texts:
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(ArithmeticError):
            exec(text, names)
    return out.getvalue()


SECRETS = """
key = "SECRET"
print("SECRET", key.upper(), f"{key}", sep="")
def solution(x, n=2):
    return [x * n, "SECRET"]
assert solution(1) != "SECRET"
class Answers:
    first = "SECRET"
marks = {"SECRET": [1]}
for row in marks.values():
    row.append("SECRET")
"SECRET"
"""


@pytest.mark.parametrize(
    ("hidden", "live"),
    [
        ("a = 1\nb = a + 1\nx = b * 2", "x"),
        ("x = []\nalias = x\nalias.append(1)", "x"),
        ("x = [[]]\nfor part in x:\n    part += [1]", "x"),
        ("x = {}\nbox = [x]\nbox[0]['a'] = 1", "x"),
        ("x = []\nbox = []\nbox.append(x)\nbox[0].append(1)", "x"),
        ("def fill(into):\n    into.append(1)\nx = []\nfill(x)", "x"),
        ("def top():\n    global n\n    n += 1\nn = 0\ntop()", "n"),
        ("def f():\n    return late\nlate = 3", "f()"),
        ("def f():\n    filter()\nx = []\ndef filter():\n    x.append(1)\nf()", "x"),
        ("a = 2\ndef f():\n    return (lambda a: a)(1) + a", "f()"),
        ("a = 2\nclass A:\n    a = a", "A.a"),
        ("x = iter(range(9))\nfirst = next(x)\nprint('SECRET', *zip('ab', x))", "next(x)"),
        ("x = iter(range(9))\nprint('SECRET', *x)", "list(x)"),
        ("x = []\n@x.append\ndef f():\n    pass", "len(x)"),
        ("x = []\nclass A:\n    x.append(1)", "x"),
        ("x = []\nclass A:\n    p = property(lambda _: x.append(1))\nA().p", "x"),
        ("import random\nanswer = ('SECRET', random.random())", "random.random()"),
        ("import random\nprint(f'SECRET {random.random():.1f}')", "random.random()"),
        ("from random import *\nseed(4)\ndraw = random\ndraw()", "random()"),
        (
            "def draw():\n    import random as r\n    r.random()\ndraw()",
            "__import__('random').random()",
        ),
        ("import random\nrng = random.Random(1)\n{rng.random(): rng.seed(2)}", "rng.random()"),
        ("try:\n    import math as m\nexcept ImportError:\n    pass", "m.pi"),
        ("[x := 3]", "x"),
        ("x = 1\ndel x\ntry:\n    x\nexcept NameError:\n    x = 2", "x"),
    ],
)
def test_a_live_cell_gives_the_same_without_the_secrets(hidden, live):
    texts = [SECRETS + hidden, f"print({live})"]
    published = needed_of([Source(texts[0], True), Source(texts[1], False)], "")
    assert printed_by(*published) == printed_by(*texts) != ""
    assert "SECRET" not in published[0]


@pytest.mark.parametrize(
    ("live", "prose", "published"),
    [
        ("1", "", "import math"),
        ("1", "Call f(3).", "import math\na = 1\ndef f(x):\n    return a"),
        ("1  # Try b", "", "import math\nb = 2"),
        ("c", "", "import math\nb = 2\nc = 'n > @b'"),
        ("len(globals())", "", "import math\na = 1\nb = 2\nc = 'n > @b'\ndef f(x):\n    return a"),
    ],
)
def test_what_is_named_is_needed(live, prose, published):
    hidden = "import math\na = 1\nb = 2\nc = 'n > @b'\ndef f(x):\n    return a"
    assert needed_of([Source(hidden, True), Source(live, False)], prose) == [published, live]


def test_a_cell_that_failed_stops_where_it_did():
    cells = [Source("x = 1\n1 / 0\nx = 2", True, has_failed=True), Source("print(x)", False)]
    assert printed_by(*needed_of(cells, "")) == "1\n"
