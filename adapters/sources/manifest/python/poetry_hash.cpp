#include "adapters/sources/manifest/python/poetry_hash.h"

#include <fmt/ranges.h>
#include <utf8proc.h>

#include <array>
#include <map>

#include "adapters/core/formats/digest.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

// The hash is of the text that Python's `json.dumps` gives with sorted keys.

/// From each key to its value as such text.
using Dumped = std::map<std::string, std::string>;

std::string dumped(std::string_view text) {
  constexpr std::string_view special = "\"\\\n\r\t\b\f";
  constexpr std::string_view escaped = "\"\\nrtbf";
  std::string out = "\"";
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
    if (const std::size_t index = special.find(text[0]); index != std::string_view::npos) {
      out += {'\\', escaped[index]};
    } else if (point > 0xFFFF) {
      out += fmt::format("\\u{:04x}\\u{:04x}", 0xD800 + ((point - 0x10000) >> 10), 0xDC00 + (point & 0x3FF));
    } else {
      out += point >= ' ' && point <= '~' ? std::string(1, text[0]) : fmt::format("\\u{:04x}", point);
    }
    text.remove_prefix(length > 0 ? length : 1);
  }
  return out + '"';
}

std::string dumped(const Dumped& map) {
  std::vector<std::string> pairs;
  for (const auto& [key, value] : map) pairs.push_back(fmt::format("{}: {}", dumped(key), value));
  return fmt::format("{{{}}}", join(pairs, ", "));
}

std::string dumped(const Node& node) {
  if (node.kind == Node::Kind::string) return dumped(node.text);
  if (node.is_scalar()) return node.text;
  Dumped map;
  std::vector<std::string> items;
  for (const Node& entry : node.entries()) map[entry.key] = dumped(entry);
  for (const Node& item : node.items()) items.push_back(dumped(item));
  return node.is_map() ? dumped(map) : node.is_list() ? fmt::format("[{}]", join(items, ", ")) : "null";
}

Dumped present(const Node& table, std::initializer_list<const char*> keys) {
  Dumped map;
  for (const char* key : keys) {
    if (table[key]) map[key] = dumped(table[key]);
  }
  return map;
}

std::string hash_of(std::string_view text) { return fmt::format("{:02x}", fmt::join(sha256_of({text}), "")); }

}  // namespace

std::vector<std::string> poetry_hashes(const PythonProject& project) {
  const Dumped own =
      present(project.tool("poetry"), {"dependencies", "dev-dependencies", "source", "extras", "group"});
  Dumped first = own;
  for (const char* key : {"dependencies", "dev-dependencies", "source", "extras"})
    first.try_emplace(key, "null");
  std::vector<std::string> hashes = {hash_of(dumped(first))};

  Dumped later = {{"tool", dumped(Dumped{{"poetry", dumped(own)}})}};
  const Dumped standard =
      present((*project.pyproject)["project"], {"requires-python", "dependencies", "optional-dependencies"});
  if (!standard.empty()) {
    later["project"] = dumped(standard);
    hashes.push_back(hash_of(dumped(later)));
  }
  if (const Node& groups = (*project.pyproject)["dependency-groups"]; !groups.children.empty()) {
    later["dependency-groups"] = dumped(groups);
    hashes.push_back(hash_of(dumped(later)));
  }
  return hashes;
}

}  // namespace seamlint::manifest
