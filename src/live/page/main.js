// Hands the server's news to each part of the page, and wires the buttons and keys that belong to none.

/** @import { AskKind, Moves, Parts } from "./types.js" */

import { askFor, showAsk } from "./ask.js";
import { pickAgain } from "./curves.js";
import { byId, dialog, toast } from "./dom.js";
import { showMoves, showSliders } from "./numbers.js";
import { showResults, showStatus } from "./results.js";
import { download, review } from "./save.js";
import { areScenariosShown, showScenarios } from "./scenarios.js";
import { follow, isUpToDate, order } from "./server.js";

/** @type {Parts} The latest of each. */
const all = {};

/** @param {Parts} news */
function show(news) {
  if (news.moves?.notice && news.moves.notice !== all.moves?.notice) toast(news.moves.notice);
  Object.assign(all, news);
  if (news.scenarios && (!news.scenarios.open || areScenariosShown())) showScenarios(news.scenarios);
  if (news.scenarios || news.sliders !== undefined) showName();
  if (news.sliders !== undefined) showSliders(news.sliders);
  if (news.moves) showButtons(news.moves);
  // Older news would pull a slider back from under the hand.
  if (all.moves && isUpToDate(all.moves.revision)) showMoves(all.moves);
  if (news.results !== undefined) {
    showResults(news.results);
    pickAgain();
  }
  if (news.ask !== undefined) showAsk(news.ask);
  showStatus(all);
}

function showName() {
  const name = all.sliders?.name ?? "sim live";
  byId("name").textContent = name;
  byId("file").textContent = all.scenarios?.open ?? "Open a scenario";
  document.title = name;
  document.body.classList.toggle("nothing-open", !all.scenarios?.open);
}

/** @param {Moves} moves */
function showButtons({ numbers, policies, canUndo, canRedo, isPinned, hasPlayers }) {
  const count = Object.keys(numbers).length + policies.length;
  for (const [id, isOn] of Object.entries({ undo: canUndo, redo: canRedo, save: count, "reset-all": count })) {
    byId(id).toggleAttribute("disabled", !isOn);
  }
  byId("hide-players").hidden = !hasPlayers;
  byId("save").textContent = count ? `Save ${count} ${count === 1 ? "change" : "changes"}` : "Save";
  Object.assign(byId("pin"), {
    ariaPressed: String(isPinned),
    textContent: isPinned ? "Unpin baseline" : "Pin as baseline",
  });
}

byId("undo").onclick = () => order({ do: "undo" });
byId("redo").onclick = () => order({ do: "redo" });
byId("reset-all").onclick = () => order({ do: "reset" });
byId("pin").onclick = () => order({ do: all.moves?.isPinned ? "unpin" : "pin" });
byId("hide-players").onclick = () => order({ do: "hide_players" });
byId("save").onclick = review;
byId("browse").onclick = () => {
  if (all.scenarios) showScenarios(all.scenarios);
  order({ do: "browse" });
};

document.addEventListener("click", ({ target }) => {
  const data = target instanceof Element ? target.closest("button")?.dataset : undefined;
  if (data?.download) download(data.download);
  if (data?.ask && all.results) askFor(/** @type {AskKind} */ (data.ask), all.results);
});

document.addEventListener("keydown", (event) => {
  const { target, shiftKey } = event;
  const field = target instanceof HTMLInputElement && ["text", "search"].includes(target.type) ? target : null;
  const key = (event.ctrlKey || event.metaKey ? "^" : "") + event.key.toLowerCase();
  // While something is being typed, undoing is the box's own.
  const isTyping = field && field.value !== field.defaultValue;
  if (dialog.open) return;
  if (key === "/" && !field) byId("search").focus();
  else if (key === "^s") byId("save").click();
  else if (["^z", "^y"].includes(key) && !isTyping) order({ do: key === "^y" || shiftKey ? "redo" : "undo" });
  else return;
  event.preventDefault();
});

follow(show);
