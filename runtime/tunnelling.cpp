#include "runtime/tunnelling.h"

#include <fmt/ranges.h>

namespace hullcheck {

std::string tunnelling_remedy(std::span<const ScenarioResult* const> results, const SimSettings& settings) {
  std::map<std::string, Interval> measured;
  for (const ScenarioResult* result : results) {
    if (!result->measured.contains("holds_with_ccd")) continue;
    for (const auto& [name, value] : result->measured) measured[name].extend(value);
    if (!result->measured.contains("safe_rate")) measured["safe_rate"].extend(infinity);
  }
  if (measured.empty()) return {};

  std::vector<std::string> ways;
  if (measured["holds_with_ccd"].low > 0) ways.emplace_back("turn on CCD");
  if (const double rate = measured["safe_rate"].high; rate < infinity)
    ways.push_back(
        fmt::format("raise the physics rate from {:g} to {:g} steps a second", settings.rate, rate));
  std::vector<std::string> limits;
  if (const double speed = std::floor(10 * measured["safe_speed"].low) / 10; speed > 0 && speed < infinity)
    limits.push_back(fmt::format("its speed under {:g} m/s", speed));
  if (const double turn = std::floor(degrees(measured["safe_turn_rate"].low)); turn > 0 && turn < infinity)
    limits.push_back(fmt::format("its turning under {:g}° a second", turn));
  if (!limits.empty()) ways.push_back(fmt::format("keep {}", fmt::join(limits, " and ")));
  if (ways.empty()) return {};
  if (ways.size() > 1) ways.back().insert(0, "or ");
  ways.front().front() += 'A' - 'a';
  return fmt::format("{}.", fmt::join(ways, ", "));
}

}  // namespace hullcheck

namespace hullcheck::runtime {

void add_tunnelling_remedy(const Stage& stage, const std::function<bool(double)>& holds, bool holds_with_ccd,
                           ScenarioResult& result) {
  result.measured["holds_with_ccd"] = holds_with_ccd ? 1 : 0;
  for (const double rate : {50, 60, 90, 120, 180, 240, 360, 480, 960}) {
    if (rate <= stage.settings.rate || !holds(rate)) continue;
    result.measured["safe_rate"] = rate;
    break;
  }
  result.remedy = tunnelling_remedy(std::array<const ScenarioResult*, 1>{&result}, stage.settings);
}

double rate_like_ccd(const SimSettings& settings, double speed) {
  return settings.rate * std::ceil(speed / settings.rate / (settings.wall / 3));
}

double highest_that_holds(double most, double precision, const std::function<bool(double)>& holds) {
  if (holds(most)) return most;
  Interval limit{0, most};
  while (limit.length() > precision) (holds(limit.middle()) ? limit.low : limit.high) = limit.middle();
  return limit.low;
}

}  // namespace hullcheck::runtime
