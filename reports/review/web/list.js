// The list of findings, and its filters.
"use strict";

const SEVERITIES = ["error", "fail", "warning", "advice", "note", "pass", "skip"];
const DECISION_MARKS = {accepted: "✓ accepted", rejected: "✗ rejected", undecided: "? review"};

const FILTERS = ["search", "by-rule", "by-severity", "by-folder", "by-decision", "sort"];

/** @type {Record<string, (item: Item) => string[]>} */
const FACETS = {
  rule: (item) => item.findings.map((finding) => finding.rule),
  severity: (item) => item.findings.map((finding) => finding.severity),
  folder: (item) => [item.path.slice(0, Math.max(item.path.lastIndexOf("/"), 0)) || "."],
};

/** @param {string[]} values */
function countsOf(values) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) || 0) + 1);
  return counts;
}

/**
 * A name from macOS may spell a letter in several parts, where the keyboard types it whole.
 * @param {string} text
 */
function searchable(text) {
  return text.normalize("NFKD").toLowerCase();
}

/**
 * A facet's values, each with how often it occurs.
 * @param {string} facet
 * @param {Item[]} items
 */
function choicesOf(facet, items) {
  const choices = [...countsOf(items.flatMap(FACETS[facet]))];
  return choices.sort((a, b) => (facet === "severity" ? SEVERITIES.indexOf(a[0]) - SEVERITIES.indexOf(b[0]) : b[1] - a[1]));
}

class FindingList {
  /**
   * @param {Item[]} items Worst first.
   * @param {Decisions} decisions
   */
  constructor(items, decisions) {
    this.items = items;
    this.decisions = decisions;
    this.shown = items;
    for (const facet of Object.keys(FACETS)) {
      for (const [value] of choicesOf(facet, items)) byId("by-" + facet).append(new Option(value, value));
    }
    this.texts = new Map(items.map((item) => {
      return [item, searchable([item.path, item.body, ...item.contents.map((body) => body.name), ...item.findings.flatMap((finding) => [finding.rule, finding.problem])].join(" "))];
    }));
    const namesakes = countsOf([...new Set(items.map((item) => item.path))].map(nameOf));
    this.links = new Map(items.map((item) => {
      const link = linkTo(item, "", make("b", "", namesakes.get(nameOf(item.path)) === 1 ? nameOf(item.path) : item.path), make("span", ""),
        make("span", "", make("span", item.severity, `${item.severity} ${item.rule}`), make("span", "faint", " " + (item.rule ? item.body : item.path))));
      if (item.detail) link.append(make("span", "faint", item.detail));
      if (decisions.needsOf(item).length > 0) link.append(make("span", "faint", "↳ builds on another fix"));
      link.tabIndex = -1;  // The arrow keys move within the list; Tab passes it in one step.
      make("li", "", link);
      return [item, link];
    }));
  }

  /** @param {Item} item */
  linkOf(item) {
    return /** @type {HTMLElement} */ (this.links.get(item));
  }

  /**
   * The rows that the filters let through.
   * @param {string} [ignored] A facet whose filter is left out.
   */
  matching(ignored) {
    const words = searchable(byId("search").value).split(/\s+/);
    const wanted = byId("by-decision").value;
    const facets = Object.keys(FACETS).map((facet) => [facet, byId("by-" + facet).value]).filter(([facet, value]) => value && facet !== ignored);
    return this.items.filter((item) => words.every((word) => (this.texts.get(item) || "").includes(word)) &&
      facets.every(([facet, value]) => FACETS[facet](item).includes(value)) &&
      (!wanted || (wanted === "unseen" ? this.decisions.isUnseen(item) : this.decisions.of(item) === wanted)));
  }

  /** Each choice of a filter says how many rows it would show. */
  countChoices() {
    for (const [facet, valuesOf] of Object.entries(FACETS)) {
      const counts = countsOf(this.matching(facet).flatMap((item) => [...new Set(valuesOf(item))]));
      for (const option of byId("by-" + facet).querySelectorAll("option")) {
        if (option.value) option.textContent = `${option.value} (${counts.get(option.value) || 0})`;
      }
    }
  }

  /** A row stays until this is called again, even if a decision takes it out of the filter. */
  filter() {
    this.shown = this.matching();
    this.countChoices();
    const order = /** @type {"" | "path" | "rule"} */ (byId("sort").value);
    if (order) this.shown.sort((a, b) => a[order].localeCompare(b[order]));
    byId("list").replaceChildren();
    for (const item of this.shown) byId("list").append(/** @type {Node} */ (this.linkOf(item).parentNode));
    byId("shown").textContent = `${this.shown.length} of ${this.items.length} shown`;
  }

  /** @param {Item[]} items */
  markDecisions(items) {
    for (const item of items) {
      const decision = this.decisions.of(item);
      const mark = this.linkOf(item).children[1];
      const isHeldBack = this.decisions.isHeldBack(item);
      this.linkOf(item).classList.toggle("unseen", this.decisions.isUnseen(item));
      mark.className = isHeldBack ? "warning" : decision || "faint";
      mark.textContent = isHeldBack ? "! held back" : decision ? DECISION_MARKS[decision] : !item.fix ? "" : item.fix.written ? "written" : item.fix.state === "by-hand" ? "by hand" : "not fixed";
    }
  }

  /** @param {Item} item */
  markCurrent(item) {
    const hadFocus = byId("list").contains(document.activeElement);
    for (const link of byId("list").querySelectorAll("a[aria-current]")) link.setAttribute("tabindex", "-1");
    for (const link of this.links.values()) link.removeAttribute("aria-current");
    if (item.isScene) return;
    const link = this.linkOf(item);
    link.setAttribute("aria-current", "true");
    link.tabIndex = 0;
    link.scrollIntoView({block: "nearest"});
    if (hadFocus) link.focus();
  }
}
