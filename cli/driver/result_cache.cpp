#include "cli/driver/result_cache.h"

#include "adapters/catalog/catalog.h"
#include "adapters/core/tree/git_repository.h"
#include "base/text.h"
#include "engine/compute/dates.h"

namespace seamlint::driver {

CachedResult::CachedResult(const Project& project, std::string_view kind, std::span<const ActiveLint> lints)
    : workspace_(project.workspace()) {
  depends_on(kind);
  // A lint may ask for `today()`.
  depends_on(engine::current_date_key());
  depends_on(project.scope());
  depends_on(project.settings().content);
  // The same file means more as a policy than as a base.
  depends_on(std::to_string(project.settings().enforce.size()));
  for (const ActiveLint& lint : lints)
    depends_on(fmt::format("{} {} {}", lint.file->id, lint.settings.size(), static_cast<int>(lint.unproven)));
  // The cache itself tells builds of the product apart, and with them the built-in lints.
  for (const auto& [path, text] : project.library().added_files()) {
    depends_on(path);
    depends_on(text);
  }
  if (const GitRepository* git = workspace_.git(); git != nullptr && workspace_.cache_directory()) {
    depends_on(git->is_shallow() ? "shallow" : "whole");
    for (const GitReference& tag : git->references("refs/tags/")) depends_on(tag.name + to_hex(tag.target));
  }
}

void CachedResult::depends_on(const Repo& repo) {
  // Without a cache, no file is worth reading for its id.
  if (!workspace_.cache_directory()) return;
  depends_on(repo.origin());
  depends_on(to_hex(repo.content_id()));
  depends_on(to_hex(workspace_.commit_of(repo).value_or(ContentId{})));
}

void CachedResult::depends_on(std::string_view text) { inputs_ += fmt::format("{}:{}", text.size(), text); }

bool CachedResult::is_repeatable() { return outside_adapters().empty(); }

std::string CachedResult::key() const { return "result " + to_hex(content_id_of(inputs_)); }

}  // namespace seamlint::driver
