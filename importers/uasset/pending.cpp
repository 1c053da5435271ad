#include "importers/uasset/pending.h"

#include <charconv>

#include "base/json.h"

namespace hullcheck::uasset {
namespace {

// Uses the fewest digits that give the same float. Returns null for a value that is not a finite float.
Json float_json(double value) {
  // Anything finer is rounding error from rotations, such as 1e-17 for 0.
  constexpr double steps_per_unit = 1e6;
  if (!(std::abs(value) <= std::numeric_limits<float>::max())) return {};
  const auto narrow = static_cast<float>(std::round(value * steps_per_unit) / steps_per_unit);
  const std::string digits = fmt::format("{}", narrow);
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value + 0.0;
}

Json floats_json(const Vec3& values) {
  return Json::array({float_json(values.x()), float_json(values.y()), float_json(values.z())});
}

// The keys are the names of the properties in Unreal's Python.
Json element_json(const Element& element) {
  const ElementKind kind = element.kind;
  Json json{{"kind", list_of(kind).word}};
  if (kind == ElementKind::hull) {
    json["vertices"] = Json::array();
    for (const Vec3& vertex : element.vertices)
      json["vertices"].push_back(floats_json(element.centre + element.stretch * vertex));
    return json;
  }
  json["center"] = floats_json(element.centre);
  if (kind != ElementKind::sphere) json["rotation"] = floats_json(element.rotator);
  if (kind == ElementKind::box) {
    json["x"] = float_json(element.size.x());
    json["y"] = float_json(element.size.y());
    json["z"] = float_json(element.size.z());
    return json;
  }
  json[kind == ElementKind::tapered_capsule ? "radius0" : "radius"] = float_json(element.radius);
  if (kind == ElementKind::tapered_capsule) json["radius1"] = float_json(element.bottom_radius);
  if (kind != ElementKind::sphere) json["length"] = float_json(element.length);
  return json;
}

double float_from(const Json& json) {
  if (!json.is_number()) refuse_to_write("a new shape is too large for Unreal's numbers");
  return json.get<float>();
}

Vec3 floats_from(const Json& json) {
  return {float_from(json.at(0)), float_from(json.at(1)), float_from(json.at(2))};
}

// Handles only the kinds of element that element_for() returns.
Element element_from(const Json& json) {
  Element element{
      std::ranges::find(element_lists, json.at("kind").get<std::string>(), &ElementList::word)->kind};
  for (const Json& vertex : member(json, "vertices")) element.vertices.push_back(floats_from(vertex));
  if (json.contains("center")) element.centre = floats_from(json["center"]);
  if (json.contains("rotation")) element.rotator = floats_from(json["rotation"]);
  if (json.contains("x")) element.size = floats_from({json["x"], json["y"], json["z"]});
  if (json.contains("radius")) element.radius = float_from(json["radius"]);
  if (json.contains("length")) element.length = float_from(json["length"]);
  return element;
}

Json stored_json(const std::vector<StoredElement>& stored) {
  Json list = Json::array();
  for (const StoredElement& each : stored) list.push_back(element_json(each.element));
  return list;
}

}  // namespace

PendingElements pending_elements(const std::vector<StoredElement>& stored, const Bytes& note) {
  PendingElements pending;
  if (!note) {
    for (const StoredElement& each : stored) pending.push_back({each.element, pending.size(), true});
    return pending;
  }
  const Json json = parse_json(*note);
  if (json.at("before") != stored_json(stored)) refuse("it changed while hullcheck was working on it");
  for (const Json& entry : json.at("after")) {
    PendingElement& next = pending.emplace_back();
    if (entry.contains("origin")) next.origin = entry["origin"].get<size_t>();
    next.is_kept = !entry.contains("shape");
    next.element = next.is_kept ? stored.at(entry.at("origin")).element : element_from(entry["shape"]);
  }
  return pending;
}

std::string pending_note(const std::string& editor_path, const std::string& name,
                         const std::vector<StoredElement>& stored, const PendingElements& pending) {
  Json after = Json::array();
  for (const auto& [element, origin, is_kept] : pending) {
    Json& entry = after.emplace_back(Json::object());
    if (origin) entry["origin"] = *origin;
    if (!is_kept) entry["shape"] = element_json(element);
  }
  const Json note{
      {"package", editor_path}, {"name", name}, {"before", stored_json(stored)}, {"after", after}};
  return note.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace hullcheck::uasset
