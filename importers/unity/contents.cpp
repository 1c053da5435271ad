#include "importers/unity/contents.h"

#include "base/hash.h"
#include "importers/unity/files.h"
#include "importers/unity/model.h"

namespace hullcheck::unity {
namespace {

std::string name_given_by(const PrefabInstance& instance) {
  const auto name = std::ranges::find(instance.modifications, "m_Name", &Modification::path);
  return name != instance.modifications.end() ? name->value
                                              : fmt::format("the instance on line {}", instance.line);
}

// Unity keeps overrides whose target is gone, so a few misses are normal. If no override finds its target, we
// have computed the model's ids wrongly.
bool finds_its_targets(const PrefabInstance& instance, const Contents& source) {
  const auto is_found = [&](const Modification& change) { return source.find(change.target) != nullptr; };
  return instance.modifications.empty() || std::ranges::any_of(instance.modifications, is_found);
}

class Expander {
 public:
  Expander(const Document& document, Project& project)
      : document_(document), project_(project), unity_(document.file, project) {}

  Contents expand() {
    for (const PrefabInstance& instance : document_.instances) open(instance);
    contents_.objects.insert(contents_.objects.end(), document_.objects.begin(), document_.objects.end());
    for (Object& object : contents_.objects)
      object.is_referred_to |= document_.referred_to.contains(object.id);
    return std::move(contents_);
  }

 private:
  void open(const PrefabInstance& instance) {
    const std::optional<Path> file = unity_.file_with_guid(instance.source);
    if (!file)
      return contents_.gaps.add(
          "These instances were not checked, because their source assets are not in the project (a package "
          "may be missing)",
          name_given_by(instance));
    std::shared_ptr<const Contents> source;
    try {
      source = contents_of(*file, project_);
      if (!is_text_asset(*file) && !finds_its_targets(instance, *source))
        refuse("its objects do not have the ids that this file expects");
    } catch (const PlacesItself& cycle) {
      if (cycle.scene != real_path(document_.file)) throw;
      refuse("line {}: it is an instance of itself, through {}", instance.line, *file);
    } catch (const ReadError& error) {
      return contents_.gaps.add(
          "These prefabs and models could not be read, so their instances were not checked",
          fmt::format("{} ({})", *file, error.what()));
    }
    constexpr size_t objects_per_node = 8;  // An object, its transform, and room for its components.
    check_limit((contents_.objects.size() + source->objects.size()) / objects_per_node,
                project_.settings_of(document_.file).limits.nodes, "the number of objects", "nodes");
    copy(instance, *file, *source);
  }

  // Maps an object's id in the source prefab to its id in this file. Unity's XOR rule can make small ids
  // clash, and then any unused id is taken.
  Id id_through(const PrefabInstance& instance, Id source_id) {
    if (source_id == 0) return 0;
    if (const auto known = instance.placeholders.find(source_id); known != instance.placeholders.end())
      return known->second;
    const std::pair origin(instance.id, source_id);
    for (Id id = (instance.id ^ source_id) & INT64_MAX;;
         id = static_cast<Id>(xxh64_of(std::to_string(id)) >> 1)) {
      if (id != 0 && document_.find(id) == nullptr &&
          origins_.try_emplace(id, origin).first->second == origin)
        return id;
    }
  }

  void copy(const PrefabInstance& instance, const Path& file, const Contents& source) {
    const size_t first = contents_.objects.size();
    const size_t outermost = contents_.instances.size();
    for (const auto& [root, inner] : source.instances)
      contents_.instances.emplace_back(id_through(instance, root), inner);
    for (const Object& original : source.objects) {
      Object& object = contents_.objects.emplace_back(original);
      object.instance = instance.id;
      object.source_id = original.id;
      object.line = instance.line;
      for (Id* id : {&object.id, &object.owner, &object.father, &object.connected_body})
        *id = id_through(instance, *id);
      for (Id& id : object.far_renderers) id = id_through(instance, id);
      if (!is_transform(object.type) || original.father != 0) continue;
      object.father = instance.parent;
      object.key = instance.id;
      contents_.instances.emplace(contents_.instances.begin() + static_cast<ptrdiff_t>(outermost), object.id,
                                  file);
    }
    for (const Modification& change : instance.modifications) {
      const auto target = source.object_with_id.find(change.target);
      if (target == source.object_with_id.end()) continue;
      Object& object = contents_.objects[first + target->second];
      try {
        if (object.type != Class::script) set_field(object, change.path, change.value, change.reference);
      } catch (const ReadError& error) {
        refuse("line {}: {}", change.line, error.what());
      }
      if (is_collider(object.type) && object.line == instance.line) object.line = change.line;
    }
    // The descendants of a removed object stay in the list, but can no longer be reached from a root.
    const auto is_removed = [&](const Object& object) { return instance.removed.contains(object.source_id); };
    const auto copies = contents_.objects.begin() + static_cast<ptrdiff_t>(first);
    contents_.objects.erase(std::remove_if(copies, contents_.objects.end(), is_removed),
                            contents_.objects.end());
    contents_.gaps.add(source.gaps);
  }

  const Document& document_;
  Project& project_;
  UnityProject unity_;
  Contents contents_;
  // For each copied object's id: its instance, and its id in that instance's source.
  std::unordered_map<Id, std::pair<Id, Id>> origins_;
};

Contents read_contents(const Path& file, Project& project) {
  Contents contents;
  if (is_text_asset(file)) {
    contents = Expander(*open_document(file, project), project).expand();
  } else {
    contents.objects = open_model(file, project)->objects;
  }
  for (size_t i = 0; i < contents.objects.size(); ++i)
    contents.object_with_id.try_emplace(contents.objects[i].id, i);
  return contents;
}

}  // namespace

const Object* Contents::find(Id id) const {
  const auto found = object_with_id.find(id);
  return found != object_with_id.end() ? &objects[found->second] : nullptr;
}

std::shared_ptr<const Contents> contents_of(const Path& file, Project& project) {
  return project.step<Contents>(file, read_contents, Project::Keep::for_this_project);
}

}  // namespace hullcheck::unity
