// A QR code and a link that open this slide, with its controls as they are.

import { all, one } from "../../shared/dom.js";
import { queryOf } from "../address.js";
import { toggleDialog } from "../dialogs.js";
import { quotedOn, usesOwnFile } from "../prose.js";
import { hasNoOrigin } from "../start/screen.js";
import { offerFrames } from "./embed.js";
import { drawCode, IS_LOCAL, PAGE } from "./qr.js";

/** @typedef {import("../../widget/widget.js").Widget} Widget */

/**
 * Returns the function that opens or closes the dialog.
 * @param {import("../address.js").Widgets} widgets
 */
export function enableSharing(widgets) {
  const dialog = /** @type {HTMLDialogElement} */ (one(document, "dialog.share:not(.audience)"));
  const field = one(dialog, ".address");
  const copies = all(dialog, "[data-action=copy], [data-action=copy-frame]");
  one(dialog, ".local").hidden = !IS_LOCAL;

  const update = async () => {
    const here = widgetsHere(widgets);
    const link = `${PAGE}${queryOf(here)}#${Reveal.getSlidePath()}`;
    const [edited, ownFile] = [isEdited, usesOwnFile].map((is) => [...here.values()].some(is));
    one(dialog, ".same").hidden = edited || ownFile;
    one(dialog, ".edited").hidden = !edited;
    one(dialog, ".own-file").hidden = !ownFile;
    field.textContent = link;
    field.setAttribute("href", link);
    for (const offer of all(dialog, ".embed")) offerFrames(offer, widgets, PAGE);
    for (const copy of copies) copy.classList.remove("copied");
    dialog.dataset.code = await drawCode(one(dialog, ".code"), link);
  };
  for (const copy of copies) {
    const source = copy.closest(".embed")?.querySelector("code") ?? field;
    copy.hidden = !navigator.clipboard; // browsers offer it only over HTTPS
    copy.addEventListener("click", () => {
      navigator.clipboard.writeText(source.textContent ?? "").then(
        () => copy.classList.add("copied"),
        () => getSelection()?.selectAllChildren(source),
      );
    });
  }

  const follow = () => dialog.open && update();
  return () => {
    if (hasNoOrigin || !toggleDialog("dialog.share:not(.audience)")) return;
    dialog.dataset.code = "loading";
    // A slider may be playing, or be moved from the speaker page.
    for (const widget of widgets.values()) widget.addEventListener("change", follow);
    update();
  };
}

/**
 * Only the widgets that this slide shows or quotes, since a short link makes a code that scans.
 * @param {import("../address.js").Widgets} widgets
 */
function widgetsHere(widgets) {
  const slide = Reveal.getCurrentSlide();
  const quoted = quotedOn(one(slide, ".sheet"));
  const here = [...widgets].filter(
    ([id, { element }]) => slide.contains(element) || quoted.includes(id),
  );
  return new Map(here);
}

/** @param {Widget} widget */
const isEdited = (widget) => Boolean(widget.spec.workshop?.isEdited(widget));
