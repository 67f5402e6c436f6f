// This page's address as the room can reach it, and a link as a QR code.
import { one } from "../../shared/dom.js";
import { importLazily } from "../../shared/lazy.js";
import { config } from "../config.js";
import { offerReloadIfUpdated } from "../updates.js";

const MOST_CHARACTERS = 2953; // what the largest QR code holds
const THIS_MACHINE = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
export const PAGE = config.published || location.origin + location.pathname;
export const IS_LOCAL = THIS_MACHINE.test(new URL(PAGE).hostname);

/**
 * @param {HTMLElement} picture
 * @param {string} link
 */
export async function drawCode(picture, link) {
  if (link.length > MOST_CHARACTERS) return "long";
  /** @type {typeof import("uqr") | undefined} */
  const library = await importLazily(`${config.assets}/pizarra/qr.js`).catch(() => {
    offerReloadIfUpdated();
  });
  if (!library) return "failed";
  const { size, data } = library.encode(link, { ecc: "L", boostEcc: true, border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  picture.setAttribute("viewBox", `0 0 ${size} ${size}`);
  one(picture, "path").setAttribute("d", squares.join(""));
  return "drawn";
}
