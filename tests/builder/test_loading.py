"""Finding and importing a deck's widgets."""

import os
from ast import literal_eval

import pytest

from pizarra.builder.problems import BuildError
from pizarra.builder.widgets import loaded as library
from pizarra.builder.widgets.loaded import Library
from pizarra.builder.widgets.stills import draw_still
from pizarra.kit.text import Locale


def source(name, result="[]", before=""):
    imports = "from pizarra import Readout, widget"
    answer = f"Readout('r', 0, repr(({result})), shown=False)"
    return f"{imports}\n{before}\n@widget\ndef {name}():\n    return {answer}\n"


def deck_with(deck, files):
    for name, text in files.items():
        path = deck / "widgets" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return deck


def run(deck, name):
    still = draw_still(Library(deck).load(name), {}, Locale(), (400, 300), None)
    return literal_eval(still.readouts["r"].label)


def only_problem(deck, name):
    with pytest.raises(BuildError) as caught:
        run(deck, name)
    [problem] = caught.value.problems
    return f"{problem.path.name}:{problem.line}: {problem.message}"


@pytest.fixture(autouse=True)
def course(tmp_path_factory, monkeypatch):
    engine = deck_with(tmp_path_factory.mktemp("engine"), {"c.py": source("valley", "'course'")})
    monkeypatch.setattr(library, "ENGINE", engine)
    return engine


def test_the_course_is_in_every_deck_and_a_deck_has_the_last_word(tmp_path, course):
    assert Library(tmp_path).load("valley").address.package == "_course"
    assert Library(course).load("valley").address.package == "_course"
    deck_with(tmp_path, {"mine.py": source("valley", "'mine'")})
    assert Library(tmp_path).load("valley").address.package == "_deck"
    assert run(tmp_path, "valley") == "mine"
    with pytest.raises(KeyError):
        Library(tmp_path).load("mine")


def test_widgets_are_found_by_their_function_and_unused_files_never_run(tmp_path):
    dotted = source("dotted", "4", "import pizarra").replace("@", "@pizarra.")
    files = {
        "tema 1/mi péndulo.py": source("péndulo", "1") + source("second", "2"),
        "alias.py": source("aliased", "3", "from pizarra import widget as w").replace(
            "@widget", "@w()"
        ),
        "notepad.py": "\ufeff" + dotted.replace("\n", "\r\n"),
        "script.py": "raise SystemExit",
        "draft.py": source("draft", "("),
        ".hidden.py": source("hidden"),
    }
    deck = deck_with(tmp_path / "mi año", files)
    working = ["péndulo", "second", "aliased", "dotted"]
    assert Library(deck).names() == sorted([*working, "draft", "valley"])
    assert [run(deck, name) for name in working] == [1, 2, 3, 4]
    assert Library(deck).load("pe\u0301ndulo").address.module == "_deck.tema 1.mi péndulo"


def test_siblings_import_either_way_and_leave_no_trace(tmp_path):
    imports = (
        "import helpers, models.net, statistics\nfrom .helpers import f\nfrom models import net"
    )
    files = {
        "w.py": source(
            "w", "helpers.f is f, models.net is net, f(), statistics.mean([2])", imports
        ),
        "helpers.py": "def f():\n    from models.net import SIZE\n    return SIZE",
        "models/net.py": "SIZE = 7",
        "statistics.py": "raise SystemExit",
    }
    assert run(deck_with(tmp_path, files), "w") == (True, True, 7, 2)
    assert not list(tmp_path.rglob("__pycache__"))


def test_an_edit_of_the_same_size_and_time_is_seen(tmp_path):
    before = "import helpers, pathlib\nDATA = pathlib.Path('n.txt').read_text()"
    files = {"w.py": source("w", "helpers.N, DATA", before), "helpers.py": "N = 1", "n.txt": "a"}
    deck = deck_with(tmp_path, files)
    fingerprints = {Library(deck).load("w").address}
    for name, text, expected in [("helpers.py", "N = 2", (2, "a")), ("n.txt", "b", (2, "b"))]:
        path = deck / "widgets" / name
        stat = path.stat()
        path.write_text(text)
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        assert run(deck, "w") == expected
        fingerprints.add(Library(deck).load("w").address)
    assert len(fingerprints) == 3


def test_an_unchanged_widget_is_not_imported_again(tmp_path):
    first = Library(deck_with(tmp_path, {"w.py": source("w")})).load("w")
    again = Library(deck_with(tmp_path, {"other.py": source("other")})).load("w")
    assert again.controls is first.controls


def test_two_decks_do_not_mix(tmp_path):
    code = source("w", "__import__('helpers').N", "import helpers")
    decks = [deck_with(tmp_path / n, {"w.py": code, "helpers.py": f"N = {n}"}) for n in "12"]
    assert [run(deck, "w") for deck in decks] == [1, 2]


@pytest.mark.parametrize(
    ("before", "helpers", "expected"),
    [
        ("x = = 1", "", "w.py:2: SyntaxError"),
        ("import helpers", "\n\ndef f(:", "helpers.py:3: SyntaxError"),
        ("import helpers", "\nreturn 1", "helpers.py:2: SyntaxError: 'return' outside"),
        ("import helpers", "\n1 / 0", "helpers.py:2: ZeroDivisionError"),
        ("import helpers", b"\nx = 'a\xf1o'", "helpers.py:2: This file is not UTF-8"),
        ("import helpers", "x = 1".encode("utf-16"), "helpers.py:1: This file is not UTF-8"),
        ("import no_such_package", "", "list it in requirements.txt"),
        ("from .helper import f", "", "w.py:2: ModuleNotFoundError: No module named 'widgets.h"),
        ("from .helpers import f", "", "cannot import name 'f' from 'widgets.helpers'"),
        ("from widgets.helpers import f", "", "w.py:2: ImportError: Leave 'widgets' out"),
        ("raise SystemExit(1)", "", "w.py:2: SystemExit"),
        (
            "@widget\ndef named(): ...",
            "",
            "w.py:5: The widget 'named' is also defined at widgets/w",
        ),
    ],
)
def test_a_broken_file_is_reported_at_its_line_until_mended(tmp_path, before, helpers, expected):
    deck = deck_with(tmp_path, {"w.py": source("named", "1", before), "helpers.py": helpers})
    assert expected in only_problem(deck, "named")
    assert expected in only_problem(deck, "named")
    assert run(deck_with(deck, {"w.py": source("named", "1")}), "named") == 1


def test_a_dot_in_a_file_name_is_explained(tmp_path):
    assert "dot in its name" in only_problem(deck_with(tmp_path, {"v1.2.py": source("w")}), "w")


def test_an_exception_points_at_the_deepest_line_of_the_deck(tmp_path):
    helpers = "import statistics\ndef f():\n    return statistics.mean([])"
    files = {"w.py": source("w", "helpers.f()", "import helpers"), "helpers.py": helpers}
    found = only_problem(deck_with(tmp_path, files), "w")
    assert found.startswith("helpers.py:3: StatisticsError: mean requires")
    not_a_figure = source("w").replace("return Readout", "return object() # ")
    assert only_problem(deck_with(tmp_path, {"w.py": not_a_figure}), "w").startswith("w.py:4: Type")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("while True: abs(1)", "endless loop"),
        ("sum(range(10**13))", "endless loop"),  # one call, which never lets Python look up
        ("import ctypes; ctypes.memmove(8, b'x', 1)", "crashed" if os.name != "nt" else "OSError"),
        ("input('n?')", "input() cannot ask"),
    ],
)
@pytest.mark.parametrize("on_import", [False, True])
def test_a_widget_that_hangs_or_crashes_is_stopped_at_its_line(
    tmp_path, monkeypatch, statement, cause, on_import
):
    code = (
        source("w", "1", statement) if on_import else source("w", "f()", f"def f():\n {statement}")
    )
    deck = deck_with(tmp_path / "mi año", {"w.py": code})
    with monkeypatch.context() as patch:
        patch.setattr("pizarra.builder.widgets.interpreter.SECONDS", 0.5)
        found = only_problem(deck, "w")
    assert found.startswith("w.py:2: " if on_import else "w.py:3: ")
    assert cause in found
    assert run(deck_with(deck, {"w.py": source("w", "1")}), "w") == 1


def test_text_files_are_utf_8_whatever_the_system_says(tmp_path):
    code = source("w", "open('a.txt').read(), sys.flags.utf8_mode", "import sys")
    assert run(deck_with(tmp_path, {"w.py": code, "a.txt": "año"}), "w") == ("año", 1)


def test_unseeded_numbers_are_the_same_each_time_and_independent(tmp_path):
    draws = "np.random.rand(), random.random(), np.random.default_rng().random(), MADE, helper.MADE"
    before = "import random, numpy as np, helper\nMADE = np.random.rand()"
    helper = "import numpy\nMADE = numpy.random.rand()"
    files = {"w.py": source("w", draws, before), "helper.py": helper}
    first, second = (run(deck_with(tmp_path / name, files), "w") for name in "ab")
    assert first == second
    assert len(set(first)) == 5
    assert first[0] == 0.5488135039273248  # np.random.seed(0)


def test_a_widgets_own_classes_and_a_librarys_own_files_do_not_stop_the_build(tmp_path):
    code = """
import enum, linecache, mimetypes, pizarra, pygments.lexers, warnings
from pizarra import Choice, Readout, Text, widget
Wave = enum.StrEnum("Wave", "sine square")
Size = enum.IntEnum("Size", "small large")
@widget
def w(wave=Choice(list(Wave))):
    linecache.getline(pizarra.__file__, 1), mimetypes.guess_type("a.csv"), warnings.warn("!")
    pygments.lexers.get_lexer_by_name("python")
    return Readout("r", Size.large, Text("{wave} {n}", wave=Wave.sine, n=Size.small))
"""
    loaded = Library(deck_with(tmp_path, {"w.py": code})).load("w")
    still = draw_still(loaded, {}, Locale(), (400, 300), None)
    assert list(loaded.controls["wave"].options.values()) == ["sine", "square"]
    assert Locale().phrase(still.readouts["r"].label).plain() == "sine 1"
    assert still.opened == {}
