// Usage: node pack/bundle.js TARGET, beside a copy of static/ that has its vendor/ folder.
// Remakes our scripts and styles for the oldest browsers, which above all means CSS without nesting.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { TARGET } from "./floor.js";

const target = resolve(process.argv[2]);

/**
 * Returns the hash of each file that was read, by which the builder knows that it is unchanged.
 * @param {string} folder
 * @param {string[]} entryPoints
 * @param {import("esbuild").BuildOptions} options
 */
async function remake(folder, entryPoints, options = {}) {
  const { metafile } = await build({
    ...options,
    absWorkingDir: resolve("static"),
    entryPoints,
    outbase: ".",
    outdir: resolve(target, folder),
    target: TARGET,
    charset: "utf8",
    metafile: true,
  });
  const hashOf = (/** @type {string} */ path) =>
    createHash("sha256")
      .update(readFileSync(`static/${path}`))
      .digest("hex");
  return Object.fromEntries(Object.keys(metafile.inputs).map((path) => [path, hashOf(path)]));
}

/** @param {string[]} entryPoints each is joined to what it imports */
const join = (...entryPoints) =>
  remake("joined", entryPoints, {
    bundle: true,
    splitting: true,
    format: "esm",
    chunkNames: "js/shared-[hash]",
  });

const sheets = readdirSync("static/css").filter((name) => name.endsWith(".css"));
const sources = {
  lowered: await remake(
    "lowered",
    sheets.map((name) => `css/${name}`),
  ),
  joined: {
    // The page and the editor, which comes later, must share one copy of editor/edits.js.
    ...(await join("js/main.js", "js/editor/editor.js", "css/lecture.css")),
    ...(await join("js/python/worker/worker.js")),
  },
};
writeFileSync(`${target}/sources.json`, JSON.stringify(sources));
