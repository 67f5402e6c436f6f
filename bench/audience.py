"""A hall of students, on the embedded broker and on Mosquitto, with the lecturer in a browser."""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Page as Tab

from pack.tools import ROOT
from pizarra.builder.commands.broker import running_broker
from pizarra.builder.commands.chromium import chromium
from pizarra.builder.deck import read_deck
from pizarra.builder.site import render_site

from .controls import ONE_FRAME_MS
from .host import Host
from .students import students
from .table import row

LOOPBACK = "127.0.0.1"
_LECTURE = "en/1-learning"
_TURN = "index => { const now = Date.now(); Reveal.slide(index, 0, -1); return now }"
_VOTE = """async ({{students}}) => {{
  const now = Date.now();
  const votes = {{"1 {}": ["A"]}};
  await Promise.all(students.map((s) => s.say({{lecture: s.state.lecture, votes}})));
  return now;
}}"""
_COUNTED = """count => new Promise((resolve) => {
  const option = document.querySelector(".present label[data-letter=A]");
  const look = () => option.dataset.votes == count && resolve(Date.now());
  new MutationObserver(look).observe(option, {attributes: true});
})"""
# Everyone moves a slider about once a second.
_FIDGET = """({students}) => { for (const s of students) setInterval(() => s.say({
  lecture: s.state.lecture, controls: {"valley.eta": String(0.001 * 200 ** Math.random())},
}), 700 + 600 * Math.random()) }"""


def audience(count: int) -> None:
    for name, broker in {
        "embedded": running_broker(LOOPBACK, 0),
        "Mosquitto": _mosquitto(),
    }.items():
        with broker as port, chromium() as browser:
            relay = f"ws://{LOOPBACK}:{port}/"
            host = Host(render_site(read_deck(ROOT, relay=relay)))
            tab = browser.new_page(viewport={"width": 1280, "height": 720}, service_workers="block")
            tab.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
            tab.goto(f"{host.url}{_LECTURE}/#/valley")
            tab.evaluate("stopwatch.start")
            _measure(tab, relay, count, f"{name}, {count} students")


def _measure(tab: Tab, relay: str, count: int, name: str) -> None:
    alone = _slider(tab)
    tab.keyboard.press("a")
    link = tab.locator("a[data-join]").get_attribute("href") or ""
    tab.keyboard.press("Escape")
    with students(relay, link, count) as run:
        tab.locator(f"[data-audience][data-count='{count}']").wait_for()
        slow = []
        for slide in range(1, 6):
            turned = tab.evaluate(_TURN, slide)
            tab.wait_for_timeout(1500 + count)
            times = run(f"({{students}}) => students.map((s) => s.reached[{slide}] ?? 9e15)")
            slow.append(quantiles([each - turned for each in times], n=20)[-1])
        row(f"A slide to 95% of them; {name}", median(slow), 300, "ms")

        quiz = tab.locator(".sheet form[data-quiz]:has([type=radio])").first
        tab.evaluate(_TURN, quiz.evaluate("q => Reveal.getIndices(q.closest('section')).h"))
        tab.evaluate(f"count => {{ window.counted = ({_COUNTED})(count) }}", count)
        tab.wait_for_timeout(1000)
        cast = run(_VOTE.format(quiz.get_attribute("data-quiz")))
        row(
            "All their votes, cast at once, to the page", tab.evaluate("counted") - cast, 1000, "ms"
        )

        run(_FIDGET)
        tab.keyboard.press("e")
        row("The lecturer's slider, while all move theirs", _slider(tab), 2 * ONE_FRAME_MS, "ms")
        row("The same with no audience", alone, 2 * ONE_FRAME_MS, "ms")


def _slider(tab: Tab) -> float:
    tab.evaluate("stopwatch.arrive('valley')")
    tab.wait_for_timeout(3000)
    return float(
        median(paint for _, paint in tab.evaluate("stopwatch.slider('valley', 'eta', 100)"))
    )


@contextmanager
def _mosquitto() -> Iterator[int]:
    with socket.create_server((LOOPBACK, 0)) as trial:
        port = trial.getsockname()[1]
    with TemporaryDirectory() as folder:
        settings = Path(folder, "mosquitto.conf")
        # Debian's will not start with only a WebSocket listener.
        lines = [
            f"listener 0 {folder}/socket",
            f"listener {port} {LOOPBACK}",
            "protocol websockets",
        ]
        lines += ["socket_domain ipv4", "allow_anonymous true", "user root", "log_dest none"]
        settings.write_text("\n".join([*lines, ""]), encoding="utf-8")
        with subprocess.Popen(["mosquitto", "-c", settings]) as process:
            try:
                time.sleep(1)
                yield port
            finally:
                process.kill()
