#include "importers/unity/users.h"

#include <charconv>

#include "base/text.h"

namespace hullcheck::unity {
namespace {

// Maps a prefab's GUID and a collider's id in that prefab to the name of a file that refers to the collider
// or overrides it.
using OutsideUses = std::map<std::pair<std::string, Id>, std::string>;

void note_reference_at(std::string_view text, size_t at, const Path& file, OutsideUses& uses) {
  constexpr std::string_view link = "{fileID: ";
  constexpr std::string_view guid = "guid: ";
  constexpr size_t guid_length = 32;
  const size_t start = text.find(link, at);
  if (start == std::string_view::npos) return;
  const std::string_view reference = text.substr(start + link.size(), text.find('}', start) - start);
  Id id = 0;
  std::from_chars(reference.begin(), reference.end(), id);
  if (const size_t key = reference.find(guid); key != std::string_view::npos)
    uses.try_emplace({std::string(reference.substr(key + guid.size(), guid_length)), id},
                     text_of(file.filename()));
}

// A project has hundreds of megabytes of scenes, so they are searched rather than parsed.
void note_uses_in(std::string_view text, const Path& file, OutsideUses& uses) {
  const auto each_place_of = [&](std::string_view wanted, const auto& visit) {
    for (size_t at = text.find(wanted); at != std::string_view::npos; at = text.find(wanted, at + 1))
      visit(at + wanted.size());
  };
  each_place_of(" stripped", [&](size_t at) {
    if (text.substr(at, text.find(':', at) - at).ends_with("Collider"))
      note_reference_at(text, at, file, uses);
  });
  each_place_of("propertyPath: m_", [&](size_t at) {
    constexpr std::array<std::string_view, 8> fields{"IsTrigger", "Enabled", "Size.",  "Center.",
                                                     "Radius",    "Height",  "Convex", "Mesh"};
    if (starts_with_any(text.substr(at), fields))
      note_reference_at(text, text.rfind("- target:", at), file, uses);
  });
  each_place_of("m_RemovedComponents:", [&](size_t at) {
    const std::string_view list = text.substr(0, text.find(" m_", at));
    for (at = list.find("- {", at); at != std::string_view::npos; at = list.find("- {", at + 1))
      note_reference_at(list, at, file, uses);
  });
}

// These files are not recorded as inputs of the fix, because a change to one of them must not make a plan
// stale.
OutsideUses read_outside_uses(const Path& folder, Project& project) {
  OutsideUses uses;
  for (const Path& file : files_below(folder)) {
    if (!name_ends_with(file, ".prefab") && !name_ends_with(file, ".unity")) continue;
    if (const Bytes text = SourceFiles{project.files.limit_mb}.read_if_there(file))
      note_uses_in(*text, file, uses);
  }
  return uses;
}

}  // namespace

Users::Users(const Path& file, Project& project) : file_(file), project_(project), unity_(file, project) {}

std::string Users::holder_of(const Object& collider) {
  if (collider.is_referred_to) return "a script";
  const std::optional<FileId> own =
      name_ends_with(file_, ".prefab") ? guid_declared_in(meta_file_of(file_)) : std::nullopt;
  if (!own) return "";
  for (const Path& folder : unity_.folders()) {
    const auto uses = project_.step<OutsideUses>(folder, read_outside_uses, Project::Keep::for_the_run);
    if (const auto use = uses->find({own->id, collider.id}); use != uses->end()) return use->second;
  }
  return "";
}

std::string Users::seeker_on(const Host& host) {
  for (const Object* component : host.components) {
    const Bytes code = unity_.script_with_guid(component->script);
    // As in GetComponent<BoxCollider>() and typeof(Collider).
    if (code &&
        (code->find("Collider>(") != std::string::npos || code->find("Collider))") != std::string::npos))
      return text_of(unity_.file_with_guid(component->script).value_or(Path()).filename());
  }
  return "";
}

}  // namespace hullcheck::unity
