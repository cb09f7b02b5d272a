// One number's controls: its slider, its box, and the button that resets it.

/** @import { Lever, Slider } from "./types.js" */

import { button, make, prose, toast } from "./dom.js";
import { order, send } from "./server.js";

/** @type {Map<string, number>} The numbers that differ from the files, by key. */
export const moved = new Map();

/** @type {Set<string>} The keys of those that "Fix it" may change. */
export const ticked = new Set();

/** @type {WeakMap<Element, () => void>} What makes each control show its number as it now is. */
const updates = new WeakMap();

let gesture = crypto.randomUUID();

function endGesture() {
  gesture = crypto.randomUUID();
}

export function updateControls() {
  for (const control of document.querySelectorAll("[data-key]")) updates.get(control)?.();
}

/** @param {Slider} slider */
function current(slider) {
  return moved.get(slider.key) ?? slider.value;
}

/** @param {number} number */
function tidy(number) {
  return Number(number.toPrecision(15));
}

/**
 * @param {Slider} slider
 * @param {number} value
 */
function written(slider, value) {
  return slider.isPercent ? `${tidy(100 * value)}%` : String(value);
}

/**
 * A bare number in a box that shows a percentage is one too.
 * @param {Slider} slider
 * @param {string} text
 */
function read(slider, text) {
  const digits = text.replace(/[\s_]/g, "").replace(/%$/, "");
  const number = digits ? Number(digits) : Number.NaN;
  return slider.isPercent || text.includes("%") ? tidy(number / 100) : number;
}

/**
 * The range grows to take in a number that was typed beyond it.
 * @param {Slider} slider
 */
export function rangeOf(slider) {
  const inSteps = current(slider) / slider.step;
  const min = current(slider) < slider.min ? tidy(Math.floor(inSteps) * slider.step) : slider.min;
  return { min, max: Math.max(slider.max, current(slider)) };
}

/**
 * @param {Slider} slider
 * @param {number} value
 */
function move(slider, value) {
  if (value === slider.value) moved.delete(slider.key);
  else moved.set(slider.key, value);
  for (const control of document.querySelectorAll(`[data-key="${CSS.escape(slider.key)}"]`)) updates.get(control)?.();
  send({ do: "move", key: slider.key, value, gesture }).catch(toast);
}

/**
 * @param {HTMLElement} control
 * @param {Slider} slider
 * @param {() => void} update
 */
function bind(control, slider, update) {
  control.dataset.key = slider.key;
  updates.set(control, () => {
    control.classList.toggle("changed", moved.has(slider.key));
    control.classList.toggle("ticked", ticked.has(slider.key));
    update();
  });
  updates.get(control)?.();
}

/**
 * @param {Slider} slider
 * @param {string} id
 */
export function box(slider, id) {
  const input = make("input", { id, className: "box", ariaLabel: slider.key, autocomplete: "off", spellcheck: false });
  // What is being typed differs from the default, and is left alone until it is entered.
  const show = () => {
    input.defaultValue = written(slider, current(slider));
    input.value = input.defaultValue;
  };
  input.onchange = () => {
    const value = read(slider, input.value);
    endGesture();
    if (Number.isFinite(value)) move(slider, value);
    else toast(`“${input.value}” is not a number. Write one as 10000, 0.5 or 15%.`);
    endGesture();
    show();
  };
  input.onfocus = () => input.select();
  input.addEventListener("keydown", (event) => event.key === "Escape" && show());
  bind(input, slider, () => input.value === input.defaultValue && show());
  return input;
}

/** @param {Slider} slider */
function track(slider) {
  const input = make("input", { id: `slider:${slider.key}`, type: "range", ariaLabel: slider.key });
  input.step = String(slider.step);
  input.oninput = () => move(slider, input.valueAsNumber);
  input.onchange = endGesture;
  bind(input, slider, () => {
    const { min, max } = rangeOf(slider);
    // Shrinking it under the hand would move the number again.
    input.min = String(Math.min(min, Number(input.min || min)));
    input.max = String(Math.max(max, Number(input.max || max)));
    input.value = String(current(slider));
    input.ariaValueText = written(slider, current(slider));
    const place = (/** @type {number} */ value) =>
      String((value - Number(input.min)) / (Number(input.max) - Number(input.min)));
    input.style.setProperty("--saved", place(slider.value));
    input.style.setProperty("--now", place(current(slider)));
  });
  return input;
}

/** @param {Slider} slider */
function tick(slider) {
  const input = make("input", { type: "checkbox", className: "knob", ariaLabel: `Let ${slider.key} change` });
  input.onchange = () => {
    if (input.checked) ticked.add(slider.key);
    else ticked.delete(slider.key);
    updateControls();
  };
  bind(input, slider, () => {
    input.checked = ticked.has(slider.key);
  });
  return input;
}

/** @param {string} path */
export function inWords(path) {
  return path.replaceAll("_", " ").replaceAll(".", " · ");
}

/**
 * @param {Slider} slider
 * @param {string} name The part of its key that no heading tells.
 * @param {Lever} [lever]
 */
export function sliderRow(slider, name, lever) {
  const [range, saved] = [track(slider), written(slider, slider.value)];
  const reset = button("↺", () => order({ do: "reset", key: slider.key }).then(() => range.focus()), "reset");
  Object.assign(reset, { title: `Back to ${saved}`, ariaLabel: `Reset ${slider.key} to ${saved}` });
  const title = `${slider.key}\n${slider.place ?? "Left at its default"}`;
  const label = make("label", { htmlFor: range.id, title }, inWords(name), make("s", {}, saved));
  const effect = lever && make("div", { className: "effect" }, make("meter", { value: lever.strength }), lever.effect);
  const row = make(
    "div",
    { className: slider.place || lever ? "row" : "row default" },
    make("div", { className: "name" }, tick(slider), label),
    range,
    box(slider, `box:${slider.key}`),
    reset,
    effect ?? null,
    slider.comment !== null && make("p", { className: "comment" }, ...prose(slider.comment)),
  );
  bind(row, slider, () => {});
  return row;
}
