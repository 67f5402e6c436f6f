// Cells and exercises, and the figures that run on a student's code.
import { kindsOfTask } from "../../lecture/task.js";
import { all } from "../../shared/dom.js";
import { whenStarted } from "../started.js";
import { Program } from "./program.js";
import { Whose } from "./whose.js";

Object.assign(kindsOfTask(), { cell: Program, exercise: Program, whose: Whose });

whenStarted(async (lecture) => {
  for (const element of all(document, ".program:has(.actions)")) {
    const program = new Program(element, lecture.config);
    lecture.tasks.set(program.key, program);
  }
  const { enableRunning } = await import("./running.js"); // only a lecture has a configuration
  enableRunning(lecture);
});
