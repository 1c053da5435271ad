// Finding and opening the files of a Godot project.
#pragma once

#include "importers/format.h"
#include "importers/godot/document.h"

namespace hullcheck::godot {

std::optional<Path> project_root(const Path& file);  // The folder of the nearest project.godot.

// Decided by `config_version` in project.godot. Empty if there is no project, or it states no version.
std::optional<bool> is_for_godot_3(const std::optional<Path>& root, Project& project);

bool uses_jolt(const std::optional<Path>& root, Project& project);

bool is_model_path(const Path& file);  // Whether Godot imports it, rather than loading it as it is.
Path import_file_of(const Path& model);

DocumentRef open_document(const Path& file, Project& project);  // Throws ReadError.

// The file that an ext_resource refers to, whether or not that file exists.
Path file_of(const Document& document, const Section& external, Project& project);

struct Resource {
  DocumentRef document;
  const Section* section = nullptr;

  std::string_view type() const { return short_class(section->attribute("type")); }
  const Value& operator[](std::string_view key) const { return (*section)[key]; }
};

// Returns the resource that a link refers to. Throws ReadError, naming the file that could not be read.
Resource follow(const DocumentRef& document, const Link& link, Project& project);

std::optional<FileId> uid_declared_in(const Path& file);

}  // namespace hullcheck::godot
