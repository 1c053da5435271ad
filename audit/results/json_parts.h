// Parts of results as JSON, for reports and plans.
#pragma once

#include "audit/results/result.h"
#include "base/json.h"

namespace hullcheck {

Json number_json(double value);
Json point_json(const Vec3& point);
void add_bounds(Json& object, const Bounds& bounds);  // As "min" and "max".
Json measures_json(const Measures& measures);
Json finding_json(const FindingReport& finding);
Json collider_json(const ColliderReport& collider);
Json scenario_json(const ScenarioResult& scenario);
Json fix_json(const FixReport& fix);

template <class Item>
Json list_json(const std::vector<Item>& items, Json (*convert)(const Item&)) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

}  // namespace hullcheck
