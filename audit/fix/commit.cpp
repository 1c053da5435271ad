#include "audit/fix/commit.h"

#include "audit/hash.h"
#include "audit/os.h"

namespace hullcheck {

namespace fs = std::filesystem;

namespace {

Path root_of(const FileResult& result) {
  return !result.write_root.empty() ? result.write_root : result.root.empty() ? "." : result.root;
}

}  // namespace

std::map<Path, Path> Committer::changed_sources_of(const FileResult& result) const {
  std::map<Path, Path> changed;
  for (const SourceHash& source : written_to_.empty() ? std::vector<SourceHash>{} : result.sources) {
    if (const auto found = written_to_.find(fs::weakly_canonical(source.path)); found != written_to_.end())
      changed[source.path] = found->second;
  }
  return changed;
}

// Empty for a file outside the folder that was given.
Path Committer::target_of(const FileResult& result, const Path& source) const {
  const Path relative = fs::absolute(source).lexically_normal().lexically_relative(
      fs::absolute(root_of(result)).lexically_normal());
  return relative.empty() || *relative.begin() == ".." ? Path() : destination_.folder / relative;
}

std::string Committer::write_in_place(const FileResult& result) {
  const std::vector<FileOutput>& outputs = result.repair.outputs;
  for (const FileOutput& output : outputs) {
    if (!is_within(output.path, root_of(result)))
      return fmt::format("{} lies outside the folder that was given",
                         fs::weakly_canonical(output.path).string());
  }
  for (const FileOutput& output : outputs) {
    if (std::string why = make_writable(output.path, destination_.checkout_command); !why.empty()) return why;
    // After the checkout, which may itself fetch a newer revision.
    if (std::ranges::count(result.sources, SourceHash{output.path, hash_of_file(output.path)}) == 0)
      return output.path + " changed while it was being fixed";
  }
  const os::Uninterrupted guard;
  std::vector<os::StagedFile> staged;
  staged.reserve(outputs.size());
  for (const FileOutput& output : outputs) staged.emplace_back(fs::canonical(output.path), output.bytes);
  undo_.save(outputs);
  for (os::StagedFile& file : staged) file.commit();
  return {};
}

std::string Committer::write_copies(FileResult& result) {
  std::vector<std::pair<Path, std::string>> copies;
  for (const std::string& side_file : result.repair.side_files) {
    const Path target = target_of(result, side_file);
    const bool is_output = std::ranges::count(result.repair.outputs, side_file, &FileOutput::path) > 0;
    if (is_output || !fs::is_regular_file(side_file) || copied_from_.contains(target)) continue;
    if (target.empty() || !is_within(side_file, root_of(result))) {
      result.notes.push_back(fmt::format(
          "Its side file {} was not copied: it lies outside the folder that was given.", side_file));
    } else {
      copied_from_[target] = fs::weakly_canonical(side_file);
      copies.emplace_back(target, read_file(side_file, SIZE_MAX / megabyte));
    }
  }
  for (FileOutput& output : result.repair.outputs) {
    const Path target = target_of(result, output.path);
    std::error_code error;
    if (target.empty()) return fmt::format("{} lies outside the folder that was given", output.path);
    if (fs::equivalent(target, output.path, error))
      return "--out would overwrite the source; use --write for that";
    const Path source = fs::weakly_canonical(output.path);
    if (copied_from_.try_emplace(target, source).first->second != source)
      return fmt::format("another file has already been written to {}", target.string());
    copies.emplace_back(target, std::move(output.bytes));
  }
  const os::Uninterrupted guard;
  std::vector<os::StagedFile> staged;
  for (const auto& [target, bytes] : copies) {
    fs::create_directories(target.parent_path());
    staged.emplace_back(target, bytes);
  }
  for (os::StagedFile& file : staged) file.commit();
  return {};
}

void Committer::commit(FileResult& result) {
  Repair& repair = result.repair;
  if (!repair.outputs.empty() && (destination_.in_place || !destination_.folder.empty())) {
    try {
      repair.refusal = destination_.in_place ? write_in_place(result) : write_copies(result);
    } catch (const std::runtime_error& error) {
      repair.refusal = error.what();
    }
    repair.written = repair.refusal.empty();
    repair.changed_in_place = repair.written && destination_.in_place;
    for (const FileOutput& output : repair.outputs) {
      if (repair.written)
        written_to_[fs::weakly_canonical(output.path)] =
            destination_.in_place ? Path(output.path) : target_of(result, output.path);
    }
  }
  repair.outputs = {};
}

}  // namespace hullcheck
