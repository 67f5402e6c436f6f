"""A reader's browser on a site, with other hosts blocked."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
OLD_PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TURNED_PHONE = PHONE | {"viewport": {"width": 844, "height": 390}}
# What is left of a screen once the browser has drawn its bars.
SMALL_PHONES = [
    PHONE | {"viewport": {"width": width, "height": height}}
    for width, height in [(360, 600), (390, 664), (600, 360), (664, 390)]
]

PATIENCE_MS = 45_000
expect.set_options(timeout=PATIENCE_MS)


class Visit:
    """`options` are Playwright's, for a context. With python=False the worker never answers."""

    def __init__(self, browser, host, python=True, **options):
        self.host = host
        self.errors, self.outside = [], []
        self.context = browser.new_context(**(PROJECTOR | {"service_workers": "block"} | options))
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), self._refuse)
        if not python:
            silent = {"body": "", "content_type": "text/javascript"}
            self.context.route("**/worker/worker.js", lambda route: route.fulfill(**silent))
        self.context.on("weberror", lambda problem: self.errors.append(problem.error))
        self.page = self.context.new_page()

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def open(self, path):
        self.page.goto("about:blank")
        self.page.goto(self.host.url + path)
        self.page.wait_for_function(
            "!document.querySelector('.reveal') || window.Reveal?.isReady()"
        )
        return self

    def widget(self, widget_id):
        """Goes to the widget's slide."""
        element = self.page.locator(f'[data-widget="{widget_id}"]')
        element.evaluate("w => Reveal.slide(Reveal.getIndices(w.closest('section')).h)")
        return WidgetOnPage(self.page, element, widget_id)

    def close(self):
        self.context.close()
        assert not self.errors, [error.stack or error.message for error in self.errors]
        assert not self.outside, self.outside


class WidgetOnPage:
    def __init__(self, page, element, widget_id):
        self.page, self.element, self.id = page, element, widget_id

    def wait(self, state="live"):
        self.page.wait_for_function(
            "selector => document.querySelector(selector)",
            arg=f'[data-widget="{self.id}"][data-state="{state}"]',
        )
        return self

    def finish(self):
        """Waits for the end of a stream."""
        expect(self.element).to_have_attribute("data-stream", "done")
        return self.wait()

    def control(self, name):
        return self.element.locator(f'[name="{name}"]')

    def type(self, name, text):
        field = self.element.locator(f'[data-control="{name}"] [type=text]').first
        field.fill(str(text))
        field.press("Enter")
        return self

    def readouts(self):
        pairs = self.element.locator("[data-readout]").evaluate_all(
            "all => all.map(({dataset}) => [dataset.readout, dataset.value])"
        )
        return {name: float(value) if value else None for name, value in pairs}

    def state(self):
        """The controls that differ from the slide's, as the URL spells them."""
        # As before a reload, this brings the address up to date at once.
        query = self.page.evaluate("dispatchEvent(new Event('beforeunload')), location.href")
        pairs = parse_qsl(urlsplit(query).query, keep_blank_values=True)
        prefix = f"{self.id}."
        return {key.removeprefix(prefix): value for key, value in pairs if key.startswith(prefix)}
