"""State in the URL. None of this needs Python."""

import random
from urllib.parse import urlencode

from playwright.sync_api import expect

from pizarra.builder.widgets.loaded import Library
from tests.support.decks import SAMPLER
from tests.support.scripts import bundle


def test_bad_values_are_ignored_and_numbers_clamped(visit, sampler):
    query = (
        "decay.rate=99&decay.start=7.6&everything.flip=maybe&everything.kind=<b>&everything.at=-5,3"
        "&everything.seed=0x10&everything.tau=NaN&everything.row=&everything.step=1e9"
        "&everything.__proto__=1&everything.constructor=1&nobody.x=1&everything.width=5&view=scroll"
    )
    opened = visit(sampler, f"en/all/?{query}#/decay", python=False)
    assert opened.widget("decay").wait("busy").state() == {"rate": "3", "start": "8"}
    assert opened.widget("everything").state() == {"at": "0,3", "step": "10", "width": "5"}
    assert opened.page.evaluate("[Reveal.getConfig().width, Reveal.isScrollView()]") == [
        1280,
        False,
    ]


def test_any_state_survives_the_round_trip_and_python_can_read_it(visit, sampler):
    controls = Library(SAMPLER).load("everything").controls
    opened = visit(sampler, "en/all/", python=False)
    rng = random.Random(0)

    def number():
        return rng.choice([rng.uniform(-2, 12), rng.randint(0, 9), 10 ** rng.uniform(-30, 30)])

    def anything():
        some = ",".join(str(number()) for _ in range(rng.randint(1, 3)))
        return rng.choice([some, some, "b & c", "1", "", "ñ=%&#"])

    queries = [
        urlencode({f"everything.{name}": anything() for name in controls}) for _ in range(500)
    ]
    opened.page.add_script_tag(content=bundle("lecture/address.js"))
    trips = opened.page.evaluate(
        """(queries) => {
            const [{ widgets }, { applyQuery, queryOf }] = [pizarra, modules];
            const widget = widgets.get("everything");
            const follow = (query) => (widget.reset(), applyQuery(widgets, query), widget.state);
            return queries.map((query) => [follow(query), follow(queryOf(widgets))]);
        }""",
        queries,
    )
    assert len({str(state) for state, _ in trips}) > 250
    for state, after_a_link in trips:
        assert after_a_link == state
        for name, control in controls.items():
            control.parse(state[name])


def test_the_language_switch_keeps_slide_and_state(visit, sampler):
    opened = visit(sampler, "en/all/", python=False)
    opened.widget("decay").wait("still").type("rate", 2.5)
    opened.page.locator("[data-translation]").click()
    expect(opened.page).to_have_url(f"{sampler.url}es/all/index.html?decay.rate=2.5#/decay")
    expect(opened.page.locator(".present [type=text]").first).to_have_value("2,5")


def test_a_drag_rewrites_the_address_at_its_start_and_at_its_end(visit, sampler):
    opened = visit(sampler, "en/all/#/decay", python=False)
    opened.page.evaluate(
        """() => {
            const replace = history.replaceState.bind(history);
            window.written = [];
            history.replaceState = (...args) => (written.push(args[2]), replace(...args));
            const typed = document.querySelector("[data-widget=decay] [type=text]");
            for (const value of [1.5, 2, 2.5, 3]) {
                typed.value = value;
                typed.dispatchEvent(new Event("change"));
            }
        }"""
    )
    opened.page.wait_for_function("location.search === '?decay.rate=3'")
    written = opened.page.evaluate("written.map(url => new URL(url, location).search)")
    assert written == ["?decay.rate=1.5", "?decay.rate=3"]
