// On a phone, a formula that is wider than its line and cannot break is set smaller.
import { all } from "../shared/dom.js";
import { isPhone } from "./start/screen.js";

const SMALLEST = 0.6; // beyond this it scrolls sideways

export function fitFormulas() {
  // A slide also changes size when a tab opens. A font may widen a formula and change no box.
  document.fonts.addEventListener("loadingdone", () => Reveal.isReady() && fitSlide());
  const observer = new ResizeObserver(() => requestAnimationFrame(fitSlide));
  const watch = () => {
    observer.disconnect();
    if (isPhone()) fitSlide(); // before its first paint
    for (const sheet of all(Reveal.getCurrentSlide(), ".sheet:has(.katex)"))
      observer.observe(sheet);
  };
  Reveal.on("ready", watch);
  Reveal.on("slidechanged", watch);
}

function fitSlide() {
  const formulas = all(Reveal.getCurrentSlide(), ".katex-html");
  for (const formula of formulas) formula.style.fontSize = "";
  if (!isPhone()) return;
  const shares = formulas.map((formula) => {
    const line = formula.closest(".katex-display, p, li, .sheet")?.clientWidth ?? 0;
    const widest = Math.max(...all(formula, ":scope > *").map((part) => part.offsetWidth));
    const forNumber = Number.parseFloat(getComputedStyle(formula).paddingRight);
    return line / (widest + forNumber);
  });
  for (const [index, share] of shares.entries()) {
    if (share < 1) formulas[index].style.fontSize = `${Math.max(SMALLEST, 0.97 * share)}em`;
  }
}
