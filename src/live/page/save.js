// Saving, which shows its changes first, and the downloads.

/** @import { Command, Reply, Rewritten } from "./types.js" */

import { button, byId, dialog, make, prose, showDialog, toast } from "./dom.js";
import { order, request } from "./server.js";

/**
 * The stretch of `text` that differs from `other` is marked.
 * @param {"del" | "ins"} tag
 * @param {string} number
 * @param {string} text
 * @param {string} other
 */
function line(tag, number, text, other) {
  let [start, end] = [0, 0];
  const shorter = Math.min(text.length, other.length);
  while (start < shorter && text[start] === other[start]) start++;
  while (end < shorter - start && text.at(-1 - end) === other.at(-1 - end)) end++;
  while (/[\d._]/.test(text[start - 1] ?? "")) start--;
  while (end > 0 && /[\d._]/.test(text.at(-end) ?? "")) end--;
  const marked = make(tag, {}, text.slice(start, text.length - end));
  const parts = make("span", {}, text.slice(0, start), marked, text.slice(text.length - end));
  return make("div", { className: tag }, make("span", { className: "note" }, number), parts);
}

/** @param {Rewritten} file */
function changes({ name, changed, added }) {
  const lines = [
    ...changed.flatMap(([number, [old, fresh]]) => [line("del", `${number}`, old, fresh), line("ins", "", fresh, old)]),
    ...added.map((text) => line("ins", "new", text, "")),
  ];
  return make("section", {}, make("h3", {}, name), make("div", { className: "changes" }, ...lines));
}

/** @param {Reply} reply */
function showReview({ revision, files = [], obstacles = [] }) {
  const isBlocked = obstacles.length > 0;
  const variant = button("Save as a variant", () => write({ do: "save_variant" }), isBlocked ? "primary" : "");
  if (isBlocked) {
    const advice =
      "A variant is a new scenario beside this one. It holds only your changes, and leaves every file as it is.";
    const alerts = obstacles.map((text) => make("p", { className: "alert" }, ...prose(text)));
    showDialog("This cannot be saved in place", [...alerts, make("p", {}, advice)], [variant]);
  } else {
    const save = button("Save", () => write({ do: "save", review: revision }), "primary");
    const promise = make("p", { className: "note" }, "Everything else in the files stays as it is.");
    showDialog("Save these changes?", [...files.map(changes), promise], [variant, save]);
  }
}

/** @param {Command} command */
async function write(command) {
  const reply = await order(command);
  if (reply?.obstacles) return showReview(reply);
  dialog.close();
  if (reply?.wrote) toast(`Saved ${reply.wrote.join(" and ")}.`);
}

export async function review() {
  const reply = await order({ do: "review" });
  if (reply) showReview(reply);
}

/** @param {string} kind */
export async function download(kind) {
  const opener = byId("download");
  byId("downloads").hidePopover();
  Object.assign(opener, { disabled: true, textContent: "Playing…" });
  try {
    const href = URL.createObjectURL(await (await request(`download/${kind}`)).blob());
    make("a", { href, download: `${byId("name").textContent}.${kind === "page" ? "html" : "xlsx"}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    toast(error);
  }
  Object.assign(opener, { disabled: false, textContent: "Download" });
}
