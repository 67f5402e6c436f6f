"""Quizzes, diagrams and hosted frames, which only the lectures that have them load."""

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import Host
from tests.support.scripts import bundle

QUIZZES = """
## Uno

::: quiz
¿Cuánto es $2^3$?

- [ ] $6$
  > Eso es 2 × 3.
- [x] ocho
  > Tres doses.
:::

---

::: quiz
¿Cuáles son pares?

- [x] dos
- [ ] tres
- [x] cuatro
:::

::: quiz
¿Un tercio?

= 0,33 ± 0,01
> Más o menos.
:::
"""
MEDIA = """
## Diagram

```mermaid
flowchart LR
  Raw --> Clean["<img src=x onerror=window.ran=1>Clean"]
```

---

<iframe src="HOSTpage.html" title="A page"></iframe>
"""
CHAIN = "Sea --> Vapour --> Cloud --> Rain --> Stream --> River --> Estuary"
LAYOUTS = f"""
## Classes

```mermaid
flowchart LR
  A[A long label]:::bar --> B[Middle]:::hidden --> C["Energy $$m c^2$$"]:::fragment
  classDef hidden fill:#cfc
```

---

## Tall

```mermaid
flowchart TD
  {CHAIN}
```

---

## Under text

- One
- Two

```mermaid
pie
  "a": 1
```

After

---

<div class="columns">

- {"Many words. " * 12}

<div>

![](a.svg)

</div>
</div>

---

## Picture {{.unveiled background-image="a.svg"}}

Words
"""


@pytest.fixture(scope="module")
def other_host():
    host = Host({"page.html": b"<p>Elsewhere"})
    yield host
    host.stop()


@pytest.fixture(scope="module")
def site(tmp_path_factory, other_host):
    files = {
        "slides/es/quiz.md": QUIZZES,
        "slides/es/media.md": MEDIA.replace("HOST", other_host.url),
        "slides/es/layouts.md": LAYOUTS,
        "slides/es/a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="500"/>',
    }
    host = Host(build_site(write_deck(tmp_path_factory.mktemp("deck"), files)))
    yield host
    host.stop()


def test_quizzes_are_marked_kept_and_counted(site, visit):
    site.requests.clear()
    reader = visit(site, "es/quiz/")
    page = reader.page
    one, several, number = page.locator("[data-quiz]").all()

    def says(quiz, state, remark):
        expect(quiz).to_have_attribute("data-state", state)
        expect(quiz.locator(".remark")).to_have_text(remark)

    page.keyboard.press("PageDown")
    expect(one.get_by_text("Tres doses.")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(one.get_by_text("Tres doses.")).to_be_hidden()
    says(one, "todo", "")
    one.get_by_role("radio").first.check()
    says(one, "failed", "No es eso.")
    expect(one.get_by_text("Eso es 2 × 3.")).to_be_visible()
    expect(one.get_by_text("Tres doses.")).to_be_hidden()
    one.get_by_label("ocho").check()
    says(one, "passed", "Correcto.")

    page.keyboard.press("End")
    several.get_by_label("dos").check()
    says(several, "todo", "")
    several.get_by_role("button", name="Comprobar").click()
    says(several, "failed", "Bien hasta aquí, pero hay más.")
    field = number.get_by_label("¿Un tercio?")
    for text, state, remark in [
        ("mucho", "todo", "Escribe un número."),
        ("0,341", "failed", "Demasiado alto."),
        ("−0.33", "failed", "El tamaño es correcto; el signo, no."),
        ("10^-1", "failed", "Demasiado bajo."),
        ("2 10^-1", "todo", "Escribe un número."),
        *((text, "passed", "Correcto.") for text in ("3,3 × 10^−1", "33*10**(-2)")),
        *((text, "passed", "Correcto.") for text in ("0,34", " .32", "33 %", "1/3")),
    ]:
        field.fill(text)
        field.press("Enter")
        says(number, state, remark)

    page.reload()
    says(one, "passed", "Correcto.")
    expect(field).to_have_value("1/3")
    expect(several.get_by_label("dos")).to_be_checked()
    number.get_by_role("button", name="Borrar").click()
    says(number, "todo", "")
    assert not [path for path in site.requests if "diagram" in path or "hosted" in path]

    reader.open("")
    expect(page.locator("[data-progress=quiz]")).to_have_text("Preguntas 2/3")


# The answer and its unit; what is right; what is wrong; and what is no number.
TYPED = [
    (1.5, "", ["1 1/2", "1½", "3/2", "１．５", "١.٥", "150%"], ["5.5", "-1 1/2"], ["1 5", "3/2/1"]),
    (5.5, "", ["5 1/2", "11 / 2"], ["1 1/2"], ["5.5.", "x"]),
    (32, "", ["2^5", "2**5", "2⁵", "３２", "$32", "3.2×10¹"], ["32%", "25", "-2^5"], ["2^", "3 2"]),
    (5, "MW", ["5", "5 MW", "5MW"], ["6 MW"], ["5 mW", "5 kW", "$5"]),
    (25, "%", ["25", "25 %", "0.25", "1/4"], ["0.25%", "2.5"], ["%"]),
    (1200, "€", ["1 200 €", "€1200", "1,200", "1.2e3", "2 400/2"], ["1200%"], ["$1200"]),
    (9.8, "m/s^2", ["9.8 m/s²", "9,8 m / s^2", "49/5 m/s^2"], [], ["9.8 m/s"]),
    (20, "°C", ["20°", "20 ℃", "20 °C"], [], ["20 °F"]),
]


def test_numbers_as_students_type_them(site, visit):
    page = visit(site, "es/quiz/").page
    page.add_script_tag(content=bundle("features/quiz/marking.js"))
    mark = "([texts, answer]) => texts.map((text) => modules.markNumber(text, answer, '.').state)"
    for value, unit, *kinds in TYPED:
        answer = {"value": value, "margin": 0, "unit": unit}
        for state, texts in zip(("passed", "failed", "todo"), kinds, strict=True):
            found = dict(zip(texts, page.evaluate(mark, [texts, answer]), strict=True))
            assert found == dict.fromkeys(texts, state)


def test_a_diagram_is_drawn_and_a_frame_waits_for_a_click(site, other_host, visit):
    page = visit(site, "es/media/").page
    expect(page.locator(".mermaid-diagram svg:visible")).to_contain_text("Clean")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".mermaid-diagram .dark")).to_be_visible()
    assert page.evaluate("window.ran") is None

    page.keyboard.press("PageDown")
    expect(page.get_by_role("link", name="A page")).to_be_visible()
    assert other_host.requests == []
    page.get_by_role("link", name="A page").click()
    expect(page.frame_locator("iframe").get_by_text("Elsewhere")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(page.locator("iframe")).to_have_count(0)


def test_diagrams_columns_and_pictures_have_their_room(site, visit):
    page = visit(site, "es/layouts/").page
    expect(page.locator("[data-drawing]")).to_have_count(0)
    slide = page.locator("section.present")
    drawing = slide.locator(".light > svg")

    def style(part, name, pseudo=None):
        return part.evaluate("(e, [n, p]) => getComputedStyle(e, p)[n]", [name, pseudo])

    assert style(drawing.locator(".mermaid-hidden > rect"), "fill") == "rgb(204, 255, 204)"
    expect(drawing.get_by_text("Middle", exact=True)).to_be_visible()
    expect(drawing.locator("msup")).to_be_visible()
    assert "c^2" not in drawing.text_content()
    label = drawing.locator("foreignObject", has_text="A long label")
    assert label.locator("p").bounding_box()["width"] <= label.bounding_box()["width"] + 1

    page.keyboard.press("PageDown")
    assert drawing.bounding_box()["width"] > 1000

    page.keyboard.press("PageDown")
    assert 620 < sum(slide.get_by_text("After").bounding_box()[k] for k in ("y", "height")) < 670
    expect(slide.locator("[data-shrunk]")).to_have_count(0)

    page.keyboard.press("PageDown")
    assert slide.locator("img").bounding_box()["width"] > 500

    page.keyboard.press("PageDown")
    assert style(slide.locator(".backdrop"), "content", "::after") == "none"
    assert style(slide.get_by_text("Words"), "backgroundColor") != "rgba(0, 0, 0, 0)"
