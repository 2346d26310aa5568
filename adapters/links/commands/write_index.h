#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/core/formats/command_effects.h"
#include "adapters/links/commands/words.h"

namespace seamlint::commands {

/// A write of a command, placed in the tree.
struct PlacedWrite {
  shell::Write::Kind kind = shell::Write::Kind::file;
  /// Starts with `/` for the root, or with an unknown piece. Each wildcard is an unknown piece too.
  std::string pattern;
  Span span;
  /// The value of `PathSignKind` for a write that is sure.
  std::string_view source = "command";
  /// Orders the writes of a leg.
  std::size_t position = 0;
};

/// How a write bears on an absent path, from the weakest.
enum class Bearing : std::uint8_t {
  none,
  /// It adds files that are not named to the root, or to a folder that is not known.
  anywhere,
  /// It adds files to a folder further up, or makes a folder on the way.
  near,
  /// A computed name fits, or it adds files to the folder that would hold the path.
  fits,
  /// A program that the table lacks is given the path, or the folder that would hold it.
  given,
  writes,
};

/// Writes by the names in their paths.
class WriteIndex {
 public:
  /// `model` gives all fields but the first three.
  void add(const Command& command, const PlacedWrite& model = {});
  void add(shell::Write::Kind kind, const Text& path, const ci::Directory& directory, PlacedWrite model);

  /// Visits the writes that bear on a path which `repo` lacks.
  void find(const Repo& repo, std::string_view path,
            const std::function<void(const PlacedWrite&, Bearing)>& visit) const;

 private:
  void add(PlacedWrite write);

  std::vector<PlacedWrite> writes_;
  /// Positions in `writes_`. Those with no name that is wholly known are under the empty one.
  std::unordered_map<std::string, std::vector<std::size_t>> by_name_;
};

/// The effects of a shell command, or of an action with its inputs as options.
shell::Effects effects_of(const Command& command);

}  // namespace seamlint::commands
