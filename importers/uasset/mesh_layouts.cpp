#include "importers/uasset/mesh_layouts.h"

#include "base/text.h"
#include "importers/uasset/oodle.h"

namespace hullcheck::uasset {
namespace {

constexpr size_t position_size = 3 * sizeof(float);  // In every version, even where vectors are doubles.
constexpr size_t triangle_size = 3 * int_size;
constexpr uint32_t no_vertex = UINT32_MAX;

std::vector<Vec3> positions_in(std::string_view bytes) {
  ByteReader reader{bytes};
  std::vector<Vec3> points(bytes.size() / position_size);
  for (Vec3& point : points) {
    for (double& coordinate : point) coordinate = reader.read<float>();
  }
  return points;
}

std::vector<uint32_t> indices_in(std::string_view bytes) {
  ByteReader reader{bytes};
  std::vector<uint32_t> indices(bytes.size() / int_size);
  for (uint32_t& index : indices) index = reader.read<uint32_t>();
  return indices;
}

Triangle read_triangle(ByteReader& reader) {
  return {reader.read<uint32_t>(), reader.read<uint32_t>(), reader.read<uint32_t>()};
}

std::string_view take_list(Reader& reader, size_t item_size) {
  return reader.take(item_size * reader.count(item_size));
}

// Elements keep their slots when others are deleted, so a bit for each slot says whether it is in use.
struct Slots {
  size_t count = 0;
  std::string_view bits;

  template <class Visit>
  void for_each(Visit visit) const {
    for (uint32_t slot = 0; slot < count; ++slot) {
      if ((bits[slot / 8] >> (slot % 8) & 1) != 0) visit(slot);
    }
  }
};

Slots read_slots(Reader& reader) {
  constexpr size_t word_bits = 32;
  const size_t count = reader.read<uint32_t>();
  return {count, reader.take((count + word_bits - 1) / word_bits * int_size)};
}

// Maps each attribute's name to the bytes of its first channel, which has one value for each slot. Text
// attributes are left out.
using Attributes = std::map<std::string, std::string_view>;
enum class AttributeForm { unreal_4, unreal_5 };

void read_attribute(Reader& reader, AttributeForm form, Attributes& attributes) {
  // Value sizes in bytes, by type number: vectors of 4, 3 and 2 floats, a float, an integer and a boolean.
  // The next type number is text.
  constexpr std::array<size_t, 6> value_sizes{16, 12, 8, 4, 4, 4};
  constexpr size_t text_type = value_sizes.size();
  const bool has_extents = form == AttributeForm::unreal_5;
  const std::string name(without_trailing(reader.string(), " "));  // Unreal writes "Position ".
  const size_t type = reader.read<uint32_t>();
  const size_t values_each = has_extents ? reader.read<uint32_t>() : 1;
  if (has_extents && (type > text_type || values_each == 0))  // Its length is unknown, so reading stops.
    throw MeshOutOfReach("it has a kind of attribute that is not supported");
  reader.skip("element count", int_size);
  for (size_t channels = reader.count(int_size); channels > 0; --channels) {
    reader.skip("extent", int_size, has_extents);
    if (type >= text_type) {
      for (size_t left = reader.count(int_size); left > 0; --left) reader.string();
    } else {
      const size_t item_size = reader.read<uint32_t>();
      attributes.try_emplace(name, take_list(reader, item_size));
    }
  }
  type >= text_type ? void(reader.string()) : reader.skip("default value", value_sizes.at(type));
  reader.skip("flags", int_size);
}

Attributes read_attributes(Reader& reader, AttributeForm form) {
  Attributes attributes;
  reader.skip("element count", int_size);
  for (size_t left = reader.count(int_size); left > 0; --left) read_attribute(reader, form, attributes);
  return attributes;
}

// A mesh description's faces index corners (vertex instances), and each corner refers to a vertex.
void turn_corners_into_vertices(Mesh& mesh, const std::vector<uint32_t>& vertex_of_corner) {
  for (Triangle& triangle : mesh.triangles) {
    for (uint32_t& corner : triangle)
      corner = corner < vertex_of_corner.size() ? vertex_of_corner[corner] : no_vertex;
  }
}

// All the elements of one kind, such as the vertices, in an Unreal 5 mesh description.
struct Elements {
  Slots slots;
  Attributes attributes;
};

std::map<std::string, Elements> read_elements(Reader reader) {
  std::map<std::string, Elements> kinds;
  for (size_t left = reader.count(2 * int_size); left > 0; --left) {
    const std::string kind = reader.string();
    for (size_t channels = reader.count(int_size); channels > 0; --channels) {
      const Slots slots = read_slots(reader);
      reader.skip("hole count", int_size);
      kinds.try_emplace(kind, Elements{slots, read_attributes(reader, AttributeForm::unreal_5)});
    }
    if (kinds.contains("Vertices") && kinds.contains("VertexInstances") && kinds.contains("Triangles"))
      return kinds;
  }
  refuse("the file is damaged: its mesh data lacks vertices, corners or triangles");
}

}  // namespace

Mesh read_raw_mesh(std::string_view bytes) {
  Reader reader{{bytes}};
  reader.skip("version and licensee version", 2 * int_size);
  reader.skip("materials of the faces", int_size * reader.count(int_size));
  reader.skip("smoothing groups", int_size * reader.count(int_size));
  Mesh mesh{positions_in(take_list(reader, position_size))};
  for (ByteReader faces{take_list(reader, int_size)}; faces.left() >= triangle_size;)
    mesh.triangles.push_back(read_triangle(faces));
  return mesh;
}

Mesh read_description_4(std::string_view bytes, int32_t editor_version) {
  const bool has_triangles = editor_version >= editor::description_triangles;
  Reader reader{{bytes}};
  Mesh mesh;
  read_slots(reader);  // The vertices, which have slots but no records.
  std::vector<uint32_t> vertex_of_corner;
  read_slots(reader).for_each([&](uint32_t corner) {
    vertex_of_corner.resize(corner, no_vertex);
    vertex_of_corner.push_back(reader.read<uint32_t>());
  });
  read_slots(reader).for_each([&](uint32_t) { reader.skip("ends of an edge", 2 * int_size); });
  read_slots(reader).for_each([&](uint32_t) {
    const std::vector<uint32_t> polygon = indices_in(take_list(reader, int_size));
    for (size_t i = 2; i < polygon.size() && !has_triangles; ++i)
      mesh.triangles.push_back({polygon[0], polygon[i - 1], polygon[i]});
    reader.skip("hole count", int_size, editor_version < editor::no_polygon_holes);
    reader.skip("group", int_size);
  });
  read_slots(reader);  // The polygon groups, which also have no records.
  mesh.points = positions_in(read_attributes(reader, AttributeForm::unreal_4)["Position"]);
  if (has_triangles) {
    constexpr int other_sets = 4;  // The attributes of corners, edges, polygons and groups.
    for (int set = 0; set < other_sets; ++set) read_attributes(reader, AttributeForm::unreal_4);
    read_slots(reader).for_each([&](uint32_t) {
      mesh.triangles.push_back(read_triangle(reader));
      reader.skip("polygon", int_size);
    });
  }
  turn_corners_into_vertices(mesh, vertex_of_corner);
  return mesh;
}

Mesh read_description_5(std::string_view bytes) {
  std::map<std::string, Elements> kinds = read_elements(Reader{{bytes}});
  Mesh mesh{positions_in(kinds["Vertices"].attributes["Position"])};
  const std::string_view corners = kinds["Triangles"].attributes["VertexInstanceIndex"];
  kinds["Triangles"].slots.for_each([&](uint32_t slot) {
    ByteReader reader{corners, slot * triangle_size};
    mesh.triangles.push_back(read_triangle(reader));
  });
  turn_corners_into_vertices(mesh, indices_in(kinds["VertexInstances"].attributes["VertexIndex"]));
  return mesh;
}

}  // namespace hullcheck::uasset
