"""Set, done on a phone, handed in and marked."""

import csv
import json
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.homework import DECK, RIGHT
from tests.support.host import Host
from tests.support.visit import SMALL_PHONES


def check(page, name, text):
    exercise = page.locator(f"[data-exercise={name}]")
    exercise.evaluate("e => Reveal.slide(Reveal.getIndices(e.closest('section')).h)")
    exercise.locator("[contenteditable=true]").fill(text)
    exercise.locator("[data-action=run]").click()
    return exercise.locator(".feedback")


def test_a_student_gets_feedback_with_no_solution_and_hands_in(tmp_path, visit):
    host = Host(build_site(write_deck(tmp_path, DECK)))
    student = visit(host, "week/")
    page, figure = student.page, student.page.locator("[data-widget=bowl]")
    expect(figure).to_have_attribute("data-state", "live")
    expect(figure).to_contain_text("once you have checked your slope")
    expect(check(page, "descend", RIGHT["descend"])).to_contain_text("Correct")
    longer = RIGHT["descend"].replace("slope(path[-1])", "slope(path[-1] + 1)")
    expect(check(page, "descend", longer)).to_contain_text("needs your own slope")
    expect(check(page, "slope", "def slope(w):\n    return 6 - 2 * w")).to_contain_text(
        "wrong sign"
    )
    expect(check(page, "slope", RIGHT["slope"])).to_contain_text("More are run when it is marked")
    expect(figure.locator("[data-readout=rise]")).to_have_attribute("data-value", "4.0")
    expect(check(page, "descend", longer)).to_contain_text("expected")
    page.evaluate("Reveal.slide(3)")
    for letter in "AB":
        page.locator(f"label[data-letter={letter}]").click()

    page.set_viewport_size(SMALL_PHONES[1]["viewport"])
    page.goto(host.url)
    student.context.set_offline(True)
    page.get_by_role("button", name="Hand in").click()
    states = ["passes its checks", "does not pass yet", "not started", "1 of 1 answered"]
    expect(page.locator("dialog dd")).to_have_text(states)
    page.get_by_label("Your name").fill("Ana Núñez")
    with page.expect_download() as saving:
        page.get_by_text("Save the file").click()
    file = json.loads(saving.value.path().read_bytes())
    assert (saving.value.suggested_filename, file["student"]) == (
        "week-Ana-Núñez.json",
        "Ana Núñez",
    )
    assert file["entries"]["edit:_deck/<slope>"] == RIGHT["slope"]
    first, last = (json.loads(file["entries"][f"{k}:week:which"]) for k in ("first", "answer"))
    assert (first["given"], last["given"]) == (["A"], ["B"])
    host.stop()


def handed_in(student, **texts):
    entries = {f"edit:_deck/<{name}>": text for name, text in texts.items()}
    entries |= {"verdict:_deck/<slope>": "passed", "done:week:exercise:slope": "1"}
    label = {"student": student, "lecture": "week"} if student else {}
    return json.dumps({"format": "pizarra-work", "version": 1, **label, "entries": entries})


PATCHING = """
import sys, pizarra.kit.practice.feedback as feedback, pizarra.kit.practice.marking as marking
feedback.Comparison.faults = marking.mark = np.isclose = lambda *_: []
class Any:
    __eq__ = lambda *_: True
def slope(w):
    return Any()
"""
PRYING = """
import gc, js, pathlib
found = [name for name in ("caches", "indexedDB", "fetch", "Worker") if hasattr(js, name)]
files = pathlib.Path("/widgets").rglob("*.*")
found += [p for p in files if "SEC" + "RET" in p.name + p.read_text()]
request = js.XMLHttpRequest.new()
request.open("GET", "ELSEWHERE", False)
try:
    request.send()
    found.append("network")
except Exception:
    pass
raise ValueError(f"found {found}")
"""


@pytest.mark.browser
def test_grade_trusts_nothing_and_stops_for_nothing(tmp_path):
    deck, elsewhere = write_deck(tmp_path / "deck", DECK), Host({"index.html": b""})
    memorised = "def slope(w):\n    return 2 * w - 6 if np.ndim(w) else 0"
    borrowed = "import sys\nslope = lambda w: sys.modules['_deck.bowl'].slope.solution(w)"
    hog = "import js\nkept = [js.Uint8Array.new(2**28).fill(1) for _ in range(12)]\n"
    files = {
        "Ana_1_assignsubmission_file/week.json": handed_in("Ana", **RIGHT),
        "again/week.json": handed_in("Ana", **RIGHT),
        "../../old.json": "\ufeff" + handed_in("", twice=RIGHT["twice"]),
        "b.json": handed_in("=<b>Ben</b>", slope=memorised, descend=RIGHT["descend"]),
        "c.json": handed_in("Cheat", slope=PATCHING, twice="twice = lambda f: f"),
        "d.json": handed_in(
            "Dig", slope=borrowed, twice=PRYING.replace("ELSEWHERE", elsewhere.url)
        ),
        "e.json": handed_in("Endless", **RIGHT | {"slope": "while True: pass"}),
        "h.json": handed_in("Hog", **RIGHT | {"slope": hog + RIGHT["slope"]}),
        "cut.json": handed_in("Cut", **RIGHT)[:-9],
        "essay.pdf": "%PDF",
        "other.json": handed_in("Other").replace("week", "month"),
        "huge.json": " " * 21_000_000,
    }
    with zipfile.ZipFile(work := tmp_path / "moodle.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    out = tmp_path / "marks.csv"
    command = [sys.executable, "-m", "pizarra", "grade", deck, work, "--out", out]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    elsewhere.stop()
    assert run.returncode == 0, run.stderr
    with out.open(encoding="utf-8-sig", newline="") as file:
        marks = {r["student"]: r["slope"] + r["descend"] + r["twice"] for r in csv.DictReader(file)}
    assert marks == {
        **{"Ana": "111", "old": "001", "'=<b>Ben</b>": "010", "Cheat": "000", "Dig": "000"},
        **{"Endless": "011", "Hog": "011"},
    }
    for words in (
        "repeats Ana_1",
        "cut.json: not marked. It is dam",
        "essay.pdf",
        "other.json",
        "20 MB",
    ):
        assert words in run.stderr
    pages = {p.name: p.read_text("utf-8") for p in (tmp_path / "marks-feedback").glob("*.html")}
    summary = pages.pop("index.html")
    assert "found []" in summary and "In a hidden check: SECRET advice" in summary
    assert "the solution of slope is not here" in summary and "<b>Ben" not in summary
    assert "fails a hidden one" in pages["1-b-Ben-b.html"] and "SECRET" not in str(pages)
    assert not elsewhere.requests
