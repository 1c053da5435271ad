#include "audit/fix/loop.h"

#include "audit/fix/replay.h"
#include "audit/fix/requests.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

// Every kept fix lowers the count of errors and warnings, hidden ones included, or spends one of a limited
// number of tries at a note. So the loop ends.
struct Loop {
  const Subject& subject;
  Revision current;
  MeshStore& meshes;
  std::vector<FixReport> kept{};
  std::map<std::string, std::set<size_t>>
      kept_by_body{};  // Indices into `kept`, by the bodies that they edit.
  // Keyed by finding. An entry is erased when a later fix changes something near its body.
  std::map<std::string, std::pair<Bounds, FixReport>> dropped{};
  bool takes_doubtful = true;  // Otherwise a doubtful or partial fix waits for a second pass.
  std::set<std::string> waiting{};
  std::set<std::string> needless{};  // Their fixers had nothing to change.
  std::map<std::pair<std::string, std::string>, size_t> tries_at_notes{};  // By rule and body.
  std::string_view instruction{};
  Requests requests = requests_for(subject, current);

  std::string key_of(const Finding& finding) const {
    return fmt::format("{} {} {}", finding.rule, fmt::join(reach_of({finding.body}).min(), ","),
                       finding.problem);
  }

  // The region that changes to these bodies can affect.
  Bounds reach_of(const std::set<size_t>& bodies) const {
    Bounds bounds;
    for (const size_t index : bodies) {
      const Occupant& body = current.world.occupants()[index];
      bounds.extend(body.art).extend(body.collision);
    }
    return padded(bounds, 2 * subject.settings().fix.plate_thickness);
  }

  void drop(const Finding& finding, FixReport report) {
    if (subject.job.draw) report.view = finding_view(finding, current.world, meshes);
    dropped[key_of(finding)] = {reach_of({finding.body}), std::move(report)};
  }

  bool is_open(const Finding& finding) const {
    // A note may describe something intended, so it is left alone unless the user has asked for that rule.
    const Settings& settings = subject.settings();
    if (finding.severity == Severity::note && !settings.fix.generate && !is_a_request(finding.rule) &&
        !settings.rules.severities.contains(finding.rule))
      return false;
    return !finding.hidden && !finding.inherited && !dropped.contains(key_of(finding)) &&
           !needless.contains(key_of(finding)) && (takes_doubtful || !waiting.contains(key_of(finding))) &&
           !is_waived(finding, current.world, subject.applied);
  }

  // Finds a fault in a placed file that would explain this finding. A fix made here would only work round it.
  const Finding* cause_in_definition(const Finding& finding) const {
    const auto definition = [&](size_t body) { return current.world.occupants()[body].definition; };
    const std::set<const Body*> bodies{definition(finding.body),
                                       definition(finding.other_body.value_or(finding.body))};
    const auto found = std::ranges::find_if(current.findings, [&](const Finding& cause) {
      return cause.inherited && !cause.other_body && cause.severity != Severity::note &&
             bodies.contains(definition(cause.body)) &&
             std::ranges::count(find_rule(finding.rule)->hidden_by, cause.rule) > 0;
    });
    return found != current.findings.end() ? &*found : nullptr;
  }

  Attempt attempt_for(const Finding& finding) const {
    if (is_a_request(finding.rule)) {
      Attempt attempt = attempt_at_request(finding, current.world, subject);
      if (!requests.contains(finding.body))
        attempt.proposal.doubt =
            "the body has no collision to use as a guide, and a script may add some at run time";
      return attempt;
    }
    const Finding* cause = cause_in_definition(finding);
    if (cause == nullptr) return attempt_at(finding, current.world, subject);
    const Body* faulty = current.world.occupants()[cause->body].definition;
    if (faulty->original) faulty = faulty->original->definition;
    return {finding,
            {.summary = fmt::format("its likely cause is {} in {}; fix that file first", cause->rule,
                                    faulty->site.file)}};
  }

  // Returns true if the attempt has no changes, or is not allowed to make them.
  bool drop_if_hopeless(const Attempt& attempt) {
    const auto& [finding, proposal] = attempt;
    if (proposal.changes.empty()) {
      if (!proposal.summary.empty()) drop(finding, dropped_fix(current.world, finding, "", proposal.summary));
      if (proposal.summary.empty()) needless.insert(key_of(finding));
      return true;
    }
    const std::string why = why_forbidden(attempt, current.world, subject);
    if (!why.empty()) drop(finding, dropped_fix(current.world, finding, proposal.summary, why));
    return !why.empty();
  }

  void keep(FixReport report) {
    report.id = kept.size() + 1;
    std::set<size_t> same_body;
    for (const EditReport& edit : report.edits)
      same_body.insert(kept_by_body[edit.body.name].begin(), kept_by_body[edit.body.name].end());
    for (const size_t earlier : same_body) {
      if (builds_on(report, kept[earlier])) report.needs.push_back(kept[earlier].id);
    }
    for (const EditReport& edit : report.edits)
      kept_by_body[edit.action == Action::rebind ? edit.new_body.name : edit.body.name].insert(kept.size());
    kept.push_back(std::move(report));
  }

  // The fix for one note may bring up another, whose fix brings back the first.
  bool has_had_its_turns(const Finding& finding) {
    if (finding.severity != Severity::note) return false;
    constexpr size_t most_tries = 256;  // Far more than a body has faults of one kind.
    return ++tries_at_notes[{finding.rule, current.world.occupants()[finding.body].name}] > most_tries;
  }

  // Causes come before their effects, and new collision comes last.
  std::vector<const Finding*> to_answer() const {
    std::vector<const Finding*> findings;
    for (const Finding& finding : current.findings) {
      // Unless it is asked for, collision is made only for a body that would fall through the floor.
      const bool is_left_alone = is_a_request(finding.rule) &&
                                 (finding.severity != Severity::error || requests.contains(finding.body));
      if (subject.job.generation == Generation::none && fixer_for(finding.rule) != nullptr && !is_left_alone)
        findings.push_back(&finding);
    }
    std::ranges::stable_sort(findings, {}, [](const Finding* finding) { return find_rule(finding->rule); });
    const auto answers = std::ssize(findings);
    for (const auto& [body, request] : requests) {
      findings.push_back(&request);
      if (current.world[body].is_yet_to_be_made) break;  // One fix covers all the requests.
    }
    // A cabinet leaves room for its drawers, and they are then trimmed to it.
    std::ranges::stable_sort(findings.begin() + answers, findings.end(), std::greater{},
                             [&](const Finding* request) {
                               return current.world.occupants()[request->body].art.diagonal().norm();
                             });
    return findings;
  }

  void move_on_to(Trial trial) {
    current = std::move(trial.after);
    for (auto& [old, request] : std::exchange(requests, {})) {
      const std::optional<size_t> body = trial.body_map[old];
      if (!body) continue;
      request.body = *body;
      if (request.rule == regeneration) request = request_at(current.world, *body);
      // Another body's fix may have made its collision too.
      if (request.rule == regeneration || request_at(current.world, *body).rule != regeneration)
        requests[*body] = std::move(request);
    }
  }

  // Plans a fix for the first fixable finding of each body, among bodies that are clear of each other. One
  // re-read of the file then verifies them all.
  std::vector<Attempt> next_round() {
    std::vector<Attempt> attempts;
    std::vector<bool> is_busy(current.world.size());
    const auto is_claimed = [&](const std::set<size_t>& bodies) {
      return std::ranges::any_of(bodies, [&](size_t body) { return is_busy[body]; });
    };
    const auto claim = [&](size_t body) {
      is_busy[body] = true;
      const Bounds reach = padded(reach_of({body}), 2 * subject.settings().fix.plate_thickness);
      for (const size_t other : current.world.tree().meeting(reach)) is_busy[other] = true;
    };
    for (const Finding* finding : to_answer()) {
      if (is_claimed(bodies_of({*finding}, current.world)) || !is_open(*finding)) continue;
      if (subject.bench.budget.is_spent()) break;
      Attempt attempt = attempt_for(*finding);
      if (drop_if_hopeless(attempt)) continue;
      const std::set<size_t> bodies = bodies_of(attempt, current.world);
      if ((!attempt.proposal.doubt.empty() && !takes_doubtful) || is_claimed(bodies) ||
          has_had_its_turns(*finding))
        continue;
      std::ranges::for_each(bodies, claim);
      attempts.push_back(std::move(attempt));
    }
    return attempts;
  }

  bool must_wait(const FixReport& report) const { return report.partial && !takes_doubtful; }

  // With no time to judge the others, or these again, it keeps the attempts that have passed.
  Trial salvage(Trial trial, std::vector<Attempt>& attempts) {
    std::vector<Attempt> passed;
    std::vector<FixReport> reports;
    for (size_t i = 0; i < trial.reports.size(); ++i) {
      if (trial.reports[i].state == FixState::dropped || must_wait(trial.reports[i])) continue;
      passed.push_back(std::move(attempts[i]));
      reports.push_back(std::move(trial.reports[i]));
    }
    attempts = std::move(passed);
    return redo_fixes(subject, current, attempts, std::move(reports));
  }

  void verify(std::vector<Attempt> attempts, FixState state) {
    while (!attempts.empty()) {
      Trial trial = try_fixes(subject, current, attempts);
      if (trial.reports.size() < attempts.size()) trial = salvage(std::move(trial), attempts);
      const bool passed =
          trial.all_passed() &&
          std::ranges::none_of(trial.reports, [&](const FixReport& report) { return must_wait(report); });
      std::vector<Attempt> survivors;
      for (size_t i = 0; i < attempts.size(); ++i) {
        FixReport& report = trial.reports[i];
        if (report.state == FixState::dropped) {
          drop(attempts[i].finding, std::move(report));
        } else if (must_wait(report)) {
          waiting.insert(key_of(attempts[i].finding));
        } else if (!passed) {
          survivors.push_back(std::move(attempts[i]));
        } else {
          const Bounds reach = reach_of(bodies_of(attempts[i], current.world));
          if (subject.job.task == Task::fix)
            std::erase_if(dropped, [&](const auto& entry) { return entry.second.first.intersects(reach); });
          if (subject.job.draw)
            report.view = fix_view({attempts[i], report, current.world, trial.after.world, trial.body_map},
                                   subject.settings().sim, meshes);
          const std::string_view by_hand = by_hand_in(attempts[i], current.world);
          if (!by_hand.empty()) instruction = by_hand;
          report.state = state == FixState::accepted && !by_hand.empty() ? FixState::by_hand : state;
          if (state == FixState::offered && !report.partial)
            report.reason = attempts[i].proposal.doubt.empty() ? "it builds on a fix that waits for review"
                                                               : attempts[i].proposal.doubt;
          if (is_a_request(attempts[i].finding.rule)) requests.erase(attempts[i].finding.body);
          keep(std::move(report));
        }
      }
      if (passed) move_on_to(std::move(trial));
      attempts = std::move(survivors);
    }
  }

  void run(bool with_doubtful, FixState state) {
    takes_doubtful = with_doubtful;
    for (auto round = next_round(); !round.empty(); round = next_round()) verify(std::move(round), state);
  }

  void replay(const FixReport& planned) {
    const auto is_written = [&](size_t id) { return std::ranges::count(kept, id, &FixReport::id) > 0; };
    Attempt attempt = resolve(planned, current);
    if (!std::ranges::all_of(planned.needs, is_written))
      attempt.proposal = {.summary = planned.reason.empty() ? "it builds on a fix that was not written"
                                                            : planned.reason};
    if (subject.bench.budget.is_spent()) attempt.proposal = {.summary = subject.bench.budget.excuse()};
    const size_t before = kept.size();
    if (attempt.proposal.changes.empty()) {
      kept.push_back(
          {FixState::dropped, planned.body, planned.answers, planned.summary, attempt.proposal.summary});
    } else if (!drop_if_hopeless(attempt)) {
      verify({std::move(attempt)}, FixState::accepted);
      if (kept.size() > before && planned.id > 0) kept.back().id = planned.id;
    }
  }
};

// Side files first: they only grow, so the old main file stays valid until it is replaced.
std::vector<FileOutput> changed_files(const SourceFiles& original, const SourceFiles& fixed,
                                      const Path& main_file) {
  std::vector<FileOutput> outputs;
  for (const auto& [path, file] : fixed.all) {
    const Bytes old = original.held(path);
    if (old && old != file.bytes && *old != *file.bytes) outputs.push_back({path, *file.bytes});
  }
  const auto order = [&](const FileOutput& output) {
    return std::pair(is_asset_path(output.path), output.path == main_file.lexically_normal());
  };
  std::ranges::stable_sort(outputs, {}, order);
  return outputs;
}

std::vector<PendingFile> pending_files(const SourceFiles& original, Project fixed, bool rewrites) {
  std::vector<PendingFile> files;
  for (const auto& [path, file] : fixed.files.all) {
    if (file.pending != original.pending(path)) files.push_back({path, *file.pending});
  }
  if (!rewrites) return files;
  for (PendingFile& file : files) {
    try {
      file.rewritten = format_of(file.path)->rewrite(file.path, fixed);
    } catch (const std::runtime_error& error) {
      file.refusal = error.what();
    }
  }
  return files;
}

// Each fix moves the lines below it, but the user sees the file as it was saved, so report the original
// lines. A finding that appeared only after an earlier fix has no line in that file.
void restore_lines(std::vector<FixReport>& fixes, const Revision& original) {
  // The first collider is enough for a key, and it stays when its duplicates are removed.
  const auto key = [](const FindingReport& report) {
    return std::array{report.rule, report.body, report.colliders.empty() ? "" : report.colliders.front()};
  };
  std::map<std::array<std::string, 3>, int> lines;
  for (const Finding& finding : original.findings) {
    const FindingReport report = report_of(finding, original.world);
    lines.emplace(key(report), report.line);
  }
  for (FixReport& fix : fixes) {
    for (FindingReport& answer : fix.answers) answer.line = lines[key(answer)];
  }
}

}  // namespace

Repair repair(const Subject& subject, const Revision& original, const Path& root, MeshStore& meshes) {
  const Job& job = subject.job;
  Loop loop{subject, original, meshes};
  if (!job.for_import) loop.current.project.writable_folder = root;
  if (job.task == Task::fix) loop.run(subject.settings().accept_all, FixState::accepted);
  for (const FixReport& planned : job.planned) loop.replay(planned);

  Repair result{.remaining = report_findings(subject, loop.current, meshes),
                .outputs = changed_files(original.project.files, loop.current.project.files, subject.file),
                .pending = pending_files(original.project.files, loop.current.project, job.rewrite_packages),
                .root = root};
  if (!result.outputs.empty() || job.for_import) {
    std::set<Path> side_files = side_files_of(subject.file, loop.current.project);
    // A scene is copied too, changed or not, so that the copies can be audited together.
    if (is_scene_path(subject.file)) side_files.insert(subject.file.lexically_normal());
    result.side_files.assign(side_files.begin(), side_files.end());
  }
  if (job.task == Task::fix && !subject.settings().accept_all) loop.run(true, FixState::offered);
  for (const auto& [path, file] : loop.current.project.files.all) {
    if (!original.project.files.touched.contains(path)) result.consulted.push_back(path);
  }
  result.instruction = loop.instruction;
  result.is_for_editor = !loop.instruction.empty();
  result.fixes = std::move(loop.kept);
  for (auto& [key, entry] : loop.dropped) result.fixes.push_back(std::move(entry.second));
  restore_lines(result.fixes, original);
  return result;
}

}  // namespace hullcheck
