// The answers, how far they have sharpened, and any mistake that stands in their way.

/** @import { Parts } from "./types.js" */

import { byId, redraw, whole } from "./dom.js";
import { isUpToDate } from "./server.js";

/** @param {string} html */
export function showResults(html) {
  redraw(byId("results"), html);
  const count = (/** @type {string} */ word) => byId("results").querySelectorAll(`.badge.${word}`).length;
  const worst = ["fail", "unsure", "open", "pass"].find(count);
  const checks = worst && `${count(worst)} ${count(worst) === 1 ? "check" : "checks"}`;
  const verb = worst === "fail" || worst === "pass" ? `${worst}ing` : worst;
  Object.assign(byId("tally"), { hidden: !worst, className: `badge ${worst}`, textContent: `${checks} ${verb}` });
}

/** @param {Parts} all */
export function showStatus({ results, moves, fileMistake, playMistake }) {
  const mistake = fileMistake ?? playMistake?.text;
  byId("mistake").hidden = !mistake;
  byId("mistake-text").textContent = mistake ?? "";
  const what = fileMistake ? "The files have a mistake." : "These numbers cannot be played.";
  byId("mistake-title").textContent = results ? `${what} Below is the last result without one.` : what;

  const isCurrent = results && results.revision === moves?.revision && isUpToDate(results.revision);
  const sharpness = isCurrent ? (results.isSettled ? "settled" : "rough") : "working";
  byId("status").dataset.state = mistake ? "mistake" : sharpness;
  if (!results) {
    byId("played").textContent = mistake ? "Nothing played" : "Playing";
    return;
  }
  const isWhole = results.playthroughs === results.of;
  const played = `${isWhole ? "" : `${whole(results.playthroughs)} of `}${whole(results.of)} playthroughs`;
  byId("played").textContent = isWhole && !results.isSettled ? `${played}, judging` : played;
  // Intervals narrow with the root of the sample.
  const meter = results.isSettled ? 1 : 0.9 * Math.sqrt(results.playthroughs / results.of);
  byId("meter").setAttribute("value", String(meter));
}
