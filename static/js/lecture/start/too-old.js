// Tells a browser below our floor that it is.
var classes = document.documentElement.classList;
var isNewEnough =
  "DecompressionStream" in window && // Safari 16.4
  CSS.supports("color", "color-mix(in srgb, red, red)") && // Chrome 111
  CSS.supports("selector(:has(*))"); // Firefox 121

function showNotice() {
  var notice = document.querySelector(".too-old");
  if (!notice) return; // only lectures have one
  classes.add("outdated");
  notice.removeAttribute("hidden");
  notice.getElementsByTagName("button")[0].onclick = () => {
    notice?.setAttribute("hidden", "");
    classes.remove("outdated");
  };
  // Where reveal.js cannot start, the slides follow one another down the page, as with no scripts.
  addEventListener("load", () => {
    if (!document.querySelector(".reveal .backgrounds")) classes.remove("scripted");
  });
}

if (!isNewEnough) document.addEventListener("DOMContentLoaded", showNotice);
