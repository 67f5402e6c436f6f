// The buttons that take a reader's work to a file, and bring it back.
import { create } from "../../shared/dom.js";
import { button } from "./footer.js";
import { readWorkFile, writeWorkFile } from "./work-file.js";

/**
 * @typedef {import("./work.js").Work} Work
 * @typedef {import("../../shared/words.js").Say} Say
 */

/**
 * @param {Work} work
 * @param {Say} say
 */
export function transferTools(work, say) {
  const outcome = create("p", {});
  outcome.setAttribute("aria-live", "polite");
  const tell = (/** @type {string} */ text, failed = false) => {
    outcome.textContent = text;
    outcome.classList.toggle("refused", failed);
  };
  const chooser = create("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    try {
      tell(await importFrom(file, work, say));
    } catch (error) {
      tell(say(/** @type {Error} */ (error).message, { name: file.name }), true);
    }
    chooser.value = ""; // so that the same file can be chosen again
  };
  const tools = create("div", { className: "transfer" });
  tools.append(
    button(say("Export my work"), () => tell(exportFrom(work, say))),
    button(say("Import work"), () => chooser.click()),
    chooser,
    outcome,
  );
  return tools;
}

/**
 * @param {Work} work
 * @param {Say} say
 */
function exportFrom(work, say) {
  const entries = work.everything();
  if (Object.keys(entries).length === 0) return say("There is no work to export yet.");
  const name = `pizarra-${new Date().toLocaleDateString("sv")}.json`; // year, month, day
  const href = URL.createObjectURL(writeWorkFile(entries));
  create("a", { href, download: name }).click();
  return say("Exported as {name}.", { name });
}

/**
 * @param {File} file
 * @param {Work} work
 * @param {Say} say
 */
async function importFrom(file, work, say) {
  const { added, clashes } = work.import(await readWorkFile(file));
  if (!added && !clashes) return say("Everything in that file is already here.");
  const words = [say("Imported. Its code runs only when you open it in the editor and ask.")];
  if (clashes) words.push(say("Where it differed from your work here, both versions are kept."));
  return words.join(" ");
}
