// The settings with which a team describes its game to the scenarios.
#pragma once

#include <set>

#include "geometry/ways.h"
#include "model/together.h"

namespace hullcheck {

// How the game carries a prop. Angles are in degrees.
struct CarrySettings {
  int carriers = 0;              // 1 or 2; 0 tries both.
  double speed = 2.5;            // m/s; of a walking carrier
  double walker_weight = 0.9;    // The walker's share of the prop's target, while the other carrier stands.
  double leash = 0.53;           // m; a carrier moves freely this far from the grip
  double shoulder = 0.1;         // m; beyond the leash, outward input fades over this distance
  double tow_ramp = 0.05;        // s; a towed carrier closes the gap over this time
  double arrival_radius = 0.08;  // m; the tow stops this near to the grip
  double turn_rate = 120;        // Degrees a second.
  double reach = 1.2;            // m; from a single carrier to the prop
  double lead = 45;              // How far a single carrier's direction may be ahead of the prop.
  double ease_time = 0.15;       // s; the time over which the prop's distance eases back to `reach`
  double pitch_limit = 45;       // The view pitch that gives the full lift.
  double lift = 0.7;             // m
  double tilt_cap = 35;          // A step that would tilt the prop further is discarded.
  double valve_step = 0.005;     // m; a prop that starts in penetration is lifted by this much at a time
  int valve_steps = 10;
  bool release_ccd = true;
  double latency = 0;  // s; the round trip between client and server
};

struct DriveSettings {
  double top_speed = 62.5;  // m/s; 225 km/h
  Vec3 car{4.4, 1.2, 1.8};  // m; its length, height and width
  double ledge = 0.02;      // m; a car rides over anything lower
};

struct SimSettings {
  double rate = 60;    // Steps a second.
  double speed = 2.5;  // m/s; of a pushed prop
  double wall = 0.05;  // m; the thickness of the wall, and of the post
  Character character;
  CarrySettings carry;
  DriveSettings drive;
  // The rules' limits. They are passed in so that the runtime does not depend on the rules.
  double plate_limit = 0.025;  // m
  double rod_limit = 0.015;    // m
  double kit_depth = default_kit_depth;
  std::set<std::string, std::less<>> scenarios;  // Empty for all.
};

}  // namespace hullcheck
