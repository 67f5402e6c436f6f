/** Mermaid's theme variables, from the deck's own colours in each theme. */
export function themes() {
  const root = document.documentElement;
  const chosen = root.dataset.theme;
  const [light, dark] = ["light", "dark"].map((theme) => {
    root.dataset.theme = theme;
    return variables(getComputedStyle(root), theme === "dark");
  });
  if (chosen) root.dataset.theme = chosen;
  else delete root.dataset.theme;
  return { light, dark };
}

const SERIES = ["gold", "blue", "green", "red", "purple", "teal", "orange", "pink"];

/**
 * @param {CSSStyleDeclaration} style
 * @param {boolean} darkMode
 */
function variables(style, darkMode) {
  const pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  // Through a pixel, as a deck may spell a colour in ways that Mermaid cannot read.
  const color = (/** @type {string} */ name) => {
    pen.fillStyle = style.getPropertyValue(`--${name}`).trim();
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
    return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
  };
  const series = SERIES.map((name) => color(`data-${name}`));
  return {
    darkMode,
    fontFamily: style.getPropertyValue("--sans"),
    background: color("paper"),
    primaryColor: color("gold-wash"),
    primaryBorderColor: color("gold"),
    primaryTextColor: color("ink"),
    secondaryColor: color("card"),
    tertiaryColor: color("card"),
    tertiaryBorderColor: color("rule"),
    textColor: color("ink"),
    lineColor: color("muted"),
    edgeLabelBackground: color("paper"),
    noteBkgColor: color("card"),
    noteTextColor: color("ink"),
    noteBorderColor: color("grey"),
    pieSectionTextColor: color("paper"),
    pieStrokeColor: color("paper"),
    pieOuterStrokeColor: color("paper"),
    pieOpacity: 1,
    useGradient: false,
    dropShadow: "none",
    xyChart: { plotColorPalette: series.join() },
    ...Object.fromEntries(series.map((each, index) => [`pie${index + 1}`, each])),
  };
}
