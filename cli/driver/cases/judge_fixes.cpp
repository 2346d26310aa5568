#include "cli/driver/cases/judge_fixes.h"

#include <fmt/format.h>

#include "adapters/core/tree/patch.h"
#include "base/text.h"
#include "cli/driver/fix/fixer.h"

namespace seamlint::driver {

std::vector<std::string> judge_fixes(const Case& test, const ProjectOptions& options,
                                     const CheckRequest& request) {
  if (test.fixed.empty() && test.fixed_unsafely.empty()) return {};
  std::vector<std::string> differences;
  CaseFiles wanted = test.files;
  for (const bool takes_unsafe : {false, true}) {
    if (takes_unsafe && test.fixed_unsafely.empty()) break;
    for (const auto& [path, bytes] : takes_unsafe ? test.fixed_unsafely : test.fixed) wanted[path] = bytes;
    LiveProject project(options, request);
    const Fixer fixer(project, takes_unsafe);
    for (const auto& [path, bytes] : wanted) {
      const std::string got =
          fixer.bytes_of(path).value_or(test.files.contains(path) ? test.files.at(path) : "");
      if (got == bytes) continue;
      differences.push_back(fmt::format("  `{}` after the {}fixes:", path, takes_unsafe ? "unsafe " : ""));
      const std::string patch = patch_between(path, bytes, got, false);
      for (const std::string_view line : split_lines(after(after(patch, "\n@@"), "\n")))
        differences.emplace_back(line);
    }
  }
  return differences;
}

}  // namespace seamlint::driver
