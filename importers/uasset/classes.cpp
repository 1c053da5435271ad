#include "importers/uasset/classes.h"

#include "base/text.h"

namespace hullcheck::uasset {
namespace {

// `older` is the property's name in older versions of Unreal.
std::string either_word(const Properties& properties, std::string_view name, std::string_view older) {
  return properties.word(properties.has(name) ? name : older);
}

void add_nodes(const Object& blueprint, Class& result) {
  std::vector<std::pair<Object, std::string>> queue;  // Each with the name of its parent.
  for (const Object& root : blueprint["SimpleConstructionScript"].list("RootNodes"))
    queue.emplace_back(root, root.properties().word("ParentComponentOrVariableName"));
  std::set<Object> seen;
  for (size_t next = 0; next < queue.size(); ++next) {
    const auto [node, parent] = queue[next];
    if (!seen.insert(node).second) continue;
    const std::string name = either_word(node.properties(), "InternalVariableName", "VariableName");
    for (const Object& child : node.list("ChildNodes")) queue.emplace_back(child, name);
    if (node["ComponentTemplate"].is_loaded() &&
        result.node_index.try_emplace(lower_case(name), result.nodes.size()).second)
      result.nodes.push_back({name,
                              parent == "None" ? "" : lower_case(parent),
                              node.properties().word("AttachToName"),
                              {node["ComponentTemplate"]}});
  }
}

// A Blueprint stores its overrides of inherited components separately from its component tree.
void add_changed_templates(const Object& blueprint, Class& result) {
  const Object handler = blueprint["InheritableComponentHandler"];
  for (const Properties& record : handler.properties().structs("Records")) {
    const auto index = result.node_index.find(
        lower_case(either_word(record.nested("ComponentKey"), "SCSVariableName", "VariableName")));
    const Object changed = handler.at(record.reference("ComponentTemplate"));
    if (index == result.node_index.end() || !changed.is_loaded()) continue;
    std::vector<Object>& templates = result.nodes[index->second].templates;
    templates.insert(templates.begin(), changed);
  }
}

std::string without_copy_number(const std::string& name) {
  const std::string_view stem = without_trailing(name, "0123456789");
  return stem.size() < name.size() && stem.ends_with('_') ? std::string(stem.substr(0, stem.size() - 1))
                                                          : name;
}

}  // namespace

const BlueprintNode* Class::node(const std::string& name) const {
  const auto found = node_index.empty() ? node_index.end() : node_index.find(lower_case(name));
  return found != node_index.end() ? &nodes[found->second] : nullptr;
}

std::vector<Object> Class::templates_of(const std::string& name) const {
  if (const BlueprintNode* own = node(name)) return own->templates;
  std::vector<Object> templates;
  for (const Object& each : defaults) {
    if (const Object made_in_code = each.child(name)) templates.push_back(made_in_code);
  }
  for (const Object& blueprint : blueprints) {
    const Object added_by_script = blueprint.child(without_copy_number(name));
    if (templates.empty() && added_by_script) templates.push_back(added_by_script);
  }
  return templates;
}

const Class& Classes::operator[](const Object& reference) {
  Object link = library_.follow(reference);
  const Object start = link;
  if (const auto known = known_.find(start); known != known_.end()) return known->second;
  Class result;
  for (; link.is_loaded() && link.row()->parent_class != 0;
       link = library_.follow(link.at(link.row()->parent_class))) {
    if (result.blueprints.size() > longest_chain)
      refuse("the parents of the class {} form a loop", start.name());
    result.blueprints.push_back(link);
    std::ranges::copy_if(
        objects_in(*link.package), std::back_inserter(result.defaults),
        [&](const Object& object) { return object.row()->is_default_object && object.its_class() == link; });
  }
  result.base = link.name();
  if (link) result.module = link.path().front();
  for (auto blueprint = result.blueprints.rbegin(); blueprint != result.blueprints.rend(); ++blueprint) {
    add_nodes(*blueprint, result);
    add_changed_templates(*blueprint, result);
  }
  return known_[start] = std::move(result);
}

}  // namespace hullcheck::uasset
