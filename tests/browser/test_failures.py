"""Nothing takes the talk down."""

import math
import time

import pytest
from playwright.sync_api import expect

from pizarra.builder.site.output import write_site

BLOCK_STORAGE = """
    for (const name of ["localStorage", "sessionStorage", "caches"]) {
        Object.defineProperty(window, name, { get() { throw new Error("Blocked"); } });
    }
"""


def test_an_exception_shows_in_its_own_widget_as_text(live):
    fragile = live.widget("fragile").wait()
    fragile.control("how").select_option("raise")
    failure = fragile.wait("error").element.get_by_role("alert")
    expect(failure).to_contain_text("ValueError: <b>no</b>")
    expect(failure).to_contain_text("sampler.py, line")
    live.widget("decay").type("rate", 2).wait()
    live.widget("fragile").control("how").select_option("fine")
    expect(failure).to_be_hidden()


def test_a_crashed_python_is_replaced_with_the_controls_as_they_were(live):
    live.widget("decay").type("rate", 2).wait()
    fragile = live.widget("fragile")
    fragile.control("how").select_option("crash")
    expect(fragile.wait("error").element).to_contain_text("has been restarted")
    decay = live.widget("decay").type("start", 5).wait()
    assert decay.readouts() == {"half_life": pytest.approx(math.log(2) / 2)}
    assert len(live.page.workers) == 1


def test_without_python_the_stills_remain_with_a_reason_and_a_retry(visit, sampler):
    sampler.refused += [".wasm", "tides.txt"]
    opened = visit(sampler, "")
    # The rest of the page arrives late, when the worker has failed already.
    opened.page.route("**/reveal.js", lambda route: (time.sleep(1), route.continue_()))
    opened.open("en/all/#/decay")
    decay, status = opened.widget("decay"), opened.page.locator("[data-python]")
    expect(status).to_contain_text("Python could not start: Could not load pyodide.asm.wasm")
    assert decay.wait("still").readouts() == {"half_life": pytest.approx(math.log(2))}

    decay.type("rate", 2).wait("busy")
    expect(decay.element.locator(".figure")).to_have_css("opacity", "0.4")
    sampler.refused.remove(".wasm")
    status.get_by_role("button", name="Retry").click()
    assert decay.wait().readouts() == {"half_life": pytest.approx(math.log(2) / 2)}
    assert not [path for path in sampler.requests if "tides" in path]

    tides = opened.widget("tides").wait("error")
    expect(tides.element).to_contain_text("Could not download tides.txt (HTTP 503)")
    sampler.refused.clear()
    tides.element.get_by_role("button", name="Retry").click()
    assert tides.wait().readouts()["median"] == 2


def test_a_figure_is_stale_only_when_frames_stop_coming(visit, sampler):
    opened = visit(sampler, "en/all/#/decay", python=False)
    decay, page = opened.widget("decay"), opened.page
    page.clock.install()
    page.clock.pause_at(time.time() + 600)
    late_frame = """() => {
        const { widgets } = pizarra;
        widgets.get("decay").show({ state: widgets.get("decay").initial });
    }"""
    decay.type("rate", 2)
    for _ in range(3):  # as in a drag: each frame is overtaken, but they keep arriving
        page.clock.run_for(400)
        assert decay.element.get_attribute("data-stale") is None
        page.evaluate(late_frame)
    page.clock.run_for(700)
    assert decay.element.get_attribute("data-stale") == ""
    expect(page.locator("[data-live].stale")).to_have_count(2)


def test_a_deck_opened_from_disk_reads_fully(visit, sampler, tmp_path):
    write_site(sampler.files, tmp_path)
    page = visit(sampler, "", python=False).page
    page.goto((tmp_path / "index.html").as_uri())
    page.get_by_role("link", name="Sampler").click()
    expect(page.locator(".count")).to_have_text("1 / 7")
    page.keyboard.press("PageDown")
    expect(page.locator(".present svg.wide")).to_be_visible()
    expect(page.locator(".present .katex")).to_be_visible()
    page.get_by_role("tab", name="Try it").click()
    expect(page.get_by_text("Go faster")).to_be_visible()
    expect(page.get_by_text("Opened from disk")).to_be_visible()


def test_a_deck_reads_with_no_javascript(browser, sampler):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{sampler.url}en/all/")
        expect(page.get_by_text("Go faster")).to_be_visible()
        assert page.locator("svg.wide").first.bounding_box()["height"] > 300


def test_blocked_storage_costs_only_the_saving(visit, sampler):
    opened = visit(sampler, "", service_workers="allow")
    opened.context.add_init_script(BLOCK_STORAGE)
    decay, page = opened.open("en/all/").widget("decay").wait(), opened.page
    page.locator("[data-action=theme]").click()
    decay.element.locator("[data-action=code]").click()
    page.locator(".editor select").select_option(label="constants.py")
    page.locator(".cm-content").fill("LN2 = 7")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".outcome")).to_contain_text("will not save it")
    assert decay.readouts() == {"half_life": 7}
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "unavailable")


def test_a_python_that_hangs_as_it_starts_is_given_up(visit, sampler):
    opened = visit(sampler, "", python=False)
    opened.page.clock.install()
    opened.open("en/all/").page.clock.fast_forward("03:00")
    expect(opened.page.locator("[data-python]")).to_contain_text("It stopped answering")
