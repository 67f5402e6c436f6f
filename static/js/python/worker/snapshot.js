// Copies a Python that has just started, and boots another from the copy. See docs/runtime.md.
import { boot } from "./engine.js";
import { addressesOf, handlesOf, relink } from "./linker.js";

/**
 * @typedef {import("./engine.js").Emscripten} Emscripten
 * @typedef {import("./linker.js").Place} Place
 * @typedef {object} Layout everything but the memory
 * @property {[start: number, end: number][]} regions the parts of memory that are in use
 * @property {Place[]} places of the libraries
 * @property {[number, string][]} handles
 * @property {object} references from Python to JavaScript objects, in Pyodide's own form
 * @property {number} checksum of the memory and of every symbol's address
 *
 * @typedef {{layout: Layout, memory: ReadableStream<Uint8Array>}} Snapshot
 */

/**
 * Python must be idle, and hold nothing of JavaScript's but Pyodide's own objects.
 * @param {Emscripten} module
 * @param {Place[]} places from `link`
 * @returns {{layout: Layout, memory: Blob}}
 */
export function takeSnapshot(module, places) {
  if (module.FS.streams.slice(3).some(Boolean)) throw new Error("A snapshot holds no open file");
  /** Static data, and the heap. The stack, between them, is empty. @type {Layout["regions"]} */
  const regions = [
    [0, module._emscripten_stack_get_end()],
    [module._emscripten_stack_get_base(), module._sbrk(0)],
  ];
  const layout = {
    regions,
    places,
    handles: handlesOf(module),
    references: module.API.serializeHiwireState(),
    checksum: checksumOf(module, regions, places),
  };
  return { layout, memory: new Blob(regions.map((region) => module.HEAPU8.subarray(...region))) };
}

/**
 * Rejects, before any Python has run, unless memory and symbols are exactly as they were.
 * @param {import("./engine.js").Engine} engine
 * @param {Promise<import("./linker.js").Libraries>} libraries
 * @param {Snapshot} snapshot
 */
export function bootFromSnapshot(engine, libraries, { layout, memory }) {
  const { regions, places, handles, references, checksum } = layout;
  /** @type {Place[]} */
  let landed;
  const arrange = async (/** @type {Emscripten} */ module) => {
    module.growMemory(Math.max(...regions.flat()));
    landed = relink(module, await libraries, places, handles);
  };
  const restore = async (/** @type {Emscripten} */ module) => {
    await pour(
      memory,
      regions.map((region) => module.HEAPU8.subarray(...region)),
    );
    if (checksumOf(module, regions, landed) !== checksum)
      throw new Error("The snapshot does not fit");
    // Pyodide's own way copies all of memory, used or not, through one more buffer.
    module.API.restoreSnapshot = () => references;
  };
  // Any snapshot, even an empty one, makes Pyodide skip main() and call restoreSnapshot.
  return boot(engine, { _loadSnapshot: new Uint8Array() }, arrange, restore);
}

/**
 * Fills each target in turn.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {Uint8Array[]} targets
 */
function pour(stream, [target, ...rest]) {
  const write = (/** @type {Uint8Array} */ chunk) => {
    const part = chunk.subarray(0, target.length);
    target.set(part);
    target = target.subarray(part.length);
    if (part.length === chunk.length) return;
    [target, ...rest] = rest;
    write(chunk.subarray(part.length));
  };
  return stream.pipeTo(new WritableStream({ write }));
}

/**
 * @param {Emscripten} module
 * @param {Layout["regions"]} regions
 * @param {Place[]} places
 */
function checksumOf(module, regions, places) {
  const memory = regions.map(([start, end]) => module.HEAP32.subarray(start / 4, end / 4));
  return [...memory, addressesOf(module, places)].reduce(mix, 0);
}

/**
 * @param {number} sum
 * @param {Int32Array} words
 */
function mix(sum, words) {
  for (let i = 0; i < words.length; i++) sum = (Math.imul(sum, 16777619) + words[i]) | 0;
  return sum;
}
