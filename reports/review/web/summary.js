// The summary that the page opens on: how many assets are ready, and where the work is.
"use strict";

const MOST_FOLDERS = 12;

/**
 * @param {boolean} isVerified
 * @returns {[Readiness, string][]}
 */
function readinessNames(isVerified) {
  return [
    ["ready", "Ready"],
    ["fixable", isVerified ? "Fixable in one click" : "May be fixable: try hullcheck review"],
    ["artist", isVerified ? "Need an artist" : "Need an artist, at least"],
    ["partly", "Partly checked"],
    ["known", "Known faults, in the baseline"],
  ];
}

/** @param {ReadinessCounts} counts */
function totalOf(counts) {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

/**
 * Only none is 0%, and only all is 100%.
 * @param {number} count
 * @param {number} total
 */
function shareOf(count, total) {
  return `${count === 0 ? 0 : count === total ? 100 : Math.min(Math.max(Math.round(100 * count / total), 1), 99)}%`;
}

/**
 * Adds each folder's counts to those of its ancestor at this depth.
 * @param {Record<string, ReadinessCounts>} folders
 * @param {number} depth
 */
function foldersAt(folders, depth) {
  /** @type {Map<string, ReadinessCounts>} */
  const merged = new Map();
  for (const [folder, counts] of Object.entries(folders)) {
    const ancestor = folder.split("/").slice(0, depth).join("/");
    const sum = merged.get(ancestor) || {};
    for (const [state] of readinessNames(true)) sum[state] = (sum[state] || 0) + (counts[state] || 0);
    merged.set(ancestor, sum);
  }
  return merged;
}

/**
 * Goes as deep as it can while the table stays short, but deep enough to tell some folders apart.
 * @param {Record<string, ReadinessCounts>} folders
 */
function foldersToShow(folders) {
  const count = Object.keys(folders).length;
  let depth = 1;
  while (foldersAt(folders, depth).size < count && (foldersAt(folders, depth).size < 3 || foldersAt(folders, depth + 1).size <= MOST_FOLDERS)) depth++;
  const work = (/** @type {ReadinessCounts} */ counts) => (counts.artist || 0) + (counts.fixable || 0);
  return [...foldersAt(folders, count === 1 ? Infinity : depth)].sort((a, b) => work(b[1]) - work(a[1]) || (b[1].partly || 0) - (a[1].partly || 0));
}

/**
 * @param {ReadinessCounts} counts
 * @param {[Readiness, string][]} names
 */
function barOf(counts, names) {
  const bar = make("div", "bar");
  for (const [state, name] of names.filter(([each]) => counts[each])) {
    const part = make("span", "state-" + state);
    part.style.flex = `${counts[state]} 0 3px`;
    part.title = `${name}: ${counts[state]}`;
    bar.append(part);
  }
  return bar;
}

/**
 * @param {NonNullable<ReviewReport["readiness"]>} readiness
 * @param {(folder: string) => void} showFolder
 */
function readinessParts(readiness, showFolder) {
  const {folders, baseline} = readiness;
  const counts = foldersAt(folders, 0).get("") || {};
  const total = totalOf(counts);
  const names = readinessNames(readiness.isVerified).filter(([state]) => state !== "known" || baseline);
  const number = (/** @type {number | string} */ value) => make("td", "count", String(value));
  const overall = make("div", "",
    make("h2", "headline", `${shareOf(counts.ready || 0, total)} of ${countOf(total, "asset")} ${total === 1 ? "is" : "are"} ready`), barOf(counts, names),
    make("table", "", ...names.map(([state, name]) => {
      return make("tr", "", make("td", "", make("i", "key state-" + state), name), number(counts[state] || 0), number(shareOf(counts[state] || 0, total)));
    })),
    make("p", "faint", "An asset is ready if it was wholly checked, and has no error or warning."));
  if (baseline) {
    overall.append(make("p", "", make("b", "", "Since the baseline: "),
      `${countOf(baseline.worse, "asset")} with new or worse faults, ${baseline.cleared} cleared, ${baseline.same} with only known faults.`));
  }
  const headings = ["Assets", "Ready", "Fixable", "Need an artist", "Partly checked", ...(baseline ? ["Known faults"] : [])].map((heading) => make("th", "count", heading));
  const byFolder = make("table", "", make("tr", "", make("th", "", "Folder"), make("th", ""), ...headings));
  for (const [folder, own] of foldersToShow(folders)) {
    byFolder.append(make("tr", "", make("td", "", textButton(folder || ".", () => showFolder(folder))), make("td", "", barOf(own, names)),
      number(totalOf(own)), number(shareOf(own.ready || 0, totalOf(own))), number(own.fixable || 0), number(own.artist || 0), number(own.partly || 0),
      ...(baseline ? [number(own.known || 0)] : [])));
  }
  return [overall, byFolder];
}

/**
 * Fills the summary and the totals in the header.
 * @param {ReviewReport} report
 * @param {(folder: string) => void} showFolder
 */
function fillSummary(report, showFolder) {
  byId("summary").append(...(report.readiness ? readinessParts(report.readiness, showFolder) : [make("p", "", report.conclusion)]));
  const byRule = choicesOf("rule", report.items).map(([rule, count]) => make("tr", "", make("td", "", rule), make("td", "count", String(count))));
  if (report.readiness && byRule.length > 0) byId("summary").append(make("table", "", make("tr", "", make("th", "", "Rows by rule")), ...byRule));
  for (const [severity, count] of report.readiness ? report.totals : choicesOf("severity", report.items))
    byId("totals").append(make("b", severity, report.readiness ? countOf(count, severity) : `${count} ${severity}`), " · ");
  byId("totals").append(countOf(report.files, "file"));
  if (report.partlyChecked > 0) byId("totals").append(", ", make("b", "warning", `${report.partlyChecked} partly checked`));
  if (report.rulesRun < report.rules) byId("totals").append(` · ${report.rulesRun} of ${report.rules} rules ran`);
}

/** @param {boolean} isOpen */
function setSummaryOpen(isOpen) {
  byId("summary").hidden = !isOpen;
  byId("show-summary").setAttribute("aria-pressed", String(isOpen));
}
