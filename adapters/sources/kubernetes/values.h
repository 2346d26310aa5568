#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "adapters/core/formats/document.h"
#include "base/doubt.h"

namespace seamlint::kubernetes {

/// Whether a tool fills in part of this text before it is applied: `$VAR`, `${VAR}`, `$(VAR)` or `{{ }}`.
bool has_placeholder(std::string_view text);

/// Fills in each `$(NAME)` with what `value_of` gives for the name. `$$` stands for `$`.
std::string expand_references(std::string_view text,
                              const std::function<std::string(std::string_view)>& value_of);

/// A scalar's text. Unknown with a placeholder, which without quotes may parse as a map.
Fact<std::string_view> text_of(const Node& node);
Fact<std::string_view> text_or(const Node& node, std::string_view fallback);
/// For `command`, `args` and `value`, where `$(VAR)` is Kubernetes' own syntax and so no placeholder.
Fact<std::string_view> text_with_references(const Node& node);
Fact<std::int64_t> number_of(const Node& node);
Fact<bool> flag_of(const Node& node);

/// Whether something else, such as a placeholder, stands where a map or list belongs.
bool hides_children(const Node& node);

/// Whether a rendered scalar holds a guess at the name or namespace of its release.
bool holds_guess(const Node& node);

/// The entry of a map, or the placeholder that stands for the map or for further entries.
const Node& entry_of(const Node& map, std::string_view key);

/// From the key of a map's entry to the end of its value, if they are written side by side. Else the value.
Span entry_span(const Node& node);

/// The key of an entry, if its value is written in another file. Else empty.
Span key_elsewhere(const Node& node);

/// A port as a probe, a Service or an Ingress gives it: by number or by name.
struct PortChoice {
  /// From the first of these that has a value.
  static std::optional<PortChoice> first_of(std::initializer_list<const Node*> nodes);

  Span span;
  /// Both are unknown for a placeholder.
  Fact<std::int64_t> number;
  Fact<std::string_view> name;
  /// See `key_elsewhere`.
  Span key;
};

}  // namespace seamlint::kubernetes
