#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/source.h"
#include "engine/lint/fix.h"

namespace seamlint::engine {

enum class Severity { note, warning, error };
enum class Bump { patch, minor, major };

std::string_view name_of(Severity severity);
std::string_view name_of(Bump bump);

/// The `Severity` or `Bump` of that name, if there is one.
template <class Level>
std::optional<Level> level_named(std::string_view name) {
  for (const Level level : {Level{0}, Level{1}, Level{2}}) {
    if (name_of(level) == name) return level;
  }
  return std::nullopt;
}

/// Another end of the seam.
struct Related {
  Span span;
  std::string message;

  bool operator==(const Related&) const = default;
};

/// A piece of a message.
struct MessagePart {
  /// The lint's own words, a value that tells this finding from others, or one that only informs.
  enum class Kind { words, identity, context };

  std::string text;
  Kind kind = Kind::words;

  auto fields() { return std::tie(text, kind); }
};

struct Finding {
  std::string lint;
  Severity severity = Severity::error;
  std::string message;
  std::vector<MessagePart> parts;
  std::string help;
  /// Empty if the reported vertex has no place.
  Span span;
  std::vector<Related> related;

  /// What the finding is about, such as `shop.cart.total`. Semver lints always name one.
  std::string item;
  std::optional<Bump> bump;
  bool breaks_abi = false;
  /// A user's code that worked and now fails.
  std::string witness;

  /// Whether it depends on something unknown. Its first related place is then the cause, if that was asked
  /// for.
  bool is_unproven = false;
  std::vector<Fix> fixes;
};

}  // namespace seamlint::engine
