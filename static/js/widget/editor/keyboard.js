// A phone's keyboard covers the page without making it any shorter. This tells css/editor.css how
// much of the page is out of sight, above and below.

export function followKeyboard() {
  const follow = () => {
    const { offsetTop = 0, height = innerHeight, scale = 1 } = visualViewport ?? {};
    const below = document.documentElement.clientHeight - height - offsetTop;
    // A page that is zoomed is not covered.
    const [top, bottom] = scale > 1.01 ? [0, 0] : [offsetTop, Math.max(0, below)];
    document.body.style.setProperty("--unseen-top", `${top}px`);
    document.body.style.setProperty("--unseen-bottom", `${bottom}px`);
    document.body.toggleAttribute("data-keyboard", top + bottom > 100);
  };
  for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, follow);
  follow();
}
