// Puts a summary on a slide, the room's or the speaker's copy. The style sheet hides what the room
// is not to see yet.
import { all, create, one } from "../../shared/dom.js";

/**
 * @param {ParentNode} slide
 * @param {import("./summary.js").Summary} summary
 */
export function show(slide, { polls, controls, done, showsEveryone }) {
  document.documentElement.toggleAttribute("data-shows-everyone", showsEveryone);
  for (const form of all(slide, ".sheet form[data-quiz]")) {
    const poll = polls[form.dataset.quiz ?? ""];
    if (poll) showPoll(form, poll);
  }
  for (const control of all(slide, "[data-widget] [data-control]")) {
    const id = control.closest("[data-widget]")?.getAttribute("data-widget") ?? "";
    const { spread, words } = controls[id]?.[control.dataset.control ?? ""] ?? {};
    if (spread) showSpread(part(one(control, ".track"), "spread everyone"), spread);
    else if (words !== undefined) part(control, "commonest everyone").textContent = words;
  }
  for (const task of all(slide, "[data-goal], [data-exercise]")) {
    const { goal, exercise } = task.dataset;
    const words = done[goal ? `challenge ${goal}` : `exercise ${exercise}`] ?? "";
    const badge = part(task, "have-done everyone");
    if (badge.textContent !== words) badge.textContent = words;
  }
}

export function clear() {
  for (const each of all(document, "[data-of-audience]")) each.remove();
  for (const each of all(document, "[data-poll], [data-votes]")) {
    for (const name of ["poll", "votes", "round"]) delete each.dataset[name];
  }
}

/**
 * @param {HTMLElement} form
 * @param {import("./summary.js").Summary["polls"][string]} poll
 */
function showPoll(form, { stage, round, words, again, voted, before, bars }) {
  Object.assign(form.dataset, { poll: stage, round });
  const options = all(form, "label[data-letter]");
  if (!options.length) {
    one(form, "label.number").dataset.votes = String(voted);
    const columns = bars.map(({ label, count, right = 0 }) => {
      const column = create("span", {});
      column.style.setProperty("--right", String(right / (count || 1)));
      column.append(create("small", { textContent: label }));
      return column;
    });
    part(form, "histogram").replaceChildren(...columns);
    options.push(...columns);
  }
  const shares = bars.map((bar) => [bar.count / (voted || 1), bar.before / (before || 1)]);
  const most = form.querySelector(".histogram") ? Math.max(...shares.flat()) : 1;
  for (const [index, bar] of bars.entries()) {
    const option = options[index];
    if (option.dataset.letter) option.dataset.votes = String(bar.count);
    option.style.setProperty("--share", String(shares[index][0] / most));
    option.style.setProperty("--before", String(shares[index][1] / most));
    part(option, "votes").textContent = round > 1 ? `${bar.before} → ${bar.count}` : `${bar.count}`;
  }
  const line = part(form, "turnout");
  part(line, "words").textContent = words;
  const button =
    line.querySelector("button") ?? line.appendChild(create("button", { type: "button" }));
  Object.assign(button, { className: "again", textContent: again });
  button.dataset.command = `audience again ${form.dataset.quiz}`;
}

/**
 * @param {HTMLElement} box
 * @param {number[]} spread
 */
function showSpread(box, spread) {
  if (!box.firstChild) box.append(...spread.map(() => create("i", {})));
  const most = Math.max(...spread, 4);
  for (const [index, tick] of all(box, "i").entries()) {
    tick.style.setProperty(
      "--share",
      spread[index] ? String(0.35 + (0.65 * spread[index]) / most) : "0",
    );
  }
}

/** Our child of that class, made if need be. @type {(parent: HTMLElement, className: string) => HTMLElement} */
function part(parent, className) {
  const [found] = all(parent, `:scope > [data-of-audience].${className.split(" ")[0]}`);
  const own = found ?? parent.appendChild(create("span", { className }));
  own.dataset.ofAudience = "";
  return own;
}
