// Starts reveal.js and the bar under the slides, and keeps the address and the focus on the slide.
import { one } from "../shared/dom.js";
import { preventSidewaysFlings } from "../shared/touch.js";
import { speakSteps } from "./aloud.js";
import { advance, keepSlidesFitted } from "./fit/slides.js";
import { followFragments } from "./fragments.js";
import { isPhone, PHONE } from "./start/screen.js";

export function startSlides() {
  // reveal.js takes `?plot.width=9` for its own `width`, so it must not see the query as it starts.
  const address = location.href;
  history.replaceState(null, "", location.pathname + location.hash);
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 8,
    center: false,
    disableLayout: isPhone(),
    // Its own narrow view rebuilds the page when a phone turns; css/phone.css does that job.
    scrollActivationWidth: /** @type {any} */ (null),
    controls: false,
    transition: "none",
    backgroundTransition: "none",
    viewDistance: 1,
    mobileViewDistance: 1,
    postMessage: false,
    // It ignores the keyboard once a slider has the focus, so keys.js does that job.
    keyboardCondition: () => false,
  });
  history.replaceState(null, "", address);

  matchMedia(PHONE).addEventListener("change", () => {
    if (Reveal.isOverview()) Reveal.toggleOverview(false);
    Reveal.configure({ disableLayout: isPhone() });
  });

  // It follows only the window, but the editor and a notice take room too.
  new ResizeObserver(() => Reveal.isReady() && Reveal.layout()).observe(one(document, ".reveal"));

  // Its `hash` option writes up to a second late, and a reload in that second loses the place.
  const writeAddress = () => {
    const path = Reveal.getSlidePath();
    const hash = path === "/" ? "" : `#${path}`;
    history.replaceState(null, "", location.pathname + location.search + hash);
  };
  for (const type of ["slidechanged", "fragmentshown", "fragmenthidden"]) {
    Reveal.on(type, writeAddress);
  }

  followFragments(); // first, since a slide is fitted to the tab that is open
  keepSlidesFitted();
  speakSteps();
  preventSidewaysFlings(one(document, ".reveal"));

  const count = one(document, ".bar .count");
  const showPlace = () => {
    count.textContent = `${Reveal.getIndices().h + 1} / ${Reveal.getTotalSlides()}`;
    // On a phone a slide scrolls, and so must be reachable by keyboard.
    for (const slide of Reveal.getSlides()) slide.tabIndex = isPhone() ? 0 : -1;
  };
  Reveal.on("ready", showPlace);
  Reveal.on("slidechanged", showPlace);
  Reveal.on("slidechanged", (/** @type {any} */ { previousSlide, currentSlide }) => {
    if (previousSlide?.contains(document.activeElement))
      currentSlide.focus({ preventScroll: true });
  });

  // On a phone, a finger does the scrolling.
  const back = () => (isPhone() || Reveal.isOverview() ? Reveal.prev() : advance(-1));
  const forward = () => (isPhone() || Reveal.isOverview() ? Reveal.next() : advance(1));
  document.querySelector("[data-action=previous]")?.addEventListener("click", back);
  document.querySelector("[data-action=next]")?.addEventListener("click", forward);
}
