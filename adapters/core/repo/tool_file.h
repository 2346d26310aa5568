#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/read_problem.h"
#include "adapters/core/repo/repo.h"
#include "engine/graph/bindings.h"

// Whether the tool that a file is meant for can read it. A file that is known by its name needs only a row in
// `tool-files.tsv`. For the others a source gives the catalog a `ToolFileLister`.
namespace seamlint {

enum class RepeatedKeys : std::uint8_t { last_wins, rejected };

struct ToolFile {
  /// For a file that `yaml_of` or one of its kin has parsed.
  static ToolFile of(const File& file, std::string_view tool, const Document& document, RepeatedKeys rule);
  /// For a file with a parser of its own. `problem` has the cause `syntax` only if the tool surely rejects
  /// it.
  static ToolFile of(const File& file, std::string_view tool, std::optional<ReadProblem> problem);

  const File* file = nullptr;
  /// For a message, such as "Compose".
  std::string_view tool;
  std::optional<ReadProblem> problem;
  std::span<const RepeatedKey> repeated_keys;
  RepeatedKeys rule = RepeatedKeys::last_wins;
};

/// The first marker of a merge conflict that was left in a file.
std::optional<ReadProblem> find_conflict(const File& file);

/// Gives the files of one source, whether or not they parse.
using ToolFileLister = std::vector<ToolFile> (*)(const Repo&);

/// Binds `Repo.tool_file` to the files of the table and of `listers`, which must last. Where two give a file,
/// the first counts.
void bind_tool_files(engine::Bindings& bindings, std::span<const ToolFileLister> listers);

}  // namespace seamlint
