"""A student writes the course's descent step, first wrongly."""

from playwright.sync_api import expect

from tests.support.decks import ROOT
from tests.support.exercises import altered, texts


def slide(name):
    lectures = (path.read_text(encoding="utf-8") for path in (ROOT / "slides/es").glob("*.md"))
    return next(s for text in lectures for s in text.split("\n---\n") if f"exercise {name}\n" in s)


def test_a_typed_step_misses_the_valley_and_then_finds_it(visit, publish):
    opened = visit(publish({"slides/es/one.md": f"{slide('step')}\n---\n{slide('he')}"}), "es/one/")
    figure = opened.widget("own_descent").wait()
    exercise = opened.page.locator("[data-exercise=step]")
    built = figure.readouts()

    def check(text):
        exercise.locator(".cm-content").fill(text)
        exercise.get_by_text("Comprobar").click()

    exercise.locator(".cm-content").fill("a = ")
    opened.page.keyboard.type("z\nb", delay=300)  # long enough for a list of names to open
    assert exercise.locator(".cm-line").all_text_contents() == ["a = z", "b"]

    check(texts("step").starter.replace("...", "0", 1))
    expect(exercise.locator(".feedback")).to_contain_text("Aún queda un hueco")
    expect(figure.element).to_contain_text("hasta que escribas la tuya")

    check(altered("step", "- eta", "+ eta"))
    expect(exercise.locator(".feedback")).to_contain_text("cuesta arriba")
    expect(figure.element).to_contain_text("Se ha salido del valle")
    assert figure.readouts()["mse"] is None

    check(texts("step").solution)
    expect(exercise).to_have_attribute("data-state", "passed")
    expect(figure.element).not_to_contain_text("Se ha salido del valle")
    expect(figure.element).to_contain_text("Dibujado con tu step.")
    assert round(figure.readouts()["mse"], 6) == round(built["mse"], 6)

    # A starter that is a mistake to find drives its figure as it stands.
    figure = opened.widget("own_start")
    opened.page.locator("[data-exercise=he]").get_by_text("Comprobar").click()
    expect(figure.element).to_contain_text("Dibujado con tu he.")
    assert figure.readouts()["s"] == 0.01
