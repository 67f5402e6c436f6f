"""The speaker view, the editor and an exercise, for `browsers.py`. Each raises if it fails."""

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from pizarra.builder.deck import Page

_PASTE = """
const [box, text] = arguments;
const clipboardData = { getData: (type) => (type === "text/plain" ? text : "") };
box.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
"""


def speaker_view(driver: WebDriver, page: Page) -> None:
    """Opens on the room's slide, and a slider moved there gets a frame from the room's Python."""
    widget = _go_to_slider(driver, page)
    room = driver.current_window_handle
    ActionChains(driver).send_keys("s").perform()
    WebDriverWait(driver, 30).until(lambda d: len(d.window_handles) == 2)
    driver.switch_to.window(next(handle for handle in driver.window_handles if handle != room))
    figure = _find(driver, f"{widget}[data-state=live] .figure")
    before = figure.get_attribute("innerHTML")
    _find(driver, f"{widget} [type=range]").send_keys(Keys.HOME)
    WebDriverWait(driver, 30).until(lambda _: figure.get_attribute("innerHTML") != before)
    driver.close()
    driver.switch_to.window(room)


def editor(driver: WebDriver, page: Page) -> None:
    """An edit is run, and its error shown."""
    widget = _go_to_slider(driver, page)
    _find(driver, f"{widget} [data-action=code]").click()
    _run(driver, _find(driver, ".editor .cm-content"), "raise ValueError(6 * 7)")
    reason = _find(driver, f"{widget}[data-state=error] .reason")
    WebDriverWait(driver, 30).until(lambda _: "ValueError: 42" in reason.text)
    driver.execute_script("localStorage.clear()")


def exercise(driver: WebDriver, page: Page) -> None:
    """Its starter fails, and its solution passes and drives the figure."""
    first = next(iter(page.exercises.values()))
    block = f'[data-exercise="{first.block.id}"]'
    _go_to(driver, block)
    _find(driver, f"{block} [data-action=run]").click()
    _find(driver, f"{block}[data-state=failed] .source").click()
    _run(driver, _find(driver, f"{block} .cm-content"), first.proved.solution)
    _find(driver, f"{block}[data-state=passed]")
    _find(driver, "section.present [data-widget][data-yours][data-state=live]")


def _find(driver: WebDriver, selector: str) -> WebElement:
    patience = WebDriverWait(driver, 60, 0.1)
    return patience.until(lambda d: d.find_element(By.CSS_SELECTOR, selector), selector)


def _go_to(driver: WebDriver, selector: str) -> None:
    WebDriverWait(driver, 60).until(lambda d: d.execute_script("return window.Reveal?.isReady()"))
    script = "Reveal.slide(Reveal.getIndices(arguments[0].closest('section')).h)"
    driver.execute_script(script, _find(driver, selector))


def _go_to_slider(driver: WebDriver, page: Page) -> str:
    """To the first widget that has one. Gives its selector."""
    kinds = {name: {c.kind for c in each.shown.values()} for name, each in page.widgets.items()}
    first = next(name for name in kinds if "slider" in kinds[name])
    widget = f'[data-widget="{first}"]'
    _go_to(driver, widget)
    _find(driver, f"{widget}[data-state=live]")
    return widget


def _run(driver: WebDriver, box: WebElement, code: str) -> None:
    """Pasted, as the editor would indent what was typed."""
    box.send_keys(Keys.CONTROL, "a")
    driver.execute_script(_PASTE, box, code)
    box.send_keys(Keys.CONTROL, Keys.ENTER)
