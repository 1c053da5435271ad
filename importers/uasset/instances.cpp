#include "importers/uasset/instances.h"

namespace hullcheck::uasset {
namespace {

// The first custom version that has each field.
constexpr int32_t release_branch_script_members = 4;
constexpr int32_t rendering_lighting_by_guid = 9;
constexpr int32_t main_branch_cooked_switch = 11;
constexpr int32_t editor_cooked_switch = 24;
constexpr int32_t main_branch_inherited_instances = 115;
constexpr int32_t main_branch_paint_texture = 166;

constexpr size_t strip_flags_size = 2;

void skip_level_of_detail(Reader& reader) {
  if (reader.package->version_of(custom::rendering) < rendering_lighting_by_guid)
    refuse("its instances were saved by an Unreal too old to read; save the level again in 4.14 or later");
  reader.skip("strip flags and lighting id", strip_flags_size + guid_size);
  if (reader.read<uint8_t>() != 0) {
    reader.skip("strip flags and stride of the colours", strip_flags_size + int_size);
    if (reader.read<int32_t>() != 0) {
      const size_t colour_size = reader.read<uint32_t>();
      reader.skip("colours", colour_size * reader.count(1));
    }
  }
  if (reader.read<int32_t>() != 0)
    refuse("its instances cannot be read, because it has painted vertex colours");
}

// Advances the reader to the instances. Returns false if the component inherits its template's instances.
bool reach_instances(Reader& reader) {
  constexpr size_t member_size = 28;
  const Package& package = *reader.package;
  const int32_t main_branch = package.version_of(custom::main_branch);
  if (package.version_of(custom::release_branch) >= release_branch_script_members)
    reader.skip("members that a script changed", member_size * reader.count(member_size));
  for (size_t left = reader.count(strip_flags_size); left > 0; --left) skip_level_of_detail(reader);
  reader.skip("paint texture switch", int_size, main_branch >= main_branch_paint_texture);
  reader.skip(
      "cooked switch", int_size,
      main_branch >= main_branch_cooked_switch || package.version_of(custom::editor) >= editor_cooked_switch);
  return main_branch < main_branch_inherited_instances || reader.read<int32_t>() != 0;
}

std::vector<Pose> read_instances(Reader& reader) {
  constexpr size_t of_floats = 16 * sizeof(float);
  constexpr size_t with_light_maps = of_floats + 4 * sizeof(float);
  constexpr size_t of_doubles = 16 * sizeof(double);
  const size_t size = reader.read<uint32_t>();
  if (size != of_floats && size != with_light_maps && size != of_doubles)
    refuse("its instances are stored in an unknown format");
  std::vector<Pose> poses(reader.count(size));
  for (Pose& pose : poses) {
    Reader record = reader.part(size);
    Eigen::Matrix4d matrix;
    for (double& number : matrix.reshaped())
      number = size == of_doubles ? record.read<double>() : record.read<float>();
    pose = pose_of(matrix.topLeftCorner<3, 3>(), matrix.topRightCorner<3, 1>());
  }
  return poses;
}

}  // namespace

std::vector<Pose> instances_of(const Inherited& component) {
  for (const Object& layer : component.layers) {
    if (layer.row()->is_default_object) break;
    if (Reader reader = layer.tail(); reach_instances(reader)) return read_instances(reader);
  }
  return {};
}

}  // namespace hullcheck::uasset
