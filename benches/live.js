// How soon the page of `sim live` redraws after a move, and whether its memory stays flat. `docs/speed.md` has the command.

import { readFileSync } from "node:fs";
import { launchBrowser, Studio, settled } from "../tests/browser/support.js";

const MOVES = 60;
const MOVES_FOR_MEMORY = 10_000;
const GAMES = [
  ["first", "grid.tiers.far.cost"],
  ["expansion", "grid.tiers.outer.cost"],
  ["mod_grid", "grid.tiers.outer.cost"],
  ["examples/village", "constants.timer_scale"],
];

/** Runs in the page. From the slider's event until the frame with that move's first results has been painted. */
function timeOneMove([key, factor]) {
  const [slider, status] = [`slider:${key}`, "status"].map((id) => document.getElementById(id));
  slider.dataset.saved ??= slider.value;
  return new Promise((resolve) => {
    const began = performance.now();
    const observer = new MutationObserver(() => {
      if (status.dataset.state === "working") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    });
    observer.observe(status, { attributes: true });
    slider.value = factor * slider.dataset.saved;
    slider.dispatchEvent(new Event("input"));
  });
}

async function redraws(studio, [name, key]) {
  const page = await studio.start(`scenarios/${name}.toml`);
  await settled(page);
  const times = [];
  for (let move = 0; move < MOVES; move++) {
    times.push(await page.evaluate(timeOneMove, [key, 0.7 + ((move * 7) % 11) * 0.06 + 0.01]));
    // So that moves land at every stage of the work on the one before.
    await page.waitForTimeout((move * 37) % 400);
  }
  await page.evaluate(timeOneMove, [key, 1.05]);
  const began = performance.now();
  await settled(page);
  const toSettle = (performance.now() - began) / 1000;
  times.sort((one, other) => one - other);
  const [median, p95] = [0.5, 0.95].map((share) => times[Math.ceil(share * MOVES) - 1].toFixed(0));
  console.log(
    `${name}: first redraw ${median} ms at the median, ${p95} ms at p95; settled after ${toSettle.toFixed(1)} s`,
  );
}

/** Each move is drawn before the next is made. Only Linux tells a process's memory this way. */
async function memory(studio) {
  await (await studio.start("scenarios/first.toml", "--playthroughs", "64")).close();
  const megabytes = () => readFileSync(`/proc/${studio.server.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1] / 1024;
  const json = async (path, options) => (await fetch(studio.address + path, options)).json();
  let seen = 0;
  for (let move = 1; move <= MOVES_FOR_MEMORY; move++) {
    const body = JSON.stringify({
      do: "move",
      key: "grid.tiers.far.cost",
      value: 500 + (move % 997),
      gesture: `${move}`,
    });
    const { revision } = await json("command", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
    });
    for (let parts; parts?.results?.revision !== revision; ) ({ version: seen, parts } = await json(`news/${seen}`));
    if (move === 1000 || move === MOVES_FOR_MEMORY)
      console.log(`memory after ${move} moves: ${megabytes().toFixed(1)} MB`);
  }
}

const browser = await launchBrowser();
const measures = [...GAMES.map((game) => [game[0], (studio) => redraws(studio, game)]), ["memory", memory]];
for (const [, measure] of measures.filter(([name]) => name.match(process.argv[2] ?? ""))) {
  const studio = new Studio(await browser.newContext({ viewport: { width: 1440, height: 900 } }));
  studio.context.setDefaultTimeout(300_000);
  await measure(studio).finally(() => studio.close());
}
await browser.close();
