// Starts the page, and joins its parts to the mouse, the keyboard and the address.
"use strict";

class Review {
  /** @param {ReviewReport} report */
  constructor(report) {
    this.report = report;
    this.decisions = new Decisions(report);
    this.list = new FindingList(report.items, this.decisions);
    this.viewer = openViewer();
    /** @type {Item | undefined} */
    this.current = undefined;
    /** @type {Mode} */
    this.mode = "side";
  }

  /** @param {Item | undefined} item */
  select(item) {
    if (!item) return;
    this.current = item;
    if (location.hash !== "#" + item.id) location.replace("#" + item.id);
    this.list.markCurrent(item);
    this.showDecisions([]);
    this.setMode(this.mode);
  }

  /** @param {Mode} wanted It is kept for the next finding, even if this one cannot show it. */
  setMode(wanted) {
    this.mode = wanted;
    /** @type {View | null} */
    const view = this.current ? pageData("view-" + this.current.id) : null;
    const possible = {side: Boolean(view && view.bodies[0].after), overlay: Boolean(view && view.bodies[0].after), replay: Boolean(view && view.replay)};
    const mode = possible[wanted] ? wanted : "side";
    for (const button of document.querySelectorAll("[data-mode]")) {
      const own = /** @type {Mode} */ (button.getAttribute("data-mode"));
      button.setAttribute("aria-pressed", String(own === mode && possible[own]));
      button.toggleAttribute("disabled", !possible[own] || !this.viewer);
      if (own === "replay") button.textContent = view && view.replay ? `Replay: ${view.replay.name}` : "Replay";
    }
    byId("removed-name").textContent = possible.side ? "Removed" : "Flagged";
    byId("no-picture").hidden = Boolean(view && this.viewer);
    byId("no-picture").textContent = !this.current ? "No findings."
      : !this.viewer ? "This browser has no WebGL, so there is no 3D view. Everything else works."
        : this.current.leftOut ? "This geometry was left out to keep the page small. Run hullcheck on this file alone to see it." : "There is nothing to draw.";
    if (this.viewer) this.viewer.show(view, mode);
  }

  /** @param {Item[]} changed */
  showDecisions(changed) {
    this.list.markDecisions(changed);
    const [accepted, rejected, undecided] = /** @type {Decision[]} */ (["accepted", "rejected", "undecided"]).map((d) => this.decisions.count(d));
    byId("tally").textContent = `${accepted} accepted · ${rejected} rejected${undecided ? ` · ${undecided} to review` : ""}`;
    const item = this.current;
    if (item) showDetails(item, this.decisions.of(item), (decision) => this.decide([item], decision));
  }

  /**
   * @param {Item[]} items
   * @param {Decision} decision
   */
  decide(items, decision) {
    this.decisions.set(items, decision);
    this.showDecisions(items);
  }

  /** @param {number} by */
  move(by) {
    this.select(this.list.shown[this.current ? this.list.shown.indexOf(this.current) + by : 0]);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isArrow = event.key.startsWith("Arrow");
    if (event.ctrlKey || event.metaKey || event.altKey || (target.id === "search" && !isArrow) || (isArrow && target.matches("select, [type=range]"))) return;
    const decideHere = (/** @type {Decision} */ decision) => {
      this.decide(event.shiftKey ? this.list.shown : this.current ? [this.current] : [], decision);
      if (!event.shiftKey) this.move(1);
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      "arrowdown": () => this.move(1), "j": () => this.move(1), "arrowup": () => this.move(-1), "k": () => this.move(-1),
      "a": () => decideHere("accepted"), "r": () => decideHere("rejected"), "/": () => byId("search").focus(),
      "1": () => this.setMode("side"), "2": () => this.setMode("overlay"), "3": () => this.setMode("replay"),
      "f": () => this.viewer && this.viewer.look("home"),
    };
    if (!actions[event.key.toLowerCase()]) return;
    event.preventDefault();
    actions[event.key.toLowerCase()]();
  }

  listen() {
    for (const id of ["search", "by-rule", "by-severity", "by-folder", "by-decision", "sort"]) {
      byId(id).oninput = () => {
        this.list.filter();
        if (!this.current || !this.list.shown.includes(this.current)) this.select(this.list.shown[0]);
      };
    }
    for (const button of document.querySelectorAll("button")) {
      const {mode, look} = button.dataset;
      if (mode) button.onclick = () => this.setMode(/** @type {Mode} */ (mode));
      if (look) button.onclick = () => this.viewer && this.viewer.look(look);
    }
    byId("accept-all").onclick = () => this.decide(this.list.shown, "accepted");
    byId("reject-all").onclick = () => this.decide(this.list.shown, "rejected");
    byId("save").onclick = () => this.decisions.savePlan();
    document.addEventListener("keydown", (event) => this.press(event));
    window.addEventListener("hashchange", () => this.linked() !== this.current && this.select(this.linked()));
  }

  linked() {
    return this.report.items.find((item) => "#" + item.id === location.hash);
  }

  start() {
    const {items, leftOut, geometryMb} = this.report;
    document.body.classList.toggle("has-fixes", items.some((item) => item.fix));
    document.body.classList.toggle("has-plan", items.some((item) => this.decisions.of(item)));
    if (leftOut > 0) notify(`Every finding is listed, but ${leftOut} of the mildest have no 3D view: the page holds at most ${geometryMb} MB of geometry.`);
    showSummary(this.report);
    this.list.filter();
    this.list.markDecisions(items);
    this.listen();
    if (items.length > 0) this.select(this.linked() || items[0]);
    else this.setMode(this.mode);
  }
}

const theme = document.documentElement.dataset;
theme.theme = stored("theme") || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
byId("theme").onclick = () => stored("theme", theme.theme = theme.theme === "dark" ? "light" : "dark");
new Review(pageData("report")).start();
