#include "audit/config/config_file.h"

#include <fmt/chrono.h>
#include <toml++/toml.h>

#include "base/errors.h"
#include "base/text.h"

namespace hullcheck {
namespace {

// Asking toml++ for an integer overflows on a float such as 4e44, so floats stay floats.
double number_in(const toml::node& node) {
  return node.is_floating_point() ? node.value_or(0.0) : node.value_or(0);
}

Json json_of(const toml::node& node) {
  if (node.is_string()) return node.value_or(std::string());
  if (node.is_boolean()) return node.value_or(false);
  if (node.is_integer()) return node.value_or(int64_t{});
  if (node.is_floating_point()) return node.value_or(0.0);
  if (!node.is_array()) return {};
  Json list = Json::array();
  for (const toml::node& item : *node.as_array()) list.push_back(json_of(item));
  return list;
}

// Version 1 allows a Windows path such as "Props\Old" between double quotes, which is not valid TOML. This
// makes such a file valid, by doubling each backslash that does not start \\, \" or \uXXXX.
std::string with_literal_backslashes(std::string_view text) {
  std::string result;
  char within = '\0';  // The mark that opened the current string or comment.
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    result += c;
    if (within == '"' && c == '\\' && i + 1 < text.size()) {
      const bool is_unicode = text[i + 1] == 'u' && text.substr(i + 2, 4).find_first_not_of(
                                                        "0123456789abcdefABCDEF") == std::string_view::npos;
      result +=
          text[i + 1] == '\\' || text[i + 1] == '"' || is_unicode || is_space(text[i + 1]) ? text[++i] : '\\';
    } else if (c == '\n' || (c == within && c != '#')) {
      within = '\0';
    } else if (within == '\0' && (c == '"' || c == '\'' || c == '#')) {
      within = c;
    }
  }
  return result;
}

toml::table parse_version_1(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return toml::parse(with_literal_backslashes(text));
  }
}

struct ConfigReader {
  std::string name;

  std::string origin(const toml::node& node) const {
    return fmt::format("{}:{}", name, node.source().begin.line);
  }

  void flatten(const std::string& key, const toml::node& node, Assignments& assignments) const {
    if (const toml::table* table = node.as_table()) {
      for (const auto& [child, value] : *table)
        flatten(fmt::format("{}.{}", key, child.str()), value, assignments);
      return;
    }
    if (const auto known = std::ranges::find(all_keys(), key, &Key::name);
        known != all_keys().end() && known->runs_code)
      reject("{}: {} names code to run, so only the command line may set it", origin(node), key);
    assignments.push_back({key, json_of(node), origin(node)});
    check(assignments.back());
    // A path in the file is relative to the file.
    if ((key == "source_root" || key == "baseline") && !text(node, key).empty())
      assignments.back().value = text_of(path_from(name).parent_path() / path_from(pattern(node, key)));
  }

  std::string text(const toml::node& node, std::string_view key) const {
    if (!node.is_string()) reject("{}: {} must be a string", origin(node), key);
    return node.value_or(std::string());
  }

  std::string pattern(const toml::node& node, std::string_view key) const {
    std::string path = text(node, key);
    // In "Props\new", TOML has read \n as a line break. Turn such escapes back into path separators.
    for (const auto& [escape, meant] :
         {std::pair("\\", "/"), {"\b", "/b"}, {"\f", "/f"}, {"\n", "/n"}, {"\r", "/r"}, {"\t", "/t"}})
      path = replaced(path, escape, meant);
    return path;
  }

  std::vector<std::string> patterns(const toml::node& node, std::string_view key) const {
    if (!node.is_array()) return {pattern(node, key)};
    std::vector<std::string> all;
    for (const toml::node& item : *node.as_array()) all.push_back(pattern(item, key));
    return all;
  }

  std::vector<const toml::table*> tables(const toml::node& node, std::string_view key) const {
    if (!node.is_array_of_tables()) reject("{}: start each entry with the line [[{}]]", origin(node), key);
    std::vector<const toml::table*> all;
    for (const toml::node& item : *node.as_array()) all.push_back(item.as_table());
    return all;
  }

  Override read_override(const toml::table& table) const {
    Override result;
    for (const auto& [key, value] : table) {
      if (key == "paths") {
        result.paths = patterns(value, "paths");
      } else {
        flatten(std::string(key.str()), value, result.assignments);
      }
    }
    if (result.paths.empty()) reject("{}: an override needs `paths`", origin(table));
    return result;
  }

  // A date may be written with quotes or without.
  std::string day(const toml::node& node) const {
    std::optional<toml::date> date = node.value<toml::date>();
    try {
      if (node.is_string()) date = toml::parse("day = " + text(node, "expires"))["day"].value<toml::date>();
    } catch (const toml::parse_error&) {
      date.reset();
    }
    if (!date) reject("{}: expires must be a date, such as 2030-12-31", origin(node));
    return fmt::format("{:04}-{:02}-{:02}", date->year, date->month, date->day);
  }

  Waiver read_waiver(const toml::table& table) const {
    const std::vector<std::string> keys{"rule", "scenario", "path", "body", "reason", "expires"};
    for (const auto& [key, value] : table) {
      if (std::ranges::count(keys, key.str()) == 0)
        reject("{}: {}", origin(value), unknown_name("key", key.str(), keys));
    }
    const auto field = [&](const char* key, const char* fallback) {
      return table.contains(key) ? text(*table.get(key), key) : fallback;
    };
    Waiver waiver{field("rule", ""), table.contains("path") ? pattern(*table.get("path"), "path") : "**",
                  field("body", "*"), field("reason", ""), origin(table)};
    if (table.contains("rule") == table.contains("scenario") ||
        without_trailing(waiver.reason, " \t").empty())
      reject("{}: a waiver needs a `rule` and a `reason`, or a `scenario` and a `reason`", waiver.origin);
    if (const toml::node* expires = table.get("expires")) waiver.last_day = day(*expires);
    if (table.contains("scenario")) waiver.rule = field("scenario", "");
    // Reports such as SARIF list a scenario as a rule, so `rule` may name one too.
    waiver.is_for_a_scenario = table.contains("scenario") ||
                               std::ranges::count(all_scenarios(), waiver.rule, &ScenarioInfo::name) > 0;
    check({waiver.is_for_a_scenario ? "sim.scenarios" : "select", Json::array({waiver.rule}),
           origin(*table.get(table.contains("rule") ? "rule" : "scenario"))});
    return waiver;
  }
};

}  // namespace

bool Waiver::has_expired() const {
  return !last_day.empty() && last_day < fmt::format("{:%Y-%m-%d}", fmt::gmtime(std::time(nullptr)));
}

bool Waiver::covers(const std::string& finding_rule, const std::string& finding_body) const {
  return rule == finding_rule && (body == "*" || matches_pattern(body, finding_body));
}

ConfigFile parse_config(std::string_view text, const Path& path) {
  const ConfigReader reader{text_of(path)};
  toml::table root;
  try {
    root = parse_version_1(text);
  } catch (const toml::parse_error& error) {
    reject("{}:{}: {}", reader.name, error.source().begin.line, error.description());
  }
  if (const toml::node* version = root.get("version");
      version != nullptr && number_in(*version) != config_version) {
    reject("{}: this hullcheck reads version {} of the configuration, not {}", reader.origin(*version),
           config_version, json_text(json_of(*version)));
  }
  ConfigFile config{.path = path, .folder = folder_holding(path)};
  for (const auto& [key, value] : root) {
    if (key == "exclude") {
      config.excludes = reader.patterns(value, "exclude");
    } else if (key == "override") {
      for (const toml::table* table : reader.tables(value, "override"))
        config.overrides.push_back(reader.read_override(*table));
    } else if (key == "waiver") {
      for (const toml::table* table : reader.tables(value, "waiver"))
        config.waivers.push_back(reader.read_waiver(*table));
    } else if (key != "version") {
      reader.flatten(std::string(key.str()), value, config.assignments);
    }
  }
  return config;
}

Json parse_value(const std::string& text) {
  try {
    return json_of(*toml::parse("value = " + text).get("value"));
  } catch (const toml::parse_error&) {
    return text;
  }
}

std::string starter_config() {
  std::string text = fmt::format(
      "# Settings for hullcheck. Each asset follows the nearest hullcheck.toml at or above its folder.\n"
      "# A commented line shows the default. Lengths are in metres.\nversion = {}\n\n"
      "# Paths to leave out. * matches within one folder, and ** matches across folders.\n# exclude = "
      "[\"ThirdParty/**\"]\n",
      config_version);
  std::string section;
  for (const Key& key : all_keys()) {
    if (key.runs_code) continue;
    const size_t dot = key.name.rfind('.');
    if (dot != std::string::npos && key.name.substr(0, dot) != section)
      text += fmt::format("\n[{}]", section = key.name.substr(0, dot));
    text += fmt::format("\n# {}\n", key.meaning);
    text += key.name == "fail_on" ? "fail_on = \"warning\"\n"
                                  : fmt::format("# {} = {}\n", key.name.substr(dot + 1), key.fallback.dump());
  }
  return text +
         "\n# An override gives some paths different settings. Later overrides win.\n# [[override]]\n# paths "
         "= "
         "[\"Levels/**\"]\n# role = \"static\"\n"
         "\n# A waiver hides a finding that is intended. `path` and `body` are patterns, and may be left "
         "out.\n"
         "# To waive a scenario's result, write `scenario` in place of `rule`.\n"
         "# [[waiver]]\n# rule = \"thin-plate\"\n# path = \"Props/SM_Poster.fbx\"\n# body = \"SM_Poster\"\n# "
         "reason = \"Always glued to a wall\"\n"
         "# The last day on which the waiver applies. Leave this out for a waiver that never expires.\n# "
         "expires = "
         "2099-12-31\n";
}

}  // namespace hullcheck
