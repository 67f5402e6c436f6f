// The speaker page. It shows what the room's window sends, and sends back what the speaker wants.
import { all, closest, one } from "../../shared/dom.js";
import { closeDialogs, toggleDialog } from "../dialogs.js";
import { listenToKeys } from "../keys.js";
import { Ink } from "../presenter/ink.js";
import { moveOf, movesOn, quotesOf, showNumbers } from "../prose.js";
import { enableTabs } from "../tabs.js";
import { listen, post } from "./messages.js";
import { Screen } from "./screen.js";
import { startTimer } from "./timer.js";

const HELLO_MS = 500;

const root = document.documentElement;
const ownScript = /** @type {HTMLScriptElement} */ (document.currentScript).src;
/** @param {import("./messages.js").FromSpeaker} message */
const send = (message) => post(opener, message);
const [current, next] = all(document, ".screen").map((box) => new Screen(box, send));
const notes = one(document, ".speaker-notes > div");
const nextMove = one(document, ".next-move");
/** @type {import("./messages.js").View | undefined} */
let shown;
let isWelcome = false;

const stage = {
  slide: () => current.slides[0],
  index: () => shown?.slide ?? -1,
  isCovered: () => !shown || Boolean(shown.overview) || shown.black,
};
const ink = new Ink(stage, (mark) => send({ mark }));
startTimer();
enableTabs((tab) => send({ tab: tab.id }));
listenToKeys((command) => {
  if (command === "help") return toggleDialog("dialog.help");
  closeDialogs();
  // Nothing typed here would reach the room's search, so the overview stands in.
  send({ command: command === "find" ? "overview" : command });
});
/** @param {WheelEvent} wheel */
const scrollRoom = (wheel) => {
  if (shown?.overview || !closest(wheel, "[data-scrolls]")) return;
  wheel.preventDefault();
  send({ command: `scroll ${wheel.deltaY}` });
};
current.stage.addEventListener("wheel", scrollRoom, { passive: false });
document.addEventListener("click", (event) => {
  const link = closest(event, 'a[data-preset], a[href^="#"]');
  const chosen = closest(event, ".overview section");
  const details = closest(event, "main details > summary")?.parentElement;
  if (chosen) send({ slide: current.slides.indexOf(chosen) });
  else if (details) send({ details: all(stage.slide(), "details").indexOf(details) });
  else if (closest(event, ".pause-overlay")) send({ command: "escape" });
  else if (event.target === one(document, "dialog.help")) closeDialogs();
  else if (link instanceof HTMLAnchorElement) {
    event.preventDefault();
    const search = link.matches("[data-preset]") ? link.search : "";
    const isNext = search && nextMove.contains(link);
    const move = isNext ? Number(shown?.move) + 1 : moveOf(stage.slide(), link);
    send({ link: { search, hash: link.hash, move } });
  }
});

listen((source) => source === opener, receive);
// Again and again: a window that has been reloaded has no other way to find this one.
const greet = () => send({ hello: performance.timeOrigin });
setInterval(greet, HELLO_MS);
greet();

/** @param {import("./messages.js").FromRoom} message */
function receive({ welcome, slides, view, widget, task, mark }) {
  // Until then, the room is still talking to the page that was in this window before.
  isWelcome ||= Boolean(welcome);
  if (!isWelcome) return;
  if (welcome) {
    // The room has gone to another lecture, or has been reloaded into another version.
    const hasMoved = new URL(".", welcome.page).href !== new URL(".", location.href).href;
    const isRenewed = shown && !ownScript.startsWith(welcome.assets);
    if (hasMoved || isRenewed) location.replace(welcome.page + location.search);
  }
  if (slides) {
    if (slides.all)
      current.load({ ...slides.current, html: slides.all.join(""), widgets: [], tasks: [] });
    else if (!view?.overview) current.load(slides.current);
    next.load(slides.next);
    const room = new DOMParser().parseFromString(slides.current.html, "text/html");
    notes.replaceChildren(...(room.querySelector("aside.notes")?.childNodes ?? []));
  }
  if (view) show(view);
  if (widget) {
    // The text may quote a widget that is on neither screen.
    if (widget.result) showNumbers(quotesOf(document, widget.id), widget.result);
    for (const screen of [current, next]) screen.follow(widget);
  }
  if (task) for (const screen of [current, next]) screen.followTask(task);
  if (mark) ink.show(mark);
}

/** @param {import("./messages.js").View} view */
function show(view) {
  shown = view;
  one(document, ".waiting").hidden = true;
  root.dataset.theme = view.theme;
  one(document, ".room-modes .stepping").hidden = !view.stepping;
  one(document, ".room-modes .sharing").hidden = !view.sharing;
  ink.hold(view.tool);
  current.fit(view.overview ?? [view.width, 720]);
  current.stage.classList.toggle("overview", Boolean(view.overview));
  current.stage.classList.toggle("paused", view.black);
  if (view.next === view.slide) {
    next.showPlace(view.fragment, view.scrolled, view.tabs);
    next.stepFrom(view.fragment);
  } else next.showPlace(-1, [], []);
  showNextMove(view);
  if (view.overview) {
    for (const [index, slide] of current.slides.entries()) {
      slide.classList.toggle("present", index === view.slide);
    }
    return current.slides[view.slide].scrollIntoView({ block: "nearest" });
  }
  current.showPlace(view.fragment, view.scrolled, view.tabs);
  for (const [index, move] of movesOn(stage.slide()).entries()) {
    move.ariaCurrent = index === view.move ? "step" : null;
  }
}

/** @param {import("./messages.js").View} view */
function showNextMove({ overview, move: made, stepping }) {
  const moves = overview ? [] : movesOn(stage.slide());
  const move = moves[made + 1];
  nextMove.hidden = !move;
  one(nextMove, "h2 span").textContent = `${made + 2} / ${moves.length}`;
  one(nextMove, "div").innerHTML = move?.innerHTML ?? "";
  const [atOnce, afterMoves] = all(document, ".upcoming > h2 span");
  atOnce.hidden = stepping && Boolean(move);
  afterMoves.hidden = !atOnce.hidden;
}
