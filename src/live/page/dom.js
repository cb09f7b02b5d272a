// Making and changing elements. Users' text goes in as text, and only what the server has escaped goes in as HTML.

const TOAST_MILLISECONDS = 6000;

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | null | false)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [className]
 */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}

/**
 * Backticks enclose names.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((part, place) => (place % 2 ? make("code", {}, part) : part));
}

/** @param {number} number */
export function whole(number) {
  return number.toLocaleString("en-US");
}

/**
 * Changes only what differs, so that focus, scrolling and folds stay as they are.
 * @param {Element} element
 * @param {string} html
 */
export function redraw(element, html) {
  morphChildren(element, make("template", { innerHTML: html }).content);
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  for (const [place, child] of wanted.entries()) {
    const own = old.childNodes[place];
    if (own?.isEqualNode(child)) continue;
    if (!own) old.appendChild(child);
    else if (own.nodeName !== child.nodeName) own.replaceWith(child);
    else if (own instanceof Element && child instanceof Element) morph(own, child);
    else if (own.nodeValue !== child.nodeValue) own.nodeValue = child.nodeValue;
  }
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morph(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

export const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/**
 * @param {string} title
 * @param {(Node | string)[]} body
 * @param {HTMLElement[]} [actions]
 */
export function showDialog(title, body, actions = []) {
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(...body);
  byId("dialog-actions").replaceChildren(...actions);
  if (!dialog.open) dialog.showModal();
  (actions.at(-1) ?? byId("dialog-body")).focus();
}

let toastTimer = 0;

/** @param {unknown} message Text, or an error. */
export function toast(message) {
  const element = byId("toast");
  element.replaceChildren(...prose(message instanceof Error ? message.message : String(message)));
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.toggleAttribute("hidden", true), TOAST_MILLISECONDS);
}
