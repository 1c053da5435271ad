// Starts the page, and joins its parts to the mouse, the keyboard and the address.
"use strict";

class Review {
  /** @param {ReviewReport} report */
  constructor(report) {
    this.report = report;
    this.decisions = new Decisions(report.items);
    this.list = new FindingList(report.items, this.decisions);
    this.itemsById = new Map([...report.items, ...report.scenes].map((item) => [item.id, item]));
    this.viewer = openViewer();
    /** @type {Item | undefined} */
    this.current = undefined;
    /** @type {Mode} */
    this.mode = report.readiness ? "side" : "replay";
  }

  /** @param {Item | undefined} item Nothing is selected while the list is empty. */
  select(item) {
    this.current = item;
    this.keepInHistory();
    if (item) {
      this.decisions.markSeen(item);
      this.list.markCurrent(item);
    }
    this.showDecisions(item && !item.isScene ? [item] : []);
    byId("details").scrollTop = 0;
    byId("scenes").value = item && item.isScene ? item.id : "";
    this.setMode(this.mode);
  }

  /** The address holds the finding, and the browser's history holds the filters, so that Back restores both. */
  keepInHistory() {
    history.replaceState(FILTERS.map((id) => byId(id).value), "", this.current ? "#" + this.current.id : location.href);
  }

  followAddress() {
    const linked = this.itemsById.get(location.hash.slice(1));
    if (history.state) FILTERS.forEach((id, i) => (byId(id).value = history.state[i]));
    if (history.state || !this.current) this.list.filter();
    if (linked && !linked.isScene && !this.list.shown.includes(linked)) {
      for (const id of FILTERS) byId(id).value = "";
      this.list.filter();
    }
    const isStale = !linked && location.hash.length > 1;
    this.select(linked || this.list.shown[0]);
    if (linked) setSummaryOpen(false);
    if (isStale) notify("The finding in that link is not on this page. It may have been fixed, or its file renamed.");
  }

  /** @param {Mode} wanted It is kept for the next finding, even if this one cannot show it. */
  setMode(wanted) {
    this.mode = wanted;
    /** @type {View | Overview | null} */
    const data = this.current ? pageData("view-" + this.current.id) : null;
    const view = data && "bodies" in data ? data : null;
    const compares = Boolean(view && view.bodies[0].after);
    const possible = {side: compares || Boolean(view && view.replay), overlay: compares, replay: Boolean(view && view.replay)};
    byId("still").textContent = compares ? "Side by side" : "Still";
    const mode = possible[wanted] ? wanted : "side";
    for (const button of document.querySelectorAll("[data-mode]")) {
      const own = /** @type {Mode} */ (button.getAttribute("data-mode"));
      button.setAttribute("aria-pressed", String(own === mode && possible[own]));
      button.toggleAttribute("disabled", !possible[own] || !this.viewer);
      if (own === "replay") button.textContent = view && view.replay ? `Replay: ${view.replay.name}` : "Replay";
    }
    byId("kept-name").textContent = compares ? "Kept" : document.body.classList.contains("is-inspection") ? "Collision" : "Other collision";
    byId("removed-name").textContent = compares ? "Removed" : "Flagged";
    byId("no-picture").hidden = Boolean(data && this.viewer);
    byId("no-picture").textContent = !this.current ? (this.report.items.length > 0 ? "No finding matches the filters." : "No findings.")
      : !this.viewer ? "This browser has no WebGL, so there is no 3D view. Everything else works."
        : this.current.leftOut ? "This geometry was left out to keep the page small. Run hullcheck on this file alone to see it." : "There is nothing to draw.";
    if (!this.viewer) return;
    if (this.current && data && "placed" in data) this.viewer.showOverview(overviewPane(data, this.current.marks, this.itemsById));
    else this.viewer.show(view, mode);
  }

  /** @param {Item[]} changed */
  showDecisions(changed) {
    const {decisions} = this;
    this.list.markDecisions(changed);
    const [accepted, rejected, undecided] = /** @type {Decision[]} */ (["accepted", "rejected", "undecided"]).map((d) => decisions.all(d).length);
    byId("tally").textContent = `${accepted} accepted · ${rejected} rejected${undecided ? ` · ${undecided} to review` : ""}`;
    const unseen = decisions.items.filter((item) => decisions.isUnseen(item)).length;
    byId("unseen").textContent = unseen > 0 ? `${unseen} not looked at` : "";
    byId("apply").textContent = `Apply ${countOf(accepted, "fix")}`;
    byId("undo").disabled = decisions.history.length === 0;
    const item = this.current;
    if (!item) return byId("details").replaceChildren();
    const zoomTo = (/** @type {number} */ body) => this.viewer && this.viewer.zoomTo(body);
    const places = item.isScene ? marksOf(item, this.itemsById, zoomTo) : [...contentsOf(item, zoomTo), ...scenesHolding(item, this.report.scenes)];
    showDetails(item, decisions, (decision) => this.decideAlone(decision), places);
  }

  /** @param {string} [message] It goes before what there is to say about the saved plan. */
  announceDecisions(message = "") {
    this.showDecisions(this.decisions.items);
    notify(...(message ? [message + " "] : []), ...this.decisions.planNotice());
  }

  /** @param {Decision} decision */
  decideAlone(decision) {
    this.decisions.set(this.current ? [this.current] : [], decision, false);
    this.announceDecisions();
  }

  /**
   * A choice that was made on one fix by itself stands, unless the filter asks for just those choices.
   * @param {Decision} decision
   */
  decideShown(decision) {
    const {decisions} = this;
    const stillShown = new Set(this.list.matching());
    const others = this.list.shown.filter((item) => decisions.of(item) && decisions.of(item) !== decision);
    const changed = others.filter((item) => stillShown.has(item) && (!decisions.wasDecidedAlone(item) || decisions.of(item) === byId("by-decision").value));
    decisions.set(changed, decision, true);
    const left = others.length - changed.length;
    this.announceDecisions(`${decision === "accepted" ? "Accepted" : "Rejected"} ${countOf(changed.length, "more fix")}` +
      `${left > 0 ? `, and left ${left} that you had already decided` : ""}.`);
  }

  undo() {
    const touched = this.decisions.undo();
    if (touched.length === 1 && this.list.shown.includes(touched[0])) this.select(touched[0]);
    this.announceDecisions(touched.length > 0 ? `Took back your choice on ${countOf(touched.length, "fix")}.` : "");
  }

  /** @param {number} by */
  move(by) {
    const next = this.list.shown[this.current ? this.list.shown.indexOf(this.current) + by : 0];
    setSummaryOpen(false);
    if (next) this.select(next);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isArrow = event.key.startsWith("Arrow");
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("#search, select") && (event.key === "Escape" || (target.id === "search" && event.key === "Enter"))) {
      event.preventDefault();  // Escape would clear the search.
      return target.blur();
    }
    if (target.matches("select") || target.matches(isArrow ? "[type=range]" : "#search")) return;
    const decideHere = (/** @type {Decision} */ decision) => {
      if (event.shiftKey) return this.decideShown(decision);
      this.decideAlone(decision);
      this.move(1);
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      "arrowdown": () => this.move(1), "j": () => this.move(1), "arrowup": () => this.move(-1), "k": () => this.move(-1),
      "a": () => decideHere("accepted"), "r": () => decideHere("rejected"), "u": () => this.undo(), "/": () => byId("search").focus(),
      "1": () => this.setMode("side"), "2": () => this.setMode("overlay"), "3": () => this.setMode("replay"),
      "f": () => this.viewer && this.viewer.look("home"),
    };
    if (!actions[event.key.toLowerCase()]) return;
    event.preventDefault();
    actions[event.key.toLowerCase()]();
  }

  listen() {
    for (const id of FILTERS) {
      byId(id)[id === "search" ? "oninput" : "onchange"] = () => {
        this.list.filter();
        if (this.current && this.list.shown.includes(this.current)) this.keepInHistory();
        else this.select(this.list.shown[0]);
      };
    }
    for (const button of document.querySelectorAll("button")) {
      const {mode, look} = button.dataset;
      if (mode) button.onclick = () => this.setMode(/** @type {Mode} */ (mode));
      if (look) button.onclick = () => this.viewer && this.viewer.look(look);
    }
    byId("show-summary").onclick = () => setSummaryOpen(byId("summary").hidden);
    byId("scenes").onchange = () => {
      if (byId("scenes").value) location.hash = byId("scenes").value;
    };
    byId("accept-all").onclick = () => this.decideShown("accepted");
    byId("reject-all").onclick = () => this.decideShown("rejected");
    byId("undo").onclick = () => this.undo();
    byId("save").onclick = () => {
      this.decisions.savePlan();
      this.announceDecisions();
    };
    document.addEventListener("keydown", (event) => this.press(event));
    window.addEventListener("popstate", () => this.followAddress());
    window.addEventListener("storage", () => this.announceDecisions());
  }

  /** @param {string} folder */
  showFolder(folder) {
    for (const id of FILTERS) byId(id).value = "";
    byId("search").value = folder && folder + "/";
    this.list.filter();
    this.select(this.list.shown[0]);
  }

  start() {
    const {items, scenes, session, readiness, conclusion, leftOut, geometryMb} = this.report;
    document.body.classList.toggle("is-inspection", !readiness && items.some((item) => !item.rule));
    document.body.classList.toggle("has-fixes", items.some((item) => item.fix));
    document.body.classList.toggle("has-plan", items.some((item) => this.decisions.of(item)));
    if (leftOut > 0) notify(`Every finding is listed, but ${leftOut} of the scenes and mildest findings have no 3D view: the page holds at most ${geometryMb} MB of geometry.`);
    fillSummary(this.report, (folder) => this.showFolder(folder));
    byId("show-summary").hidden = !readiness && !conclusion;
    setSummaryOpen(!byId("show-summary").hidden && this.report.files > 1);
    for (const scene of scenes) byId("scenes").append(new Option(`${nameOf(scene.path)}, ${countOf(scene.marks.length, "finding")} (${scene.path})`, scene.id));
    byId("scenes").hidden = scenes.length === 0;
    this.list.markDecisions(items);
    this.listen();
    this.followAddress();
    if (session) joinSession(session, this.decisions);
  }
}

const theme = document.documentElement.dataset;
theme.theme = stored("theme") || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
byId("theme").onclick = () => stored("theme", theme.theme = theme.theme === "dark" ? "light" : "dark");
new Review(pageData("report")).start();
