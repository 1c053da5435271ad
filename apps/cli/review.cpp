// `hullcheck review`: the review page, with buttons that apply the fixes and undo them.
#include <fmt/ranges.h>

#include "apps/cli/options.h"
#include "apps/server/loopback.h"
#include "base/os.h"
#include "base/text.h"
#include "reports/reports.h"
#include "reports/review/page.h"

namespace hullcheck {
namespace {

// Unreal packages are never changed in place. Their editor script goes here, unless --out names a folder.
constexpr const char* script_folder = "Fixed";

using Sentences = std::vector<std::string>;

void tell_outcome(const Run& applied, const Path& out, Sentences& news) {
  const Summary summary = summarise(applied);
  if (summary.written > 0)
    news.push_back(fmt::format("Wrote {}{}.", count_of(summary.written, "file"),
                               out.empty() ? "" : " under " + text_of(absolute_normal(out))));
  for (const std::string& script : summary.scripts)
    news.push_back(
        fmt::format("To fix the Unreal packages, run {} in the editor (Tools > Execute Python Script).",
                    absolute_normal(path_from(script))));
  for (const FileResult& file : applied.files) {
    if (const std::string why = file.status == Status::unreadable ? file.cause : file.repair.refusal;
        !why.empty())
      news.push_back(fmt::format("{} was not written: {}.", file.path,
                                 replaced(why, "since the plan was made; run `fix` again",
                                          "since the page was made, and has now been checked again")));
    for (const FixReport& fix : file.repair.fixes) {
      if (fix.state == FixState::dropped)
        news.push_back(fmt::format("The fix to {} was skipped: {}.", fix.body, fix.reason));
    }
    if (file.repair.written && !file.repair.instruction.empty())
      news.push_back(fmt::format("{}: {}", file.path, file.repair.instruction));
  }
}

class ReviewSession {
 public:
  explicit ReviewSession(Options options) : options_(std::move(options)) { check(); }

  const Run& run() const { return run_; }

  std::string html() const {
    const Json session{{"revision", revision_}, {"news", news_}, {"canUndo", !undo_records_.empty()}};
    return review_page(run_, plan_json(run_, flag_settings(options_)), session);
  }

  void act(const std::string& action, const Json& request) {
    // The page identifies fixes by their indices in its plan, so the plan must still be the same.
    if (request.at("revision") != revision_) reject("This page is out of date. Reload it, and try again.");
    if (action == "apply") {
      news_ = apply(request.at("accepted"));
    } else if (action == "undo") {
      news_ = undo_last_apply();
    } else if (action == "check") {
      news_ = {"The files were checked again."};
    } else {
      reject("There is no such action.");
    }
    ++revision_;
    for (const std::string& sentence : news_) os::write_text(stdout, printable(sentence) + "\n");
    check();
  }

 private:
  void check() {
    Options dry_run = options_;
    dry_run.out.clear();
    run_ = run_on_inputs({.task = Task::fix, .draw = true}, dry_run);
    for (FileResult& file : run_.files) {
      if (file.repair.is_for_editor)
        file.repair.instruction = fmt::format(
            "Apply does not change Unreal packages. It writes a script under {}, for you to run in the "
            "editor.",
            options_.out.empty() ? script_folder : options_.out);
    }
  }

  // A request only selects fixes from the server's plan, so it cannot supply an edit or a path.
  Plan chosen_plan(const Json& accepted) const {
    Json plan = plan_json(run_, flag_settings(options_));
    for (Json& file : plan["files"]) {
      for (Json& fix : file["fixes"]) fix["accepted"] = false;
    }
    for (const Json& place : accepted) {
      const auto [file, fix] = place.get<std::pair<size_t, size_t>>();
      if (file >= plan["files"].size() || fix >= plan["files"][file]["fixes"].size())
        reject("That fix was not offered.");
      plan["files"][file]["fixes"][fix]["accepted"] = true;
    }
    return parse_plan(json_text(plan), "the review");
  }

  bool is_for_editor(const PlannedFile& planned) const {
    return std::ranges::any_of(run_.files, [&](const FileResult& file) {
      return file.repair.is_for_editor &&
             absolute_normal(path_from(file.path)) == absolute_normal(planned.input.path);
    });
  }

  Sentences apply(const Json& accepted) {
    const Plan chosen = chosen_plan(accepted);
    if (chosen.files.empty()) return {"No fix is accepted, so nothing was written."};
    std::map<Path, Plan> by_destination;
    for (const PlannedFile& file : chosen.files)
      by_destination[options_.out.empty() && is_for_editor(file) ? script_folder : options_.out]
          .files.push_back(file);
    Sentences news;
    for (const auto& [out, plan] : by_destination) {
      Options options = options_;
      options.out = out;
      Batch batch = batch_from_plan(plan, options);
      batch.destination.on_undo_record = [&](const Path& record) {
        if (undo_records_.empty() || undo_records_.back() != record) undo_records_.push_back(record);
      };
      tell_outcome(run_batch(Task::apply, std::move(batch)), out, news);
    }
    return news;
  }

  Sentences undo_last_apply() {
    if (undo_records_.empty()) reject("This review has written nothing that could be undone.");
    const UndoOutcome outcome = undo_record(undo_records_.back(), options_.checkout_command);
    undo_records_.pop_back();
    Sentences news{fmt::format("Restored {}.", count_of(outcome.restored.size(), "file"))};
    for (const std::string& refusal : outcome.refusals)
      news.push_back(fmt::format("Not restored: {}.", refusal));
    return news;
  }

  Options options_;
  Run run_;
  size_t revision_ = 0;  // Incremented whenever `run_` may have changed.
  Sentences news_;       // What the last action did.
  std::vector<Path> undo_records_;
};

}  // namespace

int serve_review(const Options& options) {
  if (std::ranges::count(options.paths, "-") > 0)
    reject("review checks its files again after each Apply, so it cannot take them from standard input");
  ReviewSession session(options);
  const ServedPage page{
      [&] { return session.html(); },
      [&](const std::string& action, const std::string& body) { session.act(action, parse_json(body)); }};
  serve_on_loopback(page, options.port, [&](const PageAddresses& addresses) {
    emit(fmt::format("{}\nThe review page is at {}\nKeep this running while you use it. Ctrl-C stops.\n",
                     totals_text(session.run(), palette_for(options)), addresses.lasting),
         options);
    if (!options.no_browser && !os::open_in_browser(addresses.single_use))
      emit("No browser could be started, so open that address yourself.\n", options);
  });
  return exit_clean;
}

}  // namespace hullcheck
