// Talking to `sim live`. Commands go one at a time, and news comes by asking again and again.

/** @import { Command, Parts, Reply } from "./types.js" */

import { byId, toast } from "./dom.js";

// The server lets only a few tabs wait for news. The others ask again after one of these pauses.
const PAUSE_IN_USE = 25;
const PAUSE_AT_REST = 500;
const IN_USE_FOR = 5000;

/** @type {{ command: Command, resolve: (reply: Reply | null) => void, reject: (error: unknown) => void }[]} */
const queue = [];
let lastRevision = 0;
let lastUse = 0;
let endPause = () => {};
/** @type {(parts: Parts) => void} */
let listener = () => {};

/**
 * Throws the server's own words if it refuses.
 * @param {string} path
 * @param {string | File} [body] JSON, or a file of the user's choice.
 */
export async function request(path, body) {
  const headers = { "Content-Type": body instanceof File ? "application/octet-stream" : "application/json" };
  const response = await fetch(path, body ? { method: "POST", headers, body } : {});
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * A move that is still waiting gives way to the next of its gesture, and its reply is `null`.
 * @param {Command} command
 * @returns {Promise<Reply | null>}
 */
export function send(command) {
  lastUse = performance.now();
  endPause();
  return new Promise((resolve, reject) => {
    if (command.gesture && queue.length > 1 && queue.at(-1)?.command.gesture === command.gesture) {
      queue.pop()?.resolve(null);
    }
    if (queue.push({ command, resolve, reject }) === 1) drain();
  });
}

/**
 * The same, where a refusal needs only to be told.
 * @param {Command} command
 */
export function order(command) {
  return send(command).catch((error) => void toast(error));
}

async function drain() {
  listener({});
  for (let next = queue[0]; next; next = queue[0]) {
    try {
      /** @type {Reply} */
      const reply = await (await request("command", JSON.stringify(next.command))).json();
      lastRevision = reply.revision;
      next.resolve(reply);
    } catch (error) {
      next.reject(error);
    }
    queue.shift();
  }
  listener({});
}

/**
 * Whether something of this revision has all that this tab has asked for in it.
 * @param {number} revision
 */
export function isUpToDate(revision) {
  return queue.length === 0 && revision >= lastRevision;
}

/** @param {(parts: Parts) => void} onNews Also called, with no parts, when commands begin and end. */
export async function follow(onNews) {
  listener = onNews;
  for (let seen = 0; ; ) {
    /** @type {{ version: number, parts: Parts } | null} */
    const news = await request(`news/${seen}`)
      .then((response) => response.json())
      .catch(() => null);
    byId("offline").hidden = !document.body.classList.toggle("offline", !news);
    if (news && news.version > seen) {
      seen = news.version;
      onNews(news.parts);
    } else {
      await new Promise((resolve) => {
        endPause = () => resolve(null);
        setTimeout(resolve, news && performance.now() - lastUse < IN_USE_FOR ? PAUSE_IN_USE : PAUSE_AT_REST);
      });
    }
  }
}
