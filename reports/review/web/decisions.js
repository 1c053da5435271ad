// Which fixes are accepted, and the plan that says so.
"use strict";

const PLAN_FILE = "hullcheck-plan.json";

class Decisions {
  /** @param {ReviewReport} report */
  constructor(report) {
    this.report = report;
    /** @type {Record<string, Decision>} */
    this.chosen = JSON.parse(stored(report.id) || "{}");
  }

  /**
   * Null where there is nothing to decide.
   * @param {Item} item
   * @returns {Decision | null}
   */
  of(item) {
    if (!item.fix || !item.fix.plan) return null;
    return this.chosen[item.id] || (item.fix.state === "offered" ? "undecided" : "accepted");
  }

  /**
   * @param {Item[]} items
   * @param {Decision} decision
   */
  set(items, decision) {
    for (const item of items) {
      if (this.of(item)) this.chosen[item.id] = decision;
    }
    stored(this.report.id, JSON.stringify(this.chosen));
  }

  /** @param {Decision} decision */
  count(decision) {
    return this.report.items.filter((item) => this.of(item) === decision).length;
  }

  savePlan() {
    const plan = pageData("plan");
    for (const file of plan.files) {
      for (const fix of file.fixes) fix.accepted = false;
    }
    for (const item of this.report.items) {
      if (item.fix && item.fix.plan) plan.files[item.fix.plan[0]].fixes[item.fix.plan[1]].accepted = this.of(item) === "accepted";
    }
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([JSON.stringify(plan, null, 1)], {type: "application/json"}));
    link.download = PLAN_FILE;
    link.click();
    // A package is never changed in place: its fixes go into a script in that folder.
    const out = this.report.items.some((item) => this.of(item) === "accepted" && item.fix && item.fix.forEditor) ? " --out Fixed" : "";
    notify(`Saved a plan with ${this.count("accepted")} accepted. To write them, run: `, make("code", "", `hullcheck apply ${PLAN_FILE}${out}`));
  }
}
