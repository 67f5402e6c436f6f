// A click turns a link to a hosted film or page into its frame, until the slide is left.
import { closest, create, one } from "../../shared/dom.js";
import { whenStarted } from "../started.js";

whenStarted(() => {
  document.addEventListener("click", (event) => {
    const link = closest(event, ".reveal:not(.overview) a.hosted");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const frame = create("iframe", {
      className: "hosted",
      title: one(link, "b").textContent || one(link, "small").textContent,
      allow: "autoplay; fullscreen; picture-in-picture; encrypted-media",
      referrerPolicy: "strict-origin", // YouTube plays for no page that hides its host
    });
    frame.style.cssText = link.style.cssText;
    if (link.dataset.sandbox !== undefined) frame.sandbox.value = link.dataset.sandbox;
    frame.src = link.dataset.frame ?? "";
    link.replaceWith(frame);

    // A click in a film takes the keys, and so the clicker, away from the slides.
    const takeKeysBack = () => setTimeout(() => document.activeElement === frame && frame.blur());
    if (frame.src.includes("autoplay=1")) addEventListener("blur", takeKeysBack);
    const close = () => {
      frame.replaceWith(link);
      removeEventListener("blur", takeKeysBack);
      Reveal.off("slidechanged", close);
    };
    Reveal.on("slidechanged", close);
  });
});
