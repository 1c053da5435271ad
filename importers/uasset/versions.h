// The versions at which the layout of a package changed. Each constant is the first version with the feature
// that it names.
#pragma once

#include <array>
#include <cstdint>

namespace hullcheck::uasset {

// The first number in the file. It counts downwards.
namespace legacy {
constexpr int32_t oldest = -3;
constexpr int32_t without_unreal_3_version = -4;  // Only this version lacks the Unreal 3 version field.
constexpr int32_t unnamed_custom_versions = -6;
constexpr int32_t no_texture_allocations = -7;
constexpr int32_t unreal_5_version = -8;
constexpr int32_t newest = -9;
}  // namespace legacy

// Unreal 4's object version, which stays at its last value in Unreal 5.
namespace v4 {
constexpr int32_t oldest = 342;
constexpr int32_t editor_only_switch = 365;
constexpr int32_t soft_packages = 384;
constexpr int32_t struct_guids = 441;
constexpr int32_t compatible_engine = 444;
constexpr int32_t gathered_texts = 459;
constexpr int32_t source_checksums = 464;
constexpr int32_t is_asset_switch = 485;
constexpr int32_t inner_array_tags = 500;
constexpr int32_t property_guids = 503;
constexpr int32_t name_hashes = 504;
constexpr int32_t preload_dependencies = 507;
constexpr int32_t export_templates = 508;
constexpr int32_t set_and_map_tags = 509;
constexpr int32_t searchable_names = 510;
constexpr int32_t long_export_offsets = 511;
constexpr int32_t oldest_rewritten = 513;  // Unreal 4.16.
constexpr int32_t soft_paths_as_names = 514;
constexpr int32_t localisation_id = 516;
constexpr int32_t persistent_id = 518;
constexpr int32_t import_packages = 520;  // This version also drops the owner id that `persistent_id` added.
constexpr int32_t registry_dependencies = 521;
constexpr int32_t newest = 522;
}  // namespace v4

// Unreal 5's object version, which is 0 in Unreal 4.
namespace v5 {
constexpr int32_t referenced_names = 1001;
constexpr int32_t trailer_offset = 1002;
constexpr int32_t optional_resources = 1003;
constexpr int32_t doubles = 1004;
constexpr int32_t no_export_guids = 1005;
constexpr int32_t inherited_switch = 1006;
constexpr int32_t top_level_asset_paths = 1007;
constexpr int32_t soft_path_table = 1008;
constexpr int32_t data_resources = 1009;
constexpr int32_t property_offsets = 1010;
constexpr int32_t tag_extensions = 1011;
constexpr int32_t type_trees = 1012;
constexpr int32_t metadata_offset = 1014;
constexpr int32_t cell_tables = 1015;
constexpr int32_t saved_hash = 1016;
constexpr int32_t type_hierarchies = 1018;
constexpr int32_t newest = 1018;
}  // namespace v5

// Each part of the engine also has a custom version, identified by a GUID.
using Guid = std::array<uint32_t, 4>;
namespace custom {
constexpr Guid editor{0xE4B068ED, 0xF49442E9, 0xA231DA0B, 0x2E46BB41};
constexpr Guid release{0x9C54D522, 0xA8264FBE, 0x94210746, 0x61B482D0};
constexpr Guid rendering{0x12F88B9F, 0x88754AFC, 0xA67CD90C, 0x383ABD29};
constexpr Guid main_branch{0x601D1886, 0xAC644F84, 0xAA16D3DE, 0x0DEAC7D6};
constexpr Guid release_branch{0xE7086368, 0x6B234C58, 0x84391B70, 0x16265E91};
}  // namespace custom

// Values of the custom::editor version.
namespace editor {
constexpr int32_t mesh_descriptions = 28;
constexpr int32_t no_polygon_holes = 30;
constexpr int32_t description_triangles = 35;
}  // namespace editor

}  // namespace hullcheck::uasset
