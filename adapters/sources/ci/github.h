#pragma once

#include <deque>
#include <unordered_map>

#include "adapters/sources/ci/model.h"

namespace seamlint::ci {

/// Adds each workflow of `.github/workflows`, with its legs.
void read_github(const Repo& repo, std::deque<Workflow>& workflows);

using WorkflowsByPath = std::unordered_map<std::string_view, const Workflow*>;

/// Fills `workflow.legs`, following calls into `callees`, whose jobs are read already.
void expand_github_legs(Workflow& workflow, const WorkflowsByPath& callees);

/// The path that a job's `uses:` names in this repository.
std::optional<std::string> local_workflow_path(const Node& uses);

/// The `action.yml` or `action.yaml` of a directory, or null.
const File* action_file(const Repo& repo, std::string_view directory);

}  // namespace seamlint::ci
