// A character walks wherever the art has room for it. It moves like a game's character controller: up by the
// step height, forwards, then down.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

struct Route {
  std::string what;  // Completes "on its way ...".
  Vec3 from;         // The feet.
  Vec3 to;
  bool needs_ground = false;  // The route starts beside the body, so a ground plane is added.
};

std::vector<Route> routes_of(const Art& art, const Character& character) {
  std::vector<Route> routes;
  for (const Doorway& way : find_doorways(art, character)) {
    const Vec3 half = (way.depth / 2 + 1.5 * character.radius) * way.along;
    for (const double side : {-1, 1})
      routes.push_back({"through the opening at " + format_point(way.sill), way.sill - side * half,
                        way.sill + side * half, true});
  }
  for (const Flight& flight : find_flights(art, character)) {
    if (flight.height() > character.step * static_cast<double>(flight.edges.size())) continue;
    const Vec3 start = flight.foot - (2 * flight.going() + character.radius) * flight.along;
    // Stairs may start at a wall, and be stepped onto from the side.
    const bool has_room = art.surface()
                              .hits(flight.foot + character.height / 2 * up, -flight.along,
                                    (flight.foot - start).norm() + character.radius)
                              .empty();
    // The route continues onto the landing, if there is one.
    Vec3 end = flight.edges.back();
    const auto has_floor_ahead = [&] {
      const Vec3 ahead = end + 2 * character.radius * flight.along;
      return !art.surface().hits(ahead + 0.02 * up, -up, 0.04).empty() &&
             art.surface().hits(end + character.step * up, flight.along, 3 * character.radius).empty();
    };
    for (int stride = 0; stride < 3 && has_floor_ahead(); ++stride) end += character.radius * flight.along;
    if (has_room) routes.push_back({"up the stairs at " + format_point(flight.foot), start, end, true});
  }
  for (const auto& [from, to] : find_crossings(art, character))
    routes.push_back({"across the floor from " + format_point(from), from, to});
  return routes;
}

enum class WalkEnd { arrived, stopped, slid_back, fell };

class Walker {
 public:
  Walker(const Stage& stage, const Route& route, Recording* recording)
      : character_(stage.settings.character),
        route_(route),
        world_(stage.settings.rate, recording),
        feet_(route.from),
        has_two_sides_(std::ranges::any_of(stage.body().colliders, &Collider::is_two_sided)) {
    // The capsule is slightly undersized, so that it passes through an opening of exactly the character's
    // size.
    world_.add_capsule(character_.radius - contact_skin, character_.height - 4 * contact_skin, centre());
    world_.add(stage.shape(stage.index), Motion::fixed);
    constexpr double slab = 0.2;  // m
    const double reach = 2 * (route.to - route.from).norm() + 2;
    if (route.needs_ground)
      world_.add_box({reach, slab, reach}, Motion::fixed, moved_to(route.from - slab / 2 * up));
  }

  WalkEnd walk() {
    constexpr double stride = 0.05;  // m
    Vec3 way = route_.to - route_.from;
    way.y() = 0;
    const int strides = static_cast<int>(std::ceil(way.norm() / stride));
    // Collision is often a little above or below the floor that is drawn.
    feet_.y() += character_.step;
    if (!land(2 * character_.step, way.normalized())) return WalkEnd::fell;
    for (int i = 0; i < strides; ++i) {
      if (const WalkEnd end = take(way / strides); end != WalkEnd::arrived) return end;
      travelled += way.norm() / strides;
    }
    return feet_.y() < route_.to.y() - character_.step ? WalkEnd::fell : WalkEnd::arrived;
  }

  const Vec3& feet() const { return feet_; }

  double travelled = 0;
  Vec3 last_touched = Vec3::Zero();

 private:
  Vec3 centre() const { return feet_ + (character_.height / 2 - 2 * contact_skin) * up; }

  // Sweeps the character without adding a step to the replay.
  std::optional<Hit> move(const Vec3& by) {
    world_.hold(moved_to(centre()));
    std::optional<Hit> hit = world_.sweep(by);
    feet_ += (hit ? std::max(hit->fraction - 1e-3 / by.norm(), 0.0) : 1) * by;
    if (hit) last_touched = hit->point;
    return hit;
  }

  bool land(double drop, const Vec3& ahead) {
    const std::optional<Hit> hit = move(-drop * up);
    world_.place(moved_to(centre()));
    if (!hit) return false;
    rise_ = hit->point.y() - ground_.value_or(hit->point.y());
    ground_ = hit->point.y();
    // On a step's edge the contact normal is slanted, so the slope is measured just beyond the edge.
    const std::optional<Hit> surface = world_.trace(hit->point + 0.01 * ahead + 0.05 * up, -0.1 * up);
    slope_ = surface ? degrees(std::acos(std::clamp(surface->normal.y(), -1.0, 1.0))) : 0;
    // Bullet stops a sweep at either side of a triangle, but game engines stop it only at the front face.
    constexpr double through = 0.01;  // m
    return !surface || has_two_sides_ ||
           world_.trace(surface->point + through * up, -2 * through * up, false);
  }

  WalkEnd take(const Vec3& stride) {
    // Try first without stepping up, because a low lintel leaves no room for that.
    const double start = feet_.y();
    move(2 * contact_skin * up);
    const Vec3 before = feet_;
    if (move(stride)) {
      feet_ = before;
      move(character_.step * up);
      if (move(stride)) return WalkEnd::stopped;
    }
    if (!land(feet_.y() - start + character_.step, stride.normalized())) return WalkEnd::fell;
    if (rise_ > character_.step + contact_skin) return WalkEnd::stopped;
    climbed_ = slope_ > character_.slope + 0.5 ? climbed_ + std::max(rise_, 0.0) : 0;
    return climbed_ > character_.step ? WalkEnd::slid_back : WalkEnd::arrived;
  }

  const Character& character_;
  const Route& route_;
  PhysicsWorld world_;
  Vec3 feet_;
  bool has_two_sides_;
  std::optional<double> ground_;  // The height of what it last stood on.
  double rise_ = 0;
  double slope_ = 0;
  double climbed_ = 0;  // The height gained in one unbroken stretch of slope that is too steep.
};

Mishap mishap_of_walker(const Stage& stage, const Walker& walker, WalkEnd end, const Route& route) {
  const std::string where =
      walker.travelled < 0.01
          ? "at the start of its way " + route.what
          : fmt::format("after {} on its way {}", format_length(walker.travelled), route.what);
  if (end == WalkEnd::fell) return {Symptom::fall, "a character fell through " + where, {}, walker.feet()};
  const std::string collider = collider_at(stage.body(), walker.last_touched);
  return {Symptom::stuck,
          fmt::format("a character {} {} {}", end == WalkEnd::stopped ? "was stopped by" : "slid back down",
                      collider, where),
          {collider},
          walker.last_touched};
}

ScenarioResult run_walk(const Stage& stage) {
  if (stage.body().role == Role::dynamic) return skipped("it moves");
  const std::vector<Route> routes = routes_of(stage.art(), stage.settings.character);
  if (routes.empty()) return skipped("it has no opening, stairs or floor");
  if (stage.shape(stage.index).empty()) return skipped("it makes no physics body");
  Matrix matrix = run_matrix(stage, routes.size(), [&](size_t trial, Recording* recording) {
    Walker walker(stage, routes[trial], recording);
    const WalkEnd end = walker.walk();
    Trial outcome{.badness = -walker.travelled, .label = routes[trial].what};
    if (end != WalkEnd::arrived) outcome.mishap = mishap_of_walker(stage, walker, end, routes[trial]);
    return outcome;
  });
  ScenarioResult& result = matrix.result;
  result.message = "a character walked wherever the mesh has room for it";
  if (matrix.failed > 0) {
    result.verdict = Verdict::fail;
    result.message = result.mishaps.front().what;
  }
  return result;
}

}  // namespace

Scenario walk_scenario() {
  return {{.name = "walk", .symptoms = {Symptom::stuck, Symptom::fall}, .guards_fixes = true}, run_walk};
}

}  // namespace hullcheck::runtime
