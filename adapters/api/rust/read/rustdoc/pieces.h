#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace seamlint::rust {

/// One value of a rustdoc file. The views last until the next piece.
struct Piece {
  /// The key in the file's outermost object.
  std::string_view section;
  /// The key within `index` or `paths`, whose entries come one by one. Empty in other sections.
  std::string_view key;
  /// JSON text that has not been checked. At least `piece_padding` bytes after it can be read.
  std::string_view json;
};

inline constexpr std::size_t piece_padding = 64;

/// Cuts a file into pieces as it reads it, since one may hold hundreds of megabytes and most are not kept.
/// Throws `Error` if it cannot be read or is not one whole object.
void for_each_piece(const std::filesystem::path& file, const std::function<void(const Piece&)>& visit);

}  // namespace seamlint::rust
