// Starts and ends this window's part in an audience, and keeps its dialog and the bar up to date.
import { say } from "../../lecture/config.js";
import { closeDialogs, toggleDialog } from "../../lecture/dialogs.js";
import { notify } from "../../lecture/presenter/notice.js";
import { drawCode, IS_LOCAL, PAGE } from "../../lecture/presenter/qr.js";
import { hasNoOrigin } from "../../lecture/start/screen.js";
import { all, one } from "../../shared/dom.js";
import { Guest } from "./guest.js";
import { Host } from "./host.js";
import { memory, newSeed } from "./line.js";

const INVITATION = /^#join=([\w-]{64})$/;
const HOSTING = "pizarra-audience:hosting"; // in a tab's own storage

/**
 * @param {typeof pizarra} lecture
 * @param {string} hash as the page was opened
 */
export function enableAudience(lecture, hash) {
  if (hasNoOrigin) return;
  const dialog = one(document, "dialog.audience");
  const [link, counter] = [one(dialog, ".address"), one(document, ".bar [data-audience]")];
  /** @type {Host | Guest | undefined} */
  let role;

  /** @param {import("./summary.js").Summary} [summary] */
  const changed = (summary) => {
    const host = role instanceof Host ? role : undefined;
    const guest = role instanceof Guest && !role.isStopped ? role : undefined;
    if (role instanceof Guest && !guest) notify(say("The audience has ended"));
    role = host ?? guest;
    const { dataset } = document.documentElement;
    dataset.role = host ? "host" : guest ? "guest" : "";
    dataset.relay = role?.isConnected ? "up" : "down";
    document.documentElement.toggleAttribute("data-away", Boolean(guest?.kept.isAway));
    for (const each of all(document, ".audience-count"))
      each.textContent = String(host?.count ?? "");
    if (host) counter.dataset.count = String(host.count);
    else delete counter.dataset.count;
    one(document, ".bar [data-command='audience everyone']").ariaPressed = String(
      Boolean(summary?.showsEveryone),
    );
    if (summary || !host) lecture.tellSpeaker({ audience: summary ?? null });

    const invitation = host?.invitation ?? guest?.kept.invitation;
    const address = invitation ? `${PAGE}#join=${invitation}` : "";
    if (address === link.textContent) return;
    link.textContent = address;
    link.toggleAttribute("data-join", Boolean(address));
    link.setAttribute("href", address);
    dialog.dataset.code = "loading";
    if (address)
      drawCode(one(dialog, ".code"), address).then((how) =>
        Object.assign(dialog.dataset, { code: how }),
      );
  };
  const host = () => {
    role = new Host(lecture.widgets, changed);
    // One window at a time speaks for the lecturer: the latest.
    memory.write({ window: tab(newSeed()) });
  };
  const end = (isOver = true) => {
    const ending = role;
    role = undefined;
    ending?.stop(isOver);
    tab("");
    closeDialogs();
    changed();
  };
  /** @param {string} fragment */
  const join = (fragment) => {
    const [, invitation] = INVITATION.exec(fragment) ?? [];
    if (fragment.startsWith("#join"))
      history.replaceState(null, "", location.pathname + location.search);
    if (fragment.startsWith("#join") && !invitation)
      notify(say("This link to an audience is not whole"));
    if (!invitation || role instanceof Host) return;
    role?.stop(false);
    role = new Guest(invitation, lecture, changed);
    changed();
  };

  one(dialog, ".local").hidden = !IS_LOCAL;
  lecture.audience = {
    obey(name, quiz) {
      if (name === "end") return end();
      if (name) return role?.commands[name]?.(quiz);
      if (!role) host();
      toggleDialog("dialog.audience");
    },
    takesStep: (direction) => role instanceof Host && role.takesStep(direction),
  };
  window.addEventListener("hashchange", ({ newURL }) => join(new URL(newURL).hash));
  addEventListener("storage", () => {
    if (role instanceof Host && memory.pull().includes("window")) end(false);
  });

  if (tab() && tab() === memory.get("window") && !INVITATION.test(hash)) host();
  join(hash);
  if (!role && Guest.hasJoined) role = new Guest("", lecture, changed);
  changed();
}

/** The name under which this tab hosts, if it does. @param {string} [name] a new one */
function tab(name) {
  try {
    if (name !== undefined) sessionStorage.setItem(HOSTING, name);
    return sessionStorage.getItem(HOSTING) ?? "";
  } catch {
    return ""; // storage is blocked, so a reload ends its part
  }
}
