// Apply and Undo, on a page that `hullcheck review` serves.
"use strict";

/**
 * Asks the program to act, then loads the page that shows the result.
 * @param {Session} session
 * @param {"apply" | "undo" | "check"} action
 * @param {[number, number][]} accepted Places in the plan.
 */
async function askProgram(session, action, accepted = []) {
  const buttons = ["apply", "undo-apply", "check"].map(byId).filter((button) => !button.disabled);
  for (const button of buttons) button.disabled = true;
  notify(action === "apply" ? "Verifying and writing the accepted fixes…" : "Working…");
  try {
    const response = await fetch("/" + action, {
      method: "POST",
      headers: {"Content-Type": "application/json", "X-Hullcheck-Token": new URLSearchParams(location.search).get("token") || ""},
      body: JSON.stringify({revision: session.revision, accepted}),
    });
    if (response.ok) return location.reload();
    notify(await response.text());
  } catch (unreachable) {
    notify("hullcheck is no longer running. Start it again with ", make("code", "", "hullcheck review"), ".");
  }
  for (const button of buttons) button.disabled = false;
}

/**
 * @param {Session} session
 * @param {Decisions} decisions
 */
function joinSession(session, decisions) {
  document.body.classList.add("is-served");
  byId("apply").onclick = () => askProgram(session, "apply", decisions.all("accepted").flatMap(({fix}) => (fix && fix.plan ? [fix.plan] : [])));
  byId("undo-apply").onclick = () => askProgram(session, "undo");
  byId("undo-apply").disabled = !session.canUndo;
  byId("check").onclick = () => askProgram(session, "check");
  if (session.news.length > 0) notify(session.news.join(" "));
}
