// Marks the lectures that open with no network, and offers to save the others.
import { root, say } from "../lecture/config.js";
import { isFull, news, savedVersion, saveLatest } from "../lecture/saving.js";
import { all, one } from "../shared/dom.js";

const folderOf = (/** @type {HTMLElement} */ { dataset }) => new URL(dataset.lecture ?? "", root);

export function showSaved() {
  const section = one(document, ".device .saving");
  const button = /** @type {HTMLButtonElement} */ (one(section, "button"));
  const failure = one(section, "[role=alert]");
  const lectures = all(document, ".unsaved [data-lecture]").map(folderOf);

  const show = async () => {
    const versions = await Promise.all(lectures.map(savedVersion));
    const here = lectures.filter((_, index) => versions[index]).map(String);
    for (const mark of all(document, "[data-lecture]")) {
      mark.hidden = !here.includes(folderOf(mark).href);
    }
    const counts = { count: here.length, total: lectures.length };
    one(section, "[role=status]").textContent = say(
      "Lectures saved on this device: {count} of {total}.",
      counts,
    );
    button.hidden = counts.count === counts.total;
    section.hidden = false;
  };

  button.onclick = async () => {
    button.disabled = true;
    button.textContent = say("Saving…");
    failure.textContent = "";
    for (const lecture of lectures) {
      await saveLatest(lecture, { spare: true }).catch((error) => {
        failure.textContent = isFull(error)
          ? say("This browser has no room for all of them.")
          : say("Some could not be saved. Check the connection, and try again.");
      });
      await show();
    }
    button.disabled = false;
    button.textContent = say("Save them all");
  };
  news.onmessage = show;
  addEventListener("pageshow", show);
  explainDetour();
}

/** service-worker.js sends here whoever asks, with no network, for something that is not saved. */
function explainDetour() {
  const path = new URLSearchParams(location.search).get("unsaved");
  if (path === null) return;
  const notice = one(document, ".unsaved");
  // Joined as text, so that it cannot lead to another host.
  one(notice, ".again").setAttribute("href", root + path + location.hash);
  notice.hidden = false;
}
