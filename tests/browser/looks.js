// Measures the slide on screen for test_looks.py. Each function returns a list of faults.
{
  const slide = () => Reveal.getCurrentSlide();
  const shown = (selector, within = slide()) =>
    [...within.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const rect = (element) => element.getBoundingClientRect();
  const name = (element) => element.name || element.ariaLabel || element.textContent.trim();

  // A text's box includes room for accents and descenders that a label seldom fills.
  const ink = (text) => {
    const { left, right, top, bottom, width, height } = rect(text);
    const turned = text.hasAttribute("transform");
    const [dx, dy] = turned ? [0.2 * width, 0] : [0, 0.2 * height];
    return { left: left + dx, right: right - dx, top: top + dy, bottom: bottom - dy };
  };
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  const checks = {
    smallText: (least) =>
      shown(".picture text, .picture tspan").flatMap((text) => {
        const { a, b } = text.getScreenCTM();
        const size = Number.parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
        return size < least ? [`'${text.textContent}' is ${size.toFixed(1)} px`] : [];
      }),

    crowdedText: () =>
      shown(".picture").flatMap((picture) => {
        const texts = shown("text", picture).map((text) => [text.textContent, ink(text)]);
        const frame = rect(picture);
        return texts.flatMap(([words, box], index) => {
          const beyond = [frame.left - box.left, box.right - frame.right];
          beyond.push(frame.top - box.top, box.bottom - frame.bottom);
          const others = texts.slice(0, index).filter(([, other]) => overlap(box, other));
          return [
            ...(Math.max(...beyond) > 2 ? [`'${words}' leaves its picture`] : []),
            ...others.map(([other]) => `'${words}' covers '${other}'`),
          ];
        });
      }),

    outsideTheScreen: () =>
      shown(".sheet :is(p, li, table, pre, .picture, .dock, .readout)")
        .filter((e) => rect(e).right > innerWidth + 1 || rect(e).bottom > innerHeight + 1)
        .map((e) => `'${name(e).slice(0, 30)}' is off the screen`),

    sideways: () =>
      [document.documentElement, slide(), ...shown(".katex-display, .panel, table, .dock > *")]
        .filter((e) => e.scrollWidth > e.clientWidth + 2)
        .map((e) => `'${name(e).slice(0, 30)}' overflows by ${e.scrollWidth - e.clientWidth} px`),

    smallTargets: () =>
      [...shown("button, input, select"), ...shown(".bar :is(a, button)", document)]
        .filter((e) => Math.min(rect(e).width, rect(e).height) < 43.5)
        .map((e) => `'${name(e)}' is ${Math.round(rect(e).width)}×${Math.round(rect(e).height)}`),

    smallFigure: () =>
      shown(".board")
        .filter((e) => rect(e).width * rect(e).height < 0.33 * innerWidth * innerHeight)
        .map(() => "the figure takes under a third of the screen"),

    apart: () => {
      const floor = rect(document.querySelector(".bar")).top + 1;
      const [widget] = shown(".widget");
      if (!widget) return [];
      const parts = [
        ...shown(".panel, .readout, .pad, [data-action=play], .chooser, .dock", widget),
        ...shown(":is(.goal, .stepper):not([style])"),
      ];
      const isCut = (e) => e.matches(".readout") && rect(e).bottom > rect(e.parentNode).bottom + 1;
      const isOut = (e) => rect(e).top < 0 || rect(e).bottom > floor || rect(e).right > innerWidth;
      return [
        ...parts.filter((e) => isOut(e) || isCut(e)).map((e) => `.${e.className} is out of sight`),
        ...(shown(".panel", widget).length === 1 ? [] : ["there is not one panel on show"]),
        ...(rect(shown(".board")[0]).height < 170 ? ["the figure is too low"] : []),
      ];
    },
  };

  window.measure = async (index, wanted) => {
    Reveal.slide(index, 0, 99);
    rect(slide());
    await document.fonts.ready;
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame); // for what follows a resize
    // On a phone an exercise's code comes first, and its experiment has the next screen.
    if (shown(".phone .guide .exercise").length) shown(".widget")[0].scrollIntoView(false);
    const faults = (shown(".panel-buttons button").length ? shown(".panel-buttons button") : [null])
      .toReversed()
      .flatMap((button) => {
        button?.click();
        return Object.entries(wanted).flatMap(([check, value]) => checks[check](value));
      });
    return [...new Set(faults)].map((fault) => `slide ${index} ${slide().id}: ${fault}`);
  };
}
