#include "importers/unity/object_editor.h"

#include "base/hash.h"
#include "base/text.h"
#include "importers/unity/meshes.h"

namespace hullcheck::unity {
namespace {

std::string link_text(Id id) { return fmt::format("{{fileID: {}}}", id); }

const Vec3& old_vector(const Object& collider, std::string_view name) {
  return name == "m_Size" ? collider.size : collider.center;
}

bool is_as_good(double old, double wanted) {
  constexpr double rounding = 1e-5;  // Relative. The file stores about seven digits.
  return std::abs(old - wanted) <= rounding * std::max(std::abs(old), 1e-2);
}

// The id of the entry that represents the object in the file: the object itself, or its prefab instance.
Id holder_of(const Object& object) { return object.instance != 0 ? object.instance : object.id; }

}  // namespace

ObjectEditor::ObjectEditor(const Document& document, const Contents& contents)
    : document_(document),
      contents_(contents),
      splices_(*document.text),
      is_sorted_(name_ends_with(document.file, ".unity") ||
                 (document.entries.size() > 2 && std::ranges::is_sorted(document.entries, {}, &Entry::id))) {
  const auto older = [&](std::string_view key, std::string_view now) {
    return document.text->find(fmt::format("\n  {}:", key)) != std::string::npos ? key : now;
  };
  source_key_ = older("m_PrefabParentObject", "m_CorrespondingSourceObject");
  instance_key_ = older("m_PrefabInternal", "m_PrefabInstance");
}

const Yaml& ObjectEditor::fields_of(Id id) {
  const auto [known, is_new] = parsed_.try_emplace(id);
  if (is_new) known->second = document_.fields_of(document_.entries[document_.entry_with_id.at(id)]);
  return known->second;
}

ObjectEditor::ListChange& ObjectEditor::change_of(const Yaml& list) {
  if (!list.is_there)
    refuse_to_write("an object lacks a list that Unity always writes; save the file from the editor first");
  return lists_.try_emplace(list.start, ListChange{&list}).first->second;
}

// A list's dashes stand at the indent of its key, and an empty list is "[]".
void ObjectEditor::apply(const ListChange& change) {
  const Yaml& list = *change.list;
  const std::string indent(list.start - splices_.line_start(list.start), ' ');
  std::string added;
  for (const std::string& item : change.added)
    added += "\n" + indent + "- " + replaced(item, "\n", "\n" + indent + "  ");
  if (change.removed.size() == list.children.size())
    return splices_.replace({list.start, list.span.end}, list.key + ":" + (added.empty() ? " []" : added));
  for (const Yaml& item : list.children) {
    if (change.removed.contains(item.start)) splices_.remove_lines(item.span);
  }
  splices_.insert(splices_.line_end(list.span.end), added);
}

std::string ObjectEditor::source_reference(const Object& object) {
  const Yaml& instance = fields_of(object.instance);
  const Yaml& source = instance[instance["m_SourcePrefab"].is_there ? "m_SourcePrefab" : "m_ParentPrefab"];
  return fmt::format("{{fileID: {}, guid: {}, type: {}}}", object.source_id, source["guid"].text,
                     source["type"].text);
}

void ObjectEditor::set_override(const Object& object, const std::string& path, const std::string& value) {
  const Yaml& list = fields_of(object.instance)["m_Modification"]["m_Modifications"];
  const bool is_reference = value.starts_with('{');
  const auto is_the_one = [&](const Yaml& each) {
    return each["propertyPath"].text == path && whole_in(each["target"]["fileID"].text) == object.source_id;
  };
  const auto old = std::find_if(list.children.rbegin(), list.children.rend(), is_the_one);
  if (old != list.children.rend()) {
    const Yaml& field = (*old)[is_reference ? "objectReference" : "value"];
    if (!field.is_there) refuse_to_write("an override of {} has no value", path);
    return splices_.replace({field.start, field.span.end}, field.key + ": " + value);
  }
  change_of(list).added.push_back(fmt::format("target: {}\npropertyPath: {}\nvalue: {}\nobjectReference: {}",
                                              source_reference(object), path, is_reference ? "" : value,
                                              is_reference ? value : link_text(0)));
}

void ObjectEditor::set(const Object& collider, const FieldValues& fields) {
  const auto set_one = [&](const std::string& name, const std::string& part, const std::string& text) {
    if (collider.instance != 0) return set_override(collider, part.empty() ? name : name + "." + part, text);
    const Yaml& field = part.empty() ? fields_of(collider.id)[name] : fields_of(collider.id)[name][part];
    if (!field.is_there) refuse_to_write("the collider on line {} has no {}", collider.line, name);
    splices_.replace(field.span, text);
  };
  for (const Field& field : fields) {
    if (!field.vector) {
      const bool is_a_length = field.name == "m_Radius" || field.name == "m_Height";
      const bool is_kept = is_a_length
                               ? is_as_good(field.name == "m_Radius" ? collider.radius : collider.height,
                                            number_in(field.text))
                               : field.name == "m_Direction" && whole_in(field.text) == collider.direction;
      if (!is_kept) set_one(field.name, "", field.text);
      continue;
    }
    for (int part = 0; part < 3; ++part) {
      if (!is_as_good(old_vector(collider, field.name)[part], (*field.vector)[part]))
        set_one(field.name, std::string(1, "xyz"[part]), scenes::number_text((*field.vector)[part]));
    }
  }
}

void ObjectEditor::remove(const Object& collider) {
  if (collider.instance != 0) {
    change_of(fields_of(collider.instance)["m_Modification"]["m_RemovedComponents"])
        .added.push_back(source_reference(collider));
    return;
  }
  splices_.replace(document_.find(collider.id)->span, "");
  const Object& owner = *contents_.find(collider.owner);
  const Yaml& list = owner.instance != 0 ? fields_of(owner.instance)["m_Modification"]["m_AddedComponents"]
                                         : fields_of(owner.id)["m_Component"];
  for (const Yaml& item : list.children) {
    if (!item.children.empty() && whole_in(item.children.back()["fileID"].text) == collider.id)
      change_of(list).removed.insert(item.start);
  }
}

// An object of a prefab instance can be referred to only through a "stripped" placeholder, so one is added if
// needed.
Id ObjectEditor::link_to(const Object& object) {
  if (document_.find(object.id) != nullptr || !new_ids_.insert(object.id).second) return object.id;
  add_entry(
      object.id, object.instance,
      fmt::format("--- !u!{} &{} stripped\n{}:\n  {}: {}\n  {}: {}\n{}", static_cast<int64_t>(object.type),
                  object.id, object.type == Class::game_object ? "GameObject" : "Transform", source_key_,
                  source_reference(object), instance_key_, link_text(object.instance),
                  instance_key_ == "m_PrefabInstance" ? "  m_PrefabAsset: {fileID: 0}\n" : ""));
  return object.id;
}

// Records an added component or game object on a prefab instance. Only files from Unity 2022.2 on have these
// lists.
void ObjectEditor::list_as_added(const Object& target, const char* list, Id added) {
  const Yaml& items = fields_of(target.instance)["m_Modification"][list];
  if (items.is_there)
    change_of(items).added.push_back(
        fmt::format("targetCorrespondingSourceObject: {}\ninsertIndex: -1\naddedObject: {}",
                    source_reference(target), link_text(added)));
}

// New ids are deterministic for a given file. In a scene they fit in 31 bits, as Unity's do.
Id ObjectEditor::new_id(const Host& host) {
  const Id mask = name_ends_with(document_.file, ".unity") ? INT32_MAX : INT64_MAX >> 1;
  for (size_t attempt = new_ids_.size();; ++attempt) {
    const Id id = static_cast<Id>(
                      xxh64_of(fmt::format("{} {} {}", host.object->id, document_.entries.size(), attempt))) &
                  mask;
    if (id != 0 && document_.find(id) == nullptr && contents_.find(id) == nullptr &&
        new_ids_.insert(id).second)
      return id;
  }
}

std::string ObjectEditor::start_of(Class type, std::string_view name, Id id) const {
  const bool is_hidden = document_.own_record != 0 && type != Class::game_object;
  return fmt::format("--- !u!{} &{}\n{}:\n  m_ObjectHideFlags: {}\n  {}: {{fileID: 0}}\n  {}: {}\n{}",
                     static_cast<int64_t>(type), id, name, is_hidden ? 1 : 0, source_key_, instance_key_,
                     link_text(document_.own_record),
                     instance_key_ == "m_PrefabInstance" ? "  m_PrefabAsset: {fileID: 0}\n" : "");
}

std::string ObjectEditor::collider_text(Id id, Id owner, Class type, const FieldValues& fields,
                                        const Object* like) {
  const Object plain;
  const Object& model = like != nullptr ? *like : plain;
  std::string text =
      start_of(type, collider_name(type), id) + fmt::format("  m_GameObject: {}\n", link_text(owner));
  const Yaml& own = like != nullptr && like->instance == 0 ? fields_of(like->id) : parsed_[0];
  if (own["m_Material"].is_there && own["m_Enabled"].start > own["m_Material"].start) {
    // Copies the fields that all colliders share from `like`, because they differ between Unity versions.
    text +=
        "  " +
        replaced(std::string(Span{own["m_Material"].start, own["m_Enabled"].span.end}.in(*document_.text)),
                 "\r", "") +
        "\n";
  } else {
    const Reference& material = model.material;
    text += fmt::format("  m_Material: {}\n",
                        material.guid.empty()
                            ? link_text(0)
                            : fmt::format("{{fileID: {}, guid: {}, type: 2}}", material.id, material.guid));
    for (const auto& [name, bits] :
         {std::pair("Include", model.included_layers), std::pair("Exclude", model.excluded_layers)}) {
      if (bits != 0)
        text += fmt::format("  m_{}Layers:\n    serializedVersion: 2\n    m_Bits: {}\n", name, bits);
    }
    text += fmt::format("  m_IsTrigger: {}\n  m_Enabled: 1\n", model.is_trigger ? 1 : 0);
  }
  const bool has_layer_overrides = text.find("cludeLayers:") != std::string::npos;
  const int version = (type == Class::capsule_collider ? 1 : 2) + (has_layer_overrides ? 1 : 0);
  if (version > 1) text += fmt::format("  serializedVersion: {}\n", version);
  for (const Field& field : fields)
    text += fmt::format("  {}: {}\n", field.name, field.vector ? vector_text(*field.vector) : field.text);
  return text;
}

void ObjectEditor::add_entry(Id id, Id neighbour, std::string text) {
  const auto next =
      std::ranges::find_if(document_.entries, [&](const Entry& entry) { return entry.id > id; });
  const size_t in_order = next != document_.entries.end() ? next->span.start : document_.text->size();
  new_entries_[{is_sorted_ ? in_order : document_.find(neighbour)->span.end,
                is_sorted_ ? id : std::ssize(new_entries_)}] = std::move(text);
}

void ObjectEditor::add_collider(const Host& host, Class type, const FieldValues& fields, const Object* like) {
  const Id id = new_id(host);
  const Id owner = link_to(*host.object);
  add_entry(id, holder_of(like != nullptr ? *like : *host.transform),
            collider_text(id, owner, type, fields, like));
  if (host.object->instance != 0) return list_as_added(*host.object, "m_AddedComponents", id);
  // Before Unity 5.5, each component is listed under its class.
  const Yaml& list = fields_of(owner)["m_Component"];
  const bool is_by_class = !list.children.empty() && !list.children.front()["component"].is_there;
  change_of(list).added.push_back(fmt::format(
      "{}: {}", is_by_class ? std::to_string(static_cast<int64_t>(type)) : "component", link_text(id)));
}

std::string ObjectEditor::add_on_child(const Host& host, const Vec3& position, const Mat3& rotation,
                                       Class type, const FieldValues& fields, const Object* like) {
  const Id object = new_id(host);
  const Id transform = new_id(host);
  const Id collider = new_id(host);
  const Id father = link_to(*host.transform);
  const size_t order =
      std::ranges::count(contents_.objects, father, &Object::father) + new_children_[father]++;
  std::string name = fmt::format("Collider {}", order + 1);
  const bool is_by_class = document_.text->find("\n  - 4: {fileID") != std::string::npos;
  const Id neighbour = holder_of(*host.transform);
  add_entry(
      object, neighbour,
      start_of(Class::game_object, "GameObject", object) +
          fmt::format(
              "  serializedVersion: {}\n  m_Component:\n  - {}: {}\n  - {}: {}\n  m_Layer: {}\n  m_Name: "
              "{}\n  m_TagString: '{}'\n"
              "  m_Icon: {{fileID: 0}}\n  m_NavMeshLayer: 0\n  m_StaticEditorFlags: 0\n  m_IsActive: 1\n",
              is_by_class                           ? 4
              : instance_key_ == "m_PrefabInstance" ? 6
                                                    : 5,
              is_by_class ? "4" : "component", link_text(transform),
              is_by_class ? std::to_string(static_cast<int64_t>(type)) : "component", link_text(collider),
              host.object->layer, name, replaced(host.object->tag, "'", "''")));
  const Eigen::Vector4d turn = mirrored_rotation(Eigen::Quaterniond(rotation).coeffs());
  add_entry(
      transform, neighbour,
      start_of(Class::transform, "Transform", transform) +
          fmt::format(
              "  m_GameObject: {}\n  m_LocalRotation: {{x: {}, y: {}, z: {}, w: {}}}\n  m_LocalPosition: {}\n"
              "  m_LocalScale: {{x: 1, y: 1, z: 1}}\n  m_Children: []\n  m_Father: {}\n{}",
              link_text(object), scenes::number_text(turn.x()), scenes::number_text(turn.y()),
              scenes::number_text(turn.z()), scenes::number_text(turn.w()), vector_text(mirrored(position)),
              link_text(father),
              document_.text->find("m_RootOrder") != std::string::npos
                  ? fmt::format("  m_RootOrder: {}\n", order)
                  : ""));
  add_entry(collider, neighbour, collider_text(collider, object, type, fields, like));
  if (host.transform->instance != 0) {
    list_as_added(*host.transform, "m_AddedGameObjects", transform);
  } else {
    change_of(fields_of(father)["m_Children"]).added.push_back(link_text(transform));
  }
  return name;
}

Id ObjectEditor::add_mesh(const Host& host, const Mesh& mesh) {
  const Id id = new_id(host);
  add_entry(id, holder_of(*host.transform),
            start_of(Class::mesh, "Mesh", id) + mesh_fields(mesh, "Collision"));
  return id;
}

std::string ObjectEditor::result() {
  for (const auto& [start, change] : lists_) apply(change);
  const std::string& text = *document_.text;
  for (const auto& [place, entry] : new_entries_) {
    const bool lacks_a_break = place.first == text.size() && !text.ends_with('\n');
    splices_.insert(place.first, lacks_a_break ? "\n" + entry.substr(0, entry.size() - 1) : entry);
  }
  return splices_.result();
}

}  // namespace hullcheck::unity
