#include "audit/config/keys.h"

#include <fmt/ranges.h>

#include "base/disk.h"
#include "base/errors.h"
#include "base/hash.h"
#include "importers/uasset/oodle_places.h"

namespace hullcheck {
namespace {

using Words = std::vector<std::string>;

// `field` returns a reference to the setting; its type decides what the key accepts.
template <class Field>
Key number_key(std::string name, std::string meaning, Field field, double least, double most) {
  Settings defaults;
  using Number = std::remove_reference_t<decltype(field(defaults))>;
  return {std::move(name), field(defaults), std::move(meaning), [=](Settings& settings, const Json& value) {
            const bool is_whole = value.is_number() && std::floor(value.get<double>()) == value.get<double>();
            if (!(std::is_integral_v<Number> ? is_whole : value.is_number()) ||
                !(value >= least && value <= most)) {
              reject("expected a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "", least,
                     most);
            }
            field(settings) = value.get<Number>();
          }};
}

template <class Field>
Key flag_key(std::string name, std::string meaning, Field field) {
  Settings defaults;
  return {std::move(name), field(defaults), std::move(meaning), [=](Settings& settings, const Json& value) {
            if (!value.is_boolean()) reject("expected true or false");
            field(settings) = value.get<bool>();
          }};
}

Key word_key(std::string name, const std::string& meaning, const std::string& fallback, const Words& words,
             const std::function<void(Settings&, size_t)>& set) {
  return {std::move(name), fallback, fmt::format("{}: {}", meaning, fmt::join(words, ", ")),
          [=](Settings& settings, const Json& value) {
            const auto found = std::ranges::find(words, value.is_string() ? value.get<std::string>() : "");
            if (found == words.end()) reject("expected one of {}", fmt::join(words, ", "));
            set(settings, found - words.begin());
          },
          words};
}

Key list_key(std::string name, std::string meaning, const std::function<void(Settings&, const Words&)>& set) {
  return {std::move(name), Json::array(), std::move(meaning), [=](Settings& settings, const Json& value) {
            if (!value.is_array() ||
                !std::all_of(value.begin(), value.end(), [](const Json& item) { return item.is_string(); }))
              reject("expected a list of strings");
            set(settings, value.get<Words>());
          }};
}

Key pattern_key(ShapeKind kind) {
  return list_key(fmt::format("names.{}", name_of(kind)),
                  fmt::format("Extra name patterns that mark a {} collider, such as \"*_phys\"; the * stands "
                              "for the name of its mesh",
                              name_of(kind)),
                  [kind](Settings& s, const Words& patterns) { s.import.name_patterns[kind] = patterns; });
}

Words checked_rules(const Words& names) {
  for (const std::string& name : names) rule_named(name);
  return names;
}

void set_scenarios(Settings& settings, const Words& names) {
  Words known;
  for (const ScenarioInfo& scenario : all_scenarios()) known.emplace_back(scenario.name);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0) throw UsageError(unknown_name("scenario", name, known));
  }
  settings.sim.scenarios = {names.begin(), names.end()};
}

void set_oodle_library(Settings& settings, const Json& value) {
  if (!value.is_string()) reject("expected a path");
  const Path library = path_from(value.get<std::string>());
  if (!library.empty() && library != uasset::no_oodle && !os::is_file(library))
    reject("expected a library's file, or {}", uasset::no_oodle);
  settings.import.oodle_library = library;
}

#define HULLCHECK_FIELD(path) ([](Settings & settings) -> auto& { return settings.path; })

std::vector<Key> general_keys() {
  constexpr double plenty = 1e9;
  return {
      word_key("fail_on", "The lowest severity that fails the run with exit code 1", "error",
               {"note", "warning", "error", "never"},
               [](Settings& s, size_t i) {
                 s.fail_on = i < 3 ? std::optional(static_cast<Severity>(i)) : std::nullopt;
               }),
      flag_key("require_complete", "Exit with code 3 if any file was only partly checked, or not read",
               HULLCHECK_FIELD(require_complete)),
      {"baseline", "", "A file from `audit --write-baseline`; only new or worse findings are then reported",
       [](Settings& s, const Json& value) {
         if (!value.is_string()) reject("expected a path");
         s.baseline = path_from(value.get<std::string>()).lexically_normal();
       }},
      list_key("select", "Use only these rules; empty for all",
               [](Settings& s, const Words& names) { s.select = checked_rules(names); }),
      list_key("ignore", "Turn off these rules",
               [](Settings& s, const Words& names) { s.ignore = checked_rules(names); }),
      word_key("engine", "The game engine that will import the assets", "auto",
               {"auto", "unreal", "unreal-legacy", "godot", "unity", "enfusion"},
               [](Settings& s, size_t i) { s.import.engine = static_cast<Engine>(i); }),
      {"source_root", "", "A folder to search for the source files of Unreal packages",
       [](Settings& s, const Json& value) {
         if (!value.is_string()) reject("expected a path");
         s.import.source_root = path_from(value.get<std::string>());
       }},
      {.name = "oodle_library",
       .fallback = "",
       .meaning = "The Oodle library that decodes Unreal 5's render meshes; `none` turns decoding off",
       .set = set_oodle_library,
       .runs_code = true},
      word_key("role", "How to treat a body whose file does not say how it is used", "unknown",
               {"unknown", "static", "dynamic", "trigger"},
               [](Settings& s, size_t i) { s.import.role = static_cast<Role>(i); }),
      flag_key("one_hull_per_ucx",
               "Make one convex hull from all the parts of each UCX_ mesh, as Unreal's default import does",
               HULLCHECK_FIELD(import.one_hull_per_ucx)),
      pattern_key(ShapeKind::box),
      pattern_key(ShapeKind::sphere),
      pattern_key(ShapeKind::capsule),
      pattern_key(ShapeKind::hull),
      pattern_key(ShapeKind::mesh),
      number_key("fix.plate_thickness", "The thickness that a fix gives to a thin plate, in metres",
                 HULLCHECK_FIELD(fix.plate_thickness), 0.001, 10),
      number_key("fix.rod_thickness", "The thickness that a fix gives to a thin rod, in metres",
                 HULLCHECK_FIELD(fix.rod_thickness), 0.001, 10),
      number_key("fix.clearance",
                 "The gap that a fix leaves between two bodies when it trims a collider, in metres",
                 HULLCHECK_FIELD(fix.clearance), 0, 1),
      number_key("fix.max_pieces", "The most pieces that a fix may split a collider into",
                 HULLCHECK_FIELD(fix.max_pieces), 1, most_pieces_allowed),
      word_key("fix.stairs", "The shape of new collision for stairs", "ramp", {"ramp", "steps"},
               [](Settings& s, size_t i) { s.fix.stairs = static_cast<Stairs>(i); }),
      number_key("fix.max_vertices", "The most vertices that a new convex hull may have",
                 HULLCHECK_FIELD(fix.max_vertices), 8, 255),
      flag_key("fix.all", "Also accept the fixes that normally wait for your review",
               HULLCHECK_FIELD(accept_all)),
      flag_key("fix.simulate", "Simulate before and after each fix", HULLCHECK_FIELD(simulate_fixes)),
      list_key("sim.scenarios", "The scenarios that `sim` runs; empty for all", set_scenarios),
      number_key("sim.rate", "The game's physics rate, in steps a second", HULLCHECK_FIELD(sim.rate), 5,
                 2000),
      number_key("sim.speed", "The speed of a pushed prop, in metres a second", HULLCHECK_FIELD(sim.speed),
                 0.05, 100),
      number_key("sim.wall", "The thickness of the test wall and post that props are driven into, in metres",
                 HULLCHECK_FIELD(sim.wall), 0.001, 1),
      number_key("sim.character_radius", "The radius of the walking character, in metres",
                 HULLCHECK_FIELD(sim.character.radius), 0.05, 2),
      number_key("sim.character_height", "The height of the walking character, in metres",
                 HULLCHECK_FIELD(sim.character.height), 0.2, 10),
      number_key("sim.step_height", "The highest step that the character can climb, in metres",
                 HULLCHECK_FIELD(sim.character.step), 0.01, 2),
      number_key("sim.slope_limit", "The steepest slope that the character can climb, in degrees",
                 HULLCHECK_FIELD(sim.character.slope), 5, 85),
      number_key("limits.file_mb", "The largest file that is read, in megabytes",
                 HULLCHECK_FIELD(import.limits.file_mb), 1, plenty),
      number_key("limits.decompressed_mb",
                 "The largest size that one file's geometry may decompress to, in megabytes",
                 HULLCHECK_FIELD(import.limits.decompressed_mb), 1, plenty),
      number_key("limits.depth", "The deepest nesting allowed in nodes, JSON or layouts",
                 HULLCHECK_FIELD(import.limits.depth), 8, plenty),
      number_key("limits.nodes", "The most nodes or placements in one file",
                 HULLCHECK_FIELD(import.limits.nodes), 1, plenty),
      number_key("limits.triangles", "The most triangles in one file, counting every instance",
                 HULLCHECK_FIELD(import.limits.triangles), 1, plenty),
      number_key("limits.seconds", "The CPU time that one file may take, in seconds",
                 HULLCHECK_FIELD(seconds), 0.001, 1e6),
      number_key("limits.memory_mb", "The memory limit for one file, in megabytes",
                 HULLCHECK_FIELD(memory_mb), 16, plenty),
  };
}

std::vector<Key> carry_keys() {
  return {
      number_key("sim.carry.carriers", "How many characters carry a prop; 0 tries both one and two",
                 HULLCHECK_FIELD(sim.carry.carriers), 0, 2),
      number_key("sim.carry.speed", "How fast a carrier walks, in metres a second",
                 HULLCHECK_FIELD(sim.carry.speed), 0.1, 20),
      number_key("sim.carry.walker_weight",
                 "When only one of two carriers walks, that carrier's weight in the prop's target position",
                 HULLCHECK_FIELD(sim.carry.walker_weight), 0.5, 1),
      number_key("sim.carry.leash", "How far a carrier may move freely from the grip, in metres",
                 HULLCHECK_FIELD(sim.carry.leash), 0.01, 5),
      number_key(
          "sim.carry.shoulder",
          "The distance beyond the leash over which a carrier's outward input fades to zero, in metres",
          HULLCHECK_FIELD(sim.carry.shoulder), 0, 5),
      number_key("sim.carry.tow_ramp",
                 "The time that a towed carrier takes to catch up with the grip, in seconds",
                 HULLCHECK_FIELD(sim.carry.tow_ramp), 0.001, 5),
      number_key("sim.carry.arrival_radius",
                 "The distance from the grip at which a carrier stops being towed, in metres",
                 HULLCHECK_FIELD(sim.carry.arrival_radius), 0, 5),
      number_key("sim.carry.turn_rate",
                 "How fast a carried prop turns, in degrees a second; `swing` uses this too",
                 HULLCHECK_FIELD(sim.carry.turn_rate), 5, 1440),
      number_key("sim.carry.reach",
                 "The distance from a single carrier to the prop, in metres; `swing` uses this too",
                 HULLCHECK_FIELD(sim.carry.reach), 0.2, 10),
      number_key("sim.carry.lead", "How far a single carrier may turn ahead of the prop, in degrees",
                 HULLCHECK_FIELD(sim.carry.lead), 1, 180),
      number_key("sim.carry.ease_time",
                 "The time that the prop takes to ease back to the `reach` distance, in seconds",
                 HULLCHECK_FIELD(sim.carry.ease_time), 0.001, 5),
      number_key("sim.carry.pitch_limit",
                 "The camera pitch at which a carrier lifts the prop to its full height, in degrees",
                 HULLCHECK_FIELD(sim.carry.pitch_limit), 1, 90),
      number_key("sim.carry.lift", "How far a carrier can lift one end of the prop, in metres",
                 HULLCHECK_FIELD(sim.carry.lift), 0.01, 5),
      number_key("sim.carry.tilt_cap", "The steepest that a carried prop may tilt, in degrees",
                 HULLCHECK_FIELD(sim.carry.tilt_cap), 0, 85),
      number_key("sim.carry.valve_step",
                 "How far a prop that starts inside something is lifted on each try to free it, in metres",
                 HULLCHECK_FIELD(sim.carry.valve_step), 0.0001, 1),
      number_key("sim.carry.valve_steps",
                 "How many such lifts are tried; 0 if the game does not free props this way",
                 HULLCHECK_FIELD(sim.carry.valve_steps), 0, 100),
      flag_key("sim.carry.release_ccd",
               "Give a released prop continuous collision detection (CCD) until it settles",
               HULLCHECK_FIELD(sim.carry.release_ccd)),
      number_key("sim.carry.latency",
                 "The round-trip time between client and server, in seconds; 0 for no network",
                 HULLCHECK_FIELD(sim.carry.latency), 0, 2),
  };
}

std::vector<Key> drive_keys() {
  return {
      number_key("sim.drive.top_speed", "The car's highest speed, in metres a second",
                 HULLCHECK_FIELD(sim.drive.top_speed), 1, 200),
      number_key("sim.drive.car_length", "The car's length, in metres", HULLCHECK_FIELD(sim.drive.car.x()),
                 0.5, 20),
      number_key("sim.drive.car_height", "The car's height, in metres", HULLCHECK_FIELD(sim.drive.car.y()),
                 0.3, 5),
      number_key("sim.drive.car_width", "The car's width, in metres", HULLCHECK_FIELD(sim.drive.car.z()), 0.3,
                 5),
      number_key("sim.drive.ledge", "The lowest ledge that the car cannot ride over, in metres",
                 HULLCHECK_FIELD(sim.drive.ledge), 0.005, 0.5),
  };
}

void add_rule_keys(const Rule& rule, std::vector<Key>& keys) {
  const std::string name(rule.name);
  keys.push_back(
      word_key("rules." + name + ".severity", "The severity of this rule's findings",
               std::string(name_of(rule.severity)), {"note", "warning", "error"},
               [=](Settings& s, size_t i) { s.rules.severities[name] = static_cast<Severity>(i); }));
  for (const Limit& limit : rule.limits) {
    const auto field = [limit](Settings& s) -> double& {
      return s.rules.limits.try_emplace(std::string(limit.key), limit.value).first->second;
    };
    keys.push_back(number_key(fmt::format("rules.{}", limit.key),
                              fmt::format("{} ({})", limit.meaning, limit.unit), field, 0,
                              limit.unit == "share" ? 1 : 1e6));
  }
}

const Key& key_for(const Assignment& assignment) {
  const auto found = std::ranges::find(all_keys(), assignment.key, &Key::name);
  if (found != all_keys().end()) return *found;
  Words names{"exclude", "override", "waiver", "version"};
  for (const Key& key : all_keys()) names.push_back(key.name);
  reject("{}: {}", assignment.origin, unknown_name("key", assignment.key, names));
}

void assign(Settings& settings, const Assignment& assignment) {
  const Key& key = key_for(assignment);
  try {
    key.set(settings, assignment.value);
  } catch (const UsageError& error) {
    reject("{}: {} = {}: {}", assignment.origin, assignment.key, json_text(assignment.value), error.what());
  }
}

}  // namespace

const std::vector<Key>& all_keys() {
  static const std::vector<Key> keys = [] {
    std::vector<Key> all = general_keys();
    std::ranges::move(carry_keys(), std::back_inserter(all));
    std::ranges::move(drive_keys(), std::back_inserter(all));
    for (const Rule& rule : all_rules()) {
      if (rule.checks_assets()) add_rule_keys(rule, all);
    }
    return all;
  }();
  return keys;
}

Assignments with_engine_defaults(const Assignments& assignments) {
  const auto engine = std::find_if(assignments.rbegin(), assignments.rend(),
                                   [](const Assignment& each) { return each.key == "engine"; });
  if (engine == assignments.rend()) return assignments;
  const auto* profile = std::ranges::find_if(
      engine_profiles, [&](const EngineProfile& each) { return engine->value == each.name; });
  if (profile == engine_profiles.end()) return assignments;
  const std::string origin = fmt::format("engine {}", profile->name);
  Assignments all{{fmt::format("rules.{}", limit::hull_vertices.key), profile->hull_vertices, origin},
                  {"one_hull_per_ucx", profile->fuses_islands, origin},
                  {"sim.rate", profile->rate, origin}};
  all.insert(all.end(), assignments.begin(), assignments.end());
  return all;
}

void check(const Assignment& assignment) {
  Settings scratch;
  assign(scratch, assignment);
}

Settings settings_from(const Assignments& assignments) {
  std::map<std::string, const Assignment*> winners;
  for (const Assignment& assignment : assignments) winners[assignment.key] = &assignment;
  Settings settings;
  std::string text;
  for (const auto& [key, assignment] : winners) {
    assign(settings, *assignment);
    text += fmt::format("{}={}\n", key, json_text(assignment->value));
  }
  choose_rules(settings.rules, settings.select, settings.ignore);
  settings.rules.character = settings.sim.character;
  settings.sim.plate_limit = settings.rules[limit::plate_thickness];
  settings.sim.rod_limit = settings.rules[limit::rod_thickness];
  // Only --select turns this on. A config that selects every rule is not asking for new collision on every
  // bare mesh.
  settings.fix.generate = winners.contains("select") && winners["select"]->origin == "--select";
  settings.sim.kit_depth = settings.rules[limit::kit_depth];
  if (settings.import.engine != Engine::any) settings.engine_origin = winners["engine"]->origin;
  settings.fingerprint = hash_of(text);
  settings.decoders = uasset::oodle_stamp(settings.import.oodle_library);
  return settings;
}

}  // namespace hullcheck
