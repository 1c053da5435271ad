// Finds out how the scenes of a run use the files that they place, before any file is judged.
#pragma once

#include "audit/batch/batch.h"

namespace hullcheck {

// The placed files' paths have their links resolved.
using PlacedByScene = std::map<Path, std::vector<PlacedFile>>;

// Makes a survey job for each scene whose placements could affect another job's result.
std::vector<BatchItem> surveys_for(const std::vector<BatchItem>& items);

// Makes the survey jobs for a plan, which lists its scenes.
std::vector<BatchItem> surveys_named_in(const std::vector<BatchItem>& items);

// Tells each job how its file is used. A mesh that any scene simulates is dynamic, and a mesh that is never
// placed as solid can do no harm.
void add_uses(Batch& batch, const PlacedByScene& placed_by);

// Tells each job which other scenes place its file, or place any file that its file places.
void add_scenes(Batch& batch, const PlacedByScene& placed_by);

}  // namespace hullcheck
