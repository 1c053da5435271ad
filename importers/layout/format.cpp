// A *.layout.xml places assets and other layouts together. It holds no collision, and so is never patched.
#include "importers/format.h"

#include <tinyxml2.h>

#include <sstream>

#include "base/text.h"

namespace hullcheck {
namespace {

using tinyxml2::XMLElement;

constexpr int layout_version = 1;

// A <place> element: an instance, and the path of the asset that it places. The asset has not been read yet.
struct Place {
  Path asset;
  Instance instance;
};

void check_attributes(const XMLElement& element, const std::vector<std::string_view>& known) {
  for (const auto* attribute = element.FirstAttribute(); attribute != nullptr;
       attribute = attribute->Next()) {
    const std::string_view name = attribute->Name();
    if (std::ranges::count(known, name) > 0 || name.starts_with("xmlns")) continue;
    refuse("line {}: unknown attribute '{}'; did you mean '{}'?", attribute->GetLineNum(), name,
           std::ranges::min(known, {}, [&](std::string_view other) { return edit_distance(name, other); }));
  }
}

// Numbers are separated by spaces or by ", ". "1,5" is refused, because its comma could be a decimal comma.
Vec3 vector_attribute(const XMLElement& element, const char* name, double fallback,
                      bool one_will_do = false) {
  const char* text = element.Attribute(name);
  if (text == nullptr) return Vec3::Constant(fallback);
  std::istringstream stream(replaced(text, ", ", " "));
  std::vector<double> numbers;
  for (double number = 0; stream >> number;) numbers.push_back(number);
  if (numbers.size() == 1 && one_will_do) numbers.assign(3, numbers.back() + 0);
  if (!stream.eof() || numbers.size() != 3)
    refuse("line {}: {}=\"{}\" should be three numbers, such as \"1.5 0 2\"", element.GetLineNum(), name,
           text);
  return Vec3(numbers.data());
}

Place place_from(const XMLElement& element) {
  const int line = element.GetLineNum();
  if (element.Name() != std::string_view("place") || element.FirstChildElement() != nullptr)
    refuse("line {}: a layout may contain only <place .../> elements", line);
  check_attributes(element, {"asset", "position", "rotation", "scale", "name", "role"});
  const auto text = [&](const char* name) {
    return std::string(element.Attribute(name) != nullptr ? element.Attribute(name) : "");
  };
  Instance instance{.name = text("name"), .line = line};
  if (text("asset").empty()) refuse("line {}: <place> needs an asset attribute", line);

  const Vec3 angles = vector_attribute(element, "rotation", 0);
  const Vec3 scale = vector_attribute(element, "scale", 1, true);
  if (scale.prod() == 0) refuse("line {}: a scale cannot be zero", line);
  Mat3 rotation = Mat3::Identity();
  for (int axis = 0; axis < 3; ++axis)
    rotation = rotation_about(Vec3::Unit(axis), radians(angles[axis])) * rotation;
  instance.transform = Eigen::Translation3d(vector_attribute(element, "position", 0)) *
                       Transform(rotation * scale.asDiagonal());
  for (const Role role : {Role::fixed, Role::dynamic, Role::trigger}) {
    if (text("role") == name_of(role)) instance.overrides.role = role;
  }
  if (instance.overrides.role == Role::unknown && !text("role").empty() && text("role") != "unknown")
    refuse("line {}: role=\"{}\" should be static, dynamic or trigger", line, text("role"));
  return {path_from(replaced(text("asset"), "\\", "/")), std::move(instance)};
}

std::vector<Place> parse_layout(const Path& path, SourceFiles& files, const ReadLimits& limits) {
  tinyxml2::XMLDocument document;
  if (document.Parse(plain_utf8(*read_asset_file(path, files)).c_str()) != tinyxml2::XML_SUCCESS)
    refuse("line {}: it is not well-formed XML ({})", document.ErrorLineNum(), document.ErrorName());
  const XMLElement* root = document.RootElement();
  if (root == nullptr || root->Name() != std::string_view("layout"))
    refuse("line {}: expected <layout>", root != nullptr ? root->GetLineNum() : 1);
  if (const XMLElement* extra = root->NextSiblingElement())
    refuse("line {}: nothing may follow </layout>", extra->GetLineNum());
  check_attributes(*root, {"version"});
  if (root->Attribute("version") != nullptr && root->DoubleAttribute("version") != layout_version) {
    refuse("line {}: this hullcheck reads layout version {}, not {}", root->GetLineNum(), layout_version,
           root->Attribute("version"));
  }
  std::vector<Place> places;
  std::map<Path, Path> files_named;
  for (const XMLElement* element = root->FirstChildElement(); element != nullptr;
       element = element->NextSiblingElement()) {
    Path& asset = places.emplace_back(place_from(*element)).asset;
    const auto [known, is_new] = files_named.try_emplace(asset);
    if (is_new) known->second = referred_to(path.parent_path(), asset);
    asset = known->second;
    check_limit(places.size(), limits.nodes, "the number of placements", "nodes");
  }
  return places;
}

Asset read_layout(const Path& path, Project& project) {
  Asset layout{.units = "1 unit = 100 cm, Y up"};
  for (auto& [asset, instance] : parse_layout(path, project.files, project.settings_of(path).limits)) {
    try {
      instance.target = project.definition(asset);
    } catch (const ReadError& error) {
      refuse("line {}: {}: {}", instance.line, asset.filename(), error.what());
    }
    instance.site.handle = std::to_string(layout.instances.size());
    layout.instances.push_back(std::move(instance));
  }
  return layout;
}

std::set<Path> placed_files(const Path& path, Project& project) {
  std::set<Path> all;
  for (const Place& place : parse_layout(path, project.files, project.settings_of(path).limits))
    all.insert(place.asset);
  return all;
}

}  // namespace

Format layout_format() {
  return {.endings = {".layout.xml"}, .is_scene = true, .references = placed_files, .read = read_layout};
}

}  // namespace hullcheck
