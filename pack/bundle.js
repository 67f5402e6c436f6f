// Usage: node pack/bundle.js TARGET, beside a copy of static/.
// Makes the scripts and styles that sites ship, for the oldest browsers that they must work in.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { TARGET } from "./floor.js";

/**
 * @param {string} folder
 * @param {import("esbuild").BuildOptions} options
 */
const make = (folder, options) =>
  build({
    absWorkingDir: resolve("static"),
    outdir: resolve(process.argv[2], folder),
    target: TARGET,
    charset: "utf8",
    ...options,
  });

/**
 * @param {Record<string, string>} entryPoints
 * @param {import("esbuild").BuildOptions} options
 */
const scripts = (entryPoints, options) =>
  make("site/pizarra", { entryPoints, bundle: true, minify: true, ...options });

const features = readdirSync("static/js/features", { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => [`features/${name}`, `js/features/${name}/main.js`]);

await Promise.all([
  // A page opened from disk can load only classic scripts.
  scripts({ start: "js/lecture/start/main.js" }, { format: "iife", target: "es5" }),
  scripts(
    {
      lecture: "js/lecture/main.js",
      alone: "js/lecture/alone/main.js",
      front: "js/front/main.js",
      speaker: "js/lecture/speaker/main.js",
      preview: "js/lecture/preview.js",
      ...Object.fromEntries(features),
    },
    { format: "iife", define: { "import.meta.url": "location.href" } },
  ),
  // These need a server anyway, and a module hands over its exports without a global.
  scripts(
    {
      "worker/worker": "js/python/worker/worker.js",
      "features/audience/worker": "js/features/audience/worker.js",
      editor: "js/widget/editor/editor.js",
      qr: "uqr",
    },
    { format: "esm" },
  ),
  // Each sheet without its nesting; and a lecture's in one file, for decks that replace none.
  make("site/css", { entryPoints: ["css/**/*.css"] }),
  make("joined/css", { entryPoints: ["css/lecture.css"], bundle: true }),
]);
