#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/once.h"

namespace seamlint {

/// Lines and columns start at 1. A column counts code points.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
};

class Source;

/// A half-open byte range of a source's text. Lines and columns are worked out only when asked for.
struct Span {
  static constexpr std::uint32_t whole_file = UINT32_MAX;

  const Source* source = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  explicit operator bool() const { return source != nullptr; }
  bool operator==(const Span&) const = default;

  /// False for a span that stands for a whole file, or for no place at all.
  bool has_lines() const { return source != nullptr && begin != whole_file; }
  std::string_view path() const;
  std::string_view text() const;
  /// Zero without lines.
  Position start() const;
  Position stop() const;
};

/// A named text that spans point into. It must outlive them.
class Source {
 public:
  explicit Source(std::string path) : path_(std::move(path)) {}
  virtual ~Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const std::string& path() const { return path_; }

  /// The content with no byte order mark and with `\n` for each line end, so no parser meets other forms.
  virtual std::string_view text() const = 0;

  /// The revision or archive that it comes from; empty in the tree under check.
  virtual std::string_view origin() const { return {}; }

  Span whole() const { return {this, Span::whole_file, Span::whole_file}; }
  Span span(std::size_t begin, std::size_t end) const;
  /// The span of a view into `text()`.
  Span span_of(std::string_view part) const;

  Position position(std::uint32_t offset) const;
  std::uint32_t offset(Position position) const;
  std::uint32_t line_count() const;
  /// Without its line break; empty past the end.
  std::string_view line(std::uint32_t number) const;

 private:
  const std::vector<std::uint32_t>& line_starts() const;
  const std::vector<std::uint32_t>& block_counts() const;
  std::size_t code_points_before(std::size_t offset) const;

  std::string path_;
  Once<std::vector<std::uint32_t>> line_starts_;
  Once<std::vector<std::uint32_t>> block_counts_;
};

/// Turns a file's bytes into the form that `Source::text` promises.
std::string normalize_text(std::string bytes);

/// A source that owns its text: a query, a schema, a settings file.
class TextSource final : public Source {
 public:
  TextSource(std::string path, std::string bytes)
      : Source(std::move(path)), text_(normalize_text(std::move(bytes))) {}

  std::string_view text() const override { return text_; }

 private:
  std::string text_;
};

}  // namespace seamlint
