#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/lint/finding.h"
#include "engine/lint/outcome.h"
#include "engine/query.h"

namespace seamlint::engine {

/// A declared variable of a lint.
struct LintOption {
  std::string name;
  std::string type;
  /// As written; empty if there is none.
  std::string default_value;
  std::string description;
};

/// What a run gives of the findings that depend on something unknown.
enum class Unproven { dropped, kept, explained };

/// A checked lint file. The graph, the source and the fragments must outlive it.
class Lint {
 public:
  /// Throws `Error` at the first mistake in the file.
  Lint(const Graph& graph, std::string id, const Source& source, const SharedFragments& fragments = {});
  Lint(Lint&&) noexcept;
  Lint& operator=(Lint&&) noexcept;
  ~Lint();

  const std::string& id() const;
  const Source& source() const;
  /// The lint's page, in Markdown. Its first line is the summary.
  const std::string& description() const;
  /// The highest among its operations.
  Severity severity() const;
  std::optional<Bump> bump() const;
  /// Whether one of its operations starts at this entry point.
  bool starts_at(std::string_view entry_point) const;
  std::span<const LintOption> options() const;
  /// The lints whose findings on the same item give way to this one's, as its operations name them.
  std::span<const std::string> supersedes() const;
  /// Whether its findings give way to those of other lints on the same line.
  bool is_fallback() const;

  /// The fragments that it uses from other files, in the order of their first use.
  std::vector<const syntax::Fragment*> shared_fragments() const;

  /// Throws `Error` for an option that the lint lacks or a value that does not fit.
  void check_options(const Variables& options) const;

  /// The findings of all operations, with equal ones merged.
  std::vector<Finding> run(Session& session, const Variables& options = {},
                           Unproven unproven = Unproven::dropped) const;

  /// Runs it, and says what each operation made of the things at the places of interest.
  std::vector<Outcome> why(Session& session, const Variables& options,
                           const PlaceFilter& is_of_interest) const;

  /// Runs it, and describes each operation as `Query::explain` does.
  std::string explain(Session& session, const Variables& options = {}) const;

 private:
  struct Compiled;
  std::unique_ptr<const Compiled> compiled_;
};

}  // namespace seamlint::engine
