#include "adapters/sources/kubernetes/broken_manifests.h"

#include "adapters/core/repo/roles.h"
#include "adapters/sources/kubernetes/tool_files.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

struct BrokenManifests {
  explicit BrokenManifests(const Repo& repo) {
    for (const ToolFile& read : tool_files(repo)) {
      if (read.problem && read.problem->cause != Cause::template_text && role_of(*read.file) <= Role::example)
        files.push_back(read.file);
    }
  }

  std::vector<const File*> files;
};

}  // namespace

void doubt_if_broken(const Repo& repo, std::string_view kind, std::string_view name, engine::Neighbors& out) {
  for (const File* file : repo.get<BrokenManifests>().files) {
    if (!file->is_readable() || (contains(file->text(), kind) && contains(file->text(), name)))
      return out.mark_incomplete({"this manifest could not be read", file->whole()});
  }
}

}  // namespace seamlint::kubernetes
