#pragma once

#include <array>
#include <deque>
#include <unordered_map>
#include <vector>

#include "adapters/links/ci/toolchain.h"

namespace seamlint::ci_links {

/// The toolchains of one leg: `leg.get<LegToolchains>()`.
struct LegToolchains {
  explicit LegToolchains(const ci::Leg& leg);

  /// `step` is null for an image.
  Toolchain& add(Toolchain toolchain, const ci::Step* step);

  /// In the order in which they appear.
  std::deque<Toolchain> all;
  /// By `Toolchain::Language`. Null where it is unknown.
  std::unordered_map<const Command*, std::array<const Toolchain*, 3>> in_force;
  /// Those that its commands, action inputs, image and selected environments name.
  std::vector<Version> named_pythons;
};

/// Follows rustup's choice through the commands of a leg.
class RustupState {
 public:
  explicit RustupState(LegToolchains& leg) : leg_(leg) {}

  void set_default(const Toolchain* toolchain) { default_ = toolchain; }
  void read(const Command& command);
  /// Null if it is unknown.
  const Toolchain* in_force(const Command& command);

 private:
  enum class FileState : std::uint8_t { as_tracked, removed, edited };

  void read_action(const ci::Step& step);
  void read_rustup(const Command& command);
  const Toolchain* add(std::string source, const Text& text, const ci::Step* step, bool is_installed = true);
  const Toolchain* from_file(const Command& command);

  LegToolchains& leg_;
  const Toolchain* default_ = nullptr;
  const Toolchain* override_ = nullptr;
  FileState file_ = FileState::as_tracked;
};

}  // namespace seamlint::ci_links
