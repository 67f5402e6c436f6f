// Tells a browser below our floor that it is. So that any can parse it, this is JavaScript of 2009.
// biome-ignore-all lint/complexity: arrow functions and optional chains are newer than that
(function () {
  var isNewEnough =
    "DecompressionStream" in window && // Safari 16.4
    CSS.supports("color", "color-mix(in srgb, red, red)") && // Chrome 111
    CSS.supports("selector(:has(*))"); // Firefox 121
  if (isNewEnough) return;

  var notice = /** @type {HTMLElement} */ (document.querySelector(".too-old"));
  var classes = document.documentElement.classList;
  classes.add("outdated");
  notice.removeAttribute("hidden");
  refit();
  notice.getElementsByTagName("button")[0].onclick = function () {
    notice.setAttribute("hidden", "");
    classes.remove("outdated");
    refit();
  };
  // Where reveal.js cannot start, the slides follow one another down the page, as with no scripts.
  addEventListener("load", function () {
    if (!document.querySelector(".reveal[role=application]")) classes.remove("scripted");
  });

  function refit() {
    if (document.querySelector(".reveal.ready")) Reveal.layout();
  }
})();
