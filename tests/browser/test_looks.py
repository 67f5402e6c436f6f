"""The rules of fit, size and access, on every slide of whatever lectures the course has.

`pizarra check` covers overflow at 1280×720, in each tab and with the controls at their ends.
"""

from pathlib import Path

import pytest

from tests.support.decks import ROOT
from tests.support.visit import OLD_PROJECTOR, PHONE, PROJECTOR, TURNED_PHONE

SLIDES = ROOT / "slides"
LECTURES = sorted(p.relative_to(SLIDES).with_suffix("").as_posix() for p in SLIDES.rglob("*.md"))
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

ON_A_PHONE = {"smallText": 10} | dict.fromkeys(["crowdedText", "sideways", "smallTargets", "apart"])
RULES = [
    (PROJECTOR, {"smallText": 13, "crowdedText": None, "smallFigure": None}),
    (OLD_PROJECTOR, {"outsideTheScreen": None}),
    (PHONE, ON_A_PHONE),
    (TURNED_PHONE, ON_A_PHONE),
]

# Painting each slide and rewriting its address take nearly half of a walk, and move nothing.
LAYOUT_ONLY = """() => {
    document.documentElement.style.opacity = 0;
    history.replaceState = () => {};
}"""

# Only the colours differ in the dark.
SERIOUS = """async (scheme) => {
    const rules = scheme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    const { violations } = await axe.run({ resultTypes: ["violations"], ...rules });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}"""


@pytest.mark.parametrize("lecture", LECTURES)
def test_every_slide_fits_and_can_be_read_and_touched(visit, course, lecture):
    faults = []
    for device, rules in RULES:
        page = visit(course, f"{lecture}/", python=False, **device).page
        page.add_script_tag(path=Path(__file__).with_name("looks.js"))
        page.evaluate(LAYOUT_ONLY)
        for index in range(page.evaluate("Reveal.getTotalSlides()")):
            found = page.evaluate("([i, rules]) => measure(i, rules)", [index, rules])
            faults += [f"{device['viewport']['width']} wide, {fault}" for fault in found]
        page.close()
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("lecture", LECTURES)
def test_axe_finds_nothing_serious_on_any_slide(visit, course, lecture):
    page = visit(course, f"{lecture}/", python=False, reduced_motion="reduce").page
    page.add_script_tag(path=AXE)
    # axe reads the whole page at each run, so every slide and tab is laid open for one run.
    page.evaluate("""() => {
        document.documentElement.classList.remove("scripted", "reveal-full-page");
        document.body.style.overflow = "visible";
        for (const slide of Reveal.getSlides()) {
            ["hidden", "aria-hidden", "inert", "style"].forEach((a) => slide.removeAttribute(a));
        }
    }""")
    assert page.locator("section:visible").count() == page.evaluate("Reveal.getTotalSlides()")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(SERIOUS, scheme) == []


def test_axe_finds_nothing_serious_in_an_editor(visit, course):
    page = visit(course, "en/4-mnist/#/9", reduced_motion="reduce").page
    page.locator(".present .cm-lineNumbers").wait_for()
    page.add_script_tag(path=AXE)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(SERIOUS, scheme) == []


@pytest.mark.parametrize("device", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_axe_finds_nothing_serious_around_the_slides(visit, course, device):
    opened = visit(course, "", python=False, reduced_motion="reduce", **device)
    for path in ("", "en/1-learning/#/valley"):
        page = opened.open(path).page
        page.add_script_tag(path=AXE)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(SERIOUS, scheme) == []
