// Saves the lecture on screen and then the rest of the course, and says in the bar how things stand.

import { one } from "../shared/dom.js";
import { say } from "./config.js";
import { version } from "./genuine.js";
import { addressOf, isFull, news, savedVersion, saveLatest } from "./saving.js";
import { LISTING, offerReload } from "./updates.js";

const FIRST_RETRY_MS = 15_000;
const REST_MS = 1000;
const LONGEST_WAIT_MS = 4000; // the lecture on screen is saved even if the reader never rests
const LONGEST_PLAY_MS = 20_000; // some figures never end

const here = new URL(".", location.href);
const sleep = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {import("../python/python.js").Python | null} python */
export async function keepOffline(python) {
  // The figures come first, and the network may be slow.
  const pause = watchForRest();
  await python?.whenReady();
  await sleep(REST_MS);
  const show = (/** @type {string | undefined} */ latest = undefined) =>
    showState(!python?.hasFallenBack, latest);

  news.onmessage = ({ data }) => show(data.lecture === here.href ? data.version : undefined);
  if (await isSavedWhole()) await show(); // the host may be slow to answer
  await Promise.race([pause(), sleep(LONGEST_WAIT_MS)]);
  for (let delay = FIRST_RETRY_MS; ; delay *= 2) {
    // If storage or service workers are blocked, or the network fails, only this feature is lost.
    const latest = await saveLatest(here).catch(() => undefined);
    await show(latest?.version);
    offerHost(!latest);
    if (latest) {
      // Firefox would put a question over the slides, so there only the front page asks.
      if (!navigator.userAgent.includes("Firefox/")) navigator.storage.persist();
      if (savesData() || (await saveOthers(latest, pause))) return;
    }
    // A sign-in or a rate limit ends without an event, so a timer tries too.
    await new Promise((resolve) => {
      addEventListener("online", resolve, { once: true });
      setTimeout(resolve, delay);
    });
  }
}

/**
 * Returns whether that is all that can be done: another try would not make room.
 * @param {import("./updates.js").Listing} listing
 * @param {() => Promise<void>} pause
 */
async function saveOthers({ others = [] }, pause) {
  let isDone = true;
  for (const [folder, latest] of others) {
    await pause();
    if ((await savedVersion(addressOf(folder))) === latest) continue;
    await saveLatest(addressOf(folder), { spare: true, pause }).catch((error) => {
      isDone &&= isFull(error);
    });
  }
  return isDone;
}

function savesData() {
  const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);
  return connection?.saveData || matchMedia("(prefers-reduced-data: reduce)").matches;
}

/** Returns a function that waits until the reader has rested, and a figure has played to its end. */
function watchForRest() {
  let actedAt = 0;
  const postpone = () => {
    actedAt = performance.now();
  };
  const patience = () =>
    document.querySelector("[data-stream=playing]") ? LONGEST_PLAY_MS : REST_MS;
  for (const type of ["input", "keydown", "pointerdown"]) addEventListener(type, postpone, true);
  document.addEventListener("pointermove", ({ buttons }) => buttons && postpone(), true);
  return async () => {
    while (performance.now() < actedAt + patience()) await sleep(REST_MS);
  };
}

/**
 * @param {boolean} isEnough whether the saved files can start Python in this browser
 * @param {string} [latest] the host's version, if that has just been saved
 */
async function showState(isEnough, latest) {
  const isReady = isEnough && (await isSavedWhole());
  const indicator = one(document, "[data-offline]");
  const state = isReady ? "ready" : "unavailable";
  if (indicator.dataset.offline !== state) {
    indicator.dataset.offline = state;
    indicator.title = one(indicator, "span").textContent = isReady ? say("Ready offline") : "";
  }
  if (latest && latest !== version()) offerReload();
}

/**
 * The saved copy hides a sign-in page, so there must be a way past it.
 * @param {boolean} hasFailed to save what the host has
 */
async function offerHost(hasFailed) {
  const answers = () => fetch(new URL(LISTING, here), { cache: "no-cache", redirect: "manual" });
  const isRefused =
    hasFailed &&
    (await isSavedWhole()) &&
    (await answers().then(
      ({ status }) => status < 500,
      () => false,
    ));
  document.querySelector(".open-online")?.toggleAttribute("hidden", !isRefused);
}

/** Whether the version on screen is the one that is saved. */
const isSavedWhole = async () => (await savedVersion(here)) === version();
