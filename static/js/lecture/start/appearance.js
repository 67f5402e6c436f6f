// Chooses the theme and the layout.
import { hasNoOrigin, isOnDisk, isPhone, PHONE } from "./screen.js";

var THEME_KEY = "pizarra:theme";
var root = document.documentElement;

var chooseLayout = () => root.classList.toggle("phone", isPhone());
matchMedia(PHONE).addEventListener("change", chooseLayout);
chooseLayout();
root.classList.add("scripted");
root.classList.toggle("on-disk", isOnDisk);
root.classList.toggle("no-origin", hasNoOrigin);

try {
  root.dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
} catch {
  // Storage is blocked: the system's theme applies.
}
document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest("[data-action=theme]"))) return;
  var prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  var isDark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark;
  root.dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem(THEME_KEY, root.dataset.theme);
  } catch {
    // Storage is blocked: the choice lasts until the next page.
  }
});
