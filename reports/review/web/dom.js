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
 * Parses one of the page's data elements; null if it was left out.
 * @param {string} id
 */
function pageData(id) {
  const element = document.getElementById(id);
  return element ? JSON.parse(element.textContent || "null") : null;
}

/**
 * Browsers may refuse storage to a page opened from disk; the page then works without memory.
 * @param {string} key
 * @param {string} [value] To store; leave it out to read.
 */
function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem("hullcheck-" + key, value);
    return localStorage.getItem("hullcheck-" + key);
  } catch (refused) {
    return null;
  }
}

/** @param {(Node | string)[]} content */
function notify(...content) {
  byId("notice").replaceChildren(...content);
  byId("notice").hidden = false;
}
