#include "adapters/sources/ci/limits.h"

#include <array>
#include <atomic>
#include <memory>

#include "base/reads.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

constexpr std::size_t budget_in_mib = 512;

struct Spending {
  explicit Spending(const Repo& /*repo*/) {}

  using Accounts = std::array<std::atomic<std::size_t>, 2>;
  std::shared_ptr<Accounts> bytes = std::make_shared<Accounts>();
};

}  // namespace

void notice_limit(Span span, std::size_t limit, std::string_view what) {
  repo_of(span).notice({span, fmt::format("is not checked in full: it has more than {} {}", limit, what)});
}

void OverBudget::notice(const File& workflow) {
  notice_limit(workflow.whole(), budget_in_mib,
               "MiB of steps and commands, together with the other workflows");
}

void spend(const Repo& repo, std::size_t bytes, Account account) {
  const auto& accounts = repo.get<Spending>().bytes;
  if (is_recording_reads())
    when_forgotten([accounts, account, bytes] { (*accounts)[std::size_t(account)] -= bytes; });
  if ((*accounts)[std::size_t(account)].fetch_add(bytes) + bytes > budget_in_mib << 20) throw OverBudget();
}

std::size_t bytes_of(const Text& text) {
  return sizeof(Text) + text.value.size() + text.pieces.size() * sizeof(Text::Piece);
}

std::size_t bytes_of(const std::vector<Variable>& variables) {
  std::size_t bytes = 0;
  for (const Variable& variable : variables)
    bytes += sizeof(std::string) + variable.name.size() + bytes_of(variable.value);
  return bytes;
}

}  // namespace seamlint::ci
