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

// Where something is written in a file. Only the code for that format interprets the handle, which is valid
// for one read of the file.
struct Site {
  Path file;
  std::string handle;

  bool operator==(const Site&) const = default;
  bool operator<(const Site& other) const {
    return std::tie(handle, file) < std::tie(other.handle, other.file);
  }
};

// What a collider is, whichever way its file format expresses it.
enum class Nature {
  modelled,      // A mesh that was modelled to be collision.
  fitted,        // A modelled mesh, to which the engine's importer fits a primitive.
  art_itself,    // The render mesh, doing both jobs.
  hull_of_mesh,  // The file asks the engine for the convex hull of a mesh, which need not be convex.
  stated,        // The file gives the engine's shape directly.
};

// Which collision layers a collider is on, and which layers it collides with.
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
  std::string tag;               // Lets scripts tell this collider from the others on its body.
  int64_t mesh_id = 0;           // Identifies the mesh that the collider was modelled in.
  bool is_island = false;        // That mesh holds other colliders too, as separate islands.
  bool is_fused = false;         // The importer makes this one hull of several islands.
  bool trigger_by_role = false;  // Only the `role` setting made this a trigger, so a placement can undo it.
  bool is_two_sided = false;     // For a triangle mesh: the backs of its faces collide too.
  bool is_inherited = false;     // The body's Original has the same collider, unchanged.
  bool is_set_in_an_engine = false;  // It is from an engine's own asset, not from a mesh file.
  int line = 0;                      // The line in its file; 0 if the format has no lines.

  bool blocks() const { return !trigger && !layers.for_queries; }  // Whether it stops things that move.
  const Solid* solid() const { return cooked.solid ? &*cooked.solid : nullptr; }
};

enum class Role { unknown, fixed, dynamic, trigger };  // `fixed` means static, which is a C++ keyword.
std::string_view name_of(Role role);

struct Asset;
struct Body;
using AssetRef = std::shared_ptr<const Asset>;

// A scene that overrides a prefab holds its own copies of the prefab's bodies. An Original is the prefab body
// that such a copy was made from.
struct Original {
  AssetRef asset;
  size_t body = 0;  // The body's index in that asset's World.
  const Body* definition = nullptr;
  bool is_unchanged = false;  // If true, the copy has the original's faults and no others.
  bool has_other_shapes = false;
  bool has_other_art = false;

  bool operator==(const Original&) const = default;
};

// A name that was meant to ask for collision, but that the engine's importer ignores.
struct IgnoredHint {
  std::string name;
  std::string fault;       // Completes "The name ...".
  std::string right_name;  // The corrected name; empty if renaming would not help.
};

struct Body {
  std::string name;
  Site site;
  Role role = Role::unknown;
  std::shared_ptr<const Art> art = std::make_shared<Art>();  // Empty in a collision-only body.
  std::vector<Collider> colliders;
  std::string lod_family;  // Shared by the levels of detail of one prop.
  int scene = 0;           // Bodies of one file never collide if they are in different scenes.
  bool orphan = false;     // The body holds only colliders that are named after a missing mesh.
  // The colliders were matched to this body only by position, and may serve other meshes too.
  bool shares_collision = false;
  bool needs_no_collider = false;  // The file says that its colliders, if any, are not used.
  // The art collides through an engine setting, and not through a collider.
  bool uses_complex_as_simple = false;
  bool has_unread_shapes = false;
  std::set<int64_t> joints;       // Two bodies of one file that share a joint never collide.
  bool may_be_kit_piece = false;  // From a mesh file, where meshes may be stacked rather than placed.
  size_t assembly = 0;  // Bodies with the same non-zero value are parts of one object, and never collide.
  std::string why_read_only;  // Set if no fix can change the colliders: the reason, and what to do instead.
  // From a Godot or Unity scene, where only grouping ties art to collision.
  bool is_set_up_in_editor = false;
  bool is_character = false;  // A script moves it, and decides where it starts.
  bool is_kinematic = false;  // A script or an animation moves it. Its role is static.
  // A script turns the colliders on and off, so they may not be active together.
  bool switches_shapes = false;
  bool has_script = false;  // The script may move the mesh apart from the collision, or aim rays at the body.
  // A script changes the body's layers, mode or place as the scene starts, so the saved ones say little.
  bool is_changed_at_start = false;
  bool is_shard = false;           // One of the dynamic pieces of a broken object.
  bool has_ccd = false;            // The scene turns on continuous collision detection for it.
  bool prefers_boxes = false;      // The file's format has no good way to store a convex hull.
  bool lacks_spheres = false;      // The file's format cannot store a sphere.
  bool is_yet_to_be_made = false;  // A scene's mesh that has no physics body yet. `generate` may give it one.
  bool is_a_part = false;  // The mesh is a child of another mesh, and may move by itself, as a door does.
  // For a detail such as a handle: the body whose collision should cover it.
  std::optional<size_t> detail_of;
  std::optional<Vec3> dropped_scale;  // The body's scale, if its engine ignores scale on a rigid body.
  std::vector<IgnoredHint> ignored_hints;
  std::optional<Original> original;
  // Bodies with the same non-zero value come from one prefab instance, and keep the prefab's layout.
  size_t prefab = 0;
  int line = 0;
  std::optional<size_t> placement;  // In a World, the index of the placement that holds the body.
};

// From the most solid to the least.
enum class Response { blocks, overlaps, none };

// What an instance changes about its target, besides where it is.
struct Overrides {
  Role role = Role::unknown;          // For every body.
  Role default_role = Role::unknown;  // For the bodies whose role would still be unknown.
  Engine engine = Engine::any;  // The scene's engine. Each engine has its own rules for scaling primitives.
  Response response = Response::blocks;
  std::optional<Layers> layers;

  bool operator==(const Overrides&) const = default;
  Role applied_to(Role own) const;
  // Combines two levels of overrides. The outer level wins, as a prefab override does.
  Overrides within(const Overrides& outer) const;
};

struct Instance {
  AssetRef target;
  Transform transform = Transform::Identity();
  Overrides overrides;
  Site site;
  std::string name;     // Empty to keep the target's names.
  int line = 0;         // The line in its file; 0 if the format has no lines.
  size_t assembly = 0;  // If not 0, the Body::assembly of the bodies that it places.
  size_t prefab = 0;    // The Body::prefab of the bodies that it places.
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

// A definition: a mesh, a prefab or a scene. It is read once, and shared by all of its instances.
struct Asset {
  Path file;
  std::vector<Body> bodies;
  std::vector<Instance> instances;
  // How often each prefab is placed, for prefabs that were expanded into their parts.
  std::map<Path, size_t> prefabs;
  // The mesh files and prefabs to which this asset adds collision, at any depth.
  std::set<Path> solid_models;
  // Set for a scene whose instances were expanded while it was read. `notes` then already includes their
  // notes.
  std::optional<std::vector<ListedPlacement>> listing;
  std::string root_name;  // The prefix of the names in this asset. An instance's name replaces it.
  Totals totals;
  std::string units;            // The file's units, for display: "1 unit = 1 cm, Z up".
  Engine engine = Engine::any;  // The engine that the user named.
  bool for_unreal = false;      // Unreal's importer is expected to read it.
  bool awaits_import = true;    // False for an engine's own asset, to which no importer will add anything.
  bool is_stand_in = false;     // Stands in for an engine's built-in mesh, or a missing mesh. It has no file.
  bool is_embedded = false;     // Holds a body that a scene repeats. Its faults belong to that scene.
  bool states_every_role = false;   // True for an engine's scene, whose static bodies may overlap freely.
  std::string editor_path;          // Its name in the engine's editor: "/Game/Props/SM_Bed".
  std::optional<Path> source_file;  // The file that it was imported from, if that is available and unchanged.
  std::vector<std::string> notes;   // What could not be checked, and why.
};

Totals count_totals(const Asset& asset);  // The totals of the instances' targets must already be counted.

// A copy, moved and with the overrides applied. Its sites still name the definition.
Body placed(const Body& body, const Transform& transform, const Overrides& overrides);

bool can_collide(const Collider& a, const Collider& b);
std::vector<size_t> every_collider(const Body& body);

// The convex solids that block movement: no triggers, query layers or failed cooks.
Solids blocking_solids(const Body& body);

// All the collision that cooks and blocks. Each part's id is its collider's index.
Cover cover_of(const Body& body);

// The bounds of all the collision that cooks and blocks.
Bounds collision_bounds(const Body& body);

// The thinnest box around all of the body's blocking solids together, if it has any.
std::optional<Box> collision_box(const Body& body);

// A body of unknown role may move if someone could carry it.
bool may_move(const Body& body);

}  // namespace hullcheck
