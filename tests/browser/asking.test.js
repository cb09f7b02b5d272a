import assert from "node:assert/strict";
import { assertPrice, ENDLESS_SHOP, SHOP, withScenario } from "./fixture.js";
import { box, press, says, settled, type } from "./support.js";

withScenario("“What matters?” puts the numbers with an effect first", SHOP, async (page) => {
  await press(page, "What matters?");
  await press(page, "Start");
  await says(page, "#numbers h2", "What matters most");
  const sorted = await page.locator(".row:has(.effect)").evaluateAll((all) => all.map((it) => it.dataset.key));
  assert.equal(sorted[0], "constants.price");
  assert(!sorted.includes("constants.idle"));
  await press(page, "Unsort");
  assert.equal(await page.locator(".row").first().getAttribute("data-key"), "constants.idle");
});

withScenario("“Fix it” tunes the ticked numbers, and its answer can be applied", SHOP, async (page) => {
  await press(page, "Fix it");
  await page.getByRole("checkbox", { name: "Let constants.price change" }).check();
  await press(page, "Start");
  await press(page, "Apply these numbers");
  await says(page, "#save", "Save 1 change");
  await settled(page);
  await says(page, "#tally", "1 check passing");
  const price = Number(await box(page, "constants.price").inputValue());
  assert(price > 30 && price < 40, `${price}`);
});

const WITH_A_SHORTCUT = `${SHOP}\n[targets.vault]\nloot = { coins = 1 }\nloot_rolls = 4\n`;

withScenario("“Find an exploit” finds one, which can be played and saved", WITH_A_SHORTCUT, async (page, studio) => {
  await press(page, "Find an exploit");
  await press(page, "Start");
  await press(page, "Add it as a policy");
  await says(page, ".answer", "optimized");
  await settled(page);
  assert.equal(await page.locator(".answer", { hasText: "optimized" }).getAttribute("data-value"), "5");
  await press(page, "Save 1 change");
  await says(page, ".changes", "[policies.optimized]");
  await press(page, /^Save$/);
  await says(page, "#toast", "Saved");
  assert.match(studio.read("s.toml").replace(WITH_A_SHORTCUT, ""), /^\n\[policies.optimized\]\nraid = \["vault"\]\n$/);
});

withScenario("a study shows its progress, lets the sliders work, and can be stopped", SHOP, async (page, studio) => {
  studio.write("s.toml", ENDLESS_SHOP);
  await says(page, "#played", "of 1,000,000,000");
  await page.locator(".verdict .fail").waitFor();
  await page.getByRole("button", { name: "Fix it" }).dispatchEvent("click");
  await page.getByRole("checkbox", { name: "Let constants.price change" }).check();
  await press(page, "Start");
  await says(page, "#ask-stage", /[1-9][\d,]* playthroughs, judging/);
  await type(page, "constants.price", "10");
  await says(page, ".change", "shorter");
  await press(page, "Stop");
  await says(page, "#ask", "Stopped");
  studio.write("s.toml", SHOP);
  await assertPrice(page, 10);
});

/** 200 players for whom the hat cost 30 coins, who toss a coin of their own. */
function playtest() {
  let state = 1;
  const raids = () => {
    let [raids, coins] = [0, 0];
    for (; coins < 30; raids++) {
      state = (state * 48271) % 2147483647;
      coins += state < 2 ** 30 ? 1 : 0;
    }
    return raids;
  };
  return ["bought.raids", ...Array.from({ length: 200 }, raids)].join("\n");
}

withScenario("real players are laid over the curves, and a fit to them can be applied", SHOP, async (page) => {
  await press(page, "Real players");
  const buffer = Buffer.from(playtest());
  await page.getByLabel("Sheet of players").setInputFiles({ name: "test.csv", mimeType: "text/csv", buffer });
  await page.getByRole("checkbox", { name: "Let constants.price change" }).check();
  await press(page, "Start");
  await press(page, "Apply these numbers");
  await says(page, "#save", "Save 1 change");
  await assertPrice(page, 30);
  const rings = page.locator('.curves circle[fill="none"]');
  assert((await rings.count()) > 10);
  await press(page, "Hide them");
  await rings.first().waitFor({ state: "detached" });
});
