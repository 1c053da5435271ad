// Caches the definitions that one task has read, and the bytes of their files. Patching changes only memory,
// so a copy of a Project can serve as a revision.
#pragma once

#include <functional>

#include "base/errors.h"
#include "importers/settings.h"
#include "importers/shelf.h"
#include "model/edit.h"

namespace hullcheck {

// The result of one edit.
struct PatchedEdit {
  std::string name;           // The collider's name after the edit.
  std::string editor_values;  // The values to enter in the editor, for a format that only the editor saves.
  std::string doubt;          // Why a person should review the edit, if the format knows a reason.
};
using PatchedEdits = std::vector<PatchedEdit>;

// Thrown when a scene places itself, directly or through other scenes.
struct PlacesItself : ReadError {
  explicit PlacesItself(Path real) : ReadError("it places itself"), scene(std::move(real)) {}
  Path scene;
};

class Project {
 public:
  // Returns the settings for a file. They do not depend on which scene places the file.
  using SettingsOf = std::function<ImportSettings(const Path&)>;
  explicit Project(SettingsOf settings, std::shared_ptr<Shelf> shelf = std::make_shared<Shelf>())
      : settings_of(std::move(settings)), shelf_(std::move(shelf)) {}
  explicit Project(const ImportSettings& settings = {})
      : Project([settings](const Path&) { return settings; }) {}

  SettingsOf settings_of;
  SourceFiles files;
  std::vector<Search> searches;
  // A side file may grow only if it is in this folder. Otherwise new data goes into the asset's own file.
  std::optional<Path> writable_folder;

  AssetRef definition(const Path& file);  // Throws ReadError.

  // `step` caches an intermediate result that `make` computes from a file, until a file read for it changes.
  // A result that holds nothing from other files can be kept for the whole run.
  enum class Keep { for_this_project, for_the_run };
  template <class Step>
  std::shared_ptr<const Step> step(const Path& file, Step (*make)(const Path&, Project&), Keep keep) {
    const auto shared = [&] { return std::make_shared<const Step>(make(file.lexically_normal(), *this)); };
    return std::static_pointer_cast<const Step>(
        any_step({file.lexically_normal(), typeid(Step)}, shared, keep));
  }

  // The assets under `folder` with this file name, in any letter case. With no name, all of them.
  std::vector<Path> search(const Path& folder, const std::string& name);

  // The file that an engine knows by this id. The caller must read the file that declares the id, so that it
  // is tracked as a source.
  std::optional<Path> file_with_id(const Path& folder, const std::string& id);

  // Applies each edit to the file of its site. Anything that depends on those files is read again from the
  // new bytes when it is next asked for. Throws WriteError.
  PatchedEdits patch(const Edits& edits);

  // Replaces a file's bytes and clears its pending edits. Anything that depends on it is read again, as for
  // `patch`.
  void replace(const Path& file, Bytes bytes);

 private:
  using Make = std::function<std::shared_ptr<const void>()>;
  std::shared_ptr<const void> any_step(const ReadingKey& key, const Make& make, Keep keep);
  // The bool is true if `make` was called.
  std::pair<const Reading&, bool> known_or_made(const ReadingKey& key, const Make& make);
  Reading made(const ReadingKey& key, const Make& make);
  AssetRef read_asset(const Path& file);
  const Reading* from_shelf(const ReadingKey& key);
  void forget_changed();

  std::shared_ptr<Shelf> shelf_;
  std::map<ReadingKey, Reading, ByText> readings_;
  std::map<Path, Path, ByText>
      names_;  // Maps each file's real path to the first path that it was asked for by.
  std::map<Path, AssetRef> outdated_;
  // The reads in progress, outermost first. Scenes are listed by their real paths.
  std::vector<ReadingKey> open_;
  size_t answers_from_searches_ = 0;
};

}  // namespace hullcheck
