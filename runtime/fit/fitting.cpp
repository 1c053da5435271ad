#include "runtime/fit/fitting.h"

namespace hullcheck::runtime {
namespace {

const Mesh& surface_of(const Collider& collider) {
  return collider.solid() != nullptr ? collider.solid()->surface : collider.shape.mesh;
}

// How far the mesh and the art together exceed the aperture's width or height, at the worst point of the
// art's route. Negative if they fit.
double overhang_on(const PropRoute& route, const Aperture& aperture, const Wireframe& art, const Mesh& mesh) {
  constexpr size_t most_legs = 60;
  constexpr size_t most_edges = 600;
  const Wireframe part = wireframe_of(mesh, most_edges);
  const double half = aperture.through.length() / 2;
  double least_room = infinity;
  for (size_t i = 0; i < route.legs.size(); i += 1 + route.legs.size() / most_legs) {
    const Leg& leg = route.legs[i];
    const Interval slab{-std::max(leg.from, leg.to) - half, -std::min(leg.from, leg.to) + half};
    Section both = section_of(turned(part, leg.turn), slab);
    if (both.empty()) continue;
    both.extend(section_of(turned(art, leg.turn), slab));
    least_room = std::min({least_room, aperture.across.length() - both.across.length(),
                           aperture.height.length() - both.height.length()});
  }
  return -least_room;
}

// The collider that takes the most room on the art's route.
std::string bulkiest_collider(const Stage& stage, const Load& art, const WayThrough& way) {
  const Transform centred = moved_to(-stage.art().frame().centre);
  std::pair<double, std::string> worst{-infinity, ""};
  for (const Collider& collider : stage.body().colliders) {
    if (!collider.blocks() || !collider.cooked.ok()) continue;
    const double overhang = overhang_on(way.route, way.aperture, art.rough_wireframe(),
                                        transformed(surface_of(collider), centred));
    if (overhang > worst.first) worst = {overhang, collider.name};
  }
  return worst.second;
}

// The prop or the frame is to blame if its collision alone blocks the art's route. If neither blocks the
// route alone, both are to blame.
void assign_blame(const Stage& stage, const Load& art, const Load& collision, Fitting& fitting) {
  const Entrance& entrance = *fitting.entrance;
  const PropRoute& route = fitting.art.route;
  const bool prop_spoils_it = !way_by(route, collision.wireframe(), entrance.art).fits();
  const bool frame_spoils_it =
      !entrance.intruders.empty() && !way_by(route, art.wireframe(), entrance.collision).fits();
  if (frame_spoils_it || !prop_spoils_it) fitting.frame_culprits = entrance.intruders;
  if (prop_spoils_it || !frame_spoils_it) fitting.own_culprit = bulkiest_collider(stage, art, fitting.art);
}

// The search can miss a route, so the art and the collision each also try the route found for the other.
void share_route(const WayThrough& found, WayThrough& other, const Load& load,
                 std::span<const Aperture> apertures) {
  if (!found.fits() || other.fits()) return;
  if (WayThrough same = way_by(found.route, load.wireframe(), apertures); same.fits())
    other = std::move(same);
}

std::vector<Fitting> find_fittings(const Stage& stage) {
  constexpr size_t most_entrances = 8;
  const auto& entrances = stage.request.entrances;
  const auto is_its_frame = [&](const Entrance& entrance) {
    return entrance.frames.contains(stage.scene.occupants()[stage.index].definition);
  };
  if (!entrances || entrances->empty() || std::ranges::any_of(*entrances, is_its_frame)) return {};

  const Transform centred = moved_to(-stage.art().frame().centre);
  const Load art(transformed(stage.art().mesh(), centred), stage.art().frame().axes);
  const Load collision(transformed(cover_of(stage.body()).surface(), centred), stage.art().frame().axes);
  std::vector<Fitting> fittings;
  for (const Entrance& entrance : std::span(*entrances).first(std::min(entrances->size(), most_entrances))) {
    Fitting fitting{&entrance, find_way_through(art, entrance.art),
                    find_way_through(collision, entrance.collision)};
    share_route(fitting.art, fitting.collision, collision, entrance.collision);
    share_route(fitting.collision, fitting.art, art, entrance.art);
    if (fitting.only_art_fits()) assign_blame(stage, art, collision, fitting);
    const bool fits = fitting.collision.fits();
    const WayThrough& way = fits ? fitting.collision : fitting.art;
    fitting.poses = poses_on(way.route, (fits ? collision : art).wireframe(), way.aperture);
    fitting.manner = way.route.manner;
    fittings.push_back(std::move(fitting));
  }
  return fittings;
}

}  // namespace

std::vector<std::string> Fitting::culprits() const {
  std::vector<std::string> all = frame_culprits;
  if (!own_culprit.empty()) all.insert(all.begin(), own_culprit);
  return all;
}

const std::vector<Fitting>& fittings_of(const Stage& stage) {
  if (!stage.fittings) stage.fittings = std::make_shared<std::vector<Fitting>>(find_fittings(stage));
  return *stage.fittings;
}

void add_frame(PhysicsWorld& world, const Aperture& aperture) {
  constexpr double extent = 2;       // m of wall on every side
  constexpr double thinnest = 0.02;  // m
  const Vec3 centre(aperture.through.middle(), aperture.height.middle(), aperture.across.middle());
  const Vec3 clear(std::max(aperture.through.length(), thinnest), aperture.height.length(),
                   aperture.across.length());
  for (int side = 0; side < 4; ++side) {
    const int axis = 1 + side / 2;
    Vec3 size = clear + Vec3(0, 2 * extent, 2 * extent);
    size[axis] = extent;
    const double away = (side % 2 == 0 ? 1 : -1) * (clear[axis] + extent) / 2;
    world.add_box(size, Motion::fixed, moved_to(centre + away * Vec3::Unit(axis)));
  }
}

void add_frame(PhysicsWorld& world, const Fitting& fitting) {
  if (!fitting.entrance->collision.empty()) return add_frame(world, fitting.collision.aperture);
  Aperture sealed = fitting.art.aperture;
  sealed.across = {0, 0};
  add_frame(world, sealed);
}

std::string describe(const Entrance& entrance) {
  const Aperture& aperture = entrance.art.front();
  return fmt::format("the {} of {} ({} wide, {} high)", entrance.hole.is_doorway() ? "doorway" : "opening",
                     entrance.name, format_length(aperture.across.length()),
                     format_length(aperture.height.length()));
}

}  // namespace hullcheck::runtime
