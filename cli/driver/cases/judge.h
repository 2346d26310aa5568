#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/driver/cases/case.h"
#include "cli/driver/report.h"

namespace seamlint::driver {

struct Judgement {
  /// A line for each thing that the header wants and did not get (`-`), or got and does not want (`+`).
  std::vector<std::string> differences;
  /// The values, as TOML, that would make the header agree.
  std::map<std::string, std::string> updates;
  /// Whether those values leave no difference.
  bool can_be_updated = true;
};

Judgement judge_case(const Case& test, const Report& report);

}  // namespace seamlint::driver
