// A scratch copy of what git would commit. It holds only the files that the audit needs.
#pragma once

#include "apps/hook/git.h"
#include "audit/results/summary.h"
#include "base/os.h"

namespace hullcheck {

// While a StagedTree exists, the current folder is the top of the copy, so that paths match git's.
class StagedTree {
 public:
  explicit StagedTree(Repository repository);
  StagedTree(const StagedTree&) = delete;
  StagedTree& operator=(const StagedTree&) = delete;
  ~StagedTree();

  bool holds(const Path& absolute) const;  // Whether the file is in the index, fetched or not.

  // The files that the commit adds, changes or deletes.
  std::set<Path> changed() const;

  // Audits the assets in `changed`, and the assets whose side files or placed assets are in it.
  using Audit = std::function<Run(const std::vector<Input>&)>;
  Run audit(const std::set<Path>& changed, const Audit& audit_inputs);

  // Fetches configs or baselines from the index, or from the working copy if they are not in the index.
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
  std::map<std::string, Path> by_lower_case_;  // Indexes `files_`, for references that differ in letter case.
  os::ScratchFolder scratch_;
  Path left_folder_ = os::current_folder();
  std::set<Path> files_;  // Every file in the index.
  std::set<Path> links_;  // The index's submodules and symbolic links.
  bool is_sparse_ = false;
  std::set<Path> fetched_;
  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

}  // namespace hullcheck
