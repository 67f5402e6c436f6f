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


LOOPED = """
def backward(a, W, d):
    dW, da = np.zeros(W.shape), np.zeros(a.shape)
    for n in range(len(a)):
        for j in range(len(W)):
            for i in range(W.shape[1]):
                dW[j, i] += a[n, j] * d[n, i]
                da[n, j] += d[n, i] * W[j, i]
    return dW, d.sum(axis=0), da
"""


def test_the_finale_names_the_piece_that_fails_or_is_slow_and_leads_to_it(visit, course):
    opened = visit(course, "en/4-mnist/")

    def draws_with(**pieces):
        changes = {}
        for name, (text, verdict) in pieces.items():
            changes |= {f"edit:_course/<{name}>": text, f"verdict:_course/<{name}>": verdict}
        opened.page.evaluate("changes => pizarra.store.write(changes)", changes)
        return opened.open("en/4-mnist/#/own_network").widget("own_network").element

    # It is right, so the training goes on, a step at a time.
    figure = draws_with(backward=(LOOPED, "passed"))
    expect(figure.locator(".whose")).to_contain_text("Your backward makes this slow")
    expect(figure.locator("progress")).not_to_have_js_property("value", 0)
    expect(figure.locator(".failure")).to_be_hidden()

    # Its wrong shape raises the error in another piece.
    figure = draws_with(
        backward=(texts("backward").solution, "passed"),
        forward=("def forward(a, W, u): return (u + a @ W).T", "failed"),
    )
    expect(figure.locator(".whose")).to_contain_text("Your forward stops this figure. ValueError")
    figure.locator(".whose a").click()
    expect(opened.page.locator("section.present [data-exercise=forward]")).to_be_visible()
