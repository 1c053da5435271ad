// What each format's writer is given. The writers are listed in writer.cpp.
#pragma once

#include "fixers/writers/writer.h"

namespace hullcheck {

struct WriteJob {
  const Path& path;
  SourceFiles& files;
  const Asset& asset;
  const Edits& edits;
  const WriteSettings& settings;
};

}  // namespace hullcheck
