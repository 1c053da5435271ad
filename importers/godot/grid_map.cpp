#include "importers/godot/grid_map.h"

#include "base/text.h"
#include "importers/godot/meshes.h"
#include "importers/godot/shapes.h"
#include "importers/scenes/bodies.h"
#include "importers/scenes/build_body.h"

namespace hullcheck::godot {
namespace {

using Items = std::map<int64_t, AssetRef>;  // Mesh library items, by item number.

scenes::Tree item_tree(const Resource& library, int64_t number, Project& project) {
  const auto key = [&](const char* name) { return fmt::format("item/{}/{}", number, name); };
  const Document& document = *library.document;
  scenes::Tree tree{.file = document.file, .engine = Engine::godot};
  tree.nodes.resize(2);
  scenes::Node& body = tree.nodes[0];
  body.name =
      library[key("name")].text().empty() ? fmt::format("item {}", number) : library[key("name")].text();
  body.motion = scenes::Motion::fixed;
  if (document.source)
    body.line =
        scenes::LineCounter(*document.source).at(library.section->properties.at(key("shapes")).key_start);
  const std::span<const Value> shapes = library[key("shapes")].items();
  for (size_t i = 0; i + 1 < shapes.size(); i += 2) {
    const Link* link = shapes[i].link();
    const std::optional<scenes::Form> form =
        link != nullptr ? form_of(follow(library.document, *link, project)) : std::nullopt;
    if (!form) continue;
    body.colliders.push_back(
        {.name = fmt::format("shape {}", i / 2 + 1),
         .form = *form,
         .frame = shapes[i + 1].transform() * form_to_node(form->kind, document.is_godot_3),
         .is_two_sided =
             document.is_godot_3 || follow(library.document, *link, project)["backface_collision"].flag(),
         .line = body.line,
         .why_read_only = "it is an item of a mesh library; fix the scene that it was exported from, and "
                          "export it again"});
  }
  scenes::Node& art = tree.nodes[1];
  art.parent = 0;
  art.world = library[key("mesh_transform")].transform();
  try {
    if (const Link* mesh = library[key("mesh")].link())
      art.art = mesh_of(follow(library.document, *mesh, project));
  } catch (const ReadError& error) {
    art.has_unknown_art = true;
    art.why_unknown = error.what();
  }
  scenes::plan_bodies(tree);
  return tree;
}

Items items_of(const Resource& library, Project& project) {
  constexpr std::string_view start = "item/";
  Items items;
  for (const auto& [key, property] : library.section->properties) {
    const int64_t number = key.starts_with(start) ? std::strtoll(key.c_str() + start.size(), nullptr, 10) : 0;
    if (key != fmt::format("item/{}/shapes", number)) continue;
    const scenes::Tree tree = item_tree(library, number, project);
    if (tree.nodes.front().colliders.empty()) continue;
    Asset item{.file = tree.file,
               .root_name = tree.paths.front(),
               .awaits_import = false,
               .is_embedded = library.section->tag != "resource",
               .states_every_role = true,
               .notes = tree.gaps.notes()};
    item.bodies.push_back(scenes::build_body(tree, {0}));
    item.bodies.front().site.handle = std::to_string(number);
    item.totals = count_totals(item);
    items[number] = std::make_shared<const Asset>(std::move(item));
  }
  return items;
}

Items read_items(const Path& file, Project& project) {
  const DocumentRef document = open_document(file, project);
  if (!document->main) refuse("the file is cut short: it has no [resource] section");
  return items_of({document, &document->sections[document->main.value_or(0)]}, project);
}

std::shared_ptr<const Items> items_in(const Path& file, Project& project) {
  return project.step<Items>(file, read_items, Project::Keep::for_the_run);
}

// Decodes a cell's orientation index: one of six rotations, followed by up to three quarter turns about Z.
Mat3 cell_turn(uint32_t number) {
  const auto quarters = [](const Vec3& axis, uint32_t count) {
    return rotation_about(axis, radians(90) * count);
  };
  const uint32_t side = number / 4;
  const Mat3 first = side < 4    ? quarters(Vec3::UnitX(), side)
                     : side == 4 ? quarters(up, 1)
                                 : Mat3(quarters(Vec3::UnitZ(), 2) * quarters(up, 3));
  return (quarters(Vec3::UnitZ(), number % 4) * first).array().round();
}

}  // namespace

Asset read_library(const Path& file, Project& project) {
  Asset library{.units = "1 unit = 100 cm, Y up",
                .engine = Engine::godot,
                .awaits_import = false,
                .states_every_role = true};
  for (const auto items = items_in(file, project); const auto& [number, item] : *items) {
    library.bodies.push_back(item->bodies.front());
    library.bodies.back().scene = static_cast<int>(library.bodies.size());
    library.notes.insert(library.notes.end(), item->notes.begin(), item->notes.end());
  }
  return library;
}

scenes::Grid grid_of(const Item& grid_map, const Resource& library, Project& project) {
  const Items items = library.section->tag == "resource" ? *items_in(library.document->file, project)
                                                         : items_of(library, project);
  scenes::Grid grid{.library = library.document->file};
  std::map<int64_t, size_t> place_of;
  for (const auto& [number, item] : items) {
    place_of[number] = grid.items.size();
    grid.items.push_back(item);
  }
  const Vec3 size = grid_map["cell_size"].vector(Vec3::Constant(2));
  const auto half_if_centred = [&](const char* key) { return grid_map[key].flag(true) ? 0.5 : 0; };
  const Vec3 centre(half_if_centred("cell_center_x"), half_if_centred("cell_center_y"),
                    half_if_centred("cell_center_z"));
  const double scale = grid_map["cell_scale"].number(1);
  const std::span<const double> cells = grid_map["data"]["cells"].numbers();
  // A cell is three 32-bit numbers: x and y, then z, then its item and its orientation.
  for (size_t i = 0; i + 3 <= cells.size(); i += 3) {
    const auto half = [&](size_t which) {
      return static_cast<uint16_t>(Value{cells[i + which / 2]}.whole() >> (16 * (which % 2)));
    };
    const auto item = place_of.find(half(4));
    if (item == place_of.end()) continue;
    const Vec3 index(static_cast<int16_t>(half(0)), static_cast<int16_t>(half(1)),
                     static_cast<int16_t>(half(2)));
    grid.cells.emplace_back(item->second, Eigen::Translation3d((index + centre).cwiseProduct(size)) *
                                              Transform(cell_turn(half(5) & 31U) * scale));
  }
  return grid;
}

}  // namespace hullcheck::godot
