// Starts Python, and runs the programs that it is sent.
import { Downloads } from "/static/js/python/worker/downloads.js";
import { startPython } from "/static/js/python/worker/runtime.js";

// For a script that stands in for Pyodide's: it can let a minute pass, now or after the downloads.
const arriving = [];
const { promise: askedForAll, resolve: onLastFile } = Promise.withResolvers();
const { file } = Downloads.prototype;
Downloads.prototype.file = function (...parameters) {
  if (parameters[0] === "kit.bin") onLastFile();
  arriving.push(file.apply(this, parameters));
  return arriving.at(-1);
};
const minutes = new Set();
const { setTimeout } = self;
self.setTimeout = (callback, ms) => {
  if (ms === 60_000) minutes.add(callback);
  return setTimeout(callback, ms);
};
self.hang = async ({ afterDownloads }) => {
  if (afterDownloads) await askedForAll;
  if (afterDownloads) for (const download of arriving) await download;
  for (const callback of minutes) callback();
  await new Promise(() => {});
};

const progress = [];
self.waiting = [];
let python;

const start = (kit) =>
  startPython(
    {
      root: new URL("/", location),
      runtime: new URL("/src/pizarra/vendor/runtime", location),
      kit: new URL(kit, location),
    },
    (fraction) => progress.push(fraction),
    (now) => self.waiting.push(now),
  );

self.onmessage = async ({ data: { kit, program } }) => {
  try {
    if (kit) python = await start(kit);
    postMessage({ result: kit ? progress : python.runPython(program) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
