"""A lecturer and students in real browsers, on the embedded broker."""

import csv
import re
import signal
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from bench.students import students
from pizarra.builder.commands.broker import running_broker
from pizarra.builder.problems import BuildError
from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import Host
from tests.support.visit import SMALL_PHONES

LECTURE = """
## First

Note: SPOKEN

---

## Choose

::: quiz
+SUM(A1), which?

- [ ] one
- [x] two
- [ ] three
:::

---

## Guess

::: quiz
How many?

= 5
:::

---

```widget mean
goal: own > 8
```
"""
WIDGET = """
import pizarra as pz

@pz.widget
def mean(k=pz.Slider(0, 10, 1), word=pz.Field(), kind=pz.Choice(["a", "b"]), ks=pz.Everyone("k")):
    return [pz.Readout("own", k), pz.Readout("count", len(ks)), pz.Readout("total", sum(ks))]
"""
DECK = {"slides/a.md": LECTURE, "slides/b.md": "## Other", "widgets/mean.py": WIDGET}


@pytest.fixture
def hall(tmp_path, visit):
    """The lecturer's window, with its audience open."""
    with ExitStack() as brokers, ExitStack() as stack:
        port = brokers.enter_context(running_broker("127.0.0.1", 0))
        relay = f"ws://127.0.0.1:{port}/"
        host = Host(
            build_site(write_deck(tmp_path, DECK | {"slides/deck.yaml": f"relay: {relay}"}))
        )
        stack.callback(host.stop)

        def open_it(python=False):
            lecturer = visit(host, "a/", python=python).page
            lecturer.keyboard.press("a")
            hall.link = lecturer.locator("a[data-join]").get_attribute("href")
            expect(lecturer.locator("dialog.audience")).to_have_attribute("data-code", "drawn")
            lecturer.keyboard.press("Escape")
            return lecturer

        def join(python=False):
            path = hall.link.removeprefix(host.url)
            student = visit(host, path, python=python, **SMALL_PHONES[1]).page
            expect(student.locator("html")).to_have_attribute("data-relay", "up")
            return student

        def start_broker():
            brokers.enter_context(running_broker("127.0.0.1", port))

        hall = SimpleNamespace(open=open_it, join=join, host=host, relay=relay, folder=tmp_path)
        hall.stop_broker, hall.start_broker = brokers.close, start_broker
        yield hall


def turn(page, slide):
    page.evaluate("slide => Reveal.slide(slide)", slide)


def is_on(page, title):
    expect(page.locator("section.present h2")).to_have_text(title)


def option(page, letter):
    return page.locator(f".present label[data-letter={letter}]")


def has_votes(page, **votes):
    for letter, count in votes.items():
        expect(option(page, letter)).to_have_attribute("data-votes", str(count))


def test_screens_follow_and_anyone_can_wander_off_and_come_back(hall):
    lecturer = hall.open()
    turn(lecturer, 1)
    student = hall.join()
    is_on(student, "Choose")
    assert "join" not in student.url
    expect(lecturer.locator("[data-audience]")).to_have_attribute("data-count", "1")

    turn(student, 0)
    turn(lecturer, 2)
    student.wait_for_function("Object.values(localStorage).join().includes('\"slide\":2')")
    is_on(student, "First")
    student.get_by_text("Back to the lecturer's slide").tap()
    is_on(student, "Guess")

    lecturer.goto(f"{hall.host.url}b/")
    is_on(student, "Other")
    expect(lecturer.locator("[data-audience]")).to_have_attribute("data-count", "1")
    lecturer.keyboard.press("a")
    lecturer.get_by_text("End the audience").click()
    expect(student.locator("html")).to_have_attribute("data-role", "")


def test_a_quiz_is_a_vote_in_rounds_which_the_speaker_sees_first(hall):
    lecturer = hall.open()
    turn(lecturer, 1)
    ana, ben = hall.join(), hall.join()
    with lecturer.expect_popup() as opening:
        lecturer.keyboard.press("s")
    speaker, quiz = opening.value.locator("main.screen"), ana.locator(".present form")
    for student, letters in (ana, "CB"), (ben, "A"):
        for letter in letters:
            option(student, letter).tap()
    has_votes(lecturer, A=1, B=1, C=0)
    expect(lecturer.locator(".present .turnout")).to_contain_text("2 of 2 have voted")
    expect(option(lecturer, "A").locator(".votes")).to_be_hidden()
    expect(speaker.locator(".votes:visible")).to_have_text(["1", "1", "0"])

    lecturer.keyboard.press("PageDown")
    expect(option(lecturer, "A").locator(".votes")).to_be_visible()
    expect(option(ben, "B").locator("input")).to_be_disabled()
    expect(quiz).to_have_attribute("data-state", "todo")
    speaker.get_by_text("Vote again").click()
    expect(option(ben, "A").locator("input")).not_to_be_checked()
    for student in ana, ben:
        option(student, "B").tap()
    has_votes(lecturer, A=0, B=2)
    lecturer.keyboard.press("PageDown")
    expect(lecturer.locator(".present .votes:visible")).to_have_text(["1 → 0", "1 → 2", "0 → 0"])
    expect(quiz).to_have_attribute("data-state", "todo")
    lecturer.keyboard.press("PageDown")
    expect(quiz).to_have_attribute("data-state", "passed")

    lecturer.keyboard.press("PageDown")
    for student, typed in (ana, "10/2"), (ben, "-1,5"):
        is_on(student, "Guess")
        student.locator(".present [name=answer]").fill(typed)
        student.keyboard.press("Enter")
    expect(speaker.locator(".histogram small")).to_have_text(["−1.5", "5"])
    lecturer.keyboard.press("a")
    with lecturer.expect_download() as saving:
        lecturer.get_by_text("Save the totals").click()
    with saving.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = [(r["item"], r["round"], r["value"], r["count"]) for r in csv.DictReader(file)]
    which, many = "'+SUM(A1), which?", "How many?"
    assert sorted(rows) == [
        *[(which, "1", "A", "1"), (which, "1", "B", "1"), (which, "2", "B", "2")],
        *[(many, "1", "-1.5", "1"), (many, "1", "5", "1")],
    ]


def test_going_back_gives_nothing_away_and_a_phone_marks_only_its_vote(hall):
    lecturer = hall.open()
    turn(lecturer, 2)
    student = hall.join()
    lecturer.keyboard.press("PageUp")
    is_on(student, "Choose")
    expect(lecturer.locator(".present form")).to_have_attribute("data-poll", "count")
    option(student, "B").tap()
    has_votes(lecturer, B=1)
    for key in "PageDown", "v", "v", "PageDown", "PageDown":
        lecturer.keyboard.press(key)
    expect(lecturer.locator(".present form")).to_have_attribute("data-round", "2")
    expect(student.locator(".present form")).not_to_have_attribute("data-vote", re.compile("."))
    expect(student.locator(".present form")).to_have_attribute("data-state", "todo")

    student.goto(f"{hall.host.url}b/")
    expect(student.locator("html")).to_have_attribute("data-relay", "up")
    student.get_by_text("Back to the lecturer's slide").tap()
    is_on(student, "Choose")


def test_everyones_controls_reach_the_figure_and_stay_their_own(hall):
    lecturer = hall.open(python=True)
    turn(lecturer, 3)
    ana, ben = hall.join(python=True), hall.join()
    set_controls = "values => pizarra.widgets.get('mean').set(values)"
    ana.evaluate(set_controls, {"k": "9", "word": "PRIVATE"})
    ben.evaluate(set_controls, {"k": "4", "kind": "b"})
    expect(lecturer.locator("[data-readout=total]")).to_have_attribute("data-value", "13")
    expect(ana.locator("[data-readout=own]")).to_have_attribute("data-value", "9")
    expect(ana.locator("[data-readout=count]")).to_have_attribute("data-value", "0")
    expect(lecturer.locator(".spread")).to_be_hidden()
    lecturer.keyboard.press("e")
    expect(lecturer.locator(".spread")).to_be_visible()
    expect(lecturer.locator(".have-done")).to_have_text("1 of 2 have done it")
    expect(lecturer.locator(".commonest")).to_have_text(re.compile("a: 1 · b: 1|b: 1 · a: 1"))
    assert "PRIVATE" not in lecturer.evaluate("JSON.stringify(localStorage)")
    assert "seed" not in str(lecturer.evaluate("pizarra.workshop.work.everything()"))

    lecturer.evaluate(set_controls, {"k": "2", "word": "mine"})
    ben.evaluate(set_controls, {"k": "5"})
    expect(lecturer.locator("[data-readout=total]")).to_have_attribute("data-value", "14")
    lecturer.keyboard.press("g")
    expect(lecturer.locator("[data-readout=total]")).to_have_attribute("data-value", "4")
    assert ana.evaluate("pizarra.widgets.get('mean').state.word") == "PRIVATE"


def test_no_vote_is_lost_to_a_reload_a_restart_or_a_redeploy(hall):
    lecturer = hall.open()
    turn(lecturer, 1)
    ana, ben = hall.join(), hall.join()
    option(ana, "A").tap()
    has_votes(lecturer, A=1)
    ana.reload()
    expect(option(ana, "A").locator("input")).to_be_checked()
    ana.close()

    hall.stop_broker()
    expect(lecturer.locator("html")).to_have_attribute("data-relay", "down")
    option(ben, "C").tap()
    write_deck(hall.folder, {"slides/a.md": f"## New\n\n---\n{LECTURE}"})
    hall.host.files = build_site(hall.folder)
    lecturer.reload()
    lecturer.wait_for_function("window.Reveal?.isReady()")
    lecturer.keyboard.press("PageDown")  # it goes on with no relay
    has_votes(lecturer, A=1, C=0)
    hall.start_broker()
    has_votes(lecturer, A=1, C=1)
    option(hall.join(), "C").tap()
    has_votes(lecturer, A=1, C=2)
    expect(lecturer.locator("[data-audience]")).to_have_attribute("data-count", "3")
    is_on(ben, "Choose")  # in the older version


MISCHIEF = """async ({students: [a, b], Lecturer, seed, randomBytes}) => {
  const say = (student, more) => student.say({lecture: "a", ...more});
  const [quiz, number] = QUIZZES;
  await say(b, {votes: {[`1 ${quiz}`]: ["B"]}});
  for (const votes of [7, "x", [[]], {[`1 ${quiz}`]: ["A", "B"]}, {[`2 ${quiz}`]: ["A"]},
      {[`1 ${quiz}`]: 3, [`1 ${number}`]: "<b>", "1 __proto__": ["A"]}])
    await say(a, {votes, done: votes,
      controls: {"mean.k": "1e9", "mean.word": "TEXT", "mean.kind": "z", x: votes}});
  const other = new Lecturer(seed());
  for (let n = 0; n < 300; n++) {
    await a.publish(randomBytes(n * 20));
    await a.client.publishAsync(a.own.reads, Buffer.from(other.seal({lecture: "a", slide: 0})));
  }
  // With the link's secret and a signature that is not the lecturer's, and then an old true one.
  await a.client.publishAsync(a.own.reads, Buffer.from(a.own.seal({lecture: "a", slide: 0})));
  await a.client.publishAsync(a.own.reads, globalThis.old);
  await say(a, {votes: {[`1 ${quiz}`]: ["C", "<b>"]}});
  const [short, long] = [["A"], ["A", "B", "C"]].map((vote) => b.own.seal({votes: {[quiz]: vote}}));
  return [short.length === long.length, Buffer.from(long).includes(quiz)];
}"""


def test_a_student_with_the_link_can_only_vote(hall):
    lecturer = hall.open()
    with students(hall.relay, hall.link, 2) as run:
        run("({students}) => { globalThis.old = students[0].heard }")
        student = hall.join()
        turn(lecturer, 1)
        is_on(student, "Choose")
        student.evaluate("Reveal.on('slidechanged', () => { window.wasDriven = true })")
        quizzes = lecturer.locator("form[data-quiz]").evaluate_all(
            "q => q.map(f => f.dataset.quiz)"
        )
        assert run(MISCHIEF.replace("QUIZZES", str(quizzes))) == [True, False]
        has_votes(lecturer, A=0, B=1, C=1)
    lecturer.keyboard.press("PageDown")
    option(student, "A").tap()
    has_votes(lecturer, A=1)
    assert not student.evaluate("window.wasDriven")
    lecturer.reload()
    kept = lecturer.evaluate("JSON.stringify(localStorage)")
    assert '\\"mean.k\\":\\"10\\"' in kept and not re.search("TEXT|<b>|mean.kind|__proto__", kept)


def test_a_deck_with_no_relay_has_none_of_it(tmp_path):
    site = build_site(write_deck(tmp_path, DECK))
    assert not [path for path in site if "audience" in path]
    assert b"audience" not in site["a/index.html"].lower()
    with pytest.raises(BuildError, match=r"deck\.yaml:1: Give the broker's WebSocket address"):
        build_site(write_deck(tmp_path, {"slides/deck.yaml": "relay: mqtt://example.org"}))
    with pytest.raises(BuildError, match=r"Everyone\('word'\) must name a slider"):
        wrong = WIDGET.replace('Everyone("k")', 'Everyone("word")')
        build_site(write_deck(tmp_path, {"slides/deck.yaml": "", "widgets/mean.py": wrong}))


def test_serve_with_a_relay_needs_no_set_up_and_offers_only_what_is_public(tmp_path, visit):
    more = {"slides/deck.yaml": "notes: public", "slides/c.md": "---\ndraft: true\n---\n## DRAFT"}
    deck = write_deck(tmp_path, DECK | more)
    command = [sys.executable, "-m", "pizarra", "serve", deck, "--port=0", "--relay"]
    with subprocess.Popen(
        [*command, "--address=127.0.0.1"], stdout=subprocess.PIPE, text=True
    ) as serve:
        try:
            own, public = (re.search(r"http://[\d.:]+/", serve.stdout.readline())[0] for _ in "ab")
            assert b"SPOKEN" in urlopen(f"{own}a/").read()
            assert not re.search(
                b"SPOKEN|DRAFT", urlopen(f"{public}a/").read() + urlopen(public).read()
            )
            with pytest.raises(OSError, match="404"):
                urlopen(f"{public}c/")
            lecturer = visit(SimpleNamespace(url=own), "a/#/1", python=False).page
            lecturer.keyboard.press("a")
            link = lecturer.locator("a[data-join]").get_attribute("href")
            student = visit(
                SimpleNamespace(url=public), link.removeprefix(public), python=False
            ).page
            option(student, "B").click()
            has_votes(lecturer, B=1)
        finally:
            serve.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
