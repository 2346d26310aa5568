#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/regex.h"
#include "adapters/sources/kubernetes/kustomize/rendering.h"

// Which resources an override is aimed at.
namespace seamlint::kubernetes {

inline std::string_view effective_namespace(std::string_view name) { return name.empty() ? "default" : name; }

/// A regular expression over a whole name. Most are plain names, and those are never compiled.
class NamePattern {
 public:
  explicit NamePattern(std::string_view text) : text_(text) {}

  /// Whether it has no operator but `.`, which in a host or group name is meant as itself.
  bool is_plain() const;
  /// An empty pattern matches all.
  bool matches(std::string_view name) const;

 private:
  std::string text_;
  Once<std::optional<Regex>> compiled_;
};

/// Those that a patch's `target` selects, under any name and namespace that they have had.
Partial<std::size_t> select_targets(const Node& target, Rendering& rendering);

/// The one of a kind that has or had a name. Of several, that in the namespace comes first.
std::optional<std::size_t> find_target(std::string_view kind, std::string_view name,
                                       std::string_view namespace_name, const Rendering& rendering);

}  // namespace seamlint::kubernetes
