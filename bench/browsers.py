"""Runs the course in Firefox and in WebKitGTK, which stands in for Safari.

Each widget must go live and agree with CPython, as the slide has it and with a slider moved.
Every lecture but the first must resume Python from its snapshot. Then the speaker view, the editor
and an exercise are tried.
Screenshots go to screenshots/, to be looked at.
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from pack.tools import ROOT
from pizarra.builder.commands.check.numbers import Comparison
from pizarra.builder.deck import Page, read_deck
from pizarra.builder.deck.embedding import Embedded
from pizarra.builder.site import render_site

from .browser_tools import editor, exercise, speaker_view
from .host import Host

SCREENSHOTS = ROOT / "screenshots"
_SETTLED = "[data-state=error], [data-state=live]:not([data-stream=playing])"


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on PATH. See docs/performance.md.")


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


def was_resumed(driver: WebDriver) -> bool:
    driver.execute_script(Path(__file__).with_name("ask.js").read_text(encoding="utf-8"))
    return bool(driver.execute_script("return measurePython()")["resumed"])


def faults_in(driver: WebDriver, page: Page, shots: Path, is_first: bool) -> Iterator[str]:
    WebDriverWait(driver, 60).until(lambda d: d.execute_script("return window.Reveal?.isReady()"))
    if not is_first and not was_resumed(driver):
        yield "Python started afresh"
    for index, slide in enumerate(page.lecture.slides):
        driver.execute_script("Reveal.slide(arguments[0], 0, 99)", index)
        for block in slide.widgets:
            yield from disagreements(driver, page.widgets[block.id])
        driver.save_screenshot(shots / f"{page.name}-{index:02}.png")
        for block in slide.widgets:
            sliders = driver.find_elements(
                By.CSS_SELECTOR, f'[data-widget="{block.id}"] [type=range]'
            )
            if sliders and not page.widgets[block.id].loaded.streams:
                sliders[0].send_keys(Keys.ARROW_LEFT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
                yield from disagreements(driver, page.widgets[block.id])


def disagreements(driver: WebDriver, embedded: Embedded) -> Iterator[str]:
    name = embedded.block.id
    settled = f'[data-widget="{name}"]:is({_SETTLED})'
    element = WebDriverWait(driver, 240, 0.1).until(
        lambda d: d.find_element(By.CSS_SELECTOR, settled)
    )
    if element.get_attribute("data-state") == "error":
        yield f"{name}: {element.find_element(By.CLASS_NAME, 'reason').text}"
        return
    driver.execute_script("dispatchEvent(new Event('beforeunload'))")
    query = parse_qsl(urlsplit(driver.current_url).query)
    moved = {key.split(".")[1]: text for key, text in query if key.startswith(f"{name}.")}
    shown = element.find_elements(By.CSS_SELECTOR, "[data-readout]")
    live = {str(s.get_attribute("data-readout")): str(s.get_attribute("data-value")) for s in shown}
    for fault, details in Comparison(embedded).faults(embedded.state | moved, None, live):
        yield f"{fault}{details}, with {moved}"


def main() -> None:
    deck = read_deck(ROOT)
    host = Host(render_site(deck))
    pages = [page for page in deck.pages if page.lecture.language == "es"]
    faults = []
    for launch in (firefox, webkit):
        shots = SCREENSHOTS / launch.__name__
        shots.mkdir(parents=True, exist_ok=True)
        with launch() as driver:
            driver.set_window_size(1280, 810)
            for page in pages:
                driver.get(f"{host.url}{page.folder}/")
                found = list(faults_in(driver, page, shots, page is pages[0]))
                version = driver.capabilities["browserVersion"]
                print(
                    f"{launch.__name__} {version}, {page.folder}:", *found or ["agrees"], flush=True
                )
                faults += found
            for tool in (speaker_view, exercise, editor):
                driver.get(f"{host.url}{pages[0].folder}/")
                tool(driver, pages[0])
                print(f"{launch.__name__}, {tool.__name__}: works", flush=True)
    sys.exit(1 if faults else 0)


main()
