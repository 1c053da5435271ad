#include "geometry/units.h"

#include <fmt/format.h>

#include <cmath>

namespace hullcheck {

std::string format_length(double metres) {
  constexpr double negligible = 5e-5;  // m; it would print as 0.00 cm, and must not get a minus sign
  const double size = std::abs(metres);
  if (size <= negligible) return "0.0 cm";
  return fmt::format("{:.{}f} cm", metres * 100, size < 1e-3 ? 2 : 1);
}

std::string format_size(const Vec3& metres) {
  const Vec3 cm = metres.cwiseAbs() * 100;
  return fmt::format("{:.1f} x {:.1f} cm, {:.1f} cm high", std::max(cm.x(), cm.z()), std::min(cm.x(), cm.z()),
                     cm.y());
}

std::string format_area(double square_metres) { return fmt::format("{:.2f} m²", square_metres); }

std::string format_volume(double cubic_metres) {
  if (std::abs(cubic_metres) >= 10) return fmt::format("{:.1f} m³", cubic_metres);
  return fmt::format("{:.{}f} L", cubic_metres * 1000, std::abs(cubic_metres) < 1e-3 ? 3 : 1);
}

std::string format_share(double share) { return fmt::format("{:.0f}%", share * 100); }

std::string count_of(size_t count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  if (noun.ends_with('y')) return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}{}", count, noun, noun.ends_with('x') || noun.ends_with("sh") ? "es" : "s");
}

}  // namespace hullcheck
