// Choosing a scenario.

/** @import { Shelf, Shelved } from "./types.js" */

import { dialog, make, showDialog } from "./dom.js";
import { order } from "./server.js";

/**
 * @param {string} title
 * @param {string} note
 * @param {Shelved[]} entries
 */
function section(title, note, entries) {
  const buttons = entries.map(({ place, name, about }) => {
    const onclick = () => order({ do: "open", place }).then(() => dialog.close());
    return make("button", { type: "button", onclick }, make("b", {}, name), about);
  });
  const body = [make("p", { className: "note" }, note), make("div", { className: "shelf" }, ...buttons)];
  return entries.length > 0 ? [make("h3", {}, title), ...body] : [];
}

/** @param {Shelf} shelf */
export function showShelf({ files, examples }) {
  showDialog("Open a scenario", [
    ...section("In this folder", "Unsaved moves are kept for each.", files),
    ...section("Examples", "Opening one copies it into scenarios/, and never over a file of yours.", examples),
  ]);
}

export function isShelfShown() {
  return dialog.open && dialog.querySelector(".shelf") !== null;
}
