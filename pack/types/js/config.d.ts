// By this name, python/worker/worker.js asks for the type of its first message.
export type { PythonSpec } from "../../../static/js/python/python.js";
