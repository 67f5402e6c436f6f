// The HTML that shows a widget's own page inside another site, as the share dialog offers it.
import { create, one } from "../../shared/dom.js";
import { queryOf } from "../address.js";
import { SlideText } from "../find/text.js";

/**
 * @param {HTMLElement} offer the dialog's part for this
 * @param {import("../address.js").Widgets} widgets
 * @param {string} lecture its public address
 */
export function offerFrames(offer, widgets, lecture) {
  const slide = Reveal.getCurrentSlide();
  /** @type {Record<string, string>} */
  const pages = JSON.parse(offer.dataset.pages ?? "{}");
  const frames = [...widgets]
    .filter(([, { element }]) => slide.contains(element))
    .map(([id, widget]) => {
      const page = encodeURIComponent(pages[id]) + queryOf(new Map([[id, widget]]));
      const frame = create("iframe", {
        src: new URL(page, lecture).href,
        title: new SlideText(slide).title || id,
        width: "100%",
        height: "560",
      });
      frame.setAttribute("style", "border: 0");
      frame.setAttribute("loading", "lazy");
      return frame.outerHTML;
    });
  offer.hidden = !frames.length;
  one(offer, "code").textContent = frames.join("\n");
}
