// Choosing a scenario.

/** @import { ScenarioList, Listed } from "./types.js" */

import { dialog, make, showDialog } from "./dom.js";
import { order } from "./server.js";

/**
 * @param {string} title
 * @param {string} note
 * @param {Listed[]} entries
 */
function section(title, note, entries) {
  const buttons = entries.map(({ place, name, about }) => {
    const onclick = () => order({ do: "open", place }).then(() => dialog.close());
    return make("button", { type: "button", onclick }, make("b", {}, name), about);
  });
  const body = [make("p", { className: "note" }, note), make("div", { className: "scenarios" }, ...buttons)];
  return entries.length > 0 ? [make("h3", {}, title), ...body] : [];
}

/** @param {ScenarioList} scenarios */
export function showScenarios({ files, examples }) {
  showDialog("Open a scenario", [
    ...section("In this folder", "Unsaved moves are kept for each.", files),
    ...section("Examples", "Opening one copies it into scenarios/, and never over a file of yours.", examples),
  ]);
}

export function areScenariosShown() {
  return dialog.open && dialog.querySelector(".scenarios") !== null;
}
