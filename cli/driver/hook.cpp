#include "cli/driver/hook.h"

#include <cstdlib>

namespace seamlint::driver {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

CheckRequest as_pre_commit_means_it(CheckRequest request, const Project& project) {
  if (variable("PRE_COMMIT") != "1" || !request.tree.is_staged || request.since != "HEAD") return request;
  const std::string from = variable("PRE_COMMIT_FROM_REF");
  const std::string to = variable("PRE_COMMIT_TO_REF");
  if (!from.empty() && !to.empty()) {
    request.since = from;
    request.tree = {.revision = to};
    return request;
  }
  // Git names the index for each hook of a commit, also of one that changes only its message.
  if (!variable("GIT_INDEX_FILE").empty()) return request;
  const Workspace& workspace = project.workspace();
  if (workspace.staged().content_id() == workspace.revision("HEAD").content_id()) {
    request.since.clear();
    request.tree = {};
  }
  return request;
}

}  // namespace seamlint::driver
