#include "adapters/core/repo/saved_file.h"

#include "base/encoding.h"

namespace seamlint {
namespace {

struct SavedFile {
  explicit SavedFile(const File& file) {
    if (const std::optional<std::string> bytes = saved_bytes(file)) offsets.emplace(*bytes);
  }

  std::optional<SavedOffsets> offsets;
};

Fact<std::uint64_t> saved_offset(Span span, std::size_t offset) {
  if (!span.has_lines()) return unknown;
  const std::optional<SavedOffsets>& offsets = file_of(span).get<SavedFile>().offsets;
  if (!offsets) return unknown;
  return std::uint64_t{offsets->of(offset)};
}

}  // namespace

std::optional<std::string> saved_bytes(const File& file) {
  const std::optional<std::string> real = file.repo().real_path(file.path());
  const File* target = real ? file.repo().find(*real) : nullptr;
  if (target == nullptr) return std::nullopt;
  try {
    return file.repo().tree().read(target->entry());
  } catch (const ReadError&) {
    return std::nullopt;
  }
}

Fact<std::uint64_t> start_byte(Span span) { return saved_offset(span, span.begin); }
Fact<std::uint64_t> end_byte(Span span) { return saved_offset(span, span.end); }

}  // namespace seamlint
