// The audience: a lecturer's window, or a student's, joined to the others by the deck's relay.
import { listen } from "../../lecture/speaker/messages.js";
import { one } from "../../shared/dom.js";
import { whenStarted } from "../started.js";
import { show } from "./view.js";

// Before the lecture rewrites the address. What follows the # reaches no host.
const { hash } = location;

if (document.documentElement.classList.contains("speaker")) followRoom();
whenStarted(async (lecture) => {
  const { enableAudience } = await import("./panel.js"); // only a lecture has a configuration
  if (Reveal.isReady()) enableAudience(lecture, hash);
  else Reveal.on("ready", () => enableAudience(lecture, hash));
});

function followRoom() {
  /** @type {import("./summary.js").Summary | null} */
  let latest = null;
  listen(
    (source) => source === opener,
    ({ audience, slides }) => {
      if (audience === undefined && !slides) return;
      latest = audience === undefined ? latest : audience;
      const count = one(document, ".room-modes .audience");
      Object.assign(count, { hidden: !latest, textContent: latest?.count ?? "" });
      if (latest) show(one(document, "main.screen"), latest);
    },
  );
}
