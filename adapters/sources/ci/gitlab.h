#pragma once

#include <deque>

#include "adapters/sources/ci/model.h"

namespace seamlint::ci {

/// Adds the pipeline of `.gitlab-ci.yml` and the child pipelines that it triggers, with their legs.
void read_gitlab(const Repo& repo, std::deque<Workflow>& workflows);

}  // namespace seamlint::ci
