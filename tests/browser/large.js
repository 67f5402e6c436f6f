// What is wrong with the large view on screen, for test_large.py.
window.faultsOfLargeView = () => {
  const sheet = Reveal.getCurrentSlide().querySelector(".sheet");
  const rect = (element) => element.getBoundingClientRect();
  const shown = (selector) =>
    [...sheet.querySelectorAll(selector)].filter(
      (e) => e.checkVisibility() && !e.closest(".spoken, .katex-mathml, .vlist-s, header"),
    );
  const name = (element) => `${element.className} '${element.textContent.trim().slice(0, 24)}'`;

  const hasText = (e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
  const small = shown("*")
    .filter((e) => hasText(e) || e.matches("select, [type=text]"))
    .flatMap((e) => {
      const matrix = e.getScreenCTM?.();
      const scale = matrix ? Math.hypot(matrix.a, matrix.b) : rect(sheet).width / sheet.offsetWidth;
      const size = Number.parseFloat(getComputedStyle(e).fontSize) * scale;
      return size < 20 ? [`'${e.textContent.slice(0, 24)}' is ${size.toFixed(1)} px`] : [];
    });

  const cut = shown(".stack, .panel:not(:has(> .picture)), .slider > label, .segments, .readout")
    .filter((e) => e.scrollWidth > e.clientWidth + 2 || e.scrollHeight > e.clientHeight + 5)
    .map((e) => `${name(e)} is cut off`);

  const parts = shown(".message, .goal, .panel, .readout, .tools, .control, .panel-choice");
  const covered = parts.flatMap((part, index) => {
    const a = rect(part);
    if (a.right > innerWidth || a.bottom > innerHeight) return [`${name(part)} is off the screen`];
    const meets = (b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const others = parts.slice(0, index).filter((other) => meets(rect(other)));
    return others.map((other) => `${name(part)} covers ${name(other)}`);
  });
  return [...small, ...cut, ...covered];
};
