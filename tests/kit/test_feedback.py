"""What a student is told about each kind of wrong answer."""

import ast
import html
import itertools
import math
import re
import sys
import tomllib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pizarra as pz
from pizarra.kit.practice.marking import mark
from pizarra.kit.practice.use import using
from pizarra.kit.running.loading import Packages
from pizarra.kit.text import Locale
from tests.support.decks import ROOT

X = np.array([1.0, -2.0, 4.0])
GRID = np.arange(12.0).reshape(3, 4)
SPANISH = tomllib.loads((ROOT / "templates/lang/es/feedback.toml").read_text(encoding="utf-8"))


@dataclass
class Body:
    x: float
    v: np.ndarray


@pytest.fixture
def verdict(monkeypatch):
    monkeypatch.setattr("sys.meta_path", [*sys.meta_path])
    monkeypatch.setenv("MPLBACKEND", "Agg")
    packages = Packages({"tests": Path("nowhere"), __name__: Path("nowhere")})

    def verdict(check, body, solution=None, locale=None):
        def f(x):
            return solution(x)

        exercise = pz.exercise(f)
        exercise.check(check)
        text = body if "def " in body else f"def f(x):\n    return {body}"
        found = mark(exercise, text, packages, locale or Locale())
        return html.unescape(re.sub("<[^>]*>", "", found["feedback"])), found

    return verdict


@pytest.mark.parametrize(
    ("x", "expected", "body", "said"),
    [
        (-1, 0, "x", "For x = −1: expected 0, got −1."),
        (3, 6, "-2 * x", "For x = 3: expected 6, got −6. The right size, the wrong sign."),
        (3, 6, "None", "expected 6, got None. Is a return missing?"),
        (3, 6, "x", "got 3. It is 2 times too small."),
        (X, 1.0, "x.sum()", "It is 3 times too large. A sum in place of a mean?"),
        (X, X, "-1.7 * x", "It is 1.7 times too large. The sign is wrong too."),
        (X, X, "x + 1", "expected [1, −2, 4], got [2, −1, 5]. Every value is off by 1."),
        (X, 7.0, "x", "expected one number, got an array of shape (3,)."),
        (X, X, "x[0]", "expected an array of shape (3,), got one number."),
        (X, X, "x[:, None]", "expected the shape (3,), got (3, 1)."),
        (GRID, GRID, "x.T", "got (4, 3). Rows and columns are swapped."),
        (GRID, GRID, "np.minimum(x, 10)", "In one test: in result[2, 3], expected 11, got 10."),
        (X, X, "np.log(x)", "the logarithm of 0, or an overflow."),
        (2, (2, X), "x, 0", "in result[1], expected an array of shape (3,), got one number."),
        (2, (2, 3), "x", "expected 2 values, got 1."),
        (2, {"a": 1}, "{'b': 1}", "expected the keys ['a'], got ['b']."),
        (2, [2], "(x for _ in 'a')", "expected [2], got generator."),
        (2, True, "x > 2", "expected True, got False."),
        (2, "<b>", "'<i>'", "expected '<b>', got '<i>'."),
        (2, 10**9, "10**9 + 1", "expected 1000000000, got 1000000001."),
        (2, 2**60, "2**60 + 1", "expected 1152921504606846976, got 1152921504606846977."),
        (2, 10**30, "10**30 + 1", "got 1000000000000000000000000000001."),
        (2, np.array(["a", "a"]), "'a'", "expected ['a', 'a'], got 'a'."),
        (2, np.array(["a", "b"]), "np.array([*'abc'])", "got ['a', 'b', 'c']."),
        (
            2,
            Body(1.0, X),
            "Body(1.0, np.array([-1.0, 2, -4]))",
            "in result.v, expected [1, −2, 4], got [−1, 2, −4]. The right size, the wrong sign.",
        ),
        (2, 1.0, "1.00002", "expected 1, got 1.00002."),
        (2, 1e-20, "0.0", "expected 1e−20, got 0."),
        (2, 2, "def g(x):\n    return x", "Keep the function's name: f."),
        ([], 0, "x[0]", "IndexError: list index out of range. It was given: x = []"),
        (2, 2, "...", "There is still a blank (...) to fill in."),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(verdict, x, expected, body, said):
    words, found = verdict(lambda attempt: attempt.given(x).returns(expected), body)
    rows = f" It was given: x = {np.array2string(GRID, separator=', ', prefix='x = ')}"
    assert words.endswith(said + rows * (x is GRID))
    assert not found["passed"]
    assert "<i>" not in found["feedback"]


P = np.array([0.2, 0.5, 0.9])
SIGMOID = 1 / (1 + np.exp(-X))


@pytest.mark.parametrize(
    ("x", "expected", "body", "said"),
    [
        (X, SIGMOID, "1 / (1 + e**(-x))", "write np.exp(x)"),
        (X, SIGMOID, "1 / (1 + e^-x)", "write np.exp(x)"),
        (X, X**2 + 1, "x^2 + 1", "written **"),
        (3, 10, "x^2 + 1", "written **"),
        (P, np.log(P), "math.log(x)", "math.log takes one number. Write np.log"),
        (P, np.sqrt(P) + 1, "math.sqrt(x) + math.exp(0 * x)", "Write np.sqrt"),
        (X, X.clip(0), "np.max(0, x)", "np.maximum"),
        (-1, 0, "np.min(0, x) * 0 + np.max(x, 0)", "np.maximum"),
        (X, X.clip(0), "max(0, x)", "np.maximum"),
        (X, 1, "np.sum(x > 0 and x < 2)", "x > 0 and x < 2 works on single values"),
        (X, 1, "np.sum(0 < x < 2)", "write & for and"),
        (X, 1, "np.sum(not x > 0)", "~ for not"),
        (X, X.clip(0), "x if x > 0 else 0", "np.where"),
        (X, 2 * X / 0.75, "2*x/1-0.25", "brackets in 2*x/1-0.25"),
        (X, SIGMOID, "1 / 1 + np.exp(-x)", "brackets"),
        (X, (X + 1) / 2, "x + 1 / 2", "brackets"),
        (P, -np.log(P).mean(), "-np.log(x)", "Is their mean missing?"),
        (P, P @ P, "def f(x):\n    total = x * x\n    return total", "Is their sum missing?"),
        (GRID[:, :3], GRID[:, :3] @ GRID[:, :3], "x * x", "written @"),
        (P, 3 * P**0.5, "3 * x**1/2", "brackets"),
        (X, np.sin(X * np.pi / 180), "np.sin(x)", "write np.sin(np.radians(x))"),
        (P, 2 * np.pi * (P + 1), "2 * np.pi(x + 1)", "write np.pi * (x + 1)"),
        (P, np.log(P).mean(), "np.log(x).mean", "write np.log(x).mean()"),
    ],
)
def test_a_beginners_slip_is_named(verdict, x, expected, body, said):
    words, found = verdict(lambda attempt: attempt.given(x).returns(expected), body)
    assert said in words
    assert "a.any()" not in words
    assert not found["passed"]


@pytest.mark.parametrize(
    "body",
    [
        "2*x/1-0.3",
        "np.max(x) + x",
        "x * x + 5",
        "def f(x):\n    while x.sum() - 3 * 2 > 0:\n        pass\n    return x",
    ],
)
def test_no_slip_is_named_unless_mending_it_helps(verdict, body):
    words = verdict(lambda attempt: attempt.given(X).returns(2 * X / 0.75), body)[0]
    assert not re.search("brackets|maximum|missing|@", words)


def test_a_plain_assert_shows_the_input_as_it_was_given(verdict):
    def check(attempt):
        assert attempt(np.arange(100.0)).sum() == 1, "It must add up to 1."

    words = verdict(check, "def f(x):\n    x += 1\n    return x")[0]
    assert words.endswith("It was given: x = [ 0.,  1., ..., 98., 99.] (100)")


def test_right_answers_pass_however_they_are_written(verdict):
    for body in ("list(x)", "tuple(x[...])", "x + 1e-9", "x.astype(int)", "x.astype('f4')"):
        assert verdict(lambda attempt: attempt.given(X).returns(X), body)[1]["passed"]


def test_both_versions_get_their_own_input_and_the_same_random_numbers(verdict):
    def check(attempt):
        attempt.given((X, np.random.default_rng(1))).agrees()

    def solution(x):
        return 2 * x[0] + x[1].normal() + np.random.rand()  # noqa: NPY002

    body = "def f(x):\n    x[0][:] *= 2\n    return x[0] + x[1].normal() + np.random.rand()"
    assert verdict(check, body, solution)[1]["passed"]
    assert X[0] == 1


def test_finite_differences_accept_the_gradient_of_any_quadratic_and_no_other(verdict):
    rng = np.random.default_rng(0)
    for scale in 10.0 ** np.arange(-3, 5):
        a, x = scale * rng.normal(size=(3, 3)), rng.normal(size=3)

        def check(attempt, a=a, x=x):
            attempt.given(x).is_gradient_of(lambda x: x @ a @ x)

        assert verdict(check, f"np.array({(a + a.T).tolist()}) @ x")[1]["passed"]
        assert "finite differences" in verdict(check, f"2 * np.array({a.tolist()}) @ x")[0]


def passes(verdict, check, solution, theirs):
    globals()["THEIRS"] = theirs
    return verdict(check, "THEIRS(x)", solution)[1]["passed"]


@pytest.mark.parametrize("seed", range(20))
def test_at_any_scale_a_gradient_passes_and_its_mutants_fail(verdict, seed):
    rng = np.random.default_rng(seed)
    size, reach = 10.0 ** rng.integers(-30, 30), 10.0 ** rng.integers(-12, 12)
    at = reach * rng.uniform(1, 3, 3)
    height, slope = [
        (lambda u: 1 / u, lambda u: -1 / u**2),
        (np.log, lambda u: 1 / u),
        (lambda u: u**3, lambda u: 3 * u**2),
        (lambda u: np.exp(-u), lambda u: -np.exp(-u)),
    ][seed % 4]

    def check(attempt):
        attempt.given(at).is_gradient_of(lambda x: size * height(x / reach).sum())

    def solution(x):
        return size * slope(x / reach) / reach

    assert passes(verdict, check, solution, lambda x: solution(x) * (1 + 1e-13))
    for factor in 0, -1, 1.001, np.array([1, 1, 0]):

        def mutant(x, factor=factor):
            return solution(x) * factor

        assert not passes(verdict, check, solution, mutant)
    assert not passes(verdict, check, lambda x: 2 * solution(x), lambda x: 2 * solution(x))


@pytest.mark.parametrize("seed", range(10))
def test_every_entry_counts_beside_any_other(verdict, seed):
    rng = np.random.default_rng(seed)
    at = rng.normal(size=8) * 10.0 ** rng.integers(-20, 20, 8)

    def check(attempt):
        attempt.given(at).agrees()

    assert passes(verdict, check, lambda x: x**3, lambda x: x * x * x)
    for one in np.eye(8):
        assert not passes(verdict, check, lambda x: x**3, lambda x, one=one: x**3 * (1 + one / 10))


@pytest.mark.parametrize(
    ("at", "solution", "theirs"),
    [
        (np.array([0.1, 0.2, 0.3]), lambda x: x - x.mean(), lambda x: np.round(x - x.mean(), 14)),
        (np.pi / 2, lambda x: [np.cos(x), np.sin(x)], lambda x: [np.sin(np.pi / 2 - x), 1]),
        (3, lambda n: np.sin(np.linspace(0, np.pi, n)), lambda n: [0, 1, 0]),
        (
            np.array([0.0, 30.0]),
            lambda x: np.exp(-x) / (1 + np.exp(-x)),
            lambda x: 1 - 1 / (1 + np.exp(-x)),
        ),
    ],
)
def test_what_rounding_leaves_is_no_fault(verdict, at, solution, theirs):
    assert passes(verdict, lambda attempt: attempt.given(at).agrees(), solution, theirs)
    assert passes(verdict, lambda attempt: attempt.given(at).agrees(), theirs, solution)


def test_a_count_is_never_changed_to_test_for_rounding(verdict):
    given = []

    def solution(n):
        given.append(n)
        return [1.0, 1e-17]

    assert passes(verdict, lambda attempt: attempt.given(3).agrees(), solution, lambda _: [1, 0])
    assert given == [3]


def test_whole_numbers_of_any_size_are_exact(verdict):
    def solution(n):
        return [math.factorial(k) for k in range(n)]

    def check(attempt):
        attempt.given(25).agrees()

    assert passes(verdict, check, solution, lambda n: [*map(float, solution(n))])
    assert not passes(verdict, check, solution, lambda n: [0.0] * 12 + solution(n)[12:])
    assert not passes(verdict, check, solution, lambda n: [*solution(n)[:-1], solution(n)[-1] + 1])


TABLE = pd.DataFrame(
    {"town": ["a", None], "mass": [1e20, np.nan], "n": [0.1, 3], "day": [pd.Timestamp(0), pd.NaT]},
    index=["p", "q"],
)


@pytest.mark.parametrize(
    ("expected", "got", "is_right"),
    [
        (TABLE, TABLE.copy(), True),
        (TABLE, TABLE.assign(n=TABLE.n * (1 + 1e-12)), True),
        (TABLE, TABLE.assign(n=[0, 3]), False),
        (TABLE, TABLE.assign(town=["a", "b"]), False),
        (TABLE, TABLE.rename(columns={"n": "m"}), False),
        (TABLE, TABLE.reset_index(drop=True), False),
        (TABLE, TABLE.n, False),
        (TABLE.n, TABLE.n.set_axis(["q", "p"]), False),
        (TABLE.n, [0.1, 3], False),
        (pd.Series([0.1, 3]), [0.1, 3], True),
        (pd.Series([1, None], dtype="Int64"), pd.Series([1, np.nan]), True),
        ([0.1, 3], TABLE.n, True),
    ],
)
def test_a_table_is_its_labels_and_its_values(verdict, expected, got, is_right):
    def check(attempt):
        attempt.given(TABLE).agrees()

    assert passes(verdict, check, lambda _: expected, lambda _: got) == is_right


def test_an_error_is_at_the_students_line_and_an_authors_advice_is_translated(verdict):
    def check(attempt):
        attempt.given(2).is_not(4, "Squared?")

    for body, line in [("def f(x):\n\n    return np.ones(2)[x]", 3), ("def f(x)\n    pass", 1)]:
        failure = verdict(check, body)[1]["failure"]
        assert (failure["file"].partition("/")[2], failure["line"]) == ("<f>", line)
    assert verdict(check, "x * x", locale=Locale("es", {"Squared?": "¿Al cuadrado?"}))[0] == (
        "¿Al cuadrado? It was given: x = 2"
    )


def test_a_call_goes_to_the_students_version_and_a_solution_never_does():
    @pz.exercise
    def inner(x):
        return x

    @pz.exercise
    def outer(x):
        return inner(x) + 1

    with using({inner.file: "def inner(x): return -x"}) as use:
        assert (outer.solution(5), use.called) == (6, set())
        assert (outer(5), use.called) == (-4, {inner.file, outer.file})
    assert outer(5) == 6


def test_every_sentence_of_feedback_is_in_spanish():
    trees = (ast.parse(p.read_bytes()) for p in (ROOT / "src/pizarra/kit/practice").glob("*.py"))
    nodes = [node for tree in trees for node in ast.walk(tree)]
    calls = (n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "Text")
    written = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert written - SPANISH.keys() == {"{error}"}
    assert SPANISH.keys() <= {node.value for node in nodes if isinstance(node, ast.Constant)}


@pytest.mark.parametrize(
    ("expected", "body"),
    [
        (1 / 6, "Fraction(1, 6)"),
        ([Fraction(1, 6)], "[1 / 6]"),
        (10**400, "100**200"),
        (Body(0.3, X), "Body(0.1 + 0.2, X.copy())"),
        (np.array(["a", "b"]), "['a', 'b']"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_right_answer_of_an_unusual_type_passes(verdict, expected, body):
    assert verdict(lambda attempt: attempt.given(0).returns(expected), body)[1]["passed"]


def test_a_function_that_works_in_place_is_marked_by_what_it_leaves(verdict):
    def check(attempt):
        attempt.given([2, 1]).agrees()

    assert verdict(check, "x.reverse()", list.sort)[1]["passed"]
    assert verdict(check, "x.sort() or x", list.sort)[1]["passed"]
    said = "For x = [2, 1]: in x, expected [1, 2], got [2, 1]. Change x in place"
    for body in "None", "sorted(x)", "def f(x):\n    x = sorted(x)":
        assert verdict(check, body, list.sort)[0].startswith(said)


def halt(body):
    body.v *= 0


@pytest.mark.parametrize(
    ("x", "solution", "right", "wrong", "said"),
    [
        ([1, 2], list.sort, "x.sort()", "x.reverse()", "your code changes x"),
        ([2, 1], sorted, "sorted(x)", "x.sort() or x", "your code changes x"),
        ({"a": 1}, len, "len(x)", "x.pop('a')", "your code changes x"),
        (X, np.negative, "-x", "np.negative(x, out=x)", "your code changes x"),
        (Body(1.0, X), halt, "x.v.fill(0)", "Body(1.0, 0 * x.v)", "Change x in place"),
        (deque([1, 2]), deque.reverse, "x.rotate()", "None", "Change x in place"),
        ([object()], len, "len(x)", "0", "expected 1, got 0"),
    ],
)
def test_an_argument_is_changed_only_as_the_solution_does(verdict, x, solution, right, wrong, said):
    def check(attempt):
        attempt.given(x).agrees()

    assert verdict(check, right, solution)[1]["passed"]
    assert said in verdict(check, wrong, solution)[0]


def test_a_check_can_ask_for_both_a_value_and_a_change(verdict):
    def check(attempt):
        attempt.given([1, 2]).returns(2).leaves("x", [1])

    assert verdict(check, "x.pop()", list.pop)[1]["passed"]
    assert "Change x in place" in verdict(check, "x[-1]", list.pop)[0]


def test_the_solutions_error_is_never_taken_for_the_students(verdict):
    def check(attempt):
        with suppress(IndexError):
            attempt.given([])
            raise AssertionError("It must raise.")

    assert verdict(check, "x.pop()", list.pop)[1]["passed"]
    assert verdict(check, "None", list.pop)[0] == "It must raise. It was given: x = []"


def test_a_generator_is_marked_by_its_first_values():
    @pz.exercise
    def naturals():
        yield from itertools.count()

    pz.Attempt(naturals, itertools.count).given().agrees()
    with pytest.raises(AssertionError):
        pz.Attempt(naturals, lambda: itertools.count(1)).given().agrees()
