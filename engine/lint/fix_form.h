#pragma once

#include <span>
#include <vector>

#include "engine/graph/value.h"
#include "engine/lint/fix.h"
#include "engine/lint/template.h"

namespace seamlint::engine {

/// How one `@fix` turns a row into edits.
class FixForm {
 public:
  /// `output` is the place that the directive makes. Throws `Error` at the first mistake.
  FixForm(const CheckedQuery& query, std::size_t output);

  bool is_at_finding() const { return is_at_finding_; }

  /// Adds an edit for each row of the folds around it. Edits with one title are one fix.
  void add_to(std::vector<Fix>& fixes, std::span<const Value> row, Span finding) const;

 private:
  void add_each(const Value& place, std::vector<std::size_t>& path, std::vector<Fix>& fixes,
                std::span<const Value> row, Span finding) const;

  std::size_t output_;
  Edit::Kind kind_ = Edit::Kind::replace;
  bool is_safe_ = false;
  bool is_at_finding_ = false;
  std::string pattern_;
  Template title_;
  Template old_;
  Template new_;
};

}  // namespace seamlint::engine
