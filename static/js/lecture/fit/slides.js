// Keeps the slide on show whole: fitted to the screen, or scrolled to the place that is wanted.
import { isPhone } from "../start/screen.js";
import { bringIntoSight, fragmentAt, markEdges, nextScroll, scrollToPlaces } from "./scroll.js";
import { fitSlide, fitToPhone } from "./shrink.js";
import { Watch } from "./watch.js";

/** Fires "fitted" on the document. */
export function keepSlidesFitted() {
  const watch = new Watch(fitToScreen);
  const arrive = () => {
    const slide = Reveal.getCurrentSlide();
    watch.follow(slide);
    scrollToPlaces(slide, "start");
  };
  const followFragment = () => {
    const slide = Reveal.getCurrentSlide();
    bringIntoSight(slide, fragmentAt(slide, -1));
  };
  Reveal.on("ready", () => {
    arrive();
    followFragment();
  });
  Reveal.on("slidechanged", arrive);
  Reveal.on("fragmentshown", followFragment);
  Reveal.on("overviewshown", () => Reveal.getSlides().forEach(fitToScreen));
  Reveal.on("overviewhidden", arrive);
  addEventListener("scroll", () => Reveal.isReady() && markEdges(Reveal.getCurrentSlide()), true);
}

/** One press of the clicker: a scroll, a fragment or a slide. @param {1 | -1} direction */
export function advance(direction) {
  const slide = Reveal.getCurrentSlide();
  const scroll = nextScroll(slide, direction);
  if (scroll) return scroll();
  if (window.pizarra?.audience?.takesStep(direction)) return;
  if (direction > 0) return Reveal.next();
  Reveal.prev();
  // Backwards, a slide is entered at its end, as its fragments are.
  if (Reveal.getCurrentSlide() !== slide) scrollToPlaces(Reveal.getCurrentSlide(), "end");
}

/** @param {HTMLElement} slide */
export function fitToScreen(slide) {
  if (document.documentElement.classList.contains("print-pdf")) return;
  if (isPhone()) fitToPhone(slide);
  else fitSlide(slide);
  markEdges(slide);
  document.dispatchEvent(new Event("fitted"));
}
