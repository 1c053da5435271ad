#include "importers/godot/document.h"

namespace hullcheck::godot {
namespace {

const Value no_value;

template <class Held>
const Held& held_or_empty(const Value& value) {
  static const Held empty;
  const Held* held = std::get_if<Held>(&value.held);
  return held != nullptr ? *held : empty;
}

}  // namespace

double Value::number(double fallback) const {
  const double* own = std::get_if<double>(&held);
  return own != nullptr ? *own : fallback;
}

int64_t Value::whole(int64_t fallback) const {
  constexpr double largest = 0x1p62;
  const double own = number(infinity);
  return std::abs(own) < largest ? static_cast<int64_t>(own) : fallback;
}

const std::string& Value::text() const { return held_or_empty<std::string>(*this); }
std::span<const double> Value::numbers() const { return held_or_empty<std::vector<double>>(*this); }
std::span<const Value> Value::items() const { return held_or_empty<std::vector<Value>>(*this); }

Vec3 Value::vector(const Vec3& fallback) const {
  return numbers().size() == 3 ? Vec3(numbers().data()) : fallback;
}

std::vector<Vec3> Value::points() const {
  std::vector<Vec3> all;
  for (size_t i = 0; i + 3 <= numbers().size(); i += 3) all.emplace_back(&numbers()[i]);
  return all;
}

Transform Value::transform() const {
  Transform result = Transform::Identity();
  if (numbers().size() != 12) return result;
  result.linear() = Mat3(numbers().data()).transpose();
  result.translation() = Vec3(&numbers()[9]);
  return result;
}

const Value& Value::operator[](std::string_view key) const {
  for (size_t i = 0; i + 1 < items().size(); i += 2) {
    if (items()[i].text() == key) return items()[i + 1];
  }
  return no_value;
}

std::vector<double> numbers_of(const Transform& transform) {
  std::vector<double> numbers;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) numbers.push_back(transform(row, column));
  }
  for (int row = 0; row < 3; ++row) numbers.push_back(transform(row, 3));
  return numbers;
}

const Value& value_in(const Properties& properties, std::string_view key) {
  const auto found = properties.find(key);
  return found != properties.end() ? found->second.value : no_value;
}

Section& Document::add(std::string tag,
                       std::initializer_list<std::pair<const char*, std::string>> attributes) {
  Section& section = sections.emplace_back();
  section.tag = std::move(tag);
  for (const auto& [key, text] : attributes) section.attributes[key].value.held = text;
  if (section.tag == "resource") main = sections.size() - 1;
  if (section.tag == "sub_resource") internal[section.attribute("id")] = sections.size() - 1;
  if (section.tag == "ext_resource") external[section.attribute("id")] = sections.size() - 1;
  return section;
}

}  // namespace hullcheck::godot
