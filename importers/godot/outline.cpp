#include "importers/godot/outline.h"

namespace hullcheck::godot {
namespace {

class Outliner {
 public:
  Outliner(DocumentRef document, Project& project)
      : project_(project), limits_(project.settings_of(document->file).limits) {
    outline_.gaps = document->gaps;
    outline_.document = std::move(document);
  }

  Outline read() {
    for (const Section& section : outline_.document->sections) {
      if (section.tag == "node") take(section);
    }
    if (outline_.items.empty()) refuse("the file is cut short, or is not a scene: it has no nodes");
    return std::move(outline_);
  }

 private:
  size_t add(Item item) {
    check_limit(outline_.items.size() + 1, limits_.nodes, "the number of nodes", "nodes");
    depths_.push_back(item.parent ? depths_[*item.parent] + 1 : 1);
    check_limit(depths_.back(), limits_.depth, "the depth of its node hierarchy", "depth");
    if (item.parent) outline_.children.try_emplace({*item.parent, item.name}, outline_.items.size());
    outline_.items.push_back(std::move(item));
    return outline_.items.size() - 1;
  }

  // Opens an instanced file. A missing scene is an error, because Godot could not load the scene that
  // instances it. Other failures return null, and the rest is still checked.
  std::shared_ptr<const Outline> open(const Path& file, const Section& node) {
    if (unread_.contains(file)) return nullptr;
    try {
      return outline_of(file, project_);
    } catch (const PlacesItself& cycle) {
      if (cycle.scene != real_path(outline_.document->file)) throw;
      refuse("line {}: it places itself, through its instance of {}", node.line, file);
    } catch (const ReadError& error) {
      if (!is_model_path(file) && !project_.files.held(file))
        refuse("line {}: {} is an instance of {}, but {}", node.line, node.attribute("name"), file,
               error.what());
      unread_[file] = fmt::format("{} ({})", file, error.what());
      outline_.gaps.add("These instanced files could not be read", unread_[file]);
      return nullptr;
    }
  }

  size_t add_instance(const Section& node, const Link& link, std::optional<size_t> parent) {
    const Document& document = *outline_.document;
    Item root{.name = node.attribute("name"), .type = "Node3D", .parent = parent};
    if (!link.is_external) {
      outline_.gaps.add("These instances of built-in scenes were not checked", root.name);
      root.why_unread = root.name;
      return add(std::move(root));
    }
    const auto [entry, is_new] = files_.try_emplace(link.id);
    if (is_new) entry->second = file_of(document, document.sections[document.external.at(link.id)], project_);
    const Path& file = entry->second;
    const std::shared_ptr<const Outline> source = open(file, node);
    if (!source) {
      root.why_unread = unread_[file];
      return add(std::move(root));
    }
    if (is_new) outline_.gaps.add(source->gaps);
    const size_t first = outline_.items.size();
    for (Item copy : source->items) {
      if (!copy.parent) copy.name = root.name;
      if (!copy.parent) copy.sources.insert(copy.sources.begin(), file);
      copy.parent = copy.parent ? std::optional(*copy.parent + first) : parent;
      copy.line = node.line;
      add(std::move(copy));
    }
    return first;
  }

  void take(const Section& node) {
    const bool is_root = outline_.items.empty();
    if (is_root == node.attributes.contains("parent"))
      refuse("line {}: the file is damaged: a scene has one root, which is its first node", node.line);
    const std::optional<size_t> parent = is_root ? std::nullopt : outline_.find(0, node.attribute("parent"));
    const std::string_view type = short_class(node.attribute("type"));
    const Link* instance = value_in(node.attributes, "instance").link();
    if (!is_root && !parent) {
      if (type == "CollisionShape" || type == "CollisionPolygon")
        outline_.gaps.add(
            "These shapes were not checked, because their parent is a skeleton or was not found",
            node.attribute("parent") + "/" + node.attribute("name"));
      if (instance != nullptr)
        outline_.gaps.add(
            "These instances were not checked here, because their parent is a skeleton or was not found",
            node.attribute("parent") + "/" + node.attribute("name"));
      return;
    }
    std::optional<size_t> item;
    if (instance != nullptr) {
      item = add_instance(node, *instance, parent);
    } else if (!type.empty() || is_root) {
      item = add({.name = node.attribute("name"), .type = std::string(type), .parent = parent});
    } else {
      item = outline_.find(parent.value_or(0), node.attribute("name"));
    }
    if (!item) return;  // Godot ignores an override whose node is gone.
    outline_.items[*item].layers.push_back({outline_.document, &node});
    outline_.items[*item].line = node.line;
  }

  Project& project_;
  ReadLimits limits_;
  Outline outline_;
  std::vector<size_t> depths_;
  std::map<std::string, Path> files_;  // Instanced files, by ext_resource id.
  std::map<Path, std::string> unread_;
};

Outline read_outline(const Path& file, Project& project) {
  return Outliner(open_document(file, project), project).read();
}

}  // namespace

const Layer* Item::layer_with(std::string_view key) const {
  const auto found = std::find_if(layers.rbegin(), layers.rend(), [&](const Layer& layer) {
    return layer.section->properties.contains(key);
  });
  return found != layers.rend() ? &*found : nullptr;
}

const Value& Item::operator[](std::string_view key) const {
  static const Value unset;
  const Layer* layer = layer_with(key);
  return layer != nullptr ? (*layer->section)[key] : unset;
}

std::optional<size_t> Outline::find(size_t from, std::string_view path) const {
  std::optional<size_t> item = from;
  while (item && !path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    if (name == "..") {
      item = items[*item].parent;
    } else if (name != "." && !name.empty()) {
      const auto child = children.find({*item, std::string(name)});
      item = child != children.end() ? std::optional(child->second) : std::nullopt;
    }
  }
  return item;
}

std::string Outline::path_of(size_t item) const {
  const std::optional<size_t> parent = items[item].parent;
  if (!parent) return ".";
  return *parent == 0 ? items[item].name : path_of(*parent) + "/" + items[item].name;
}

std::optional<Path> script_of(const Item& item, Project& project) {
  const Link* link = item["script"].link();
  if (link == nullptr || !link->is_external) return std::nullopt;
  const Document& holder = *item.layer_with("script")->document;
  return file_of(holder, holder.sections[holder.external.at(link->id)], project);
}

std::shared_ptr<const Outline> outline_of(const Path& file, Project& project) {
  return project.step<Outline>(file, read_outline, Project::Keep::for_this_project);
}

}  // namespace hullcheck::godot
