// One browser for a file's tests, and a studio for each.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, Studio, settled } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

/** Each raid gives 0 or 1 coin, evenly, so the median is near twice the price. It has one failing check. */
export const SHOP = `name = "Shop"
run = { playthroughs = 1_000, max_playthroughs = 4_000, until = "bought" }
milestones.bought = "coins >= price"
resources.coins = {}

[constants]
idle = 3
price = 20 # What the hat costs

[targets.mine]
loot = { coins = 1, nothing = 1 }

[policies.miner]
raid = ["mine"]

[checks.takes_60_to_80_raids]
metric = "bought.raids.mean"
min = 60
max = 80
`;

/** Its run outlasts any test, so a test can look at work in progress however fast the machine is. */
export const ENDLESS_SHOP = SHOP.replace("1_000, max_playthroughs = 4_000", "1_000_000_000");

export function inStudio(name, body) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
    context.setDefaultTimeout(120_000);
    const studio = new Studio(context);
    try {
      await body(studio);
      assert.deepEqual(studio.trouble, []);
    } finally {
      await studio.close();
    }
  });
}

export function withScenario(name, text, body) {
  inStudio(name, async (studio) => {
    studio.write("s.toml", text);
    const page = await studio.start("s.toml");
    await settled(page);
    await body(page, studio);
  });
}

export async function median(page) {
  await settled(page);
  return Number(await page.locator(".answer").first().getAttribute("data-value"));
}

/** The median of the negative binomial distribution is within a raid of its mean, and 1,000 players come within two more. */
export async function assertPrice(page, price) {
  const raids = await median(page);
  assert(Math.abs(raids - 2 * price) <= 3, `${raids} raids for a price of ${price}`);
}
