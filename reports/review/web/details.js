// The panel beside the picture: the finding, the edit, and its proof.
"use strict";

/** @type {Record<string, string>} */
const GRADES = {
  "proven": "A scenario failed before this fix, and passes after it.",
  "equivalent": "The collision is the same solid as before.",
  "not-reproduced": "No scenario went from failing to passing, and none got worse.",
  "not-simulated": "Simulation was switched off.",
};

/** @param {Fix} fix */
function proofOf(fix) {
  const parts = [make("h3", "", "Proof"), make("p", "", make("b", fix.grade, fix.grade), " ", GRADES[fix.grade])];
  if (fix.scenarios.length === 0) return parts;
  const table = make("table", "");
  for (const scenario of [...fix.scenarios].sort((a, b) => Number(b.before === "fail") - Number(a.before === "fail"))) {
    const name = make("td", "", make("b", "", scenario.name), " ", make("span", "faint", scenario.body));
    if (scenario.before !== scenario.after || scenario.after === "fail") name.append(make("div", "faint", `Was: ${scenario.was}.`), make("div", "faint", `Now: ${scenario.now}.`));
    table.append(make("tr", "", name, make("td", "", make("span", scenario.before, scenario.before), " → ", make("span", scenario.after, scenario.after))));
  }
  return [...parts, table, make("p", "faint", "A result in Bullet is evidence, not a promise, for other engines.")];
}

/** @param {Fix} fix */
function editOf(fix) {
  if (fix.state === "dropped") return [make("h3", "", "Not fixed"), make("p", "", fix.reason)];
  return [
    make("h3", "", fix.written ? "Fix, written" : "Fix"),
    make("p", "", make("b", "", fix.summary)),
    ...(fix.reason ? [make("p", "warning", `${fix.partial ? "This fix is partial" : "Needs your eye"}: ${fix.reason}.`)] : []),
    ...fix.edits.map((edit) => make("code", "", edit)),
    ...fix.effects.map((effect) => make("p", "faint", effect)),
    ...proofOf(fix),
  ];
}

/**
 * @param {Item} item
 * @param {Decisions} decisions
 */
function dependenciesOf(item, decisions) {
  const linkTo = (/** @type {Item} */ other) => {
    const link = make("a", "", `${other.body}: ${other.fix ? other.fix.summary : other.rule}`);
    link.setAttribute("href", "#" + other.id);
    return link;
  };
  return [
    ...decisions.needsOf(item).map((needed) => make("p", decisions.isHeldBack(item) ? "warning" : "", "It is written only if this fix is too: ", linkTo(needed))),
    ...decisions.items.filter((other) => decisions.needsOf(other).includes(item)).map((other) => make("p", "", "Rejecting it also holds back this fix: ", linkTo(other))),
  ];
}

/**
 * @param {Item} item
 * @param {Decisions} decisions
 * @param {(decision: Decision) => void} decide
 */
function showDetails(item, decisions, decide) {
  const decision = decisions.of(item);
  const focused = document.activeElement ? document.activeElement.id : "";
  const link = make("a", "", item.path);
  link.setAttribute("href", "#" + item.id);
  link.title = "A link to this finding";
  const choice = make("div", "choice");
  for (const [value, label] of decision ? /** @type {[Decision, string][]} */ ([["accepted", "Accept"], ["rejected", "Reject"]]) : []) {
    const button = make("button", "", label + " ", make("kbd", "", label[0]));
    button.id = label.toLowerCase();
    button.setAttribute("aria-pressed", String(decision === value));
    button.onclick = () => decide(value);
    choice.append(button);
  }
  byId("details").replaceChildren(
    make("h2", "", item.body || "Unreadable file"), make("p", "", link), choice, ...dependenciesOf(item, decisions),
    ...item.findings.flatMap((finding) => [
      make("p", "", make("b", finding.severity, `${finding.severity} ${finding.rule}`), " ", finding.problem), make("p", "faint", finding.advice),
    ]),
    ...item.notes.map((note) => make("p", "faint", note)),
    ...(item.fix ? editOf(item.fix) : []),
    make("h3", "", "Keys"), make("p", "faint", `↑ ↓ or J K move${decision ? "; A and R decide, and move on; U undoes" : ""}. Drag to orbit, scroll to zoom.`));
  if (focused === "accept" || focused === "reject") (byId(focused) || link).focus();
}
