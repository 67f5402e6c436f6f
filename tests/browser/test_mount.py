"""A widget on a page with no lecture and no reveal.js, and a deck's own script."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.host import Host
from tests.support.scripts import bundle
from tests.support.talk import TALK
from tests.support.talk import talk as talk
from tests.support.visit import Visit

# Takes a widget's HTML and spec from the lecture beside it. Each has a box of its own.
SET_UP = """async () => {
  const html = await (await fetch("index.html")).text();
  const lecture = new DOMParser().parseFromString(html, "text/html");
  const config = JSON.parse(lecture.getElementById("pizarra:config").textContent);
  window.python = new modules.Python(config.python, (words) => words, (url) => fetch(url));
  window.asked = 0;
  const worker = python.interpreterFor("");
  const ask = worker.ask.bind(worker);
  worker.ask = (prepare) => (asked++, ask(prepare));
  window.add = (id, locale = {language: "en", decimalMark: ".", words: {}}) => {
    const box = document.body.appendChild(document.createElement("div"));
    box.style.cssText = "display: flex; width: 700px; height: 600px";
    box.append(lecture.querySelector(`[data-widget=${id}]`).cloneNode(true));
    return modules.mount(box.firstChild, {...config.widgets[id], ...locale}, python);
  };
}"""
FITS = """() => {
  const {clientWidth, clientHeight} = widget.element.querySelector(".figure");
  const {width, height} = widget.element.querySelector(".picture").viewBox.baseVal;
  return clientWidth > 0 && width === clientWidth && height === clientHeight;
}"""
SETTLE = """async () => {
  for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
  await python.ask(() => null);
  return --asked;
}"""


@pytest.fixture(scope="module")
def bare(browser, talk):
    sheets = [name for name in talk.files if re.search(r"css/(theme|figure|lecture)\.css", name)]
    html = "<!doctype html>" + "".join(f'<link rel=stylesheet href="../../{s}">' for s in sheets)
    host = Host(talk.files | {"en/talk/bare.html": html.encode()})
    opened = Visit(browser, host).open("en/talk/bare.html")
    opened.page.add_script_tag(content=bundle("widget/mount.js", "python/python.js"))
    opened.page.evaluate(SET_UP)
    opened.page.evaluate("python.whenReady()")
    yield opened.page
    opened.close()
    host.stop()


@pytest.fixture
def page(bare):
    yield bare
    bare.evaluate("widget.unmount(), document.body.replaceChildren()")


def test_it_draws_when_told_that_it_is_visible_and_at_the_size_of_its_room(page):
    page.evaluate("window.widget = add('plot'), asked = 0")
    assert page.evaluate(SETTLE) == 0
    page.evaluate("widget.setVisible(true)")
    page.wait_for_function(FITS)
    assert page.evaluate(SETTLE) == 1
    page.evaluate("widget.element.parentElement.style.width = '1000px'")
    page.wait_for_function(FITS)
    for hidden in "true", "false":
        page.evaluate(f"widget.element.hidden = {hidden}")
        assert page.evaluate(SETTLE) == 2
    page.locator("[data-sets]").click()
    expect(page.locator("[data-readout=area]")).to_have_attribute("data-value", "81")


def test_a_frame_that_changes_its_own_room_is_not_redrawn_for_ever(page):
    page.evaluate(
        """() => {
          window.widget = add("plot");
          const {style} = widget.element.querySelector(".summary");
          widget.addEventListener("result", () => { style.height = style.height ? "" : "120px" });
          asked = 0;
          widget.setVisible(true);
        }"""
    )
    page.wait_for_function("asked > 1")
    assert [page.evaluate(SETTLE) for _ in range(2)] == [2, 2]


def test_two_of_one_widget_keep_their_own_language_and_state(page):
    page.evaluate(
        """() => {
          window.widget = add("plot", {language: "es", decimalMark: ",", words: {}});
          for (const [one, width] of [[widget, "2"], [add("plot"), "4"]]) {
            one.set({width, at: "1.5,2"});
            one.setVisible(true);
          }
        }"""
    )
    expect(page.locator("[data-readout=area]")).to_have_text(["4", "16"])
    values = page.locator("[name=at]").evaluate_all("all => all.map(input => input.value)")
    assert values == ["1,5", "2", "1.5", "2"]


def test_unmounted_it_stops_and_can_be_mounted_again(page):
    page.evaluate("window.widget = add('count'), widget.set({limit: '5000'})")
    page.evaluate("widget.setVisible(true)")
    page.wait_for_function("widget.result.frame?.number > 2")
    page.evaluate("widget.unmount(), asked = 0")
    page.locator("[data-action=play]").click()
    page.locator("[name=limit]").press("Home")
    page.evaluate("widget.element.parentElement.style.width = '900px'")
    assert (page.evaluate(SETTLE), page.evaluate("widget.state.limit")) == (0, "5000")
    page.evaluate("(widget = modules.mount(widget.element, widget.spec, python)).setVisible(true)")
    expect(page.locator("[data-widget]")).to_have_attribute("data-stream", "done")
    expect(page.locator("[data-readout=n]")).to_have_attribute("data-value", "2")


def test_a_decks_script_runs_after_ours(visit, publish):
    script = "pizarra.widgets.get('plot').set({width: String(Reveal.getConfig().width / 256)})"
    opened = visit(publish(TALK | {"static/deck.js": script}), "en/talk/#/plot", python=False)
    expect(opened.widget("plot").control("width")).to_have_value("5")
