#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "cli/driver/report.h"

namespace seamlint::editor {

/// The lint that reports a file which does not parse.
inline constexpr std::string_view syntax_lint = "repo/file-unreadable";

/// Keeps a file that does not parse for a moment from raising findings, in itself and elsewhere.
class HalfTypedFiles {
 public:
  /// Takes out of `report` what came with the edits that broke a file, for as long as that stays broken.
  /// `shown` is the report before the edits to `edited`.
  void hide_effects(driver::Report& report, const driver::Report& shown, const std::set<std::string>& edited);

 private:
  /// For each broken file, the lints and files of the findings that it caused.
  std::map<std::string, std::set<std::pair<std::string, std::string>>> caused_;
};

}  // namespace seamlint::editor
