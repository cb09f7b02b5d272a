// The list of all numbers: its groups, its search, and its order.

/** @import { Group, Lever, Moves, Slider, Sliders } from "./types.js" */

import { button, byId, make, prose, whole } from "./dom.js";
import { familyGrid } from "./family.js";
import { order } from "./server.js";
import { inWords, moved, sliderRow, updateControls } from "./slider.js";

const MOST_SLIDERS = 1000;

const list = byId("numbers");
const search = /** @type {HTMLInputElement} */ (byId("search"));
const onlyChanged = byId("only-changed");

/** @type {Sliders | null} */
let sliders = null;
/** @type {Lever[]} */
let levers = [];
/** @type {string[]} */
let addedPolicies = [];
/** @type {Map<string, Slider>} */
export const byKey = new Map();

/** @param {Sliders | null} fresh */
export function showSliders(fresh) {
  if (fresh?.name !== sliders?.name) levers = [];
  sliders = fresh;
  byKey.clear();
  for (const group of fresh?.groups ?? []) {
    const cells = group.grid?.rows.flatMap((row) => row.cells) ?? [];
    for (const slider of [...group.sliders, ...cells]) if (slider) byKey.set(slider.key, slider);
  }
  draw();
}

/** @param {Moves} moves */
export function showMoves(moves) {
  const numbers = Object.entries(moves.numbers);
  const hasMore = onlyChanged.ariaPressed === "true" && numbers.some(([key]) => !moved.has(key));
  const differs = numbers.length !== moved.size || numbers.some(([key, value]) => moved.get(key) !== value);
  moved.clear();
  for (const [key, value] of numbers) moved.set(key, value);
  if (hasMore || String(addedPolicies) !== String(moves.policies)) {
    addedPolicies = moves.policies;
    draw();
  } else if (differs) {
    updateControls();
  }
}

/** @param {Lever[]} strongestFirst */
export function sortBy(strongestFirst) {
  levers = strongestFirst;
  drawFromTheTop();
}

/**
 * @param {Slider} slider
 * @param {Group} [group]
 */
function isWanted(slider, group) {
  const text = `${slider.key} ${slider.comment ?? ""} ${group?.comment ?? ""}`.toLowerCase();
  const words = search.value.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word)) && (onlyChanged.ariaPressed !== "true" || moved.has(slider.key));
}

/**
 * @param {string} title
 * @param {(Node | null | false)[]} content
 * @param {Node | null} [action]
 */
function section(title, content, action = null) {
  return make("section", {}, make("div", { className: "heading" }, make("h2", {}, title), action), ...content);
}

function leading() {
  const policies = addedPolicies.map((key) =>
    section(
      inWords(key),
      [make("p", { className: "comment" }, "Found by a search, and not saved yet.")],
      button("Remove", () => order({ do: "reset", key }), "small"),
    ),
  );
  const rows = levers.map((lever) => {
    const slider = byKey.get(lever.key);
    return slider && isWanted(slider) ? sliderRow(slider, slider.key, lever) : null;
  });
  const unsort = button("Unsort", () => sortBy([]), "small");
  return rows.some(Boolean) ? [...policies, section("What matters most", rows, unsort)] : policies;
}

function groups() {
  const sorted = new Set(levers.map((lever) => lever.key));
  let room = MOST_SLIDERS;
  const sections = (sliders?.groups ?? []).flatMap((group) => {
    const wanted = group.sliders.filter((slider) => !sorted.has(slider.key) && isWanted(slider, group));
    const rows = wanted.slice(0, Math.max(room, 0)).map((it) => sliderRow(it, it.key.slice(group.path.length + 1)));
    room -= wanted.length;
    const grid = group.grid && familyGrid(group.path, group.grid, (cell) => isWanted(cell));
    const comment = group.comment !== null && make("p", { className: "comment" }, ...prose(group.comment));
    return rows.length > 0 || grid ? [section(inWords(group.path), [comment, grid, ...rows])] : [];
  });
  const notes = [
    room < 0 && `Search to see the other ${whole(-room)} numbers.`,
    sliders?.cellsLeftOut &&
      `Another ${whole(sliders.cellsLeftOut)} cells are too many to show. A column's scale moves them all.`,
  ];
  return [...sections, ...notes.flatMap((note) => (note ? [make("p", { className: "empty" }, note)] : []))];
}

function draw() {
  const focused = list.contains(document.activeElement) ? document.activeElement?.id : null;
  const scrollers = () => [list, ...list.querySelectorAll(".cells")];
  const scrolled = scrollers().map((scroller) => ({ left: scroller.scrollLeft, top: scroller.scrollTop }));
  list.replaceChildren(...leading(), ...groups());
  if (sliders && !list.firstChild) list.append(make("p", { className: "empty" }, "No number fits."));
  for (const [place, scroller] of scrollers().entries()) scroller.scrollTo(scrolled[place]);
  if (!focused) return;
  // A cell has a slider only once it is picked.
  document.getElementById(focused.replace(/^\w+:/, "cell:"))?.focus({ preventScroll: true });
  document.getElementById(focused)?.focus({ preventScroll: true });
}

function drawFromTheTop() {
  draw();
  list.scrollTop = 0;
}

search.oninput = drawFromTheTop;
search.onkeydown = (event) => {
  const first = list.querySelector("input[type=range]");
  if (event.key === "Enter" && first instanceof HTMLElement) first.focus();
};
onlyChanged.onclick = () => {
  onlyChanged.ariaPressed = String(onlyChanged.ariaPressed !== "true");
  drawFromTheTop();
};
