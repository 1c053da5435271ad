// What the review page draws for a finding or a fix. web/types.d.ts describes the JSON.
#pragma once

#include "audit/fix/drawing.h"
#include "audit/fix/verify.h"

namespace hullcheck {

// Reports the file's own findings, including those hidden behind their cause. Adds views if the job asks for
// drawings.
std::vector<FindingReport> report_findings(const Subject& subject, const Revision& revision,
                                           MeshStore& meshes);

std::string finding_view(const Finding& finding, const World& world, MeshStore& meshes);

struct FixInContext {
  const Attempt& attempt;
  const FixReport& report;
  const World& before;
  const World& after;
  const BodyMap& body_map;
};
std::string fix_view(const FixInContext& fix, const SimSettings& settings, MeshStore& meshes);

}  // namespace hullcheck
