#include "importers/godot/scene_editor.h"

#include "base/hash.h"
#include "base/text.h"

namespace hullcheck::godot {
namespace {

std::string in_quotes(const std::string& text) {
  return '"' + replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

std::string lines_of(const PropertyTexts& properties) {
  std::string lines;
  for (const auto& [key, value] : properties) lines += fmt::format("\n{} = {}", key, value);
  return lines;
}

// Other keys that set the same property, and would override the new value if they stayed.
std::vector<std::string_view> rivals_of(std::string_view key) {
  if (key == "transform") return {"position", "translation", "rotation", "rotation_degrees", "scale"};
  return key == "size" ? std::vector<std::string_view>{"extents"} : std::vector<std::string_view>();
}

}  // namespace

SceneEditor::SceneEditor(const Outline& outline)
    : outline_(outline),
      document_(*outline.document),
      splices_(*document_.source),
      uses_(document_.uses),
      last_end_(outline.items.size()) {
  for (size_t item = outline.items.size(); item-- > 0;) {
    if (const Section* own = own_section(item)) last_end_[item] = std::max(last_end_[item], own->span.end);
    if (const std::optional<size_t> parent = outline.items[item].parent)
      last_end_[*parent] = std::max(last_end_[*parent], last_end_[item]);
  }
  for (const Section& section : document_.sections) {
    if (section.tag == "editable") editable_.insert(section.attribute("path"));
  }
}

const Section* SceneEditor::own_section(size_t item) const {
  const Layer& last = outline_.items[item].layers.back();
  return last.document->file == document_.file ? last.section : nullptr;
}

const Section* SceneEditor::own_shape(size_t item) const {
  const Section* node = own_section(item);
  const Link* link = node != nullptr ? (*node)["shape"].link() : nullptr;
  return link != nullptr && !link->is_external ? &document_.sections[document_.internal.at(link->id)]
                                               : nullptr;
}

void SceneEditor::set(const Section& section, const PropertyTexts& properties) {
  for (const auto& [key, value] : properties) {
    if (const auto old = section.properties.find(key); old != section.properties.end()) {
      splices_.replace(old->second.span, value);
    } else {
      // The editor writes a node's transform first.
      splices_.add_lines_after(key == "transform" ? section.header_end : section.span.end,
                               fmt::format("{} = {}", key, value));
    }
    for (const std::string_view rival : rivals_of(key)) {
      if (const auto old = section.properties.find(rival); old != section.properties.end())
        splices_.remove_lines({old->second.key_start, old->second.span.end});
    }
  }
}

// Also removes the blank lines before the section. The first section is the file's header, and is never
// removed.
void SceneEditor::remove(const Section& section) {
  const size_t before = document_.source->find_last_not_of(" \t\r\n", section.span.start - 1);
  splices_.replace({splices_.line_end(before), splices_.line_end(section.span.end)}, "");
}

// Adds the section after the last one in the parent's subtree, so that no other child's index changes.
void SceneEditor::add_section(size_t parent, const std::string& header, const PropertyTexts& properties) {
  while (last_end_[parent] == 0) parent = outline_.items[parent].parent.value_or(0);
  later_.emplace_back(last_end_[parent], "\n" + header + lines_of(properties));
}

// Turns on Editable Children for each instance above the node. Without it the scene loads, but the editor
// drops the change when it next saves.
void SceneEditor::make_editable(size_t item) {
  for (auto above = outline_.items[item].parent; above && *above != 0;
       above = outline_.items[*above].parent) {
    if (!outline_.items[*above].sources.empty() && editable_.insert(outline_.path_of(*above)).second)
      last_lines_ += fmt::format("\n[editable path={}]", in_quotes(outline_.path_of(*above)));
  }
}

void SceneEditor::set_on_node(size_t item, const PropertyTexts& properties) {
  if (const Section* own = own_section(item)) return set(*own, properties);
  if (properties.empty()) return;
  const size_t parent = outline_.items[item].parent.value_or(0);
  add_section(parent,
              fmt::format("[node name={} parent={}]", in_quotes(outline_.items[item].name),
                          in_quotes(outline_.path_of(parent))),
              properties);
  make_editable(item);
}

void SceneEditor::remove_node(size_t item) { remove(*own_section(item)); }

std::string SceneEditor::add_node(size_t parent, const std::string& name, const std::string& type,
                                  const PropertyTexts& properties, const std::string& new_child) {
  const std::string own = outline_.path_of(parent);
  const std::string path = new_child.empty() ? own : parent == 0 ? new_child : own + "/" + new_child;
  const std::string stem(without_trailing(name, "0123456789"));
  std::string free = name;
  for (int number = 2; (new_child.empty() && outline_.find(parent, free)) ||
                       !taken_.insert(fmt::format("{}/{}", path, free)).second;
       ++number)
    free = stem + std::to_string(number);
  add_section(parent,
              fmt::format("[node name={} type=\"{}\" parent={}]", in_quotes(free), type, in_quotes(path)),
              properties);
  make_editable(parent);
  return free;
}

void SceneEditor::release_shape(size_t item) {
  const Section* shape = own_shape(item);
  if (shape != nullptr && --uses_[shape->attribute("id")] == 0) released_.insert(shape->attribute("id"));
}

std::string SceneEditor::reference_to(const std::string& id) const {
  return document_.format == 2 ? fmt::format("SubResource( {} )", id)
                               : fmt::format("SubResource({})", in_quotes(id));
}

std::string SceneEditor::add_shape(const ShapeText& shape, const Section* like) {
  PropertyTexts properties;
  for (const char* kept : {"resource_local_to_scene", "custom_solver_bias", "margin"}) {
    if (like != nullptr && like->properties.contains(kept))
      properties.emplace_back(kept, like->properties.at(kept).span.in(*document_.source));
  }
  properties.insert(properties.end(), shape.properties.begin(), shape.properties.end());
  // Godot 4 uses random ids so that two version control branches do not pick the same one. A hash of the
  // contents serves the same purpose.
  std::string id;
  for (int number = 1; id.empty() || document_.internal.contains(id) || !taken_.insert(id).second; ++number)
    id = document_.format == 2
             ? std::to_string(number)
             : shape.type + "_" + hash_of(lines_of(properties) + std::to_string(number)).substr(0, 5);
  const auto first_node = std::ranges::find(document_.sections, "node", &Section::tag);
  later_.emplace_back(std::prev(first_node)->span.end,
                      fmt::format("\n[sub_resource type=\"{}\" id={}]{}", shape.type,
                                  document_.format == 2 ? id : in_quotes(id), lines_of(properties)));
  return id;
}

std::string SceneEditor::shape_reference(const ShapeText& shape, std::optional<size_t> like) {
  const Section* old = like ? own_shape(*like) : nullptr;
  const auto same = std::ranges::find(written_, shape, [](const auto& each) { return each.first; });
  const bool is_reused =
      old != nullptr && old->attribute("type") == shape.type && released_.erase(old->attribute("id")) > 0;
  if (is_reused) set(*old, shape.properties);
  if (!is_reused && same != written_.end()) return reference_to(same->second);
  return reference_to(
      written_.emplace_back(shape, is_reused ? old->attribute("id") : add_shape(shape, old)).second);
}

std::string SceneEditor::result() {
  for (const std::string& id : released_) remove(document_.sections[document_.internal.at(id)]);
  for (const auto& [place, text] : later_) splices_.add_lines_after(place, text);
  const Section& last = document_.sections.back();
  if (!last_lines_.empty())
    splices_.add_lines_after(last.span.end, last_lines_.substr(last.tag == "editable" ? 1 : 0));
  return splices_.result();
}

}  // namespace hullcheck::godot
