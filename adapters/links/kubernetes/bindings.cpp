#include "adapters/links/kubernetes/bindings.h"

#include <algorithm>

#include "adapters/links/commands/absence.h"
#include "adapters/links/kubernetes/unlisted.h"
#include "adapters/sources/kubernetes/kustomize/kustomization.h"
#include "base/path.h"

namespace seamlint::kubernetes {
namespace {

Fact<commands::Absence> absence_of_entry(const PathEntry& entry) {
  const WrittenPath& written = entry.written;
  if (!written.path) return unknown;
  const Repo& repo = repo_of(written.span);
  if (!repo.has_directory(*written.path)) return commands::absence_of(repo, *written.path);
  const auto has = [&](std::string_view name) {
    return repo.find(join_path(*written.path, name)) != nullptr;
  };
  if (std::ranges::any_of(kustomization_names, has)) return std::nullopt;
  return commands::absence_of(repo, join_path(*written.path, kustomization_names.front()));
}

}  // namespace

void bind_kubernetes_links(engine::Bindings& bindings) {
  bind_unlisted_files(bindings);
  bindings.extend<PathEntry>()
      .property("may_be_generated",
                [](const PathEntry& entry) { return commands::may_be_made(absence_of_entry(entry)); })
      .edge("absence", absence_of_entry);
}

}  // namespace seamlint::kubernetes
