// The panel of the studies: its question, its progress, and its answer.

/** @import { Aim, Ask, AskKind, Results } from "./types.js" */

import { button, byId, make, prose, toast, whole } from "./dom.js";
import { byKey, sortBy } from "./numbers.js";
import { order, request } from "./server.js";
import { rangeOf, ticked } from "./slider.js";

const TITLES = { matters: "What matters?", fix: "Fix it", exploit: "Find an exploit", fit: "Real players" };

const panel = byId("ask");
const body = byId("ask-body");

/**
 * @param {AskKind} kind
 * @param {(Node | string)[]} content
 * @param {boolean} [isAsking]
 */
function show(kind, content, isAsking = false) {
  const hadFocus = body.contains(document.activeElement);
  byId("ask-title").textContent = TITLES[kind];
  body.replaceChildren(...content);
  panel.hidden = false;
  document.body.classList.toggle("ticking", isAsking && (kind === "fix" || kind === "fit"));
  if (isAsking || hadFocus) [...body.querySelectorAll("button")].at(-1)?.focus();
}

function close() {
  panel.hidden = true;
  body.replaceChildren();
  document.body.classList.remove("ticking");
}

/**
 * @param {string} ariaLabel
 * @param {string[]} choices
 */
function choice(ariaLabel, choices) {
  return make("select", { ariaLabel }, ...choices.map((text) => new Option(text)));
}

/**
 * @param {AskKind} kind
 * @param {(Node | string)[]} words
 * @param {() => object | Promise<object>} details
 */
function offer(kind, words, details) {
  const ask = async () => order({ do: "ask", question: { kind, ...(await details()) } });
  const start = button("Start", () => ask().catch(toast), "primary");
  show(kind, [make("div", { className: "question" }, make("div", {}, ...words), start)], true);
}

function knobs() {
  return [...ticked].flatMap((key) => {
    const slider = byKey.get(key);
    return slider ? [`${key}=${rangeOf(slider).min}..${rangeOf(slider).max}:${slider.step}`] : [];
  });
}

/**
 * @param {AskKind} kind
 * @param {Results} results
 */
export function askFor(kind, { aims, policies }) {
  const aim = choice(
    "Result",
    aims.map((it) => it.title),
  );
  const metric = () => aims[aim.selectedIndex]?.metric ?? "";
  if (kind === "fix") {
    const words =
      "Tick the numbers that may change. The search looks for the smallest change, within their sliders, that passes every check.";
    offer(kind, [words], () => ({ knobs: knobs() }));
  } else if (kind === "fit") {
    const sheet = make("input", { type: "file", ariaLabel: "Sheet of players" });
    const policy = choice("Policy", [...policies, "the policy in its row"]);
    const advice = make(
      "p",
      { className: "note" },
      "To find the values that would explain a difference, tick the numbers that you doubt.",
    );
    offer(kind, ["Hold the model to ", sheet, " where each plays as ", policy, advice], async () => {
      if (!sheet.files?.[0]) throw new Error("Choose a sheet of players first.");
      await request("data", sheet.files[0]);
      return { policy: policies[policy.selectedIndex], knobs: knobs() };
    });
  } else if (kind === "matters") {
    const policy = choice("Policy", policies);
    const words = ["Sort the sliders by their effect on ", aim, " for ", policy];
    offer(kind, words, () => ({ metric: metric(), policy: policy.value }));
  } else {
    const way = choice("Direction", ["lowest", "highest"]);
    aim.onchange = () => {
      way.selectedIndex = aims[aim.selectedIndex]?.isBetterHigh ? 1 : 0;
    };
    aim.dispatchEvent(new Event("change"));
    const words = ["Search for the way to play with the ", way, " ", aim];
    offer(kind, words, () => ({ metric: metric(), maximize: way.selectedIndex === 1 }));
  }
}

/**
 * The elements stay from one report to the next, so that Stop can be hit.
 * @param {AskKind} kind
 * @param {NonNullable<Ask["progress"]>} progress
 */
function showProgress(kind, { played, planned, stage }) {
  if (!document.getElementById("ask-stage")) {
    const meter = make("progress", { id: "ask-meter", ariaLabel: "Progress" });
    const stop = button("Stop", () => order({ do: "stop" }));
    show(kind, [make("div", { className: "question" }, meter, make("p", { id: "ask-stage" }), stop)]);
  }
  // A search cannot plan ahead, so its bar only shows that it is busy.
  if (kind === "matters" && planned > 0) byId("ask-meter").setAttribute("value", String(played / planned));
  byId("ask-stage").textContent = `${whole(played)} playthroughs${stage ? `, ${stage.replaceAll("`", "")}` : ""}`;
}

/** @param {Ask | null} ask */
export function showAsk(ask) {
  if (!ask) {
    // A question that is being put is this tab's own.
    if (!body.querySelector("select") && !document.body.classList.contains("ticking")) close();
  } else if (ask.progress) {
    showProgress(ask.kind, ask.progress);
  } else if (ask.answer) {
    const apply = ask.answer.offer ? [button(ask.answer.offer, () => order({ do: "apply" }), "primary")] : [];
    show(ask.kind, [make("div", { className: "answer-text", innerHTML: ask.answer.html }), ...apply]);
    if (ask.kind === "matters") sortBy(ask.answer.levers);
  } else {
    show(ask.kind, [make("p", { className: "alert" }, ...prose(ask.failure ?? ""))]);
  }
}

byId("ask-close").onclick = () => {
  close();
  order({ do: "dismiss" });
};
