// Usage: node pack/bundle.js TARGET, beside a copy of static/ that has its vendor/ folder.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

const target = resolve(process.argv[2]);

/**
 * Joins each of our own entry points to what it imports, and returns the files that were read.
 * @param {string[]} entryPoints
 */
async function join(...entryPoints) {
  const { metafile } = await build({
    absWorkingDir: resolve("static"),
    entryPoints,
    outbase: ".",
    outdir: target,
    chunkNames: "js/shared-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    charset: "utf8",
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

// The page and the editor, which comes later, must share one copy of editor/edits.js.
const inputs = [
  ...(await join("js/main.js", "js/editor/editor.js", "css/lecture.css")),
  ...(await join("js/worker/worker.js")),
];
const hashes = inputs.map((path) => [
  path,
  createHash("sha256")
    .update(readFileSync(`static/${path}`))
    .digest("hex"),
]);
writeFileSync(`${target}/.sources.json`, JSON.stringify(Object.fromEntries(hashes)));
