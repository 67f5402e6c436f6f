// Runs in a handout before pdf.py prints it.
(async () => {
  document.documentElement.dataset.theme = "light";
  for (const details of document.querySelectorAll("details")) details.open = true;
  // Links within the site lead nowhere from a PDF.
  for (const link of document.querySelectorAll("a")) {
    if (link.origin === location.origin) link.removeAttribute("href");
  }
  await document.fonts.ready;

  // Paper does not scroll: what is wider than its place shrinks, the innermost first.
  const rigid = ".board, .readouts, .katex-display, .prose table, .columns";
  const elements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(rigid)]);
  for (const element of elements.toReversed()) {
    const room = Math.min(element.clientWidth, element.parentElement?.clientWidth ?? 0);
    if (element.scrollWidth > room + 2) element.style.zoom = String(room / element.scrollWidth);
  }
})();
