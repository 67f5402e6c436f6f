// What each command does, whether it comes from a key, a button or the speaker page.
import { one } from "../shared/dom.js";
import { closeDialogs, toggleDialog } from "./dialogs.js";
import { advance } from "./fit/slides.js";
import { isPhone } from "./start/screen.js";

/**
 * Returns the function that runs a command by its name, which its arguments follow after spaces.
 * @param {import("./presenter/ink.js").Ink} ink
 * @param {import("./presenter/moves.js").Moves} moves
 * @param {import("./large.js").LargeView} large
 * @param {Record<string, () => void>} others
 */
export function enableCommands(ink, moves, large, others) {
  /**
   * @param {1 | -1} direction
   * @param {number} stride how many slides, in the overview
   */
  const step = (direction, stride = 1) => {
    if (Reveal.isOverview()) return goTo(Reveal.getIndices().h + direction * stride);
    // The hall may have just scanned the code of this very figure.
    const wasHidden = Reveal.isPaused() || document.querySelector("dialog.card[open]");
    uncover();
    if (wasHidden) return;
    if (!moves.step(direction)) advance(direction);
  };
  /** A clicker has no Enter, so its buttons leave the overview. @param {1 | -1} direction */
  const click = (direction) => {
    if (!Reveal.isOverview()) return step(direction);
    overview();
    moves.noteStart();
  };
  /** @param {string} tool */
  const take = (tool) => {
    ink.hold(ink.tool === tool || isPhone() ? "" : tool);
    one(document, ".bar [data-command=pen]").ariaPressed = String(ink.tool === "pen");
  };

  /** @type {Record<string, (...words: string[]) => unknown>} */
  const actions = {
    ...others,
    forward: () => step(1),
    back: () => step(-1),
    advance: () => click(1),
    retreat: () => click(-1),
    down: () => step(1, slidesInRow()),
    up: () => step(-1, slidesInRow()),
    first: () => goTo(0),
    last: () => goTo(Number.POSITIVE_INFINITY),
    scroll(pixels) {
      const box = Reveal.getCurrentSlide().querySelector("[data-scrolls]");
      box?.scrollBy({ top: Number(pixels) });
    },
    overview,
    choose: () => Reveal.isOverview() && overview(),
    moves: () => moves.toggle(),
    hold: () => moves.hold(),
    rewind: () => moves.rewind(),
    large: () => large.toggle(),
    panel: (number, id) => large.choose(Number(number), id),
    audience: (name = "", quiz = "") => pizarra.audience?.obey(name, quiz),
    pen: () => take("pen"),
    laser: () => take("laser"),
    erase: () => ink.erase(),
    help: () => toggleDialog("dialog.help"),
    escape() {
      if (Reveal.isPaused() || document.querySelector("dialog[open]")) uncover();
      else if (ink.tool) take("");
      else if (Reveal.isOverview() || !large.back()) overview();
    },
    blackout() {
      closeDialogs();
      Reveal.toggleOverview(false);
      Reveal.togglePause();
    },
    fullscreen() {
      if (document.fullscreenElement) document.exitFullscreen();
      // Browsers refuse when the key was pressed in the speaker page.
      else document.documentElement.requestFullscreen?.().catch(() => {});
    },
  };

  Reveal.on("overviewshown", keepInSight);
  Reveal.on("slidechanged", keepInSight);
  Reveal.on("slidechanged", () => ink.followView());
  large.addEventListener("change", () => ink.followView());
  document.addEventListener("click", ({ target }) => {
    // A click on a dialog's backdrop has the dialog itself as its target.
    if (target instanceof Element && target.matches("dialog.card, .pause-overlay")) uncover();
  });
  return (/** @type {string} */ command) => {
    const [name, ...words] = command.split(" ");
    return Reveal.isReady() && actions[name]?.(...words);
  };
}

function uncover() {
  closeDialogs();
  Reveal.togglePause(false);
}

/** @param {number} index */
function goTo(index) {
  uncover();
  Reveal.slide(Math.max(0, Math.min(Reveal.getTotalSlides() - 1, index)));
}

function overview() {
  uncover();
  if (!isPhone()) Reveal.toggleOverview();
}

function slidesInRow() {
  const slides = Reveal.getSlides();
  return slides.filter(({ offsetTop }) => offsetTop === slides[0].offsetTop).length;
}

function keepInSight() {
  if (!Reveal.isOverview()) return;
  Reveal.getCurrentSlide().focus({ preventScroll: true });
  Reveal.getCurrentSlide().scrollIntoView({ block: "nearest" });
}
