// The order in which a batch's jobs are done, since a file's result can depend on the scenes that place it.
#pragma once

#include "audit/batch/crew.h"

namespace hullcheck {

// An audit shows what a scene places, so it needs no survey of its own files. Each file is first audited as
// if no scene used it, and the few whose use matters are then audited again.
std::vector<FileResult> audit_all(Batch& batch, Crew& crew);

// For every other task: surveys the scenes, does the jobs, and writes what they fix. It fills in `run.files`.
void run_in_order(Batch& batch, Crew& crew, Run& run);

// Applies waivers and the baseline to a result that is judged apart from any other.
void judge_alone(FileResult& result, const BatchItem& item, Heirs& heirs);

}  // namespace hullcheck
