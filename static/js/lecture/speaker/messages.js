// What the room's window and the speaker page tell each other. Slides and frames are HTML, so each
// listens only to the other's own window.
import { hasNoOrigin } from "../start/screen.js";

/**
 * @typedef {import("../../widget/widget.js").Widget} Widget
 * @typedef {import("../presenter/ink.js").Mark} Mark
 * @typedef {{id: string} & Partial<Pick<Widget, "state" | "result" | "motion">>} News of a widget
 * @typedef {{kind: string, id: string, state: object}} TaskNews what has changed of it
 *
 * @typedef {object} Slide
 * @property {string} html as the room has it now, with its notes and its ink
 * @property {(News & {spec: Widget["spec"]})[]} widgets
 * @property {TaskNews[]} tasks
 * @property {import("../task.js").Setting} setting
 *
 * @typedef {object} View
 * @property {number} slide
 * @property {number} fragment
 * @property {number[][]} scrolled how far each of its parts is
 * @property {number} next the slide that a step forward shows
 * @property {number} width of the slide, which is narrower beside the editor
 * @property {[number, number] | null} overview the size of the room's window, if it shows that
 * @property {boolean} black
 * @property {string[]} tabs those that are open
 * @property {number} move
 * @property {string} tool
 * @property {boolean} stepping
 * @property {boolean} sharing
 * @property {string} theme
 *
 * @typedef {object} FromRoom
 * @property {{page: string, assets: string}} [welcome] the speaker page and scripts that suit the room
 * @property {{current: Slide, next: Slide, all?: string[]}} [slides]
 * @property {View} [view]
 * @property {News} [widget]
 * @property {TaskNews} [task]
 * @property {object | null} [audience] for that feature's script
 * @property {Mark} [mark]
 *
 * @typedef {object} FromSpeaker
 * @property {number} [hello] when it was loaded
 * @property {string} [command]
 * @property {number} [slide] chosen in the overview
 * @property {string} [tab]
 * @property {number} [details] which of the slide's to fold or unfold
 * @property {{key: string, deed: import("../task.js").Deed}} [task]
 * @property {{search: string, hash: string, move: number}} [link]
 * @property {Mark} [mark]
 * @property {{id: string, intent?: import("../../widget/widget.js").Intent} &
 *   Partial<Pick<Widget, "state" | "attachments">>} [widget]
 */

/**
 * @param {Window | null | undefined} target
 * @param {FromRoom | FromSpeaker} message
 */
export function post(target, message) {
  target?.postMessage({ pizarra: message }, hasNoOrigin ? "*" : "/");
}

/**
 * @param {(source: Window) => boolean} isOurs
 * @param {(message: any, source: Window) => void} handle
 */
export function listen(isOurs, handle) {
  addEventListener("message", (event) => {
    const source = /** @type {Window | null} */ (event.source);
    if (event.origin !== origin || !event.data?.pizarra) return;
    if (source && isOurs(source)) handle(event.data.pizarra, source);
  });
}
