// Answers a gameplay complaint, using the rules and the scenarios that are relevant to it.
#pragma once

#include "audit/fix/drawing.h"
#include "audit/fix/revision.h"

namespace hullcheck {

// One answer for each body and symptom that the job asks about. Waivers and `ignore` hide nothing here.
std::vector<Answer> answer_complaints(const Subject& subject, Project& project, World world,
                                      MeshStore& meshes);

}  // namespace hullcheck
