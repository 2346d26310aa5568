#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace seamlint::helm {

/// What one `.tgz` may unpack to, with the archives in it, and all of a tree together.
inline constexpr std::size_t max_archive_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_all_archives_bytes = std::size_t{256} << 20;

/// The regular files of a packed chart, by their path below its top folder. Each takes its size from
/// `budget`. Throws `LimitReached` if that does not last, or if the archive is damaged.
std::map<std::string, std::string> unpack_chart(std::string_view bytes, std::size_t& budget);

}  // namespace seamlint::helm
