// The audience's totals as a CSV file. It tells no device from another.
import { create } from "../../shared/dom.js";

/**
 * @param {Record<string, Record<string, import("./tally.js").Answers>>} lectures by name, then device
 * @param {Record<string, string>} questions by quiz
 */
export function saveTotals(lectures, questions) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const count = (/** @type {(string | number)[]} */ ...cells) => {
    const row = cells.map(field).join(",");
    counts.set(row, (counts.get(row) ?? 0) + 1);
  };
  for (const [lecture, devices] of Object.entries(lectures)) {
    for (const { votes, controls, done } of Object.values(devices)) {
      for (const [key, vote] of Object.entries(votes)) {
        const [round, id] = key.split(" ");
        for (const each of [vote].flat()) count(lecture, "quiz", questions[id] ?? id, round, each);
      }
      for (const [key, value] of Object.entries(controls))
        count(lecture, "control", key, "", value);
      for (const task of done) count(lecture, ...task.split(" "), "", "done");
    }
  }
  const rows = [...counts].map(([row, total]) => `${row},${total}`).sort();
  const text = ["\ufefflecture,kind,item,round,value,count", ...rows, ""].join("\r\n");
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  create("a", { href, download: `audience-${new Date().toLocaleDateString("sv")}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A spreadsheet would run text that starts like a formula. @param {string | number} cell */
function field(cell) {
  const text = String(cell);
  if (text === "" || Number.isFinite(Number(text))) return text;
  return `"${text.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}
