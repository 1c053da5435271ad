#include "runtime/fit/entrances.h"

#include "geometry/probes.h"

namespace hullcheck {
namespace {

// The bodies that may be part of a wall, and which of them touch each other.
struct Masonry {
  const World& world;
  bool is_one_opening;  // The user named this file as the opening, so nothing in it is a prop.
  std::map<size_t, std::vector<size_t>> touching{};

  const Bounds& bounds(size_t body) const { return world.occupants()[body].art; }
};

Masonry masonry_of(const World& world, bool is_one_opening) {
  constexpr double joint = 0.02;  // m
  Masonry masonry{world, is_one_opening};
  std::vector<Bounds> bounds(world.size());
  for (size_t body = 0; body < world.size(); ++body) {
    const Occupant& occupant = world.occupants()[body];
    const bool stays = is_one_opening || (occupant.role != Role::dynamic && occupant.role != Role::trigger &&
                                          !occupant.definition->is_kinematic);
    if (!stays || occupant.definition->art->empty()) continue;
    bounds[body] = padded(occupant.art, joint);
    masonry.touching[body];
  }
  for (const auto& [a, b] : meeting_pairs(bounds)) {
    masonry.touching[a].push_back(b);
    masonry.touching[b].push_back(a);
  }
  return masonry;
}

// The possible jambs of a lintel: the bodies that touch it and reach well below it.
std::vector<size_t> posts_under(const Masonry& masonry, size_t lintel) {
  constexpr size_t most_posts = 6;
  const double least_height = masonry.is_one_opening ? 0.1 : 1.4;  // m
  std::vector<size_t> posts;
  std::ranges::copy_if(masonry.touching.at(lintel), std::back_inserter(posts), [&](size_t other) {
    return masonry.bounds(other).min().y() < masonry.bounds(lintel).min().y() - least_height;
  });
  return posts.size() >= 2 && posts.size() <= most_posts ? posts : std::vector<size_t>();
}

std::vector<Hole> holes_under(const Masonry& masonry, size_t lintel, std::vector<size_t> posts) {
  constexpr size_t most_triangles = 50'000;  // Anything denser is a rock or a tree, not a wall.
  const std::shared_ptr<const Body> own = masonry.world.borrow(lintel);
  if (posts.empty()) return find_holes(*own->art, *own->art);
  // A window's sill touches its jambs, but not its lintel.
  for (const size_t other : masonry.touching.at(posts.front())) {
    if (masonry.is_one_opening && other != lintel && std::ranges::count(posts, other) == 0)
      posts.push_back(other);
  }
  Mesh wall = own->art->mesh();
  for (const size_t post : posts) {
    const std::shared_ptr<const Body> other = masonry.world.borrow(post);
    const auto lies_under_it = [&] {
      const Vec3 middle = masonry.bounds(lintel).center();
      return !is_clear(*other->art, middle, -up, middle.y() - masonry.bounds(post).center().y());
    };
    if (lies_under_it()) continue;  // This body is the door, not a jamb.
    append(wall, other->art->mesh());
    if (wall.triangles.size() > most_triangles) return find_holes(*own->art, *own->art);
  }
  return find_holes(Art(std::move(wall)), *own->art);
}

// Whether the body fills the middle of the hole. Such a body is a door or a curtain, which a player would
// open.
bool stands_in(const Body& body, const Hole& hole) {
  const Box space = hole.space();
  const double reach = Surround::region_round(hole).max().x();
  return std::ranges::any_of(std::array{-0.3, 0.3}, [&](double side) {
    return !is_clear(*body.art, space.at({0, 0, side}) - reach * space.axes.col(0), space.axes.col(0),
                     2 * reach);
  });
}

std::optional<Entrance> entrance_at(const Masonry& masonry, size_t lintel, const Hole& hole) {
  const World& world = masonry.world;
  const Bounds region = transformed(Surround::region_round(hole), hole.to_local.inverse(Eigen::Isometry));
  const std::vector<size_t>& touching = masonry.touching.at(lintel);
  Entrance entrance{.name = world.occupants()[lintel].name, .hole = hole};
  Surround art(hole);
  Surround collision(hole);
  std::vector<std::pair<size_t, std::string>> colliders;
  bool has_a_door = false;
  for (const auto& [index, others] : masonry.touching) {
    if (!masonry.bounds(index).intersects(region)) continue;
    const std::shared_ptr<const Body> body = world.borrow(index);
    const bool is_frame = index == lintel || (std::ranges::count(touching, index) > 0);
    const bool is_a_prop = !masonry.is_one_opening && !is_frame && may_move(*body);
    const bool is_a_door = index != lintel && stands_in(*body, hole);
    has_a_door |= is_a_door;
    if (is_a_prop || is_a_door) continue;
    if (is_frame) entrance.frames.insert(world.occupants()[index].definition);
    art.add(index, body->art->mesh());
    for (const Collider& collider : body->colliders) {
      if (!collider.blocks() || !collider.cooked.ok() || body->needs_no_collider) continue;
      const Solid* solid = collider.solid();
      solid != nullptr ? collision.add(colliders.size(), *solid)
                       : collision.add(colliders.size(), collider.shape.mesh);
      colliders.emplace_back(index, collider.name);
    }
  }
  entrance.art = art.apertures();
  if (entrance.art.empty()) return std::nullopt;
  // Neighbouring bodies may fill so much of the hole that it is no longer a doorway.
  const Aperture& largest = entrance.art.front();
  if (!masonry.is_one_opening &&
      !Hole{.width = largest.across.length(), .height = largest.height.length()}.is_doorway())
    return std::nullopt;
  entrance.collision = collision.apertures();
  // A frame and its shut door often share one collider, which the game disables to open the door.
  if (has_a_door && entrance.collision.empty() && !masonry.is_one_opening) return std::nullopt;
  for (const size_t intruder : collision.intruders_in(entrance.art.front())) {
    if (!entrance.intruding_body) entrance.intruding_body = colliders[intruder].first;
    entrance.intruders.push_back(colliders[intruder].second);
  }
  return entrance;
}

// A sort key: the opening's width and height by collision and then by art, in whole centimetres. The
// narrowest sorts first, and sealed openings last.
std::array<long, 4> sizes_of(const Entrance& entrance) {
  const auto centimetres = [](const Interval& side) { return std::lround(100 * side.length()); };
  const Aperture& art = entrance.art.front();
  if (entrance.collision.empty())
    return {std::numeric_limits<long>::max(), 0, centimetres(art.across), centimetres(art.height)};
  const Aperture& collision = entrance.collision.front();
  return {std::min(centimetres(collision.across), centimetres(art.across)),
          std::min(centimetres(collision.height), centimetres(art.height)), centimetres(art.across),
          centimetres(art.height)};
}

// Each mesh is searched for holes once per combination of scale and jambs, at its first such placement.
std::vector<Entrance> entrances_in(const Masonry& masonry) {
  constexpr double lowest_doorway = 1.5;  // m
  const World& world = masonry.world;
  std::set<std::tuple<const Body*, std::array<long, 3>, std::set<const Body*>>> searched;
  std::map<std::array<long, 4>, Entrance> by_size;
  for (const auto& [body, others] : masonry.touching) {
    const std::vector<size_t> posts = posts_under(masonry, body);
    if (!masonry.is_one_opening && posts.empty() && masonry.bounds(body).sizes().y() < lowest_doorway)
      continue;
    const Vec3 scale = 20 * world.transform_of(body).linear().colwise().norm();  // In steps of 5%.
    std::set<const Body*> kinds_of_post;
    for (const size_t post : posts) kinds_of_post.insert(world.occupants()[post].definition);
    if (!searched
             .emplace(world.occupants()[body].definition,
                      std::array{std::lround(scale.x()), std::lround(scale.y()), std::lround(scale.z())},
                      std::move(kinds_of_post))
             .second)
      continue;
    for (const Hole& hole : holes_under(masonry, body, posts)) {
      if (!masonry.is_one_opening && !hole.is_doorway()) continue;
      if (const std::optional<Entrance> entrance = entrance_at(masonry, body, hole)) {
        std::set<const Body*>& frames =
            by_size.try_emplace(sizes_of(*entrance), *entrance).first->second.frames;
        frames.insert(entrance->frames.begin(), entrance->frames.end());
      }
    }
  }
  std::vector<Entrance> entrances;
  entrances.reserve(by_size.size());
  for (auto& [sizes, entrance] : by_size) entrances.push_back(std::move(entrance));
  return entrances;
}

}  // namespace

std::vector<Entrance> doorways_in(const World& scene) {
  const auto may_be_a_prop = [](const Occupant& occupant) {
    return occupant.role == Role::dynamic || occupant.role == Role::unknown;
  };
  if (scene.size() < 2 || std::ranges::none_of(scene.occupants(), may_be_a_prop)) return {};
  return entrances_in(masonry_of(scene, false));
}

std::vector<Entrance> entrances_of_file(const World& file) {
  std::vector<Entrance> entrances = entrances_in(masonry_of(file, true));
  const auto is_doorway = [](const Entrance& entrance) { return entrance.hole.is_doorway(); };
  if (std::ranges::any_of(entrances, is_doorway)) {
    std::erase_if(entrances, std::not_fn(is_doorway));
  } else if (!entrances.empty()) {
    entrances = {
        std::ranges::max(entrances, {}, [](const Entrance& each) { return each.art.front().area(); })};
  }
  for (Entrance& entrance : entrances) {
    entrance.intruding_body.reset();
    entrance.frames.clear();
  }
  return entrances;
}

}  // namespace hullcheck
