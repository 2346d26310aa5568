#include "adapters/sources/manifest/shipping/setuptools_data.h"

#include "adapters/sources/manifest/python/setuptools.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {

const Node& any_setuptools_setting(const PythonProject& project, std::string_view key) {
  const Node& modern = project.tool("setuptools")[replace_all(key, "_", "-")];
  return modern ? modern : setuptools_setting(project, key);
}

std::vector<SdistRule> sdist_rules(const PythonProject& project) {
  std::vector<SdistRule> rules;
  const File* file = project.repo().find(join_path(project.directory, "MANIFEST.in"));
  if (file == nullptr) return rules;
  std::vector<std::string_view> words;
  for (const std::string_view line : split_lines(file->text())) {
    const std::string_view code = trim(before(line, "#"));
    for (const std::string_view word : split_words(without_suffix(code, "\\"))) words.push_back(word);
    if (code.ends_with('\\') || words.empty()) continue;

    const std::string_view verb = words[0];
    const bool is_recursive = verb.starts_with("recursive-") && words.size() > 1;
    const bool takes_folders = is_one_of(verb, {"graft", "prune"});
    const std::string folder = is_recursive                  ? fmt::format("{}/**/", words[1])
                               : verb.starts_with("global-") ? "**/"
                                                             : "";
    for (std::size_t index = is_recursive ? 2 : 1; index < words.size(); ++index) {
      const auto path =
          resolve_path("", fmt::format("{}{}{}", folder, words[index], takes_folders ? "/**" : ""));
      if (!path) continue;
      rules.push_back({verb == "graft" || verb.ends_with("include"),
                       Glob(*path, GlobDialect::workspace),
                       {std::string(words[index]), file->span_of(words[index])}});
    }
    words.clear();
  }
  return rules;
}

Partial<DataPattern> data_patterns(const PythonProject& project, std::string_view key) {
  const Node& table = any_setuptools_setting(project, key);
  Partial<DataPattern> patterns{.complete = !is_computed(table)};
  for (const Node& entry : table.entries()) {
    const Partial<StatedText> listed = listed_in(entry);
    patterns.complete &= listed.complete;
    for (const StatedText& pattern : listed)
      patterns.items.push_back({entry.key == "*" ? "" : entry.key, pattern});
  }
  return patterns;
}

bool uses_setuptools(const PythonProject& project) {
  return project.build_backend.empty() ? !project.tool("poetry")
                                       : project.build_backend.starts_with("setuptools.");
}

}  // namespace seamlint::manifest
