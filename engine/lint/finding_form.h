#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/lint/finding.h"
#include "engine/lint/fix_form.h"
#include "engine/lint/template.h"

namespace seamlint::engine {

/// How one operation of a lint turns a row into a finding: its `@lint`, `@report` and `@related`.
class FindingForm {
 public:
  /// `defaults` is the file's `@lint_defaults`, or null. Throws `Error` at the first mistake.
  FindingForm(const Schema& schema, const syntax::Operation& operation, const syntax::Directive* defaults,
              const CheckedQuery& query);

  Severity severity() const { return severity_; }
  std::optional<Bump> bump() const { return bump_; }
  bool is_fallback() const { return is_fallback_; }
  const std::vector<std::string>& supersedes() const { return supersedes_; }

  Finding fill(std::span<const Value> row) const;
  /// For a row that is a finding at `place`.
  std::vector<Fix> fixes(std::span<const Value> row, Span place) const;

 private:
  struct RelatedForm {
    std::size_t output;
    Template label;
  };

  void read_places(const Schema& schema, const syntax::Operation& operation, const CheckedQuery& query);

  Severity severity_ = Severity::error;
  std::optional<Bump> bump_;
  bool breaks_abi_ = false;
  bool is_fallback_ = false;
  std::vector<std::string> supersedes_;
  Template message_;
  Template help_;
  Template item_;
  Template witness_;
  Template abi_if_;
  std::vector<std::size_t> reports_;
  std::vector<RelatedForm> related_;
  std::vector<FixForm> fixes_;
};

}  // namespace seamlint::engine
