#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/driver/product.h"
#include "cli/driver/project.h"
#include "cli/driver/report.h"

namespace seamlint::driver {

struct TestRequest {
  /// Case files, or folders of them. If empty, the project's folders of lints, or else its scope.
  std::vector<std::string> paths;
  /// Globs over the names of cases, without `.txtar`.
  std::vector<std::string> only;
  /// Whether to rewrite the expectations that do not hold.
  bool updates = false;
  /// Whether a case that needs a missing tool fails.
  bool forbids_skipping = false;
  /// If set, what it makes of each case's report is printed.
  std::function<std::string(const Report&)> show;
};

/// Runs cases with the project's lints, and prints how they went. Throws `Error` if there is no case.
ExitStatus run_cases(const Project& project, const TestRequest& request);

}  // namespace seamlint::driver
