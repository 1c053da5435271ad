// The definitions that one piece of work has read, each once, and the bytes behind them. Patching changes
// only memory, so a copy of a project is a revision of it.
#pragma once

#include <functional>

#include "base/errors.h"
#include "importers/settings.h"
#include "importers/shelf.h"
#include "model/edit.h"

namespace hullcheck {

// What became of one edit.
struct PatchedEdit {
  std::string name;           // That its collider ends up with.
  std::string editor_values;  // Its numbers in the editor, where only that saves the file.
  std::string doubt;          // Set where the file's format knows a reason for a person to decide.
};
using PatchedEdits = std::vector<PatchedEdit>;

// Thrown on coming back to a scene that is still being read.
struct PlacesItself : ReadError {
  explicit PlacesItself(Path real) : ReadError("it places itself"), scene(std::move(real)) {}
  Path scene;
};

class Project {
 public:
  // Each file is read with its own settings, whoever places it.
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

  // What `make` gives for the file, as a step on the way to assets. It is made once, until a file that was
  // read for it changes. One that holds nothing of other files can be kept for the rest of the run.
  enum class Keep { for_this_project, for_the_run };
  template <class Step>
  std::shared_ptr<const Step> step(const Path& file, Step (*make)(const Path&, Project&), Keep keep) {
    const auto shared = [&] { return std::make_shared<const Step>(make(file.lexically_normal(), *this)); };
    return std::static_pointer_cast<const Step>(
        any_step({file.lexically_normal(), typeid(Step)}, shared, keep));
  }

  // The assets under `folder` with this file name, in any letter case. With no name, all of them.
  std::vector<Path> search(const Path& folder, const std::string& name);

  // The file that an engine knows by this id. The caller reads the file that declares it.
  std::optional<Path> file_with_id(const Path& folder, const std::string& id);

  // Makes each edit in the file of its site. What depends on those files is then read again from the new
  // bytes, when it is next asked for. Throws WriteError.
  PatchedEdits patch(const Edits& edits);

  // Gives a file other bytes, with no edits pending. What depends on it is read again in the same way.
  void replace(const Path& file, Bytes bytes);

 private:
  using Make = std::function<std::shared_ptr<const void>()>;
  std::shared_ptr<const void> any_step(const ReadingKey& key, const Make& make, Keep keep);
  std::pair<const Reading&, bool> known_or_made(const ReadingKey& key,
                                                const Make& make);  // True if made now.
  Reading made(const ReadingKey& key, const Make& make);
  AssetRef read_asset(const Path& file);
  const Reading* from_shelf(const ReadingKey& key);
  void forget_changed();

  std::shared_ptr<Shelf> shelf_;
  std::map<ReadingKey, Reading> readings_;
  std::map<Path, Path> names_;  // By real place.
  std::map<Path, AssetRef> outdated_;
  std::vector<ReadingKey> open_;  // Being read, outermost first; scenes by their real places.
  size_t answers_from_searches_ = 0;
};

}  // namespace hullcheck
