// The script that every page runs before its first paint. So that any browser can parse it, these
// files use only what esbuild can turn into JavaScript of 2009: `var`, and no `const` or `let`.
import "./too-old.js";
import "./appearance.js";
import "./first-slide.js";
