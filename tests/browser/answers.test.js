import assert from "node:assert/strict";
import { assertPrice, ENDLESS_SHOP, inStudio, median, SHOP, withScenario } from "./fixture.js";
import { exactly, press, says, settled, slider, type } from "./support.js";

const GHOSTS = '.curves polyline[opacity="0.25"]';

inStudio("answers come from a small sample first, and then from larger ones", async (studio) => {
  studio.write("s.toml", ENDLESS_SHOP);
  const page = await studio.start("s.toml");
  const played = page.locator("#played", { hasText: "of 1,000,000,000 playthroughs" });
  const size = async (it) => Number((await it.textContent()).split(" of ")[0].replaceAll(",", ""));
  const first = await size(played);
  assert((await size(played.filter({ hasNotText: new RegExp(`^${first.toLocaleString("en")} of`) }))) > first);
  await page.locator(".answer").first().waitFor();
  assert.equal(await page.locator("#status").getAttribute("data-state"), "rough");
});

withScenario("answers and verdicts follow a move, and sharpen to the whole run", SHOP, async (page) => {
  await says(page, "#tally", "1 check failing");
  await type(page, "constants.price", "35");
  await assertPrice(page, 35);
  await says(page, "#tally", "1 check passing");
  assert.equal(await page.locator("#played").textContent(), "1,000 playthroughs");
});

withScenario("the map of the economy follows the hand", SHOP, async (page) => {
  await type(page, "constants.price", "35");
  await settled(page);
  assert.equal(await page.locator(".map .network > span").first().textContent(), "35");
});

withScenario("axes, focus and scroll hold still", SHOP, async (page) => {
  await page.setViewportSize({ width: 700, height: 420 });
  await slider(page, "constants.price").focus();
  await page.locator("#results").evaluate((it) => it.scrollTo(0, 60));
  const look = async () => [
    await page.locator(".curves svg text").allTextContents(),
    await page.evaluate(() => [document.activeElement.id, document.getElementById("results").scrollTop]),
  ];
  const before = await look();
  for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowLeft");
  await assertPrice(page, 14);
  assert.deepEqual(await look(), before);
  assert.deepEqual(before[1], ["slider:constants.price", 60]);
});

const MEASURED = `measures.tries = "raids"\n${SHOP}`;

withScenario("the baseline is a ghost, and the difference is in words", MEASURED, async (page) => {
  const curve = (selector) => page.locator(selector).first().getAttribute("points");
  const saved = await curve('.curves [role=img] polyline[stroke="#0072B2"]');
  assert.equal(await page.locator(GHOSTS).count(), 0);
  await type(page, "constants.price", "15");
  await settled(page);
  await says(page, ".change", "shorter");
  assert.equal(await curve(GHOSTS), saved);

  await press(page, "Pin as baseline");
  await type(page, "constants.price", "18");
  await settled(page);
  await says(page, ".change", "longer");
  await type(page, "constants.price", "15");
  await type(page, "targets.mine.loot.coins", "1.001");
  await settled(page);
  await says(page, ".change", "too close to call");
});

withScenario("a point on a curve opens the story of a player who is there", SHOP, async (page) => {
  const raids = await median(page);
  const { x, y } = await page.locator('.spot[data-label^="miner: 50%"]').boundingBox();
  await page.mouse.click(x + 6, y + 6);
  await says(page, ".story td", "reached bought");
  const story = await page.locator(".story pre").textContent();
  assert.equal(story.match(/^Raid \d+/gm).length, raids);
  await page.keyboard.press("Escape");
  await page.locator(".story").waitFor({ state: "hidden" });
});

// The pointer and scrolling both move the pick, and a browser reports them when it likes. So neither is used here.
withScenario("the arrow keys pick a point on a curve, and Enter opens its story", SHOP, async (page) => {
  await page.locator(".curves").evaluate((it) => it.focus({ preventScroll: true }));
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await says(page, "#dialog-title", "miner: 99% within");
  await says(page, ".story td", "reached bought");
});

inStudio("it fits half a laptop's screen, in light and in dark", async (studio) => {
  const page = await studio.start("scenarios/expansion.toml", ...exactly(16));
  await page.setViewportSize({ width: 640, height: 700 });
  await settled(page);
  const overflows = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.id);
  assert.deepEqual(await page.locator("html, #bar, #numbers, #results").evaluateAll(overflows), []);
  for (const [colorScheme, isLight] of [
    ["light", true],
    ["dark", false],
  ]) {
    await page.emulateMedia({ colorScheme });
    const reds = await page
      .locator(".card")
      .first()
      .evaluate((it) => {
        const { backgroundColor, color } = getComputedStyle(it);
        return [backgroundColor, color].map((colour) => Number(colour.match(/\d+/)[0]) > 128);
      });
    assert.deepEqual(reds, [isLight, !isLight]);
  }
});

const STAGES = `${SHOP}\n[each.stage]\ncount = 4\nmilestones.passed = "coins >= price * stage.number / 4"\n`;

withScenario("a funnel follows the hand, with a tick where the baseline's bar ends", STAGES, async (page) => {
  const leg = page.locator("figure", { hasText: "that each step" }).locator(".track").first();
  const edge = (selector) => leg.locator(selector).evaluate((it) => it.getBoundingClientRect().right);
  const saved = await edge(".bar");
  await type(page, "constants.price", "12");
  await settled(page);
  assert((await edge(".bar")) < saved - 20);
  assert(Math.abs((await edge(".tick")) - saved) < 3);
});
