// What `generate` is asked for. A request is a finding that stays open until its body has new collision,
// whatever the rules say meanwhile.
#pragma once

#include "audit/fix/attempt.h"

namespace hullcheck {

bool is_a_request(std::string_view rule);

// Keyed by body index.
using Requests = std::map<size_t, Finding>;
Requests requests_for(const Subject& subject, const Revision& revision);

// A request to replace the body's collision, or to generate collision if it has none.
Finding request_at(const World& world, size_t body);

// Plans the fix for a request. Adds a doubt if the engine may not import the result as the user expects.
Attempt attempt_at_request(const Finding& request, const World& world, const Subject& subject);

}  // namespace hullcheck
