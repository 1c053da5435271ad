// Measures as people are shown them.
#pragma once

#include <string>
#include <string_view>

#include "geometry/vectors.h"

namespace hullcheck {

std::string format_length(double metres);                   // "2.0 cm"
std::string format_size(const Vec3& metres);                // "120.0 x 2.0 cm, 70.0 cm high"; Y is up
std::string format_area(double square_metres);              // "0.35 m²"
std::string format_volume(double cubic_metres);             // "16.8 L"
std::string format_share(double share);                     // "95%"
std::string count_of(size_t count, std::string_view noun);  // "1 file", "2 files"

}  // namespace hullcheck
