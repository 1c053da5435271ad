// Changes to the sections of a text scene, made with the least text.
#pragma once

#include "importers/godot/outline.h"
#include "importers/godot/shapes.h"

namespace hullcheck::godot {

using PropertyTexts = std::vector<std::pair<std::string, std::string>>;

class SceneEditor {
 public:
  explicit SceneEditor(const Outline& outline);

  const Section* own_section(size_t item) const;  // Null for a node that only an instance brings.

  // Overrides the node, if it has no section here.
  void set_on_node(size_t item, const PropertyTexts& properties);
  void remove_node(size_t item);
  // With `new_child`, it goes under that new child of the parent.
  std::string add_node(size_t parent, const std::string& name, const std::string& type,
                       const PropertyTexts& properties, const std::string& new_child = "");

  // A node gives up its shape. Every node that does must say so before any shape is asked for.
  void release_shape(size_t item);
  // A reference to such a shape. The one that `like` had is changed if no other node still uses it.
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
  std::vector<std::pair<ShapeText, std::string>> written_;  // With their ids.
  std::set<std::string> taken_;                             // The ids and node paths that are new.
  std::set<std::string> editable_;
  std::vector<std::pair<size_t, std::string>>
      later_;  // New sections, which follow any new lines of old ones.
  std::string last_lines_;
  std::vector<size_t> last_end_;  // For each item: where the last section of it, or of a node below it, ends.
};

}  // namespace hullcheck::godot
