#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "adapters/core/formats/command_line.h"

// What one command does with its words, by the rows of `command-effects.tsv`. Paths are as the command spells
// them, so they count from its directory, and may hold wildcards and unknown pieces.
namespace seamlint::shell {

struct Write {
  enum class Kind : std::uint8_t {
    /// This very path, as by a redirect or `cp`. If it is a new folder, also what lies in it.
    file,
    /// This path or any below it, as by `-o` or `tar -C`.
    folder,
    /// A folder with nothing in it.
    empty_folder,
    /// A word of a program that the table lacks, which may read it or write it.
    given,
  };

  Kind kind = Kind::file;
  Text path;
};

struct Effects {
  /// Whether the table says all that the program writes. If not, it is opaque.
  bool is_listed = false;
  /// The files without which it fails.
  std::vector<Text> reads;
  /// Words that it opens if they are paths. Some may be none, such as the mode of `chmod`.
  std::vector<Text> opens;
  /// See `script_of`.
  std::optional<Text> script;
  std::vector<Write> writes;
  /// Where its packages come from: `apt`, `apk`, `rpm`, `python`, `npm`, `go`, `cargo` or `gem`. Empty unless
  /// it installs any, by name or from a manifest.
  std::string_view ecosystem;
  /// As written, with any version.
  std::vector<Text> packages;
};

/// `outputs` are the targets of its redirects that write.
Effects effects_of(const Invocation& command, std::span<const Text> outputs = {});

/// The word that names the script which a command runs: a program with a `/`, or the first operand of an
/// interpreter.
std::optional<Text> script_of(const Invocation& command);

/// Whether a redirect writes to its target.
bool is_output(const Redirect& redirect);

}  // namespace seamlint::shell
