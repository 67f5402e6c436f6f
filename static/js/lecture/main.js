// Brings a lecture to life. The page already reads fully without this.
// It runs as soon as it arrives, so that Python starts while the rest of the page is still coming.
import { Python } from "../python/python.js";
import { create, one } from "../shared/dom.js";
import { storeOf } from "../widget/editor/store.js";
import { mount } from "../widget/mount.js";
import { applyQuery, followInAddress } from "./address.js";
import { enableCommands } from "./commands.js";
import { config, locale, root, say } from "./config.js";
import { enableFinding } from "./find/dialog.js";
import { fitToScreen as fit } from "./fit/slides.js";
import { chooseTab } from "./fragments.js";
import { obtain } from "./genuine.js";
import { listenToKeys } from "./keys.js";
import { LargeView } from "./large.js";
import { startSlides } from "./navigation.js";
import { keepOffline } from "./offline.js";
import { Ink } from "./presenter/ink.js";
import { Moves } from "./presenter/moves.js";
import { enableSharing } from "./presenter/share.js";
import { enablePrinting } from "./print.js";
import { noteChallenges } from "./progress.js";
import { enablePresets, followInProse, quotedOn } from "./prose.js";
import { Feed } from "./speaker/feed.js";
import { hasNoOrigin, isPhone } from "./start/screen.js";
import { showStatus } from "./status.js";
import { enableSteppers } from "./stepper.js";
import { enableTabs } from "./tabs.js";
import { enableTranslations } from "./translations.js";
import { openWorkshop } from "./workshop.js";

const python = config.python && !hasNoOrigin ? new Python(config.python, say, obtain) : null;
python?.files.sources().catch(() => {}); // the first widget to need them tries again, and reports
/** @type {import("./address.js").Widgets} */
const widgets = new Map();
/** Features add theirs. @type {import("./task.js").Tasks} */
const tasks = new Map();
const store = storeOf(root, config.preview);

// reveal.js is deferred, so once it is here, the whole page is.
if ("Reveal" in window) start();
else document.addEventListener("DOMContentLoaded", start);

function start() {
  startSlides();
  enableTabs((tab) => chooseTab(tab.id));
  const tellSpeaker = enablePresenting(); // first, so that a browser too old for the rest can still turn the slides
  const workshop = python ? openWorkshop(python, store) : undefined;
  mountWidgets(workshop);
  enableTranslations(widgets);
  if (python) showStatus(python, widgets);
  if (!hasNoOrigin && !config.preview) keepOffline(python);

  Object.assign(window, {
    pizarra: { widgets, tasks, python, mount, store, config, workshop, fit, tellSpeaker },
  });
  dispatchEvent(new Event("pizarra:started"));
  if (config.hasOwnScript)
    document.head.append(create("script", { src: `${config.assets}/deck.js` }));
}

function enablePresenting() {
  const stage = {
    slide: () => Reveal.getCurrentSlide(),
    index: () => Reveal.getIndices().h,
    isCovered: () => Reveal.isOverview() || Reveal.isPaused() || isPhone(),
  };
  const ink = new Ink(stage, (mark) => feed.send({ mark }));
  const moves = new Moves(widgets);
  const share = enableSharing(widgets);
  const large = new LargeView(widgets);
  const others = { share, find: enableFinding(), print: enablePrinting(widgets, tasks) };
  const run = enableCommands(ink, moves, large, { ...others, speaker: () => feed.open() });
  const feed = new Feed(widgets, tasks, ink, moves, large, run);
  listenToKeys(run);
  return feed.send.bind(feed);
}

/** @param {import("../widget/editor/workshop.js").Workshop} [workshop] */
function mountWidgets(workshop) {
  for (const [id, spec] of Object.entries(config.widgets)) {
    const element = one(document, `[data-widget="${id}"]`);
    widgets.set(id, mount(element, { ...spec, ...locale, workshop }, python));
  }
  followInProse(document, widgets);
  noteChallenges(store, widgets);
  enablePresets(widgets);
  enableSteppers(widgets);
  applyQuery(widgets, location.search);
  followInAddress(widgets);
  Reveal.on("ready", tellWhatIsVisible);
  Reveal.on("slidechanged", tellWhatIsVisible);
}

function tellWhatIsVisible() {
  const slide = Reveal.getCurrentSlide();
  const quoted = quotedOn(slide);
  const isHere = (/** @type {{element: Element}} */ { element }) => slide.contains(element);
  // Those on screen ask first.
  for (const widget of [...widgets.values()].sort((a, b) => +isHere(b) - +isHere(a))) {
    const isNext = slide.nextElementSibling?.contains(widget.element);
    widget.setVisible(isHere(widget), isNext || quoted.includes(widget.id));
  }
}
