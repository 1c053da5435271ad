// What a file defines, whatever its format: in metres, right-handed, Y up, in the file's own frame.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/paths.h"
#include "geometry/art.h"
#include "geometry/cook.h"
#include "geometry/cover.h"
#include "geometry/overlap.h"
#include "model/engine.h"

namespace hullcheck {

// Where something is written. Only the file's format reads the handle, which holds for one reading of it.
struct Site {
  Path file;
  std::string handle;

  bool operator==(const Site&) const = default;
  bool operator<(const Site& other) const {
    return std::tie(handle, file) < std::tie(other.handle, other.file);
  }
};

// What a collider is, however its file spells that.
enum class Nature {
  modelled,      // A mesh that was modelled to be collision.
  fitted,        // A modelled mesh, to which the engine's importer fits a primitive.
  art_itself,    // The render mesh, doing both jobs.
  hull_of_mesh,  // The file asks the engine to wrap some mesh, and says nothing of that mesh's own shape.
  stated,        // The file gives the engine's shape outright.
};

// Which collision layers a collider is on, and which it meets.
struct Layers {
  std::set<std::string> on;
  std::set<std::string> never_with;
  std::optional<std::set<std::string>> only_with;
  bool for_queries = false;  // Its engine uses these layers for shots, sight or the like, never for movement.

  bool operator==(const Layers&) const = default;
};

struct Collider {
  std::string name;
  Shape shape;
  Cooked cooked;
  Site site;
  Nature nature = Nature::modelled;
  bool trigger = false;
  Layers layers;
  std::string tag;               // By which scripts tell it from the others of its body.
  int64_t mesh_id = 0;           // Of the mesh that it was modelled in.
  bool is_island = false;        // That mesh holds other colliders too, as separate islands.
  bool is_fused = false;         // The importer makes this one hull of several islands.
  bool trigger_by_role = false;  // Only a setting made it a trigger, so a placement's role can undo that.
  bool is_two_sided = false;     // For a triangle mesh: the backs of its faces collide too.
  bool is_inherited = false;     // Its body's original has it too, just as it is.
  int line = 0;                  // In its file; 0 where that has no lines.

  bool blocks() const { return !trigger && !layers.for_queries; }  // Whether it stops things that move.
  const Solid* solid() const { return cooked.solid ? &*cooked.solid : nullptr; }
};

enum class Role { unknown, fixed, dynamic, trigger };  // `fixed` is static, which C++ reserves.
std::string_view name_of(Role role);

struct Asset;
struct Body;
using AssetRef = std::shared_ptr<const Asset>;

// A scene that changes a prefab holds that prefab's bodies itself. This is what such a body was made from.
struct Original {
  AssetRef asset;
  size_t body = 0;  // In that asset's World.
  const Body* definition = nullptr;
  bool is_unchanged = false;  // So it has the original's faults, and no others.
  bool has_other_shapes = false;
  bool has_other_art = false;

  bool operator==(const Original&) const = default;
};

// A name that was meant to ask for collision, and that the engine's importer passes over.
struct IgnoredHint {
  std::string name;
  std::string fault;       // Completes "The name ...".
  std::string right_name;  // Empty where no other name would do.
};

struct Body {
  std::string name;
  Site site;
  Role role = Role::unknown;
  std::shared_ptr<const Art> art = std::make_shared<Art>();  // Empty in a collision-only body.
  std::vector<Collider> colliders;
  std::string lod_family;  // Shared by the levels of detail of one prop.
  int scene = 0;           // One file's bodies never meet if this differs.
  bool orphan = false;     // It is colliders that name a mesh which is not there.
  // Its colliders are tied to it by place alone, and may serve other meshes too.
  bool shares_collision = false;
  bool needs_no_collider = false;  // The file says that its colliders, if any, are not used.
  bool uses_complex_as_simple =
      false;  // An engine setting, and no collider of its own, makes its art collide.
  bool has_unread_shapes = false;
  std::set<int64_t> joints;       // Two bodies of one file that share a joint never collide.
  bool may_be_kit_piece = false;  // It is from a mesh file, where meshes may be stacked rather than placed.
  size_t assembly = 0;  // Bodies that share one, other than 0, are parts of one thing and never collide.
  std::string why_read_only;  // Where no fix can change its colliders: the reason, and what to do instead.
  bool is_set_up_in_editor = false;  // In a Godot or Unity scene, where art and collision are only grouped.
  bool is_character = false;         // A script moves it, and decides where it starts.
  bool is_kinematic = false;         // A script or an animation moves it. Its role is static.
  bool switches_shapes = false;      // A script turns its colliders on and off, so they may take turns.
  bool prefers_boxes = false;        // Its file has no good way to hold a hull.
  bool lacks_spheres = false;        // Nor any way to hold a sphere.
  bool is_yet_to_be_made =
      false;               // It is a mesh in a scene with no physics, and `generate` may give it some.
  bool is_a_part = false;  // Its mesh hangs on another's, and may move by itself, as a door does.
  std::optional<size_t> detail_of;    // The body whose collision should cover it, as for a handle.
  std::optional<Vec3> dropped_scale;  // The scale that it has, if its engine drops that from a rigid body.
  std::vector<IgnoredHint> ignored_hints;
  std::optional<Original> original;
  size_t prefab = 0;  // Bodies that share one, other than 0, lie just as one placed prefab has them.
  int line = 0;
  std::optional<size_t> placement;  // In a World, the placement that put it there.
};

// From the most solid to the least.
enum class Response { blocks, overlaps, none };

// What an instance changes about its target, besides where it is.
struct Overrides {
  Role role = Role::unknown;          // For every body.
  Role default_role = Role::unknown;  // For the bodies that would still have none.
  Engine engine = Engine::any;        // Whose scene it is. An engine scales primitives by rules of its own.
  Response response = Response::blocks;
  std::optional<Layers> layers;

  bool operator==(const Overrides&) const = default;
  Role applied_to(Role own) const;
  Overrides within(const Overrides& outer) const;  // The two in one. The outer wins, as a prefab's user does.
};

struct Instance {
  AssetRef target;
  Transform transform = Transform::Identity();
  Overrides overrides;
  Site site;
  std::string name;     // Empty to keep the target's names.
  int line = 0;         // In its file; 0 where that has no lines.
  size_t assembly = 0;  // For its bodies.
  size_t prefab = 0;    // Likewise.
};

// A mesh or a prefab that a scene places, solid or not.
struct ListedPlacement {
  std::string name;
  std::string asset;  // Its file; empty for a mesh that has none.
  Transform transform = Transform::Identity();
  Role role = Role::unknown;
};

// How much an asset holds once every instance in it, at any depth, is counted.
struct Totals {
  size_t placements = 0;
  size_t bodies = 0;
  size_t triangles = 0;
  size_t dynamic_bodies = 0;
};

// A definition: a mesh, a prefab or a scene. It is read once, and shared by all that place it.
struct Asset {
  Path file;
  std::vector<Body> bodies;
  std::vector<Instance> instances;
  std::map<Path, size_t> prefabs;  // How often each is placed, where its parts are among the instances.
  std::set<Path> solid_models;     // The mesh files and prefabs that it gives collision, at any depth.
  // Set for a scene that was read with its instances opened. It then has their notes, too.
  std::optional<std::vector<ListedPlacement>> listing;
  std::string root_name;  // With which its names start. An instance's name takes the place of that.
  Totals totals;
  std::string units;               // The file's own, for people: "1 unit = 1 cm, Z up".
  Engine engine = Engine::any;     // As the user named it.
  bool for_unreal = false;         // Unreal's importer is expected to read it.
  bool awaits_import = true;       // False for an engine's own asset, to which no importer will add anything.
  bool is_stand_in = false;        // For an engine's own mesh, or a missing one. It has no file.
  bool is_embedded = false;        // It is a body that its scene repeats. Its faults are that scene's own.
  bool states_every_role = false;  // As an engine's scene does. What it leaves static may overlap at will.
  std::string editor_path;         // Its name in the engine's editor: "/Game/Props/SM_Bed".
  std::optional<Path> source_file;  // What it was imported from, if that is at hand and unchanged.
  std::vector<std::string> notes;   // What could not be checked, and why.
};

Totals count_totals(const Asset& asset);  // Those of its instances' targets must be counted already.

// A copy, moved and with the overrides applied. Its sites still name the definition.
Body placed(const Body& body, const Transform& transform, const Overrides& overrides);

// Whether the body is `definition`, or was made from it through any number of prefabs.
bool derives_from(const Body& body, const Body& definition);

bool can_collide(const Collider& a, const Collider& b);
std::vector<size_t> every_collider(const Body& body);

// The convex solids that block movement: no triggers, query layers or failed cooks.
Solids blocking_solids(const Body& body);

// All the collision that cooks and blocks, under the colliders' own numbers.
Cover cover_of(const Body& body);

// The bounds of all the collision that cooks and blocks.
Bounds collision_bounds(const Body& body);

// The thinnest box round all of its blocking solids together, if it has any.
std::optional<Box> collision_box(const Body& body);

// A body of unknown role may move if someone could carry it.
bool may_move(const Body& body);

}  // namespace hullcheck
