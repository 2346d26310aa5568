#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/sources/helm/values/heap.h"

// Text that remembers where each piece of it comes from.
namespace seamlint::helm {

/// Stands for text that only an install can know. It is a character for private use, which YAML allows.
inline constexpr std::string_view unknown_mark = "\xEE\x80\x80";
/// Follows that mark where the unknown text may start further documents.
inline constexpr std::string_view documents_mark = "\xEE\x80\x81";

/// What a text draws on, besides values. A set of bits.
enum Mark : std::uint8_t { guessed_name = 1, chart_version = 2, app_version = 4 };

/// A piece of a text. It ends where the next begins.
struct Run {
  enum class Kind : std::uint8_t {
    /// Indentation, quotes and escapes.
    layout,
    /// A function made it, perhaps from `value`.
    made,
    /// It stands just so in a file, from `written.begin` on.
    literal,
    /// The text of `value`, from `offset` on.
    value,
    /// The key of `value`.
    key,
  };

  std::uint32_t begin = 0;
  std::uint32_t offset = 0;
  const Node* value = nullptr;
  /// The literal text, or else the action that printed it. Empty until it is printed in a file of our own.
  Span written;
  Kind kind = Kind::made;
  std::uint8_t marks = 0;
};

struct Text {
  std::string_view chars;
  /// The first begins at 0.
  std::span<const Run> runs;
  bool has_unknown = false;

  /// Those that overlap `[begin, end)`.
  std::span<const Run> runs_in(std::size_t begin, std::size_t end) const;
  /// Where `chars[begin, end)` is written, as far as its first run goes. Empty in a foreign file.
  Span place(std::size_t begin, std::size_t end) const;
  /// A run for text that is made from this one.
  Run summary() const;
};

/// `chars` must outlive it.
const Text& make_text(Heap& heap, std::string_view chars, Run run = {});

class TextBuilder {
 public:
  void append(std::string_view chars, Run run = {});
  void append(const Text& text) { append(text, 0, text.chars.size()); }
  void append(const Text& text, std::size_t begin, std::size_t end);
  /// `part` is a view into `text`.
  void append_part(const Text& text, std::string_view part);
  void append_layout(std::string_view chars) { append(chars, {.kind = Run::Kind::layout}); }
  void append_spaces(std::size_t count);

  std::size_t size() const { return chars_.size(); }
  std::string_view chars() const { return chars_; }

  /// Names `action` as what wrote the runs from `from` on that have no place yet.
  void sign(std::size_t from, Span action);
  void truncate(std::size_t size);
  /// Takes away all from `from` on.
  const Text& take(Heap& heap, std::size_t from = 0);

 private:
  std::size_t first_run_from(std::size_t from) const;

  std::string chars_;
  std::vector<Run> runs_;
};

/// `part` is a view into `text`.
const Text& slice(Heap& heap, const Text& text, std::string_view part);
/// With `to` for each `from`, which is not empty.
const Text& replace(Heap& heap, const Text& text, std::string_view from, const Text& to);

}  // namespace seamlint::helm
