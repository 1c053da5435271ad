// Edits the sections of a text scene, changing as little text as possible.
#pragma once

#include "importers/godot/outline.h"
#include "importers/godot/shapes.h"

namespace hullcheck::godot {

using PropertyTexts = std::vector<std::pair<std::string, std::string>>;

class SceneEditor {
 public:
  explicit SceneEditor(const Outline& outline);

  // Null for an instanced node that has no section in this file.
  const Section* own_section(size_t item) const;

  // Sets properties on the node. Adds an override section if the node has no section in this file.
  void set_on_node(size_t item, const PropertyTexts& properties);
  void remove_node(size_t item);
  // Returns the new node's name. If `new_child` names a newly added child of `parent`, the node goes under
  // that child.
  std::string add_node(size_t parent, const std::string& name, const std::string& type,
                       const PropertyTexts& properties, const std::string& new_child = "");

  // Records that the node no longer uses its shape resource. Make all such calls before the first
  // shape_reference().
  void release_shape(size_t item);
  // Returns a SubResource reference to `shape`. The old shape resource of the node `like` is edited in place
  // if no other node still uses it.
  std::string shape_reference(const ShapeText& shape, std::optional<size_t> like);

  std::string result();

 private:
  const Section* own_shape(size_t item) const;
  std::string reference_to(const std::string& id) const;
  std::string add_shape(const ShapeText& shape, const Section* like);
  void set(const Section& section, const PropertyTexts& properties);
  void remove(const Section& section);
  void add_section(size_t parent, const std::string& header, const PropertyTexts& properties);
  void make_editable(size_t item);

  const Outline& outline_;
  const Document& document_;
  scenes::Splices splices_;
  std::map<std::string, int> uses_;
  std::set<std::string> released_;
  std::vector<std::pair<ShapeText, std::string>> written_;  // The shapes written so far, with their ids.
  std::set<std::string> taken_;                             // The ids and node paths that are new.
  std::set<std::string> editable_;
  // New sections. They are inserted last, so that they follow any lines added to existing sections.
  std::vector<std::pair<size_t, std::string>> later_;
  std::string last_lines_;
  std::vector<size_t> last_end_;  // For each item, the offset at which the last section in its subtree ends.
};

}  // namespace hullcheck::godot
