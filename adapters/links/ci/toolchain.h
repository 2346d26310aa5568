#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/version.h"
#include "adapters/links/commands/words.h"

namespace seamlint::ci_links {

using ci::Command;
using shell::Text;

/// A version of Python, Node or Rust that a leg sets up or asks for.
struct Toolchain {
  enum class Language : std::uint8_t { python, node, rust };

  Toolchain(Language of, std::string by, Text written);

  Language language;
  /// `image`, the action, or the program, option, variable or file that names it.
  std::string source;
  Text text;
  /// The releases that it may turn out to be. Absent for a Rust channel; unknown for `3.x` and `lts/*`.
  Fact<VersionRange> versions;
  /// The `X.Y` of a Python or Rust, likewise.
  Fact<Version> minor;
  /// False for one that is only selected, as by `cargo +1.80`.
  bool is_installed = true;
  /// Null for an image.
  const ci::Step* step = nullptr;
  /// The one that the leg switches to from this.
  const Toolchain* next = nullptr;
};

std::string_view name_of(Toolchain::Language language);

/// That of an official `python`, `pypy`, `node` or `rust` image, or of uv's.
std::optional<Toolchain> toolchain_of_image(const Text& image);

/// The `X.Y` of each Python that a word names: `3.9`, `py39`, `cp39-*`.
std::vector<Version> pythons_named_in(std::string_view word);

}  // namespace seamlint::ci_links
