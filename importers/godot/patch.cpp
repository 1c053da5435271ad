#include "importers/godot/patch.h"

#include "base/text.h"
#include "importers/godot/read_tree.h"
#include "importers/godot/scene_editor.h"
#include "importers/scenes/build_body.h"

namespace hullcheck::godot {
namespace {

using scenes::Fitted;
using scenes::NodeEdit;

bool holds_word(std::string_view text, std::string_view word) {
  const auto is_part = [&](size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (!is_part(at - 1) && !is_part(at + word.size())) return true;
  }
  return false;
}

bool holds_word(const Value& value, std::string_view word) {
  return holds_word(value.text(), word) ||
         std::ranges::any_of(value.items(), [&](const Value& item) { return holds_word(item, word); });
}

// A shape, and the transform of the node that holds it.
struct Placed {
  scenes::Form form;
  Transform local = Transform::Identity();
};

class ScenePatcher {
 public:
  ScenePatcher(const Outline& outline, const scenes::Tree& tree, Project& project)
      : outline_(outline), document_(*outline.document), tree_(tree), project_(project), editor_(outline) {
    for (const Item& item : outline.items) parents_.insert(item.parent.value_or(0));
  }

  std::string patch(const std::vector<NodeEdit>& edits, PatchedEdits& patched) {
    for (const NodeEdit& edit : edits) {
      if (edit.collider && !tree_[*edit.collider].why_read_only.empty())
        throw WriteError(tree_[*edit.collider].why_read_only);
      const size_t node = edit.collider.value_or(scenes::Member()).node;
      if (edit.action == Action::remove ? can_delete(node)
                                        : edit.action == Action::replace && changes_shape(edit))
        editor_.release_shape(node);
    }
    // Replacements go first, so that each can reuse its node's old shape resource.
    for (const Action action : {Action::replace, Action::remove, Action::add}) {
      for (const NodeEdit& edit : edits) {
        if (edit.action != action) continue;
        const PatchedEdit made =
            action == Action::add ? add(edit) : change(edit, edit.collider.value_or(scenes::Member()).node);
        if (patched[edit.edit].name.empty()) patched[edit.edit].name = made.name;
        if (patched[edit.edit].doubt.empty()) patched[edit.edit].doubt = made.doubt;
      }
    }
    return editor_.result();
  }

 private:
  // Describes what refers to the node by name: a script on the node or an ancestor, an animation, a node path
  // or a signal connection. Empty if nothing does.
  std::string user_of(size_t node) {
    const std::string& name = outline_.items[node].name;
    for (std::optional<size_t> item = node; item; item = outline_.items[*item].parent) {
      if (item == node && outline_.items[node]["script"].link() != nullptr) return "its own script";
      const std::optional<Path> file = script_of(outline_.items[*item], project_);
      const Bytes script = file ? project_.files.read_if_there(*file) : nullptr;
      if (file && script && holds_word(*script, name)) return text_of(file->filename());
    }
    const auto names_it = [&](const auto& property) { return holds_word(property.second.value, name); };
    const auto refers_to_it = [&](const Section& section) {
      return std::ranges::any_of(section.tag == "connection" ? section.attributes : section.properties,
                                 names_it);
    };
    const auto [known, is_new] = is_named_.try_emplace(name);
    if (is_new) known->second = std::ranges::any_of(document_.sections, refers_to_it);
    return known->second ? "an animation or a path in the scene" : "";
  }

  bool can_delete(size_t node) {
    const Item& item = outline_.items[node];
    const Section* own = editor_.own_section(node);
    return own != nullptr && item.layers.size() == 1 && !parents_.contains(node) &&
           !own->attributes.contains("groups") && !item["unique_name_in_owner"].flag() &&
           user_of(node).empty();
  }

  Placed placed_under(const Transform& parent, const Transform& local, const Shape& shape) const {
    const Transform turn = form_to_node(shape.kind, document_.is_godot_3);
    if (!scenes::is_invertible(parent * local)) refuse_to_write("its body is scaled to zero");
    const Fitted fitted = scenes::fitted_to(shape, parent * local * turn);
    return {fitted.form,
            local * turn * fitted.offset * form_to_node(fitted.form.kind, document_.is_godot_3).inverse()};
  }

  // The node keeps its rotation and scale if the new shape can be expressed with them.
  Placed replacement(const NodeEdit& edit) const {
    const size_t node = edit.collider.value_or(scenes::Member()).node;
    const Transform parent =
        tree_.nodes[node].is_detached ? Transform::Identity() : tree_.nodes[edit.body].world;
    const Transform old = local_transform(outline_.items[node]);
    const bool is_usable = scenes::is_invertible(old);
    Placed placed = placed_under(parent, is_usable ? old : Transform::Identity(), edit.shape);
    if (scenes::is_same_place(placed.local, old)) return {placed.form, old};
    if (parents_.contains(node)) {
      // Moving the node would move its children too. A convex hull fits without moving the node.
      Shape hull{ShapeKind::hull, edit.shape.mesh};
      return placed_under(parent, old, hull);
    }
    const bool keeps_its_axes =
        placed.form.kind == edit.shape.kind && placed.local.linear().isApprox(old.linear());
    return keeps_its_axes ? placed : placed_under(parent, Transform::Identity(), edit.shape);
  }

  bool changes_shape(const NodeEdit& edit) const {
    return !scenes::is_same_form(replacement(edit).form,
                                 tree_[edit.collider.value_or(scenes::Member())].form);
  }

  std::pair<std::string, std::string> transform_text(const Transform& local) const {
    return {"transform", constructor_text(document_.is_godot_3 ? "Transform" : "Transform3D",
                                          numbers_of(local), document_)};
  }

  PatchedEdit change(const NodeEdit& edit, size_t node) {
    const Item& item = outline_.items[node];
    PatchedEdit patched{item.name};
    if (edit.action == Action::remove) {
      can_delete(node) ? editor_.remove_node(node) : editor_.set_on_node(node, {{"disabled", "true"}});
      if (const std::string user = user_of(node); !user.empty())
        patched.doubt = fmt::format("{} refers to {}, and may need it", user, item.name);
      return patched;
    }
    const Placed placed = replacement(edit);
    PropertyTexts properties;
    if (!scenes::is_same_place(placed.local, local_transform(item)))
      properties.push_back(transform_text(placed.local));
    if (changes_shape(edit))
      properties.emplace_back("shape", editor_.shape_reference(shape_text(placed.form, document_), node));
    editor_.set_on_node(node, properties);
    if (placed.form.kind != tree_.nodes[node].colliders.front().form.kind && !user_of(node).empty())
      patched.doubt =
          fmt::format("{} refers to {}, and may rely on its current shape type", user_of(node), item.name);
    return patched;
  }

  // Gives a mesh node a child static body, as the editor's Mesh menu does, and returns that child's name.
  // Returns an empty name if the node is already a body.
  std::string new_body_under(size_t node) {
    if (tree_.nodes[node].motion != scenes::Motion::none) return {};
    const std::string type = document_.is_godot_3 ? "StaticBody" : "StaticBody3D";
    if (!new_bodies_.contains(node)) new_bodies_[node] = editor_.add_node(node, type, type, {});
    return new_bodies_[node];
  }

  PatchedEdit add(const NodeEdit& edit) {
    const std::optional<size_t> like = edit.collider ? std::optional(edit.collider->node) : std::nullopt;
    const Placed placed = placed_under(tree_.nodes[edit.body].world, Transform::Identity(), edit.shape);
    PropertyTexts properties;
    if (!scenes::is_same_place(placed.local, Transform::Identity()))
      properties.push_back(transform_text(placed.local));
    properties.emplace_back("shape", editor_.shape_reference(shape_text(placed.form, document_), like));
    const std::string type = document_.is_godot_3 ? "CollisionShape" : "CollisionShape3D";
    PatchedEdit patched{editor_.add_node(edit.body, like ? outline_.items[*like].name : type, type,
                                         properties, new_body_under(edit.body))};
    if (like && !user_of(*like).empty())
      patched.doubt = fmt::format("{} refers to {}, and would not know of the new shapes", user_of(*like),
                                  outline_.items[*like].name);
    return patched;
  }

  const Outline& outline_;
  const Document& document_;
  const scenes::Tree& tree_;
  Project& project_;
  SceneEditor editor_;
  std::set<size_t> parents_;
  std::map<std::string, bool> is_named_;
  std::map<size_t, std::string> new_bodies_;  // The names of the added bodies, by parent node.
};

}  // namespace

PatchedEdits patch_scene(const Path& file, const Edits& edits, Project& project) {
  const std::shared_ptr<const Outline> outline = outline_of(file, project);
  if (outline->document->encoding != Encoding::text)
    refuse_to_write("hullcheck does not edit binary scenes; save it as a .tscn file");
  const std::shared_ptr<const scenes::Tree> tree = tree_of(file, project);
  PatchedEdits patched(edits.size());
  project.files.replace(
      file, share(ScenePatcher(*outline, *tree, project).patch(scenes::node_edits(*tree, edits), patched)));
  return patched;
}

}  // namespace hullcheck::godot
