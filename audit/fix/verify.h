// Trying fixes: patch the bytes, read those bytes again, and judge what they hold.
#pragma once

#include "audit/examine.h"

namespace hullcheck {

// A file at one point of its repair.
struct Revision {
  SourceFiles files;
  Asset asset;
  Findings findings;  // With those that their causes hide.
};

struct Attempt {
  Finding finding;
  Proposal proposal;
};

// The bodies that an attempt concerns, in the asset that it was planned on: in a layout, every placement of
// them.
std::set<size_t> bodies_of(const Attempt& attempt, const Asset& asset);

// For each body before a fix, its index after; absent for one that was only colliders, all now gone.
using BodyMap = std::vector<std::optional<size_t>>;

struct Trial {
  Revision after;
  BodyMap body_map;
  std::vector<FixReport> reports;  // One for each attempt: accepted, or dropped with its reason.

  bool all_passed() const { return std::ranges::count(reports, FixState::dropped, &FixReport::state) == 0; }
};

// The attempts must concern different bodies, so that each can be judged by its own.
Trial try_fixes(const Job& job, const Revision& before, const std::vector<Attempt>& attempts);

FixReport dropped_fix(const Asset& asset, const Finding& finding, std::string summary, std::string reason);

}  // namespace hullcheck
