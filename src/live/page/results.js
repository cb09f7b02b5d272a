// The answers, how far they have sharpened, and any mistake that stands in their way.

/** @import { Parts, Results } from "./types.js" */

import { byId, make, redraw, whole } from "./dom.js";
import { isUpToDate } from "./server.js";

/** Cards that are out of sight wait until the results have stood still for this long. */
const PAUSE = 400;

const slots = byId("results");
/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();
/** @type {string[]} */
let cards = [];
let timer = 0;

/** @param {boolean} isAll Otherwise, only those in sight. */
function drawCards(isAll) {
  const isWanted = (/** @type {Element} */ slot) => {
    const { top, bottom } = slot.getBoundingClientRect();
    return isAll || !drawn.has(slot) || (bottom >= 0 && top <= innerHeight);
  };
  const wanted = [...slots.children].map(isWanted);
  for (const [place, html] of cards.entries()) {
    const slot = slots.children[place];
    if (!slot || !wanted[place] || drawn.get(slot) === html) continue;
    redraw(slot, html);
    drawn.set(slot, html);
    slot.classList.toggle("narrow", slot.querySelector(".topic:not(.drawn)") !== null);
  }
}

slots.addEventListener("scroll", () => drawCards(false));

/** @param {Results | null} results */
export function showResults(results) {
  cards = results?.cards ?? [];
  while (slots.children.length > cards.length) slots.lastChild?.remove();
  while (slots.children.length < cards.length) slots.append(make("div", {}));
  drawCards(results?.isSettled ?? true);
  clearTimeout(timer);
  timer = setTimeout(() => drawCards(true), PAUSE);
  showTally(results?.verdicts ?? []);
}

/** @param {string[]} verdicts */
function showTally(verdicts) {
  const count = (/** @type {string} */ word) => verdicts.filter((verdict) => verdict === word).length;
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
