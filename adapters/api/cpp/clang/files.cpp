#include "adapters/api/cpp/clang/files.h"

#include <algorithm>
#include <filesystem>

namespace seamlint::clang {

std::uint32_t Files::index_of(CXFile file) {
  if (file == nullptr) return cpp::Place::outside;
  const auto [entry, is_new] = indices_.try_emplace(file, cpp::Place::outside);
  if (!is_new) return entry->second;

  const std::string path = std::filesystem::path(take(CLANG(getFileName)(file))).lexically_normal();
  if (!path.starts_with(root_)) return entry->second;
  // One file has a handle for each way in which its name is spelled.
  const auto known = std::find(paths_.begin(), paths_.end(), std::string_view(path).substr(root_.size()));
  entry->second = known - paths_.begin();
  if (known == paths_.end()) paths_.push_back(path.substr(root_.size()));
  return entry->second;
}

cpp::Place Files::place_of(CXSourceLocation location) {
  CXFile file = nullptr;
  unsigned offset = 0;
  CLANG(getExpansionLocation)(location, &file, nullptr, nullptr, &offset);
  return {index_of(file), offset, offset};
}

cpp::Place Files::place_of(CXSourceRange range) {
  cpp::Place place = place_of(CLANG(getRangeStart)(range));
  const cpp::Place last = place_of(CLANG(getRangeEnd)(range));
  if (last.file == place.file) place.end = std::max(place.begin, last.end);
  return place;
}

bool Files::holds(CXCursor cursor) {
  return place_of(CLANG(getCursorLocation)(cursor)).file != cpp::Place::outside;
}

bool Files::is_stand_in(CXCursor cursor) {
  const std::uint32_t file = place_of(CLANG(getCursorLocation)(cursor)).file;
  return file != cpp::Place::outside && paths_[file] == cpp::stand_ins_path;
}

}  // namespace seamlint::clang
