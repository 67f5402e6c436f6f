// The oldest browsers that a site must work in, by MDN's names. See docs/runtime.md.
export const FLOOR = { safari: "16.4", safari_ios: "16.4", chrome: "112", firefox: "121" };

/** The same, by esbuild's names. */
export const TARGET = Object.entries(FLOOR).map(
  ([browser, version]) => browser.replace("safari_", "") + version,
);
