// What each format's writer provides to writer.cpp.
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

std::vector<std::string> write_fbx(const WriteJob& job);
std::vector<Path> fbx_side_files(const Path& path, SourceFiles& files, const ReadLimits& limits);

std::vector<std::string> write_gltf(const WriteJob& job);
std::vector<Path> gltf_side_files(const Path& path, SourceFiles& files, const ReadLimits& limits);

std::vector<std::string> write_layout(const WriteJob& job);
std::vector<Path> layout_side_files(const Path& path, SourceFiles& files, const ReadLimits& limits);

}  // namespace hullcheck
