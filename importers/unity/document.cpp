#include "importers/unity/document.h"

#include <charconv>

#include "base/text.h"

namespace hullcheck::unity {
namespace {

constexpr std::string_view header_start = "\n--- !u!";

// Unity's headers are not valid YAML, and most objects are of no interest, so the file is split first.
std::vector<Entry> split_entries(std::string_view text) {
  std::vector<Entry> entries;
  scenes::LineCounter lines(text);
  for (size_t at = text.find(header_start); at != std::string_view::npos;) {
    const size_t next = text.find(header_start, at + 1);
    Entry& entry = entries.emplace_back(Entry{
        .span = {at + 1, next == std::string_view::npos ? text.size() : next + 1}, .line = lines.at(at + 1)});
    std::string_view header = text.substr(at + header_start.size());
    header = without_trailing(header.substr(0, header.find('\n')), " \t\r");
    entry.is_placeholder = header.ends_with(" stripped");
    const size_t mark = header.find(" &");
    int64_t type = 0;
    if (mark == std::string_view::npos ||
        std::from_chars(header.begin(), header.end(), type).ec != std::errc() ||
        std::from_chars(header.begin() + mark + 2, header.end(), entry.id).ec != std::errc())
      refuse("line {}: the file is truncated or damaged: an object's header lacks its class or its id",
             entry.line);
    entry.type = static_cast<Class>(type);
    at = next;
  }
  return entries;
}

// The text after a key, to the end of its line.
std::string_view rest_of_line(std::string_view text, std::string_view key) {
  const size_t at = text.find(key);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + key.size());
  return text.substr(0, text.find('\n'));
}

Id leading_id(std::string_view text) {
  Id id = 0;
  std::from_chars(text.begin(), text.end(), id);
  return id;
}

// The last field that is read for each class. An object that lacks it has been truncated.
std::string_view needed_field(Class type) {
  if (type == Class::game_object) return "m_IsActive";
  if (is_transform(type)) return "m_Father";
  if (type == Class::mesh_collider || type == Class::mesh_filter) return "m_Mesh";
  if (type == Class::rigidbody) return "m_IsKinematic";
  return is_collider(type) && type != Class::terrain_collider ? "m_Center" : "m_GameObject";
}

const Yaml& either(const Yaml& fields, std::string_view key, std::string_view before_2018) {
  return fields[key].is_there ? fields[key] : fields[before_2018];
}

class DocumentReader {
 public:
  explicit DocumentReader(Document& document) : document_(document), lines_(*document.text) {}

  void read() {
    for (const Entry& entry : document_.entries) {
      if (!entry.is_placeholder && entry.type != Class::prefab_instance && !bears_on_collision(entry.type)) {
        skim(entry);
        continue;
      }
      const Yaml fields = document_.fields_of(entry);
      try {
        add(entry, fields);
      } catch (const ReadError& error) {
        refuse("line {}: {}", entry.line, error.what());
      }
    }
    // A disconnected prefab instance stores full copies of its objects, so it is not expanded.
    std::erase_if(document_.instances, [&](const PrefabInstance& each) { return copied_.contains(each.id); });
    for (PrefabInstance& instance : document_.instances)
      instance.placeholders = std::move(placeholders_[instance.id]);
  }

 private:
  void add(const Entry& entry, const Yaml& fields) {
    const Id instance = id_in(either(fields, "m_PrefabInstance", "m_PrefabInternal"));
    if (entry.is_placeholder) {
      placeholders_[instance][id_in(either(fields, "m_CorrespondingSourceObject", "m_PrefabParentObject"))] =
          entry.id;
    } else if (entry.type == Class::prefab_instance) {
      add_instance(entry, fields);
    } else {
      copied_.insert(instance);
      add_object(entry, fields);
    }
  }

  static Id id_in(const Yaml& reference) { return whole_in(reference["fileID"].text); }

  void check_is_there(Id id, std::string_view field) const {
    if (id != 0 && document_.find(id) == nullptr)
      refuse("{} refers to the object {}, which is not in the file; it is truncated, or was badly merged",
             field, id);
  }

  // A script's fields can hold megabytes of arbitrary data, so the text is only searched for references.
  void skim(const Entry& entry) {
    constexpr std::string_view link = "{fileID: ";
    if (entry.type != Class::script) return;
    const std::string_view text = entry.span.in(*document_.text);
    for (size_t at = text.find(link); at != std::string_view::npos; at = text.find(link, at + 1)) {
      const Entry* target = document_.find(leading_id(text.substr(at + link.size())));
      if (target != nullptr && is_collider(target->type)) document_.referred_to.insert(target->id);
    }
    constexpr size_t guid_length = 32;
    Object script{.type = entry.type, .id = entry.id, .key = entry.id, .line = entry.line};
    script.owner = leading_id(rest_of_line(text, "m_GameObject: {fileID: "));
    script.script = rest_of_line(rest_of_line(text, "m_Script: "), "guid: ").substr(0, guid_length);
    script.is_probuilder = text.find("\n  m_Faces:") != std::string_view::npos ||
                           text.find("\n  _quads:") != std::string_view::npos;
    if (script.owner != 0) document_.objects.push_back(std::move(script));
  }

  void add_object(const Entry& entry, const Yaml& fields) {
    if (!fields[needed_field(entry.type)].is_there)
      refuse("the file is truncated or damaged: this {} has no {}", fields.key, needed_field(entry.type));
    Object object{.type = entry.type, .id = entry.id, .key = entry.id, .line = entry.line};
    for (const Yaml& field : fields.children) {
      const bool is_reference = field["fileID"].is_there;
      if (is_reference || field.children.empty())
        set_field(object, field.key, field.text,
                  is_reference ? reference_in(field, document_.file) : Reference());
      for (const Yaml& part : field.children) {
        if (!is_reference && !part.key.empty()) set_field(object, field.key + "." + part.key, part.text, {});
      }
    }
    check_is_there(object.owner, "m_GameObject");
    check_is_there(object.father, "m_Father");
    for (const Yaml& item : fields["m_Component"].children) {
      for (const Yaml& component : item.children) check_is_there(id_in(component), "m_Component");
    }
    const std::vector<Yaml>& levels = fields["m_LODs"].children;
    for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
      for (const Yaml& shown : (*level)["renderers"].children) {
        std::erase(object.far_renderers, id_in(shown["renderer"]));
        if (&*level != &levels.front()) object.far_renderers.push_back(id_in(shown["renderer"]));
      }
    }
    document_.objects.push_back(std::move(object));
  }

  void add_instance(const Entry& entry, const Yaml& fields) {
    const Yaml& source = either(fields, "m_SourcePrefab", "m_ParentPrefab");
    if (!source.is_there) refuse("the file is truncated or damaged: this prefab instance has no source");
    if (fields["m_IsPrefabParent"].text == "1" || fields["m_IsPrefabAsset"].text == "1")
      document_.own_record = entry.id;
    if (!source["guid"].is_there) return;
    const Yaml& changes = fields["m_Modification"];
    PrefabInstance instance{entry.id, entry.line, source["guid"].text, id_in(changes["m_TransformParent"])};
    check_is_there(instance.parent, "m_TransformParent");
    for (const Yaml& change : changes["m_Modifications"].children) {
      Modification modification{id_in(change["target"]), change["propertyPath"].text, change["value"].text};
      modification.reference = reference_in(change["objectReference"], document_.file);
      modification.line = lines_.at(change.start);
      if (modification.reference.guid.empty()) document_.referred_to.insert(modification.reference.id);
      instance.modifications.push_back(std::move(modification));
    }
    for (const char* list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
      for (const Yaml& removed : changes[list].children) instance.removed.insert(id_in(removed));
    }
    document_.instances.push_back(std::move(instance));
  }

  Document& document_;
  scenes::LineCounter lines_;
  std::map<Id, std::map<Id, Id>> placeholders_;  // By instance.
  std::set<Id> copied_;
};

Document read_document(const Path& file, Project& project) {
  Document document;
  document.file = file;
  document.text = read_unity_file(file, project);
  const std::string_view text = *document.text;
  // A binary file starts with big-endian sizes. The first byte is 0 in any file small enough to open.
  if (text.starts_with('\0') && text.find_first_not_of('\0') < 12)
    throw OutOfReach(
        "it is saved in Unity's binary form; set Asset Serialization to Force Text in the project's Editor "
        "settings");
  scenes::check_scene_text(text);
  if (text.substr(0, text.find(header_start)).find("%YAML") == std::string_view::npos)
    refuse("it is not one of Unity's text files: it does not start with %YAML");
  document.entries = split_entries(text);
  if (document.entries.empty()) refuse("the file is truncated: it holds no objects");
  for (size_t i = 0; i < document.entries.size(); ++i) {
    const Entry& entry = document.entries[i];
    const auto [first, is_new] = document.entry_with_id.try_emplace(entry.id, i);
    if (!is_new)
      refuse("line {}: the id {} is used on line {} too; the file was badly merged", entry.line, entry.id,
             document.entries[first->second].line);
  }
  DocumentReader(document).read();
  return document;
}

}  // namespace

const Entry* Document::find(Id id) const {
  const auto found = entry_with_id.find(id);
  return found != entry_with_id.end() ? &entries[found->second] : nullptr;
}

Yaml Document::fields_of(const Entry& entry) const {
  const size_t header_end = std::min(text->find('\n', entry.span.start), entry.span.end - 1);
  Yaml root = parse_yaml(*text, {header_end + 1, entry.span.end});
  if (root.children.size() != 1)
    refuse("line {}: the file is truncated or damaged: this object has no fields", entry.line);
  return std::move(root.children.front());
}

Bytes read_unity_file(const Path& file, Project& project) {
  try {
    return read_asset_file(file, project.files);
  } catch (const ReadError& error) {
    if (is_lfs_pointer(project.files.read_start(file, 64))) throw OutOfReach(error.what());
    throw;
  }
}

DocumentRef open_document(const Path& file, Project& project) {
  return project.step<Document>(file, read_document, Project::Keep::for_the_run);
}

}  // namespace hullcheck::unity
