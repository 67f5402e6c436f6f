"""A reader's own CSV in the churn widget."""

import pytest
from playwright.sync_api import expect

from tests.support.customers import HEADER, expected, plain, spanish_excel, table
from tests.support.decks import readouts
from tests.support.visit import PHONE
from widgets.churn import churn

SLIDES = "```widget churn\n```\n\n---\n\n## Fin"
DECK = {"slides/es/bajas.md": SLIDES, "slides/en/bajas.md": SLIDES}


def test_a_file_is_opened_picked_from_and_closed_without_leaving_the_page(publish, visit, tmp_path):
    host = publish(DECK)
    reader = visit(host, "es/bajas/")
    page, widget = reader.page, reader.widget("churn").wait()
    requests = []
    reader.context.on("request", lambda request: requests.append(request))

    def give(name, data):
        (tmp_path / name).write_bytes(data)
        widget.control("file").set_input_files(tmp_path / name)

    def open_file(name, data):
        give(name, data)
        expect(widget.element.locator(".opener")).to_have_text(name)
        return widget.wait().readouts()

    rows = table()
    for row in rows[::2]:
        row[HEADER.index("total")] = " "
    text = spanish_excel(rows).replace("senior", "<img src=x>")
    got = open_file("secreto.csv", text.encode("cp1252"))
    assert {name: got[name] for name in expected()} == pytest.approx(expected())
    expect(widget.element).to_contain_text("con Churn = Sí")
    expect(widget.control("seed")).to_be_hidden()

    page.get_by_role("button", name="Elegir qué usar").click()
    page.get_by_role("combobox", name="Valor que indica baja").select_option("No")
    assert widget.wait().readouts()["w_1"] == pytest.approx(-expected()["w_1"])
    page.get_by_role("checkbox", name="total").check()
    page.get_by_role("checkbox", name="<img src=x>").check()
    assert widget.wait().readouts()["dropped"] == len(rows[::2])
    expect(widget.element.locator(".figure")).to_contain_text("<img src=x>")
    assert widget.element.locator("img").count() == 0
    page.get_by_role("combobox", name="Columna de la etiqueta").select_option("plan")
    assert widget.wait().readouts() == {}
    page.locator("select[name=churn_value]").select_option("A")
    assert widget.wait().readouts()["churn_rate"] == pytest.approx(1 / 3, abs=0.01)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)

    warnings = []
    page.once("dialog", lambda warning: (warnings.append(warning.message), warning.dismiss()))
    page.locator("a[data-translation]").click()
    assert "Al cambiar de idioma se cierra secreto.csv" in warnings[0]

    widget.type("tau", "0,3").wait()
    assert widget.state() == {"tau": "0.3"}
    assert not page.evaluate("JSON.stringify([localStorage, sessionStorage]).includes('secreto')")

    assert open_file("otro.csv", "a;Baja\n987;No\n1.234;Sí\n".encode()) == {}
    expect(widget.element).to_contain_text("Línea 3: «1.234», en a, es ambiguo")

    give("enorme.csv", bytes(25_000_001))
    expect(widget.element.get_by_role("alert")).to_contain_text("el límite es de 25 MB")

    page.get_by_role("button", name="Cerrar el archivo").click()
    assert widget.wait().readouts() == pytest.approx(readouts(churn, tau=0.3))
    expect(page.get_by_role("button", name="Elegir qué usar")).to_be_hidden()
    expect(widget.control("seed")).to_be_visible()

    # Python fetched its decoder, only now, and nothing was asked for but the site's own files.
    archives = {request.url.rpartition("/")[2] for request in requests if ".bin" in request.url}
    assert archives - {"common.bin"} == {"charsets.bin", "unicode.bin"}
    for request in requests:
        assert (request.method, request.post_data) == ("GET", None)
        assert request.url.removeprefix(host.url) in host.files


def test_a_doubtful_label_is_asked_about_by_touch_and_by_keyboard(publish, visit):
    reader = visit(publish(DECK), "en/bajas/", **PHONE)
    page, widget = reader.page, reader.widget("churn").wait()
    rows = [[tenure, monthly, "X" * (word == "No")] for *_, tenure, monthly, _, word in table()]
    data = plain(rows, ["tenure", "monthly", "Sigue aquí"]).encode("utf-16")
    widget.control("file").set_input_files({"name": "a.csv", "mimeType": "", "buffer": data})

    column = page.get_by_role("button", name="Sigue aquí")
    expect(column).to_be_in_viewport(ratio=1)
    assert widget.readouts() == {}
    column.tap()
    expect(page.get_by_role("group", name="Value that means churn")).to_be_focused()
    assert widget.readouts() == {}
    for key in ["Tab", "Tab"]:
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="(empty)")).to_be_focused()
    page.keyboard.press("Enter")
    got = widget.wait().readouts()
    assert {name: got[name] for name in expected()} == pytest.approx(expected())

    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Choose what to use")).to_be_visible()
    page.evaluate("Reveal.next()")
    expect(page.locator("dialog[open]")).to_have_count(0)
