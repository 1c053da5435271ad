// The list of findings, its filters, and the summary.
"use strict";

const SEVERITIES = ["error", "warning", "note"];
const DECISION_MARKS = {accepted: "✓ accepted", rejected: "✗ rejected", undecided: "? review"};

/** @type {Record<string, (item: Item) => string[]>} */
const FACETS = {
  rule: (item) => item.findings.map((finding) => finding.rule),
  severity: (item) => item.findings.map((finding) => finding.severity),
  folder: (item) => item.findings.map(() => item.path.slice(0, Math.max(item.path.lastIndexOf("/"), 0)) || "."),
};

/**
 * Fills the summary's tables and the filters' choices, which count the same things.
 * @param {ReviewReport} report
 */
function showSummary(report) {
  for (const [facet, valuesOf] of Object.entries(FACETS)) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const value of report.items.flatMap(valuesOf)) counts.set(value, (counts.get(value) || 0) + 1);
    const rows = [...counts].sort((a, b) => (facet === "severity" ? SEVERITIES.indexOf(a[0]) - SEVERITIES.indexOf(b[0]) : b[1] - a[1]));
    const table = make("table", "", make("tr", "", make("th", "", `By ${facet}`)));
    for (const [value, count] of rows) {
      table.append(make("tr", "", make("td", "", value), make("td", "", String(count))));
      byId("by-" + facet).append(new Option(`${value} (${count})`, value));
      if (facet === "severity") byId("totals").append(make("b", value, `${count} ${value}${count === 1 ? "" : "s"}`), " · ");
    }
    byId("summary-tables").append(table);
  }
  byId("totals").append(`${report.files} file${report.files === 1 ? "" : "s"}`);
  if (report.partlyChecked > 0) byId("totals").append(", ", make("b", "warning", `${report.partlyChecked} partly checked`));
  if (report.rulesRun < report.rules) byId("totals").append(` · ${report.rulesRun} of ${report.rules} rules ran`);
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
    this.links = new Map(items.map((item) => {
      const link = make("a", "", make("b", "", item.path.slice(item.path.lastIndexOf("/") + 1)), make("span", ""),
        make("span", "", make("span", item.severity, `${item.severity} ${item.rule}`), make("span", "faint", " " + item.body)));
      link.setAttribute("href", "#" + item.id);
      link.title = item.path;
      link.tabIndex = -1;  // The arrow keys move within the list; Tab passes it in one step.
      make("li", "", link);
      return [item, link];
    }));
  }

  /** @param {Item} item */
  linkOf(item) {
    return /** @type {HTMLElement} */ (this.links.get(item));
  }

  filter() {
    const words = byId("search").value.toLowerCase().split(/\s+/);
    this.shown = this.items.filter((item) => {
      const text = [item.path, item.body, ...item.findings.flatMap((finding) => [finding.rule, finding.problem])].join(" ").toLowerCase();
      return words.every((word) => text.includes(word)) && ["", this.decisions.of(item)].includes(byId("by-decision").value) &&
        Object.entries(FACETS).every(([facet, valuesOf]) => ["", ...valuesOf(item)].includes(byId("by-" + facet).value));
    });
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
      mark.className = decision || "faint";
      mark.textContent = decision ? DECISION_MARKS[decision] : !item.fix ? "" : item.fix.written ? "written" : item.fix.state === "by-hand" ? "by hand" : "not fixed";
    }
  }

  /** @param {Item} item */
  markCurrent(item) {
    const hadFocus = byId("list").contains(document.activeElement);
    for (const link of byId("list").querySelectorAll("a[aria-current]")) link.setAttribute("tabindex", "-1");
    for (const link of this.links.values()) link.removeAttribute("aria-current");
    const link = this.linkOf(item);
    link.setAttribute("aria-current", "true");
    link.tabIndex = 0;
    link.scrollIntoView({block: "nearest"});
    if (hadFocus) link.focus();
  }
}
