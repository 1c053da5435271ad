// Which fixes are accepted, which have been looked at, and the plan that says so.
"use strict";

/**
 * Each choice is stored by itself, under the fix's own key. It therefore outlasts a new page for other files, and two
 * tabs cannot erase each other's. A fix that has changed has a new key, and must be decided again.
 */
class Decisions {
  /** @param {Item[]} items */
  constructor(items) {
    this.items = items.filter((item) => item.fix && item.fix.plan);
    this.byId = new Map(items.map((item) => [item.id, item]));
    /** @type {[Item, Choice | null][][]} What each change replaced, the latest last. */
    this.history = [];
    /** @type {{file: string, accepted: string} | null} */
    this.saved = null;
  }

  /**
   * @param {Item} item
   * @returns {Choice | null}
   */
  choiceOn(item) {
    return item.fix ? JSON.parse(stored("choice-" + item.fix.key) || "null") : null;
  }

  /**
   * @param {Item} item
   * @param {Choice | null} choice
   */
  store(item, choice) {
    if (item.fix) stored("choice-" + item.fix.key, JSON.stringify(choice));
  }

  /**
   * Null where there is nothing to decide.
   * @param {Item} item
   * @returns {Decision | null}
   */
  of(item) {
    if (!item.fix || !item.fix.plan) return null;
    const choice = this.choiceOn(item);
    return choice ? choice.decision : item.fix.state === "offered" ? "undecided" : "accepted";
  }

  /**
   * @param {Item[]} items
   * @param {Decision} decision
   * @param {boolean} inBulk
   */
  set(items, decision, inBulk) {
    const open = items.filter((item) => this.of(item));
    if (open.length > 0) this.history.push(open.map((item) => [item, this.choiceOn(item)]));
    for (const item of open) this.store(item, {decision, inBulk});
  }

  /** Takes back the latest change, and returns the items that it touched. */
  undo() {
    const replaced = this.history.pop() || [];
    for (const [item, choice] of replaced) this.store(item, choice);
    return replaced.map(([item]) => item);
  }

  /** @param {Item} item */
  wasDecidedAlone(item) {
    const choice = this.choiceOn(item);
    return Boolean(choice && !choice.inBulk);
  }

  /** @param {Item} item */
  markSeen(item) {
    if (item.fix && item.fix.plan) stored("seen-" + item.fix.key, "yes");
  }

  /** @param {Item} item */
  isUnseen(item) {
    return Boolean(item.fix && item.fix.plan && !stored("seen-" + item.fix.key));
  }

  /**
   * The fixes that this one builds on.
   * @param {Item} item
   * @returns {Item[]}
   */
  needsOf(item) {
    return (item.fix ? item.fix.needs : []).flatMap((id) => this.byId.get(id) || []);
  }

  /**
   * It is accepted, but will be skipped because a fix that it builds on is not.
   * @param {Item} item
   * @returns {boolean}
   */
  isHeldBack(item) {
    return this.of(item) === "accepted" && this.needsOf(item).some((needed) => this.of(needed) !== "accepted" || this.isHeldBack(needed));
  }

  /** @param {Decision} decision */
  all(decision) {
    return this.items.filter((item) => this.of(item) === decision);
  }

  acceptedIds() {
    return this.all("accepted").map((item) => item.id).join();
  }

  savePlan() {
    const plan = pageData("plan");
    for (const file of plan.files) {
      for (const fix of file.fixes) fix.accepted = false;
    }
    for (const {fix} of this.all("accepted")) {
      if (fix && fix.plan) plan.files[fix.plan[0]].fixes[fix.plan[1]].accepted = true;
    }
    // Given the same name twice, the browser would change it, and the command that we show would apply the older plan.
    const number = Number(stored("plans-saved")) + 1;
    stored("plans-saved", String(number));
    this.saved = {file: number === 1 ? "hullcheck-plan.json" : `hullcheck-plan-${number}.json`, accepted: this.acceptedIds()};
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([JSON.stringify(plan, null, 1)], {type: "application/json"}));
    link.download = this.saved.file;
    link.click();
  }

  /** What to do about the plan that was saved last. It is empty if none was. */
  planNotice() {
    if (!this.saved) return [];
    if (this.saved.accepted !== this.acceptedIds()) return ["Your choices have changed since you saved the plan. Save it again."];
    const accepted = this.all("accepted");
    // A package is never changed in place: its fixes go into a script in that folder.
    const out = accepted.some((item) => item.fix && item.fix.forEditor) ? " --out Fixed" : "";
    return [`Saved a plan with ${accepted.length} accepted. To write them, run: `, make("code", "", `hullcheck apply ${this.saved.file}${out}`)];
  }
}
