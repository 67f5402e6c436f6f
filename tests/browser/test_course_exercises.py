"""A student writes the course's descent step, first wrongly."""

from playwright.sync_api import expect

from tests.support.decks import ROOT
from tests.support.exercises import altered, texts


def test_a_typed_step_misses_the_valley_and_then_finds_it(visit, publish):
    slides = (ROOT / "slides/es/1-learning.md").read_text(encoding="utf-8").split("\n---\n")
    [slide] = (each for each in slides if "```exercise step" in each)
    opened = visit(publish({"slides/es/one.md": slide}), "es/one/")
    figure, exercise = opened.widget("own_descent").wait(), opened.page.locator("[data-exercise]")
    built = figure.readouts()

    def check(text):
        exercise.locator(".cm-content").fill(text)
        exercise.get_by_text("Comprobar").click()

    exercise.locator(".cm-content").fill("a = ")
    opened.page.keyboard.type("z\nb", delay=300)  # long enough for a list of names to open
    assert exercise.locator(".cm-line").all_text_contents() == ["a = z", "b"]

    check(altered("step", "- eta", "+ eta"))
    expect(exercise.locator(".feedback")).to_contain_text("cuesta arriba")
    expect(figure.element).to_contain_text("Se ha salido del valle")
    assert figure.readouts()["mse"] is None

    check(texts("step").solution)
    expect(exercise).to_have_attribute("data-state", "passed")
    expect(figure.element).not_to_contain_text("Se ha salido del valle")
    expect(figure.element).to_contain_text("Dibujado con tu step.")
    assert round(figure.readouts()["mse"], 6) == round(built["mse"], 6)
