// A folder with scenarios, a `sim live` in it, and its page in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

export const SIM = resolve(process.env.SIM ?? join(REPOSITORY, "target/debug/sim"));

export function launchBrowser() {
  const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const executablePath =
    process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);
  assert(executablePath, "install Chromium, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

export class Studio {
  /** Errors of the page, and requests to anywhere but its server. */
  trouble = [];
  folder = mkdtempSync(join(tmpdir(), "sim-live-"));

  constructor(context) {
    this.context = context;
    cpSync(join(REPOSITORY, "scenarios"), this.path("scenarios"), { recursive: true });
    context.on("weberror", (error) => this.trouble.push(error.error()));
    context.on("console", (message) => /Content Security/.test(message.text()) && this.trouble.push(message.text()));
    context.on("request", (it) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(it.url()) || this.trouble.push(it.url()));
  }

  path(name) {
    return join(this.folder, name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  write(name, text) {
    writeFileSync(this.path(name), text);
  }

  async start(...args) {
    this.server = spawn(SIM, [...args, "--no-open"], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    [this.address] = await once(createInterface(this.server.stdout), "line");
    return this.tab();
  }

  async tab() {
    const page = await this.context.newPage();
    await page.goto(this.address);
    return page;
  }

  async stop() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  async close() {
    await this.context.close();
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}

/** The options for a run of this size, which no unsure check makes longer. */
export function exactly(playthroughs) {
  return ["--playthroughs", `${playthroughs}`, "--set", `run.max_playthroughs=${playthroughs}`];
}

export function settled(page) {
  return page.waitForSelector("#status[data-state=settled]");
}

export function box(page, key) {
  return page.getByRole("textbox", { name: key, exact: true }).first();
}

export function slider(page, key) {
  return page.getByRole("slider", { name: key, exact: true });
}

export async function type(page, key, text) {
  await box(page, key).fill(text);
  await box(page, key).press("Enter");
}

export function press(page, name) {
  return page.getByRole("button", { name }).filter({ visible: true }).last().click();
}

/** Waits until something on the page says this. */
export function says(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}
