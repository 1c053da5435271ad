// Saying where something happened, in an artist's words.
#pragma once

#include "model/asset.h"

namespace hullcheck::runtime {

// "the front", "the top" and so on. The front faces +Z, as in glTF, and left and right are as seen from
// there.
std::string side_facing(const Vec3& direction);

// For a point on a level surface of the art: "the seat", "the top", "the shelf 80.0 cm up".
std::string surface_at(const Art& art, const Vec3& point);

// For any point of the art: "the front (40.0 cm up)".
std::string spot_on(const Art& art, const SurfaceSample& spot);

std::string format_point(const Vec3& point);  // "(1.00, 0.00, -2.50)"

// The name of the blocking collider that contains the point or is nearest to it. Empty if the body has none.
std::string collider_at(const Body& body, const Vec3& point);

std::string thinnest_collider(const Body& body);

}  // namespace hullcheck::runtime
