#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/ci/variables.h"

// Each is well above what GitHub and GitLab accept. What lies past one is unknown.
namespace seamlint::ci {

inline constexpr std::size_t max_matrix_rows = 2'048;
inline constexpr std::size_t max_legs_per_workflow = 8'192;
inline constexpr std::size_t max_steps_per_workflow = 200'000;
inline constexpr std::size_t max_includes = 1'000;
/// Of composite actions, reusable workflows, `extends`, `!reference` and variables that name others.
inline constexpr std::size_t max_nesting = 32;

/// Says that what is written at `span` is not followed, as it has more than `limit` of `what`.
void notice_limit(Span span, std::size_t limit, std::string_view what);

/// Ends the expansion of a tree's CI. Whoever catches it drops all that it has expanded: how far each thread
/// came is a matter of chance, but the sum is not.
struct OverBudget {
  /// Says so of one workflow.
  static void notice(const File& workflow);
};

/// Scripts that are read on their own have a budget apart, so that they cannot cut CI short.
enum class Account : std::uint8_t { ci, scripts };

/// Counts memory against one budget for the tree, since rows, calls and scripts multiply. Throws
/// `OverBudget`.
void spend(const Repo& repo, std::size_t bytes, Account account = Account::ci);

/// About the memory that they take.
std::size_t bytes_of(const Text& text);
std::size_t bytes_of(const std::vector<Variable>& variables);

}  // namespace seamlint::ci
