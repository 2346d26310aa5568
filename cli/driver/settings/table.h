#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "adapters/core/formats/document.h"

// Strict reading of TOML that a user writes for seamlint. Each function throws `Error` at a value of the
// wrong kind, and reads a missing node as empty.
namespace seamlint::driver {

/// A string, and where it is written.
struct Written {
  std::string text;
  Span span;
};

/// Throws `Error` if the text is not TOML.
Node read_toml(const Source& source);

std::span<const Node> read_table(const Node& node);
/// Also throws, with a suggestion, at a key that is not among `known`.
void require_keys(const Node& table, const std::vector<std::string_view>& known);

std::span<const Node> read_list(const Node& node);
std::string read_string(const Node& node);
std::string read_choice(const Node& node, std::initializer_list<std::string_view> choices);
std::optional<bool> read_flag(const Node& node);
std::vector<std::string> read_strings(const Node& node);
std::vector<Written> read_written(const Node& node);

std::string json_of_node(const Node& node);

}  // namespace seamlint::driver
