#include "cli/driver/policy.h"

#include "base/disk.h"
#include "base/text.h"
#include "cli/driver/settings/layers.h"

namespace seamlint::driver {

Policy::Policy(const std::filesystem::path& file, const std::vector<std::string>& more_lint_folders)
    : settings_(file.empty() ? Settings() : load_policy_settings(file)), library_(&LintLibrary::built_in()) {
  for (const Written& folder : settings_.lint_folders) {
    if (!std::filesystem::is_directory(folder.text)) {
      throw Error(Diagnostic{folder.span, fmt::format("there is no folder `{}`", folder.text),
                             "the path starts at this file's folder"});
    }
    library_.add_folder(SteeringFiles(existing_path(folder.text)), "", folder.text);
  }
  for (const std::string& folder : more_lint_folders)
    library_.add_folder(SteeringFiles(existing_path(folder)), "", folder);
  library_.check_added();
  if (!library_.problems().empty()) throw Error(library_.problems().front());
  check_lint_settings(settings_, library_);
  for (const LintFile* lint : library_.lints()) {
    if (settings_.enforces(lint->id)) library_.protect(*lint);
  }
}

void check_lint_settings(const Settings& settings, const LintLibrary& library) {
  for (const auto* patterns : {&settings.select, &settings.ignore, &settings.enforce}) {
    for (const Written& pattern : *patterns) library.require(pattern.text, pattern.span);
  }
  for (const LintSetting& setting : settings.lints) {
    library.require(setting.pattern.text, setting.pattern.span);
    if (setting.options.empty()) continue;
    try {
      for (const LintFile* lint : library.lints()) {
        if (!lint->is_broken && names_lint(setting.pattern.text, lint->id))
          lint->compiled().check_options(setting.options);
      }
    } catch (const Error& error) {
      throw Error(Diagnostic{setting.pattern.span, error.what(), error.help()});
    }
  }
}

}  // namespace seamlint::driver
