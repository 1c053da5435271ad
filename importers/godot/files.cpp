#include "importers/godot/files.h"

#include "base/disk.h"
#include "importers/godot/model.h"

namespace hullcheck::godot {
namespace {

Document read_document(const Path& file, Project& project) {
  if (is_model_path(file)) return import_model(file, project);
  const Bytes bytes = read_asset_file(file, project.files);
  const ReadLimits limits = project.settings_of(file).limits;
  Document document = is_binary_resource(*bytes) ? parse_binary(*bytes, limits) : parse_text(bytes, limits);
  if (document.format < 2) refuse("it was saved by Godot 2, which is not supported");
  document.file = file;
  document.root = project_root(file);
  document.is_godot_3 = is_for_godot_3(document.root, project).value_or(document.format == 2);
  return document;
}

// Resolves a res:// path. An add-on's repository has no project.godot, so the root there is the nearest
// folder above the document under which the path exists.
Path from_root(const Document& document, const Path& relative) {
  if (document.root) return referred_to(*document.root, relative);
  for (Path folder = folder_holding(document.file); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (os::exists(folder / relative)) return referred_to(spelled_like(document.file, folder), relative);
  }
  return referred_to(document.file.parent_path(), relative);
}

}  // namespace

std::optional<Path> project_root(const Path& file) {
  for (Path folder = folder_holding(file);; folder = folder.parent_path()) {
    if (os::exists(folder / "project.godot")) return spelled_like(file, folder);
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

std::optional<bool> is_for_godot_3(const std::optional<Path>& root, Project& project) {
  constexpr std::string_view key = "config_version=";
  const Bytes text = root ? project.files.read_if_there(*root / "project.godot") : nullptr;
  const size_t at = text ? text->find(key) : std::string::npos;
  if (at == std::string::npos) return std::nullopt;
  return std::strtol(text->c_str() + at + key.size(), nullptr, 10) < 5;
}

bool uses_jolt(const std::optional<Path>& root, Project& project) {
  const Bytes text = root ? project.files.read_if_there(*root / "project.godot") : nullptr;
  return text && text->find("3d/physics_engine=\"Jolt") != std::string::npos;
}

bool is_model_path(const Path& file) {
  constexpr std::array<std::string_view, 8> own{".tscn", ".escn", ".scn",   ".tres",
                                                ".res",  ".mesh", ".shape", ".meshlib"};
  return std::ranges::none_of(own, [&](std::string_view ending) { return name_ends_with(file, ending); });
}

Path import_file_of(const Path& model) { return path_from(text_of(model) + ".import"); }

DocumentRef open_document(const Path& file, Project& project) {
  return project.step<Document>(file, read_document, Project::Keep::for_the_run);
}

Path file_of(const Document& document, const Section& external, Project& project) {
  constexpr std::string_view scheme = "res://";
  const std::string& path = external.attribute("path");
  Path file = path.starts_with(scheme) ? from_root(document, path_from(path.substr(scheme.size())))
                                       : referred_to(document.file.parent_path(), path_from(path));
  // If a file has been moved, Godot finds it by its uid.
  const std::string& uid = path.starts_with("uid://") ? path : external.attribute("uid");
  if (uid.empty() || !document.root || os::exists(file)) return file;
  project.files.read_if_there(file);  // Records the missing file, so the cache notices if it comes back.
  return project.file_with_id(*document.root, uid).value_or(file);
}

Resource follow(const DocumentRef& document, const Link& link, Project& project) {
  if (!link.is_external) return {document, &document->sections[document->internal.at(link.id)]};
  const Path file = file_of(*document, document->sections[document->external.at(link.id)], project);
  try {
    const DocumentRef other = open_document(file, project);
    if (!other->main) refuse("it is not a resource");
    return {other, &other->sections[other->main.value_or(0)]};
  } catch (const ReadError& error) {
    refuse("{} ({})", file, error.what());
  }
}

std::optional<FileId> uid_declared_in(const Path& file) {
  constexpr size_t near_the_start = 512;  // Bytes.
  constexpr std::string_view key = "uid=\"";
  const bool is_import = name_ends_with(file, ".import");
  if (!is_import && !name_ends_with(file, ".tscn") && !name_ends_with(file, ".tres")) return std::nullopt;
  const std::string start = SourceFiles().read_start(file, near_the_start);
  const size_t at = start.find(key);
  if (at == std::string::npos || (!is_import && at > start.find(']'))) return std::nullopt;
  const std::string rest = start.substr(at + key.size());
  return FileId{rest.substr(0, rest.find('"')), is_import ? Path(file).replace_extension() : file};
}

}  // namespace hullcheck::godot
