"""Quizzes, diagrams and hosted frames, which only the lectures that have them load."""

import pytest
from playwright.sync_api import expect

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import Host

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
