import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { assertPrice, inStudio, SHOP, withScenario } from "./fixture.js";
import { box, press, SIM, says, settled, slider, type } from "./support.js";

inStudio("every number has a control, constants come first, and a family is a grid", async (studio) => {
  const input = ["--scenario", "scenarios/examples/village.toml", "--playthroughs", "8"];
  const page = await studio.start("live", ...input);
  await settled(page);
  const listed = execFileSync(SIM, ["values", ...input], { cwd: studio.folder, encoding: "utf8" });
  const keys = listed.match(/^[^,\n]+(?=,[\d.]+,)/gm);
  const shown = await page.locator(".box").evaluateAll((all) => all.map((it) => it.dataset.key));
  assert.deepEqual(new Set(shown), new Set(keys));
  assert.equal(shown[0], "constants.timer_scale");

  await box(page, "each.building.rows.town_hall.cost.1").focus();
  for (const key of ["ArrowDown", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await page.locator(".cells .changed").inputValue(), "1210");
});

withScenario("a number has its comment and a range, and the search finds it by either", SHOP, async (page) => {
  const price = slider(page, "constants.price");
  assert.deepEqual(await price.evaluate((it) => [it.min, it.value, it.max, it.step]), ["0", "20", "60", "1"]);
  await page.getByRole("searchbox").fill("HAT");
  assert.equal(await page.getByRole("slider").count(), 1);
  await says(page, ".row .comment", "What the hat costs");
  await page.getByRole("searchbox").fill("mine loot nothing");
  assert.equal(await page.getByRole("slider").getAttribute("aria-label"), "targets.mine.loot.nothing");
});

withScenario("a drag is one step to undo, and a number is reset on its own", SHOP, async (page) => {
  const { x, y, width, height } = await slider(page, "constants.price").boundingBox();
  await page.mouse.move(x + width / 3, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 20 });
  await assertPrice(page, 60);
  await page.mouse.up();
  await type(page, "constants.idle", "4");
  assert.equal(await page.locator(".row.changed").count(), 2);
  await press(page, "Reset constants.idle to 3");
  await says(page, "#save", "Save 1 change");
  await assertPrice(page, 60);
  for (let step = 0; step < 3; step++) await press(page, "Undo");
  await assertPrice(page, 20);
  assert(await page.locator("#undo").isDisabled());
  await press(page, "Redo");
  await assertPrice(page, 60);
});

withScenario("the keyboard alone finds, moves, undoes and saves", SHOP, async (page, studio) => {
  await page.keyboard.press("/");
  await page.keyboard.type("price");
  for (const key of ["Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Control+z"]) await page.keyboard.press(key);
  await assertPrice(page, 22);
  await page.keyboard.press("Control+s");
  await says(page, "ins", "22");
  await page.keyboard.press("Enter");
  await says(page, "#toast", "Saved s.toml");
  assert.equal(studio.read("s.toml"), SHOP.replace("price = 20", "price = 22"));
});

withScenario("what a key cannot take is refused in words, and the box goes back", SHOP, async (page) => {
  await type(page, "constants.price", "1,5");
  await says(page, "#toast", "is not a number");
  await type(page, "targets.mine.recruit_chance", "150%");
  await says(page, "#toast", "must be at most 1");
  await settled(page);
  assert.equal(await box(page, "targets.mine.recruit_chance").inputValue(), "0");
  await type(page, "constants.price", "100");
  await assertPrice(page, 100);
  assert.equal(await slider(page, "constants.price").inputValue(), "100");
});

const MARKUP = "<img src=x onerror=alert(1)></pre><script>alert(1)</script>";
const MARKED = `words.names.bought = "${MARKUP}"\n${SHOP.replace("Shop", MARKUP).replace("What the hat costs", MARKUP)}`;

withScenario("users' text stays text", MARKED, async (page, studio) => {
  await type(page, "constants.price", "21");
  await press(page, "Save 1 change");
  await says(page, ".changes", MARKUP);
  studio.write("s.toml", `${MARKED}\n${MARKUP}`);
  for (const place of ["#name", ".comment", ".topic h2", "#mistake"]) await says(page, place, MARKUP);
  assert.equal(await page.locator("body script, img[onerror]").count(), 0);
});
