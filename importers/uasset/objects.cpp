#include "importers/uasset/objects.h"

#include "base/text.h"
#include "importers/uasset/package_file.h"

namespace hullcheck::uasset {
namespace {

const std::string no_name;

const Import* import_of(const Object& object) {
  return object.package != nullptr ? object.package->tables.imported(object.reference) : nullptr;
}

const std::pair<Properties, Reader>& contents_of(const Object& object) {
  static const std::pair<Properties, Reader> nothing;
  const Export* row = object.row();
  if (row == nullptr) return nothing;
  const OpenPackage& package = *object.package;
  if (const auto known = package.read.find(object.reference); known != package.read.end())
    return known->second;
  Reader reader = reader_of(package.tables, *row, *package.bytes);
  Properties properties = read_object(reader, row->is_default_object);
  return package.read.try_emplace(object.reference, std::move(properties), reader).first->second;
}

}  // namespace

Object Object::at(int32_t other) const {
  const Object object{package, other};
  if (other != 0 && !object.is_loaded() && import_of(object) == nullptr)
    refuse("the file is damaged: it refers to an object that does not exist");
  return other != 0 ? object : Object();
}

const std::string& Object::name() const {
  return is_loaded() ? row()->name : import_of(*this) != nullptr ? import_of(*this)->name : no_name;
}

const std::string& Object::type() const {
  return is_loaded() ? its_class().name() : import_of(*this) != nullptr ? import_of(*this)->type : no_name;
}

Object Object::outer() const {
  return at(is_loaded() ? row()->outer : import_of(*this) != nullptr ? import_of(*this)->outer : 0);
}

Object Object::child(const std::string& child_name) const {
  if (package == nullptr) return {};
  const auto found = package->by_place.find({reference, lower_case(child_name)});
  return found != package->by_place.end() ? at(found->second) : Object();
}

std::vector<Object> Object::children() const {
  std::vector<Object> all;
  if (package == nullptr || !package->inside.contains(reference)) return all;
  for (const int32_t each : package->inside.at(reference)) all.push_back({package, each});
  return all;
}

std::vector<std::string> Object::path() const {
  std::vector<std::string> names;
  for (Object each = *this; each; each = each.outer()) {
    if (names.size() > longest_chain) refuse("the file is damaged: its objects are nested in a loop");
    names.insert(names.begin(), each.name());
  }
  return names;
}

const Properties& Object::properties() const { return contents_of(*this).first; }
Reader Object::tail() const { return contents_of(*this).second; }

std::vector<Object> Object::list(std::string_view property) const {
  std::vector<Object> all;
  for (const int32_t each : properties().references(property)) {
    if (each != 0) all.push_back(at(each));
  }
  return all;
}

std::vector<Object> objects_in(const OpenPackage& package) { return Object{&package, 0}.children(); }

Object main_object(const OpenPackage& package, std::string_view type) {
  const std::vector<Object> all = objects_in(package);
  const auto found = std::ranges::find(all, type, &Object::type);
  return found != all.end() ? *found : Object();
}

Object Inherited::holder_of(std::string_view property) const {
  const auto found =
      std::ranges::find_if(layers, [&](const Object& layer) { return layer.properties().has(property); });
  return found != layers.end() ? *found : Object();
}

double Inherited::number(std::string_view property, double fallback) const {
  const Object holder = holder_of(property);
  return holder ? holder.properties().number(property) : fallback;
}

std::vector<Properties> Inherited::parts_of(std::string_view property) const {
  std::vector<Properties> parts;
  for (const Object& layer : layers) {
    if (layer.properties().has(property)) parts.push_back(layer.properties().nested(property));
  }
  return parts;
}

const OpenPackage& Library::open(const Path& file) {
  std::unique_ptr<OpenPackage>& known = by_file_[file.lexically_normal()];
  if (known) return *known;
  auto package = std::make_unique<OpenPackage>(
      OpenPackage{file, read_asset_file(file, project.files), open_package(file, project.files, limits)});
  int32_t reference = 0;
  for (const Export& row : package->tables.exports) {
    reader_of(package->tables, row, *package->bytes);  // Refuses a truncated file.
    package->by_place[{row.outer, lower_case(row.name)}] = ++reference;
    package->inside[row.outer].push_back(reference);
  }
  known = std::move(package);
  return *known;
}

const OpenPackage* Library::find(const std::string& name) {
  const auto [entry, is_new] = by_name_.try_emplace(lower_case(name), nullptr);
  const std::optional<Path> file = is_new ? content.file_of(name, ".uasset") : std::nullopt;
  try {
    if (file) entry->second = &open(*file);
  } catch (const ReadError& error) {
    gaps.add("These files could not be read",
             fmt::format("{} ({})", file.value_or(Path()).filename(), error.what()));
  }
  return entry->second;
}

Object Library::follow(Object object) {
  if (const auto known = followed_.find(object); known != followed_.end()) return known->second;
  const Object start = object;
  for (int hops = 0; object; ++hops) {
    if (hops > longest_chain) refuse("the redirectors of {} form a loop", start.name());
    if (!object.is_loaded()) {
      const std::vector<std::string> names = object.path();
      Object found{find(names.front()), 0};
      for (const std::string& name : std::span(names).subspan(1)) found = found.child(name);
      if (!found) break;
      object = found;
    }
    if (object.type() != "ObjectRedirector") break;
    object = object.at(object.tail().read<int32_t>());
  }
  return followed_[start] = object;
}

}  // namespace hullcheck::uasset
