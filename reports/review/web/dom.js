// Small helpers for the document. Text from files only ever goes in as text nodes.
"use strict";

/**
 * @param {string} id
 * @returns {HTMLInputElement} Typed as the most capable element that the page has.
 */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {Item} item
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function linkTo(item, className, ...children) {
  const link = make("a", className, ...children);
  link.setAttribute("href", "#" + item.id);
  link.title = item.path;
  return link;
}

/** @param {string} path */
function nameOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * A button that looks like a link.
 * @param {string} text
 * @param {() => void} action
 */
function textButton(text, action) {
  const button = make("button", "link", text);
  button.onclick = action;
  return button;
}

/**
 * Parses one of the page's data elements; null if it was left out.
 * @param {string} id
 */
function pageData(id) {
  const element = document.getElementById(id);
  return element ? JSON.parse(element.textContent || "null") : null;
}

/** @type {Map<string, string | null>} What has been read from the browser's storage, or written to it. */
const remembered = new Map();
window.addEventListener("storage", () => remembered.clear());  // Another tab has written to it.

/**
 * Browsers may refuse storage to a page opened from disk; the page then remembers only until it is closed.
 * @param {string} key
 * @param {string} [value] To store; leave it out to read.
 */
function stored(key, value) {
  if (value !== undefined) remembered.set(key, value);
  try {
    if (value !== undefined) localStorage.setItem("hullcheck-" + key, value);
    if (!remembered.has(key)) remembered.set(key, localStorage.getItem("hullcheck-" + key));
  } catch (refused) {
    if (!remembered.has(key)) remembered.set(key, null);
  }
  return remembered.get(key) || null;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : noun.endsWith("x") ? "es" : "s"}`;
}

/** @param {(Node | string)[]} content With none, the banner goes. */
function notify(...content) {
  byId("notice").replaceChildren(...content);
  byId("notice").hidden = content.length === 0;
}
