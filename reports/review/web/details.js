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
  const linkToFix = (/** @type {Item} */ other) => linkTo(other, "", `${other.body}: ${other.fix ? other.fix.summary : other.rule}`);
  return [
    ...decisions.needsOf(item).map((needed) => make("p", decisions.isHeldBack(item) ? "warning" : "", "It is written only if this fix is too: ", linkToFix(needed))),
    ...decisions.items.filter((other) => decisions.needsOf(other).includes(item)).map((other) => make("p", "", "Rejecting it also holds back this fix: ", linkToFix(other))),
  ];
}

/**
 * A scene's findings, numbered as their pins are. Each leads to the file that owns the fault.
 * @param {Item} scene
 * @param {Map<string, Item>} itemsById
 * @param {(body: number) => void} zoomTo
 */
function marksOf(scene, itemsById, zoomTo) {
  /** @type {Overview | null} */
  const overview = pageData("view-" + scene.id);
  return [make("h3", "", "Findings in this scene"), ...scene.marks.map((mark, index) => {
    const item = /** @type {Item} */ (itemsById.get(mark.item));
    const bodies = overview ? bodiesOf(mark, overview) : [];
    let turn = 0;
    const zoom = textButton(bodies.length > 1 ? `Zoom to each of its ${bodies.length} placements` : "Zoom to it", () => zoomTo(bodies[turn++ % bodies.length]));
    return make("p", "", `${index + 1}. `, make("b", item.severity, item.rule), ` on ${item.body}${item.detail && ` (${item.detail})`}, in `,
      linkTo(item, "", item.path === scene.path ? "this scene" : nameOf(item.path)), ". ", ...(bodies.length > 0 ? [zoom] : []));
  })];
}

/**
 * What `inspect` read.
 * @param {Item} item
 * @param {(body: number) => void} zoomTo
 */
function contentsOf(item, zoomTo) {
  return item.contents.flatMap((body, index) => [
    make("p", "", make("b", "", textButton(body.name, () => zoomTo(index))), " ", body.measures),
    ...(body.colliders.length > 0 ? body.colliders : ["No colliders"]).map((collider) => make("code", "", collider)),
  ]);
}

/**
 * @param {Item} item
 * @param {Item[]} scenes
 */
function scenesHolding(item, scenes) {
  const holding = scenes.filter((scene) => scene.marks.some((mark) => mark.item === item.id));
  return holding.length === 0 ? [] : [make("h3", "", "See it in its scene"), ...holding.map((scene) => make("p", "", linkTo(scene, "", nameOf(scene.path))))];
}

/**
 * @param {Item} item
 * @param {Decisions} decisions
 * @param {(decision: Decision) => void} decide
 * @param {HTMLElement[]} places What the item holds, or the scenes that it is in.
 */
function showDetails(item, decisions, decide, places) {
  const decision = decisions.of(item);
  const focused = document.activeElement ? document.activeElement.id : "";
  const link = linkTo(item, "", item.path);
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
    make("h2", "", item.body || nameOf(item.path)), make("p", "", link), choice, ...dependenciesOf(item, decisions),
    ...item.findings.flatMap((finding) => [
      make("p", "", make("b", finding.severity, `${finding.severity} ${finding.rule}`), " ", finding.problem), make("p", "faint", finding.advice),
    ]),
    ...item.notes.map((note) => make("p", "faint", note)),
    ...places,
    ...(item.fix ? editOf(item.fix) : []),
    make("h3", "", "Keys"), make("p", "faint", `↑ ↓ or J K move${decision ? "; A and R decide, and move on; U undoes" : ""}. Drag to orbit, scroll to zoom.`));
  if (focused === "accept" || focused === "reject") (byId(focused) || link).focus();
}
