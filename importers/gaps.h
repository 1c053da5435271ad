// Collects the parts of a scene that could not be checked.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace hullcheck {

class Gaps {
 public:
  // `what` is a sentence with no full stop. Its note will read "what: name, name."
  void add(const std::string& what, const std::string& name) { names_[what].insert(name); }
  void add(const Gaps& others);

  std::vector<std::string> notes() const;

 private:
  std::map<std::string, std::set<std::string>> names_;
};

}  // namespace hullcheck
