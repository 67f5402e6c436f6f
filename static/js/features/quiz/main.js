import { refile } from "../../lecture/refiling.js";
import { all } from "../../shared/dom.js";
import { Work } from "../../widget/editor/work.js";
import { whenStarted } from "../started.js";

whenStarted(async ({ config: { work: site }, store }) => {
  const { Quiz } = await import("./quiz.js"); // not before: a handout has no configuration to read
  const tasks = site?.tasks.filter(({ kind }) => kind === "quiz") ?? [];
  refile(store, new Work(store), { ...site, tasks });
  for (const form of all(document, "form[data-quiz]")) new Quiz(form, store);
});
