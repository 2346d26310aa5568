#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/helm/values/text.h"

namespace seamlint::helm {

/// A file of a chart, in the tree or in an archive.
struct ChartFile {
  /// From the chart's folder.
  std::string_view name;
  /// Null in an archive.
  const File* file = nullptr;
  /// The file, or the entry of the archive.
  const Source* source = nullptr;
  /// False in a dependency that is fetched from elsewhere, where nothing is reported.
  bool is_own = false;

  std::optional<std::string_view> chars() const {
    return file != nullptr ? file->text_if_readable() : source->text();
  }

  /// Unknown text if it cannot be read.
  const Text& text(Heap& heap) const {
    const std::optional<std::string_view> read = chars();
    if (!read || !is_own) return make_text(heap, read.value_or(unknown_mark));
    return make_text(heap, *read, {.written = source->span(0, read->size()), .kind = Run::Kind::literal});
  }
};

}  // namespace seamlint::helm
