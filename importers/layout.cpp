#include "importers/layout.h"

#include <tinyxml2.h>

#include <sstream>

#include "importers/text.h"

namespace hullcheck {
namespace {

using tinyxml2::XMLElement;

void check_attributes(const XMLElement& element, const std::vector<std::string_view>& known) {
  for (const auto* attribute = element.FirstAttribute(); attribute != nullptr;
       attribute = attribute->Next()) {
    const std::string_view name = attribute->Name();
    if (std::ranges::count(known, name) > 0 || name.starts_with("xmlns")) continue;
    refuse("line {}: unknown attribute '{}'; did you mean '{}'?", attribute->GetLineNum(), name,
           std::ranges::min(known, {}, [&](std::string_view other) { return edit_distance(name, other); }));
  }
}

// Spaces part the numbers; a comma may come before a space, but "1,5" could be a decimal and is refused.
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

Place place_from(const XMLElement& element, const Path& folder) {
  const int line = element.GetLineNum();
  if (element.Name() != std::string_view("place") || element.FirstChildElement() != nullptr)
    refuse("line {}: a layout holds only <place .../> elements", line);
  check_attributes(element, {"asset", "position", "rotation", "scale", "name", "role"});
  const auto text = [&](const char* name) {
    return std::string(element.Attribute(name) != nullptr ? element.Attribute(name) : "");
  };
  Place place{.asset = (folder / replaced(text("asset"), "\\", "/")).lexically_normal(),
              .name = text("name"),
              .line = line};
  if (text("asset").empty()) refuse("line {}: <place> needs an asset", line);
  if (lower_case(text("asset")).ends_with(layout_ending))
    refuse("line {}: a layout cannot place another layout", line);

  const Vec3 angles = vector_attribute(element, "rotation", 0);
  const Vec3 scale = vector_attribute(element, "scale", 1, true);
  if (scale.prod() == 0) refuse("line {}: a scale cannot be zero", line);
  Mat3 rotation = Mat3::Identity();
  for (int axis = 0; axis < 3; ++axis)
    rotation = rotation_about(Vec3::Unit(axis), radians(angles[axis])) * rotation;
  place.transform = Eigen::Translation3d(vector_attribute(element, "position", 0)) *
                    Transform(rotation * scale.asDiagonal());
  for (const Role role : {Role::fixed, Role::dynamic, Role::trigger}) {
    if (text("role") == name_of(role)) place.role = role;
  }
  if (place.role == Role::unknown && !text("role").empty() && text("role") != "unknown")
    refuse("line {}: role=\"{}\" should be static, dynamic or trigger", line, text("role"));
  return place;
}

Body placed(Body body, const Place& place) {
  body.art = std::make_shared<Art>(transformed(body.art->mesh(), place.transform));
  for (Collider& collider : body.colliders) {
    collider.shape = transformed(std::move(collider.shape), place.transform);
    collider.cooked = cook(collider.shape);
  }
  if (place.role != Role::unknown) body.role = place.role;
  return body;
}

}  // namespace

std::vector<Place> parse_layout(const Path& path, std::string_view bytes) {
  tinyxml2::XMLDocument document;
  if (document.Parse(plain_utf8(bytes).c_str()) != tinyxml2::XML_SUCCESS)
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
  for (const XMLElement* element = root->FirstChildElement(); element != nullptr;
       element = element->NextSiblingElement()) {
    places.push_back(place_from(*element, path.parent_path()));
  }
  return places;
}

// Each body records where it came from.
Asset import_layout(const Path& path, SourceFiles& files, const ImportSettings& settings) {
  Asset layout{.units = "1 unit = 100 cm, Y up"};
  std::map<Path, Asset> assets;
  std::map<std::string, int> copies;
  size_t triangles = 0;
  int number = 0;
  for (const Place& place : parse_layout(path, *read_asset_file(path, files))) {
    try {
      if (!assets.contains(place.asset)) assets[place.asset] = import_asset(place.asset, files, settings);
    } catch (const ReadError& error) {
      refuse("line {}: {}: {}", place.line, place.asset.filename().string(), error.what());
    }
    const std::vector<Body>& bodies = assets[place.asset].bodies;
    for (size_t i = 0; i < bodies.size(); ++i) {
      check_limit(triangles += bodies[i].art->mesh().triangles.size(), settings.limits.triangles,
                  "the number of triangles", "triangles");
      check_limit(layout.bodies.size(), settings.limits.nodes, "the number of nodes", "nodes");
      Body& body = layout.bodies.emplace_back(placed(bodies[i], place));
      body.origin = Origin{place.asset, i, place.transform, number};
      body.scene = 0;
      for (const std::string& note : assets[place.asset].notes) {
        if (std::ranges::count(layout.notes, note) == 0) layout.notes.push_back(note);
      }
      if (!body.lod_family.empty()) body.lod_family += std::to_string(number);
      if (!place.name.empty()) body.name = bodies.size() == 1 ? place.name : place.name + "/" + body.name;
      if (const int copy = ++copies[body.name]; copy > 1) body.name += fmt::format(" ({})", copy);
    }
    ++number;
  }
  return layout;
}

}  // namespace hullcheck
