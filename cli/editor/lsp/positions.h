#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "adapters/core/formats/document.h"
#include "base/source.h"

// How the protocol names files and places.
namespace seamlint::editor {

/// What a client counts in a line.
enum class Encoding { utf8, utf16, utf32 };

/// The protocol's `Position` as JSON. With no `source`, each code point is taken for one unit.
std::string position_json(const Source* source, Position position, Encoding encoding);
std::string range_json(const Source* source, Position start, Position stop, Encoding encoding);
/// The offset of a `Position` in `text`, whose lines may end in CRLF. One past a line's end is at that end.
std::size_t offset_at(std::string_view text, const Node& position, Encoding encoding);

std::string file_uri(const std::filesystem::path& path);
/// Nothing for another scheme.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);

}  // namespace seamlint::editor
