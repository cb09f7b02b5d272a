import assert from "node:assert/strict";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { assertPrice, inStudio, SHOP, withScenario } from "./fixture.js";
import { box, exactly, press, says, settled, type } from "./support.js";

withScenario("an editor's save redraws, and a mistake lies over the last good result", SHOP, async (page, studio) => {
  studio.write("new", SHOP.replace("price = 20", "price = 30"));
  renameSync(studio.path("new"), studio.path("s.toml"));
  await page.waitForFunction(() => document.getElementById("box:constants.price").value === "30");
  await assertPrice(page, 30);
  const good = await page.locator("#results").innerHTML();
  studio.write("s.toml", SHOP.replace("coins >= price", "coins >= prize"));
  await says(page, "#mistake", "s.toml:3");
  await says(page, "#mistake", "did you mean `price`?");
  assert.equal(await page.locator("#results").innerHTML(), good);
  studio.write("s.toml", SHOP);
  await assertPrice(page, 20);
});

inStudio("a table is followed, and saved into", async (studio) => {
  const page = await studio.start("scenarios/examples/tables.toml", ...exactly(8));
  const file = "scenarios/examples/data/vault_loot.csv";
  await settled(page);
  const edited = studio.read(file).replace("coins,80", "coins,70");
  studio.write(file, edited);
  await page.waitForFunction(() => document.getElementById("box:targets.vault.loot.coins").value === "70");
  await type(page, "targets.vault.loot.gems", "30");
  await press(page, "Save 1 change");
  await says(page, ".changes .ins", "gems,30");
  assert.equal(studio.read(file), edited);
  await press(page, /^Save$/);
  await says(page, "#toast", `Saved ${file}`);
  assert.equal(studio.read(file), edited.replace("gems,22", "gems,30"));
});

withScenario("a file that changes under the review gets a variant beside it", SHOP, async (page, studio) => {
  await type(page, "constants.price", "25");
  await press(page, "Save 1 change");
  await says(page, "ins", "25");
  studio.write("s.toml", `${SHOP}# More.\n`);
  await press(page, /^Save$/);
  await says(page, "dialog .alert", "s.toml has changed");
  await press(page, "Save as a variant");
  await says(page, "#toast", "Saved s.variant-1.toml");
  assert.equal(studio.read("s.toml"), `${SHOP}# More.\n`);
  assert.match(studio.read("s.variant-1.toml"), /"constants.price" = 25\n/);
});

withScenario("unsaved moves outlive a reload and a restart", SHOP, async (page, studio) => {
  await type(page, "constants.price", "25");
  await settled(page);
  await page.reload();
  await assertPrice(page, 25);
  await studio.stop();
  await page.locator("#offline").waitFor();
  const again = await studio.start("s.toml");
  await assertPrice(again, 25);
  assert.equal(await box(again, "constants.price").inputValue(), "25");
  assert.equal(studio.read("s.toml"), SHOP);
});

withScenario("the page for a lead and the workbook can be downloaded", SHOP, async (page) => {
  await type(page, "constants.price", "25");
  const downloaded = async (name) => {
    await press(page, "Download");
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
    return `${file.suggestedFilename()} ${readFileSync(await file.path(), "latin1")}`;
  };
  assert.match(await downloaded("Page for a lead"), /^Shop.html <!DOCTYPE.*constants\.price.*>20<.*>25</s);
  assert.match(await downloaded("Workbook"), /^Shop.xlsx PK.*xl\/workbook.xml/s);
});

inStudio("without a scenario, it offers those in the folder and the examples", async (studio) => {
  rmSync(studio.path("scenarios"), { recursive: true });
  studio.write("s.toml", SHOP);
  studio.write("Cargo.toml", "[package]");
  const page = await studio.start("live");
  await says(page, ".scenarios", "s.toml");
  assert.equal(await page.getByText("Cargo.toml").count(), 0);
  await press(page, "s.toml");
  await assertPrice(page, 20);
  await page.locator("#browse").click();
  await press(page, /^first/);
  await says(page, "#results", "full unlock");
  assert.match(studio.read("scenarios/first.toml"), /First scenario/);
});

withScenario("eight tabs follow one another, and closing some leaves it working", SHOP, async (first, studio) => {
  const tabs = [first];
  while (tabs.length < 8) tabs.push(await studio.tab());
  await type(tabs[7], "constants.price", "25");
  for (const tab of tabs) await says(tab, "#save", "Save 1 change");
  for (const tab of tabs.splice(0, 7)) await tab.close();
  await type(tabs[0], "constants.price", "30");
  await assertPrice(tabs[0], 30);
});
