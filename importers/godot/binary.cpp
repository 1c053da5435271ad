// Godot's binary resources: .scn, .res, .mesh, .shape and .meshlib. They are read, and never written.
#include <zstd.h>

#include "base/bytes.h"
#include "importers/godot/document.h"

namespace hullcheck::godot {
namespace {

constexpr std::string_view plain_magic = "RSRC";
constexpr std::string_view packed_magic = "RSCC";

// Decompresses a resource, stopping at the first block boundary at or after `most` bytes.
std::string unpacked(std::string_view bytes, const ReadLimits& limits, size_t most) {
  constexpr uint32_t zstandard = 2;
  ByteReader sizes{bytes, packed_magic.size()};
  if (sizes.read<uint32_t>() != zstandard)
    refuse("it uses a compression method other than Zstandard, which is not supported");
  const size_t block = sizes.read<uint32_t>();
  const size_t total = sizes.read<uint32_t>();
  if (block == 0) refuse("the file is damaged: its blocks have no size");
  check_megabytes(total, limits.decompressed_mb, "its size once it is unpacked", "decompressed_mb");
  ByteReader blocks = sizes;
  blocks.take(sizeof(uint32_t) * (total / block + 1));
  std::string result;
  while (result.size() < std::min(total, most)) {
    const std::string_view packed = blocks.take(sizes.read<uint32_t>());
    const size_t size = std::min(block, total - result.size());
    result.resize(result.size() + size);
    if (ZSTD_decompress(&result[result.size() - size], size, packed.data(), packed.size()) != size)
      refuse("the file is damaged: a block of it cannot be unpacked");
  }
  return result;
}

std::string uid_text(int64_t uid) {
  constexpr std::string_view digits = "abcdefghijklmnopqrstuvwxy012345678";
  std::string text;
  for (; uid > 0; uid /= std::ssize(digits)) text.insert(text.begin(), digits[uid % std::ssize(digits)]);
  return text.empty() ? "" : "uid://" + text;
}

class BinaryParser {
 public:
  BinaryParser(std::string_view bytes, const ReadLimits& limits, size_t most = SIZE_MAX) : limits_(limits) {
    if (bytes.starts_with(packed_magic)) unpacked_ = unpacked(bytes, limits, most);
    in_ = bytes.starts_with(packed_magic) ? ByteReader{unpacked_} : ByteReader{bytes, plain_magic.size()};
    if (count() != 0) refuse("it is a big-endian resource, which is not supported");
    count();
    document_.format = count() < 4 ? 2 : 3;  // Godot's major version.
    count();
    version_ = count();
    type = text();
  }

  Document parse() {
    constexpr size_t spare_bytes = 44;
    in_.read<uint64_t>();
    flags_ = count();
    in_.read<uint64_t>();
    if ((flags_ & names_a_script_class) != 0) text();
    in_.take(spare_bytes);
    for (size_t left = count(); left > 0; --left) names_.push_back(text());
    for (size_t i = 0, all = count(); i < all; ++i) {
      const std::string kind = text();
      const std::string path = text();
      const std::string uid = (flags_ & has_uids) != 0 ? uid_text(in_.read<int64_t>()) : "";
      document_.add("ext_resource",
                    {{"id", std::to_string(i)}, {"type", kind}, {"path", path}, {"uid", uid}});
    }
    std::vector<std::pair<std::string, size_t>> table;
    for (size_t left = count(); left > 0; --left) {
      const std::string path = text();
      const bool is_by_index = (flags_ & has_named_ids) != 0 || !path.starts_with("local://");
      table.emplace_back(is_by_index ? std::to_string(table.size()) : path.substr(path.rfind('/') + 1),
                         in_.read<uint64_t>());
    }
    for (const auto& [id, offset] : table) {
      if (offset < in_.position) refuse("the file is damaged: its resources overlap");
      in_.position = offset;
      Section& section = document_.add(&id == &table.back().first ? "resource" : "sub_resource",
                                       {{"id", id}, {"type", text()}});
      for (size_t left = count(); left > 0; --left) {
        const std::string key = name();
        section.properties[key].value = value(0);
      }
    }
    if (table.empty() || in_.take(plain_magic.size()) != plain_magic)
      refuse("the file is damaged: its end marker is missing");
    document_.encoding = Encoding::binary;
    return std::move(document_);
  }

  std::string type;

 private:
  static constexpr uint32_t has_named_ids = 1;
  static constexpr uint32_t has_uids = 2;
  static constexpr uint32_t has_doubles = 4;
  static constexpr uint32_t names_a_script_class = 8;
  static constexpr uint32_t top_bit = 1U << 31;

  size_t count() { return in_.read<uint32_t>(); }
  std::string text(size_t size) {
    const std::string_view stored = in_.take(size);
    return std::string(stored.substr(0, stored.find('\0')));
  }
  std::string text() { return text(count()); }

  std::string name() {
    const size_t index = count();
    if ((index & top_bit) != 0) return text(index & ~top_bit);
    if (index >= names_.size()) refuse("the file is damaged: a name is not in its table");
    return names_[index];
  }

  template <class Number>
  Value run_of(size_t size) {
    ByteReader run{in_.take(size * sizeof(Number))};
    std::vector<double> numbers(size);
    for (double& number : numbers) number = static_cast<double>(run.read<Number>());
    return {std::move(numbers)};
  }
  Value reals(size_t size) {
    return (flags_ & has_doubles) != 0 ? run_of<double>(size) : run_of<float>(size);
  }

  Value node_path() {
    constexpr uint16_t absolute = 0x8000;
    const size_t names = in_.read<uint16_t>();
    const size_t all = names + (in_.read<uint16_t>() & ~absolute) + (version_ < 3 ? 1 : 0);
    std::string path;
    for (size_t i = 0; i < all; ++i) path += (i == 0 ? "" : i < names ? "/" : ":") + name();
    return {std::move(path)};
  }

  Value link() {
    enum Kind { nothing, by_path, internal, external };
    const size_t kind = count();
    if (kind == nothing) return {};
    if (kind != internal && kind != external)
      refuse("it uses Godot 2's references to other files, which are not supported");
    const Link result{kind == external, std::to_string(count())};
    if (!(result.is_external ? document_.external : document_.internal).contains(result.id))
      refuse("the file is damaged: it refers to a resource that it does not list");
    return {result};
  }

  template <class Read>
  Value list_of(size_t size, Read read) {
    std::vector<Value> items;
    while (items.size() < size) items.push_back(read());
    return {std::move(items)};
  }

  // The kinds are numbered as in Godot's resource_format_binary.cpp.
  Value value(size_t depth) {
    static const std::map<size_t, size_t> reals_in{{10, 2}, {11, 4},  {12, 3}, {13, 4}, {14, 4}, {15, 6},
                                                   {16, 9}, {17, 12}, {18, 6}, {50, 4}, {52, 16}};
    static const std::map<size_t, size_t> integers_in{{45, 2}, {46, 4}, {47, 3}, {51, 4}};
    check_limit(depth, limits_.depth, "the depth of its values", "depth");
    const auto nested = [&] { return value(depth + 1); };
    const size_t kind = count();
    if (reals_in.contains(kind)) return reals(reals_in.at(kind));
    if (integers_in.contains(kind)) return run_of<int32_t>(integers_in.at(kind));
    // clang-format off
    switch (kind) {
      case 1: case 42: case 43: return {};
      case 2: case 3: case 23: return {static_cast<double>(in_.read<int32_t>())};
      case 4: return {reals(1).numbers().front()};
      case 5: case 44: return {text()};
      case 20: return run_of<float>(4);
      case 22: return node_path();
      case 24: return link();
      case 26: return list_of(2 * (count() & ~top_bit), nested);
      case 30: return list_of(count() & ~top_bit, nested);
      case 31: return bytes();
      case 32: return run_of<int32_t>(count());
      case 33: return run_of<float>(count());
      case 34: return list_of(count(), [&] { return Value{text()}; });
      case 35: return reals(3 * count());
      case 36: return run_of<float>(4 * count());
      case 37: return reals(2 * count());
      case 40: return {static_cast<double>(in_.read<int64_t>())};
      case 41: return {in_.read<double>()};
      case 48: return run_of<int64_t>(count());
      case 49: return run_of<double>(count());
      case 53: return reals(4 * count());
      default: refuse("the file is damaged, or newer than hullcheck: it holds a value of kind {}", kind);
    }
    // clang-format on
  }

  Value bytes() {
    const size_t size = count();
    return {std::string(in_.take((size + 3) / 4 * 4).substr(0, size))};
  }

  const ReadLimits& limits_;
  std::string unpacked_;
  ByteReader in_;
  size_t version_ = 0;
  size_t flags_ = 0;
  std::vector<std::string> names_;
  Document document_;
};

// Expands a binary scene's `_bundled` data into the [node] sections that its text form would have.
void unbundle(const Value& bundle, const ReadLimits& limits, Document& document) {
  constexpr int64_t none = 0x7FFFFFFF;
  // This bit marks a parent that is given as a node path, or an instance that is a placeholder.
  constexpr int64_t is_special = 1 << 30;
  constexpr int64_t name_bits = (1 << 18) - 1;
  const auto at = [](const auto& list, int64_t index) -> const auto& {
    if (index < 0 || index >= std::ssize(list)) refuse("the file is damaged: its list of nodes is broken");
    return list[index];
  };
  const std::span<const Value> names = bundle["names"].items();
  const std::span<const Value> values = bundle["variants"].items();
  int64_t taken = 0;
  const auto next = [&, numbers = bundle["nodes"].numbers()] { return Value{at(numbers, taken++)}.whole(); };
  check_limit(bundle["node_count"].whole(), limits.nodes, "the number of nodes", "nodes");
  std::vector<std::string> paths;
  while (std::ssize(paths) < bundle["node_count"].whole()) {
    const int64_t parent = next();
    next();  // Skips the node's owner.
    const int64_t type = next();
    const std::string& name = at(names, next() & name_bits).text();
    const int64_t instance = next();
    Section& node = document.add("node", {{"name", name}});
    if (type != none) node.attributes["type"].value = at(names, type);
    if (instance >= 0 && (instance & is_special) == 0)
      node.attributes["instance"].value = at(values, instance);
    if (parent >= 0 && parent != none) {
      node.attributes["parent"].value.held =
          (parent & is_special) != 0 ? at(bundle["node_paths"].items(), parent - is_special).text()
                                     : at(paths, parent);
    } else if (!bundle["base_scene"].is_null()) {
      node.attributes["instance"].value = at(values, bundle["base_scene"].whole());
    }
    paths.push_back(paths.empty() ? "." : node.attribute("parent") + "/" + name);
    check_limit(std::ranges::count(paths.back(), '/'), limits.depth, "the depth of its node hierarchy",
                "depth");
    for (int64_t left = next(); left > 0; --left) {
      const std::string& key = at(names, next() & (is_special - 1)).text();
      // Large values belong to resources, so they are skipped. Otherwise a small file could have one large
      // value copied to many nodes.
      const Value& value = at(values, next());
      if (key == "data" || key == "polygon" ||
          (value.items().empty() && value.numbers().size() + value.text().size() < 256))
        node.properties[key].value = value;
    }
    for (int64_t groups = next(); groups > 0; --groups) next();
  }
}

}  // namespace

bool is_binary_resource(std::string_view bytes) {
  return bytes.starts_with(plain_magic) || bytes.starts_with(packed_magic);
}

std::string type_of_binary(std::string_view bytes, const ReadLimits& limits) {
  constexpr size_t longest_header = 512;
  return BinaryParser(bytes, limits, longest_header).type;
}

Document parse_binary(std::string_view bytes, const ReadLimits& limits) {
  Document document = BinaryParser(bytes, limits).parse();
  Properties& main = document.sections[document.main.value_or(0)].properties;
  if (const auto bundle = main.extract("_bundled")) unbundle(bundle.mapped().value, limits, document);
  return document;
}

}  // namespace hullcheck::godot
