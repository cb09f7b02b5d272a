// A family's cells as a grid, with a slider for the one that is picked.

/** @import { Grid, GridRow, Slider } from "./types.js" */

import { make, whole } from "./dom.js";
import { box, inWords, sliderRow } from "./slider.js";

const MOST_CELLS = 2000;

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * `null` if no cell is wanted.
 * @param {string} path
 * @param {Grid} grid
 * @param {(slider: Slider) => boolean} isWanted
 */
export function familyGrid(path, grid, isWanted) {
  const rows = grid.rows.filter((row) => row.cells.some((cell) => cell && isWanted(cell)));
  const shown = rows.slice(0, Math.ceil(MOST_CELLS / grid.columns.length));
  const first = shown[0]?.cells.find((cell) => cell && isWanted(cell));
  if (!first) return null;
  const picked = make("div", { className: "picked" });
  const body = make("tbody", { onkeydown: walk });
  // Tab stops at one cell only, and goes on to its slider.
  const pick = (/** @type {Slider} */ cell) => {
    for (const input of body.querySelectorAll("input")) input.tabIndex = input.dataset.key === cell.key ? 0 : -1;
    picked.replaceChildren(sliderRow(cell, cell.key.slice(`${path}.rows.`.length)));
  };
  body.append(...shown.map((row, place) => tableRow(row, shown[place - 1]?.member !== row.member, pick)));
  pick(first);
  const headings = ["", ...grid.columns].map((column) => make("th", { scope: "col" }, inWords(column)));
  const table = make("table", {}, make("thead", {}, make("tr", {}, ...headings)), body);
  const rest = rows.length - shown.length;
  return make(
    "div",
    { className: "family" },
    make("div", { className: "cells" }, table),
    picked,
    rest > 0 && make("p", { className: "comment" }, `Search to see the other ${whole(rest)} rows.`),
  );
}

/**
 * @param {GridRow} row
 * @param {boolean} startsMember
 * @param {(cell: Slider) => void} pick
 */
function tableRow(row, startsMember, pick) {
  const cells = row.cells.map((cell) => {
    const input = cell && box(cell, `cell:${cell.key}`);
    input?.addEventListener("focus", () => cell && pick(cell));
    return make("td", {}, input);
  });
  const level = make("span", { className: "level" }, String(row.level ?? ""));
  const name = make("th", { scope: "row" }, make("div", {}, make("span", {}, inWords(row.member)), level));
  return make("tr", { className: startsMember ? "first" : "" }, name, ...cells);
}

/**
 * Arrow keys lead to the next filled cell, unless they are wanted within the text.
 * @param {KeyboardEvent} event
 */
function walk(event) {
  const [step, input] = [STEPS[event.key], event.target];
  if (!step || !(input instanceof HTMLInputElement)) return;
  const [down, right] = step;
  const isAllSelected = input.selectionStart === 0 && input.selectionEnd === input.value.length;
  const [cell, row, table] = [input.closest("td"), input.closest("tr"), input.closest("table")];
  if ((right && !isAllSelected) || !cell || !row || !table) return;
  event.preventDefault();
  for (let distance = 1; ; distance++) {
    const next = table.rows[row.rowIndex + distance * down]?.cells[cell.cellIndex + distance * right];
    const found = next?.querySelector("input");
    if (!next || found) return found?.focus();
  }
}
