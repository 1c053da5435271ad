// What `generate` is asked for. A request is a finding that stays open until its body has new collision,
// whatever the rules say meanwhile.
#pragma once

#include "audit/fix/attempt.h"

namespace hullcheck {

bool is_a_request(std::string_view rule);

// By body.
using Requests = std::map<size_t, Finding>;
Requests requests_for(const Subject& subject, const Revision& revision);

// The request for all the collision that the body has now, or lacks.
Finding request_at(const World& world, size_t body);

// Its proposal, with any doubt about whether the engine will take it as the user expects.
Attempt attempt_at_request(const Finding& request, const World& world, const Subject& subject);

}  // namespace hullcheck
