#include "adapters/sources/ci/github_matrix.h"

#include <utility>

#include "adapters/sources/ci/github_value.h"
#include "adapters/sources/ci/limits.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

void flatten(const std::string& name, const Node& node, const GithubScope& scope,
             std::vector<Variable>& out) {
  if (!node.is_map() && !node.is_list()) {
    out.push_back({name, scope.text(node), contains(node.text, "${{") ? Node::Kind::missing : node.kind});
    return;
  }
  for (std::size_t index = 0; index < node.children.size(); ++index) {
    const Node& child = node.children[index];
    flatten(name + "." + (node.is_map() ? to_lower(child.key) : std::to_string(index)), child, scope, out);
  }
}

std::vector<Variable> entry_values(const Node& entry, const GithubScope& scope) {
  std::vector<Variable> values;
  for (const Node& value : entry.entries()) flatten(to_lower(value.key), value, scope, values);
  return values;
}

/// The key of the matrix that a value such as `target.os` lies under.
std::string_view key_of(const Variable& value) { return before(value.name, "."); }

Truth row_has(const MatrixRow& row, const Variable& wanted) {
  const Variable* own = find_variable(row.values, wanted.name);
  const bool is_computed =
      own != nullptr ? !own->value.is_known() : find_variable(row.values, key_of(wanted)) != nullptr;
  if (is_computed || !wanted.value.is_known()) return Truth::unknown;
  const GithubValue value =
      own != nullptr ? GithubValue(own->value.value, own->kind) : GithubValue("", Node::Kind::null);
  return truth(value.equals({wanted.value.value, wanted.kind}));
}

class MatrixBuilder {
 public:
  MatrixBuilder(const Repo& repo, const GithubScope& scope) : repo_(repo), scope_(scope) {}

  /// False if the product grows too large.
  bool multiply(const Node& axis) {
    const auto choices = axis.one_or_many();
    if (axes_.empty()) rows_.emplace_back();
    if (rows_.size() * choices.size() > max_matrix_rows) return false;
    axes_.insert(to_lower(axis.key));
    std::vector<MatrixRow> product;
    for (const MatrixRow& row : rows_) {
      for (const Node& choice : choices) {
        flatten(to_lower(axis.key), choice, scope_, product.emplace_back(row).values);
        spend(repo_, bytes_of(product.back().values));
      }
    }
    rows_ = std::move(product);
    return true;
  }

  void exclude(const Node& entry) {
    const std::vector<Variable> values = entry_values(entry, scope_);
    spend(repo_, rows_.size() * bytes_of(values));
    std::vector<MatrixRow> kept;
    for (MatrixRow& row : rows_) {
      Truth matches = entry.is_map() ? Truth::yes : Truth::unknown;
      for (const Variable& value : values) matches = both(matches, row_has(row, value));
      row.may_be_absent |= matches == Truth::unknown;
      if (matches != Truth::yes) kept.push_back(std::move(row));
    }
    rows_ = std::move(kept);
  }

  /// An entry extends each row whose own axes it leaves unchanged, and is a new row if there is none.
  void include(const Node& entry) {
    if (!entry.is_map()) {
      is_open_ = true;
      return;
    }
    const std::vector<Variable> values = entry_values(entry, scope_);
    spend(repo_, rows_.size() * bytes_of(values));
    Truth has_extended = Truth::no;
    for (MatrixRow& row : rows_) {
      Truth fits = Truth::yes;
      for (const Variable& value : values) fits = is_axis(value) ? both(fits, row_has(row, value)) : fits;
      if (fits != Truth::no) extend(row, values, fits == Truth::yes);
      has_extended = either(has_extended, fits);
    }
    if (has_extended != Truth::yes)
      added_.push_back({.values = values, .may_be_absent = has_extended == Truth::unknown});
  }

  std::vector<MatrixRow> finish() {
    add_all(rows_, added_);
    const auto names = std::make_shared<std::set<std::string>>();
    for (MatrixRow& row : rows_) {
      for (const Variable& value : row.values) names->insert(value.name);
      if (!is_open_) row.names = names;
    }
    if (is_open_ || rows_.empty()) rows_.emplace_back();
    return std::move(rows_);
  }

 private:
  bool is_axis(const Variable& value) const { return axes_.contains(key_of(value)); }

  /// A map replaces the whole of one that an earlier entry gave.
  void extend(MatrixRow& row, const std::vector<Variable>& values, bool is_certain) const {
    std::set<std::string_view> keys;
    for (const Variable& value : values) keys.insert(key_of(value));
    std::erase_if(row.values,
                  [&](const Variable& old) { return !is_axis(old) && keys.contains(key_of(old)); });
    for (const Variable& value : values) {
      if (is_axis(value)) continue;
      row.values.push_back(
          is_certain ? value : Variable{std::string(key_of(value)), Text::unknown_at(value.value.written)});
    }
  }

  const Repo& repo_;
  const GithubScope& scope_;
  std::set<std::string, std::less<>> axes_;
  std::vector<MatrixRow> rows_;
  std::vector<MatrixRow> added_;
  /// A computed `include` may add rows and values.
  bool is_open_ = false;
};

}  // namespace

std::vector<MatrixRow> expand_matrix(const Node& matrix, const GithubScope& scope) {
  if (!matrix) return {MatrixRow()};
  MatrixBuilder builder(repo_of(matrix.span), scope);
  bool fits = matrix["include"].items().size() <= max_matrix_rows;
  for (const Node& axis : matrix.entries()) {
    fits = fits && (is_one_of(axis.key, {"include", "exclude"}) || builder.multiply(axis));
  }
  if (!fits) {
    notice_limit(matrix.span, max_matrix_rows, "matrix rows");
    return {MatrixRow()};
  }
  for (const Node& entry : matrix["exclude"].one_or_many()) builder.exclude(entry);
  for (const Node& entry : matrix["include"].one_or_many()) builder.include(entry);
  return builder.finish();
}

}  // namespace seamlint::ci
