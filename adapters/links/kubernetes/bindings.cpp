#include "adapters/links/kubernetes/bindings.h"

#include <algorithm>

#include "adapters/links/deploy/generated.h"
#include "adapters/sources/kubernetes/kustomize/kustomization.h"
#include "base/path.h"

namespace seamlint::kubernetes {
namespace {

Truth entry_may_be_generated(const PathEntry& entry) {
  const WrittenPath& written = entry.written;
  if (!written.path) return Truth::unknown;
  const Repo& repo = repo_of(written.span);
  if (deploy::may_be_generated(repo, *written.path, written.text)) return Truth::yes;
  return truth(repo.has_directory(*written.path) &&
               std::ranges::any_of(kustomization_names, [&](std::string_view name) {
                 return deploy::may_be_generated(repo, join_path(*written.path, name));
               }));
}

}  // namespace

void bind_kubernetes_links(engine::Bindings& bindings) {
  bindings.extend<PathEntry>().property("may_be_generated", entry_may_be_generated);
}

}  // namespace seamlint::kubernetes
