"""Python starts on an iPhone or iPad without wasm-gc, and from a host that does not know .wasm."""

import math
import mimetypes
import re

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from pizarra.builder.site.assets import _vendor
from tests.support.decks import write_deck
from tests.support.host import Host
from tests.support.runtime import IS_SAVED, break_the_quick_start
from tests.support.visit import Visit

WIDGET = """
    import numpy as np

    from pizarra import Readout, Slider, widget


    @widget
    def casts(n=Slider(1, 5000, 10)):
        total = 0
        for i in range(1, n + 1):  # C functions, getters and setters of every arity
            row = np.arange(6.0)
            row.flags.writeable = True
            total += i.bit_length() + row.reshape(2, 3).T.ndim + row.sum() + len(str(i).zfill(7))
            total += sorted([i, -i], key=abs).pop().real + max(map(abs, [i, -i]))
        return [Readout("total", total), Readout("det", np.linalg.det([[n, 2], [3, 4]]))]
"""
# Notes each module that compiles with a wasm-gc instruction: Pyodide's two are tiny.
SPY = b"""self.gcModules = 0;
if (navigator.userAgent.endsWith("OlderSafari")) delete Promise.withResolvers;
{
  const note = (bytes) => {
    if (bytes.byteLength > 1000) return;
    if (/\\xfb[\\x01\\x14]/.test(String.fromCharCode(...bytes))) gcModules++;
  };
  const { compile } = WebAssembly;
  WebAssembly.compile = (bytes) => (note(bytes), compile(bytes));
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => (note(bytes), new Module(bytes)),
  });
}
"""
IS_LECTURE_SAVED = """async () => {
  const pause = () => new Promise(resolve => setTimeout(resolve, 200));
  while (!(await caches.match("pizarra-offline.json"))) await pause();
  await pause();
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Version/18.3 Mobile Safari/604.1"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.3 Safari/605.1.15"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    deck = {"widgets/casts.py": WIDGET, "slides/a.md": "```widget casts\n```"}
    packed, worker = _vendor("ours/site"), "pizarra/worker/worker.js"
    with pytest.MonkeyPatch.context() as patch:  # before the build, which records its digest
        patch.setitem(packed, worker, SPY + packed[worker])
        host = Host(build_site(write_deck(tmp_path_factory.mktemp("deck"), deck)))
    yield host
    host.stop()


def start(reader: Visit):
    """Checks the numbers. Returns whether Python was resumed, and how many modules used wasm-gc."""
    n = 3000
    casts = reader.open(f"a/?casts.n={n}").widget("casts").wait()
    bits = sum(math.floor(math.log2(i)) + 1 for i in range(1, n + 1))
    assert casts.readouts() == pytest.approx({"total": bits + 24 * n, "det": 4 * n - 6}, rel=1e-12)
    [worker] = reader.page.workers
    fetched = worker.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    return not any(name.endswith("python.bin") for name in fetched), worker.evaluate("gcModules")


@pytest.mark.parametrize("agent", [IPHONE, MAC], ids=["iPhone", "iPad"])
def test_ios_never_gets_wasm_gc(host, visit, agent):
    reader = visit(host, "", user_agent=agent, has_touch=True)
    assert start(reader) == (False, 0)
    reader.page.evaluate(IS_SAVED)
    assert start(reader) == (True, 0)


def test_a_mac_gets_wasm_gc_and_its_snapshot_is_no_use_without(host, visit):
    reader = visit(host, "", user_agent=MAC)
    assert start(reader) == (False, 2)
    reader.page.evaluate(IS_SAVED)
    warnings = []
    reader.page.on("console", lambda message: warnings.append(message.text))
    reader.page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})")
    assert start(reader) == (False, 0)
    playwrights = {"Service Worker registration blocked by Playwright"}
    assert set(warnings) <= playwrights  # not tried and then found unfit


def test_a_safari_that_gets_simd_wrong_is_given_none(host, visit):
    reader = visit(host, "", user_agent=IPHONE + " OlderSafari", has_touch=True)
    assert start(reader) == (False, 0)
    fetched = reader.page.workers[0].evaluate("JSON.stringify(performance.getEntries())")
    assert "kit.bin" in fetched
    assert "loops.wasm" not in fetched


@pytest.fixture
def wasm_unknown(monkeypatch):
    guess = mimetypes.guess_type
    monkeypatch.setattr(mimetypes, "guess_type", lambda name: guess(name.replace(".wasm", ".bin")))


def test_a_broken_start_falls_back_even_on_an_iphone_with_wasm_unknown(
    host, visit, wasm_unknown, monkeypatch
):
    monkeypatch.setattr(host, "meddle", break_the_quick_start)
    monkeypatch.setattr(host, "refused", ["plain/numpy"])
    reader, console = visit(host, "", user_agent=IPHONE), []
    reader.page.on("console", lambda message: console.append(message.text))
    casts = reader.open("a/?casts.n=3").widget("casts")
    status = reader.page.locator("[data-python]")
    expect(status).to_contain_text(re.compile(r"Could not load plain/numpy-.*whl \(HTTP 503\)"))
    assert any(line.startswith("The quick start failed.") for line in console)

    host.refused.clear()
    status.get_by_role("button", name="Retry").click()
    assert casts.wait().readouts() == pytest.approx({"total": 5 + 24 * 3, "det": 6}, rel=1e-12)
    assert reader.page.workers[-1].evaluate("gcModules") == 0


def test_a_fallback_start_does_not_claim_to_be_ready_offline(host, visit, monkeypatch):
    monkeypatch.setattr(host, "meddle", break_the_quick_start)
    reader = visit(host, "", service_workers="allow")
    reader.open("a/").widget("casts").wait()
    host.meddle = lambda name, answer: answer  # so that the saving succeeds
    reader.page.evaluate(IS_LECTURE_SAVED)
    expect(reader.page.locator("[data-offline]")).to_have_attribute("data-offline", "unavailable")


def test_a_host_that_does_not_know_wasm_works_online_and_off(
    host, visit, wasm_unknown, monkeypatch
):
    monkeypatch.setattr(host, "refused", [])
    host.requests.clear()
    reader = visit(host, "", service_workers="allow")
    assert start(reader) == (False, 2)
    expect(reader.page.locator("[data-offline]")).to_have_attribute("data-offline", "ready")
    assert not [path for path in host.requests if "/plain/" in path]
    host.refused.append("")
    reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")
    assert start(reader)[1] == 2
