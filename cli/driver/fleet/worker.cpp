#include "cli/driver/fleet/worker.h"

#include <algorithm>
#include <iostream>
#include <optional>

#include "adapters/catalog/catalog.h"
#include "adapters/core/repo/cache.h"
#include "adapters/core/repo/codec.h"
#include "adapters/core/tree/git_repository.h"
#include "base/lines.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "engine/compute/dates.h"

namespace seamlint::driver {
namespace {

/// All that a result depends on beside the repository.
std::string key_of_run(const Policy& policy, const CheckRequest& request) {
  std::string key = encode(std::tuple(engine::current_date(), policy.settings().content, request.lints.select,
                                      request.lints.ignore, request.lints.fail_on, request.lists_unproven,
                                      request.tree.revision, request.since));
  for (const auto& [path, text] : policy.library().added_files())
    key += encode(std::pair(path, std::string(text)));
  return to_hex(content_id_of(key));
}

/// What a bare repository shows of itself, without reading a tree. Nothing if a name is none of its commits.
std::optional<std::string> key_of_bare(const std::filesystem::path& root, const CheckRequest& request) {
  const std::unique_ptr<GitRepository> git = GitRepository::open(root);
  std::string key = fmt::format("{} {}\n", git->current_branch().value_or(""), git->is_shallow());
  try {
    for (const std::string& name : {std::string("HEAD"), request.tree.revision, request.since})
      key += name.empty() ? "" : to_hex(git->resolve(name));
  } catch (const Error&) {
    return std::nullopt;
  }
  for (const char* kind : {"refs/heads/", "refs/remotes/", "refs/tags/"}) {
    for (const GitReference& reference : git->references(kind))
      key += reference.name + to_hex(reference.target);
  }
  // A shallow or partial clone may get more objects while its references stay.
  for (const char* part : {"objects/pack", "shallow"}) {
    std::error_code absent;
    key += encode(static_cast<std::int64_t>(last_write_time(root / part, absent).time_since_epoch().count()));
  }
  return key;
}

bool is_steered_from_outside(const Project& project) {
  return std::ranges::any_of(project.settings().lint_folders,
                             [](const Written& folder) { return !resolve_path("", folder.text); });
}

class Worker {
 public:
  Worker(const ProjectOptions& options, const CheckRequest& request)
      : options_(options), request_(request), run_key_(key_of_run(*options.policy, request)) {
    // Apart from the parsed files, which are many times as large and would push results out.
    if (options.cache_directory && outside_adapters().empty())
      results_.emplace(*options.cache_directory / "repositories");
  }

  RepositoryResult answer(const ListedRepository& repository) {
    try {
      return recall_or_check(options_for(repository, options_));
    } catch (...) {
      return {.day = engine::current_date(), .error = current_failure()};
    }
  }

  void save() {
    if (results_) results_->save();
  }

 private:
  RepositoryResult recall_or_check(const ProjectOptions& options) {
    // A work tree can change with no trace in git.
    const std::optional<std::string> key =
        results_ && is_bare_repository(options.root) ? key_of_bare(options.root, request_) : std::nullopt;
    if (const auto bytes = key ? results_->load(run_key_ + *key) : std::nullopt) {
      if (auto known = RepositoryResult::decoded(*bytes)) return std::move(*known);
    }
    const Project project(options);
    RepositoryResult result = result_of(project, request_);
    if (key && result.error.empty() && !is_steered_from_outside(project))
      results_->store(run_key_ + *key, result.encoded());
    return result;
  }

  const ProjectOptions& options_;
  const CheckRequest& request_;
  std::string run_key_;
  std::optional<Cache> results_;
};

}  // namespace

RepositoryResult result_of(const Project& project, const CheckRequest& request) {
  RepositoryResult result{.day = engine::current_date(), .report = check(project, request)};
  if (const auto commit = project.workspace().commit_of(request.tree.open(project.workspace())))
    result.commit = to_hex(*commit);
  if (!result.report.broken_lints.empty())
    result.error = "a lint did not run: " + remark_of(result.report.broken_lints.front()).text();
  return result;
}

void serve_as_worker(const ProjectOptions& options, const CheckRequest& request) {
  Worker worker(options, request);
  for (std::string line; std::getline(std::cin, line);) {
    const std::optional<ListedRepository> repository = decode<ListedRepository>(from_line(line));
    if (!repository) throw Error("a worker serves only the seamlint that started it");
    print_out(to_line(encode(WorkerAnswer{worker.answer(*repository).encoded(), peak_resident_bytes()})));
    flush_out();
  }
  worker.save();
}

}  // namespace seamlint::driver
