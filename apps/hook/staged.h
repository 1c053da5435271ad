// A scratch copy of what git would commit, filled in only as far as an audit needs it.
#pragma once

#include "apps/hook/git.h"
#include "audit/results/summary.h"
#include "base/os.h"

namespace hullcheck {

// While one lives, the current folder is its copy of the repository's top, so that paths read as git's do.
class StagedTree {
 public:
  explicit StagedTree(Repository repository);
  StagedTree(const StagedTree&) = delete;
  StagedTree& operator=(const StagedTree&) = delete;
  ~StagedTree();

  bool holds(const Path& absolute) const;  // Whether or not it has been fetched.

  // The files that the commit adds, changes or deletes.
  std::set<Path> changed() const;

  // Audits the assets among `changed`, and those whose side files or placed assets are.
  using Audit = std::function<Run(const std::vector<Input>&)>;
  Run audit(const std::set<Path>& changed, const Audit& audit_inputs);

  // Brings in configs or baselines: as staged, or else as they are in the working copy.
  void fetch_settings(const std::set<Path>& files);

 private:
  bool fetch(const std::set<Path>& files);
  void check_out(const std::set<Path>& files) const;
  void link_working_copy(const Path& file) const;
  bool is_beyond_the_index(const Path& file) const;
  void fetch_project_files(const std::set<Path>& assets);
  void add_users(std::set<Path>& changed);
  void fetch_assets(std::set<Path> assets);

  Repository repository_;
  std::map<std::string, Path> by_lower_case_;  // The same files, for references that differ in case.
  os::ScratchFolder scratch_;
  Path left_folder_ = os::current_folder();
  std::set<Path> files_;  // Those in the index.
  std::set<Path> links_;  // The index's submodules and symbolic links.
  bool is_sparse_ = false;
  std::set<Path> fetched_;
  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

}  // namespace hullcheck
