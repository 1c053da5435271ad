// The search for a way through an opening. A way that it finds is real, but it may miss one.
#pragma once

#include "geometry/passage/route.h"

namespace hullcheck {

// A prop's art or its collision, with its origin near its middle.
class Load {
 public:
  // `own_axes` are the directions of the prop's sides, the longest first.
  Load(Mesh mesh, Mat3 own_axes);

  const Wireframe& wireframe() const { return wireframe_; }
  const Wireframe& rough_wireframe() const;  // A coarser copy, for ranking many routes quickly.
  const Mat3& axes() const { return axes_; }

 private:
  Mesh mesh_;
  Mat3 axes_;
  Wireframe wireframe_;
  mutable std::optional<Wireframe> rough_;
};

struct WayThrough {
  PropRoute route;
  Aperture aperture;
  double width = infinity;  // The width that the route needs; infinite if the aperture is too low.

  double clearance() const { return aperture.across.length() - width; }
  bool fits() const { return clearance() >= -fit_tolerance; }
};

// The simplest way that fits, or else the one that comes nearest. The search tries the prop upright, laid on
// each side, rolled to any angle, and then hooked and tipped.
WayThrough find_way_through(const Load& load, std::span<const Aperture> apertures);

// Picks the aperture that gives a known route the most clearance.
WayThrough way_by(const PropRoute& route, const Wireframe& prop, std::span<const Aperture> apertures);

}  // namespace hullcheck
