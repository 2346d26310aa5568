#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/read_problem.h"
#include "adapters/core/repo/repo.h"

// A Dockerfile as written. What its variables mean depends on the build: see `stage.h`.
namespace seamlint::docker {

/// `--name=value` after a keyword.
struct Flag {
  std::string name;
  std::string value;
};

/// The value of a field of `--mount`, which may go by several names. The last counts.
std::string_view mount_field(const Flag& mount, std::initializer_list<std::string_view> names);
inline std::string_view mount_target(const Flag& mount) {
  return mount_field(mount, {"target", "dst", "destination"});
}

struct Heredoc {
  /// As written, such as `<<-"EOF"`.
  std::string opener;
  std::string name;
  std::string body;
};

struct Instruction {
  /// Its first line.
  Span span;
  /// In capitals. For `ONBUILD COPY` it is `COPY`.
  std::string keyword;
  bool is_onbuild = false;
  std::vector<Flag> flags;
  /// What follows the flags, with continued lines joined.
  std::string text;
  /// Set if `text` is a JSON list of strings.
  std::optional<std::vector<std::string>> list;
  std::vector<Heredoc> heredocs;

  /// Null if it lacks the flag.
  const std::string* flag(std::string_view name) const;
  /// Whether it has a flag such as `--parents`, and not as `--parents=false`.
  bool has_switch(std::string_view name) const;
};

/// A name that an `ARG` declares.
struct Declaration {
  Span span;
  std::string name;
};

/// Adds the names of one `ARG` instruction.
void add_declarations(const Instruction& instruction, char escape, std::vector<Declaration>& declarations);

/// A `FROM` and the instructions up to the next.
struct StageText {
  Instruction from;
  /// Not yet expanded.
  std::string base;
  /// In lower case; empty if it has none.
  std::string name;
  std::vector<Instruction> instructions;
};

struct Dockerfile {
  const File* file = nullptr;
  char escape = '\\';
  /// The `ARG`s above the first `FROM`.
  std::vector<Instruction> preamble;
  std::vector<StageText> stages;
  std::vector<Declaration> arguments;
};

/// Null for a file that is not linted, is a template, has a front end of its own or does not parse. The last
/// gets a notice.
const Dockerfile* dockerfile_of(const File& file);

/// Why it does not parse, if that is why `dockerfile_of` gives null.
const std::optional<ReadProblem>& problem_of(const File& file);

bool has_dockerfile_name(std::string_view path);

/// Those whose file name says that they are Dockerfiles, by path.
std::vector<const Dockerfile*> dockerfiles_in(const Repo& repo);

}  // namespace seamlint::docker
