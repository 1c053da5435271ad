// What the scenes of a run say about the files that they place. It is found out before any file is judged.
#pragma once

#include "audit/batch/batch.h"

namespace hullcheck {

using PlacedByScene = std::map<Path, std::vector<PlacedFile>>;  // The placed files are at their real paths.

// None where what they would find makes no difference.
std::vector<BatchItem> surveys_for(const std::vector<BatchItem>& items);

// For the jobs of a plan, which names the scenes itself.
std::vector<BatchItem> surveys_named_in(const std::vector<BatchItem>& items);

// Use decides: a mesh that simulates anywhere is dynamic, and one that is never solid can do no harm.
void add_uses(Batch& batch, const PlacedByScene& placed_by);

// Tells each job which other scenes place its file, or place what it places.
void add_scenes(std::vector<BatchItem>& items, const PlacedByScene& placed_by);

}  // namespace hullcheck
