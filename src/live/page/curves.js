// Picking a player on a curve, with the pointer or the arrow keys, and opening their story.

import { byId, dialog, make, showDialog } from "./dom.js";
import { request } from "./server.js";

const REACH_IN_PIXELS = 40;

const results = byId("results");
const tip = byId("tip");

/** @type {SVGCircleElement | undefined} */
let picked;

/** @param {Element} spot */
function centre(spot) {
  const { x, y, width, height } = spot.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @param {Event} event */
function spotsAround({ target }) {
  const chart = target instanceof Element ? target.closest(".curves") : null;
  return [...(chart?.querySelectorAll("circle") ?? [])].filter((circle) => circle.dataset.token);
}

/** @param {SVGCircleElement | undefined} spot */
function pick(spot) {
  picked?.classList.remove("picked");
  picked = spot;
  tip.hidden = !spot;
  if (!spot) return;
  spot.classList.add("picked");
  tip.replaceChildren(make("b", {}, spot.dataset.label ?? ""), "Open this player's story");
  const { x, y } = centre(spot);
  tip.style.left = `${Math.min(x + 14, innerWidth - tip.offsetWidth - 8)}px`;
  tip.style.top = `${y + 14}px`;
}

/** A redraw takes the mark off, and may have moved the spot. */
export function pickAgain() {
  pick(picked?.isConnected && picked.dataset.token ? picked : undefined);
}

/** @param {MouseEvent} event */
function pickNearest(event) {
  const distances = spotsAround(event).map((spot) => {
    const { x, y } = centre(spot);
    return { spot, distance: Math.hypot(x - event.clientX, y - event.clientY) };
  });
  const [nearest] = distances.sort((one, other) => one.distance - other.distance);
  pick(nearest && nearest.distance < REACH_IN_PIXELS ? nearest.spot : undefined);
}

async function tell() {
  if (!picked) return;
  const { token, label = "" } = picked.dataset;
  const body = make("div", { className: "story" }, "Finding the player…");
  tip.hidden = true;
  showDialog(label, [body]);
  try {
    /** @type {{ title: string, html: string }} */
    const story = await (await request("story", token)).json();
    body.innerHTML = story.html;
    body.prepend(make("p", { className: "note" }, story.title));
  } catch (error) {
    body.textContent = error instanceof Error ? error.message : "";
  }
}

results.addEventListener("pointermove", pickNearest);
results.addEventListener("click", (event) => {
  pickNearest(event);
  tell();
});
results.addEventListener("keydown", (event) => {
  const spots = spotsAround(event);
  const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
  if (spots.length === 0 || (!step && event.key !== "Enter")) return;
  event.preventDefault();
  const place = picked ? spots.indexOf(picked) : -1;
  if (step) pick(spots.at(place < 0 ? 0 : (place + step) % spots.length));
  else tell();
});
for (const name of ["pointerleave", "focusout", "scroll"]) {
  results.addEventListener(name, () => dialog.open || pick(undefined));
}
