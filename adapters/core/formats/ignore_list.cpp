#include <utility>

#include "adapters/core/formats/glob.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// Git keeps leading spaces, and a trailing one after a backslash.
std::string_view trim_git_rule(std::string_view line) {
  while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
  return line;
}

}  // namespace

IgnoreList::IgnoreList(std::string_view text, GlobDialect dialect) : dialect_(dialect) {
  const bool is_docker = dialect == GlobDialect::dockerignore;
  std::uint32_t number = 0;
  for (std::string_view line : split_lines(text)) {
    ++number;
    if (line.starts_with('#')) continue;
    line = is_docker ? trim(line) : trim_git_rule(without_suffix(line, "\r"));
    const bool is_negated = line.starts_with('!');
    if (is_negated) line = is_docker ? trim(line.substr(1)) : line.substr(1);
    if (line.empty()) continue;
    Glob glob(line, dialect);
    if (is_docker && glob.is_odd()) {
      if (!is_negated) continue;
      glob = Glob("**", dialect);
    }
    rules_.push_back({std::move(glob), is_negated, number});
  }
}

const IgnoreList::Rule* IgnoreList::last_match(std::string_view path, bool is_directory) const {
  for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule) {
    const bool fits = dialect_ == GlobDialect::dockerignore ? rule->glob.covers(path)
                                                            : rule->glob.matches(path, is_directory);
    if (fits) return &*rule;
  }
  return nullptr;
}

const IgnoreList::Rule* IgnoreList::excluding_rule(std::string_view path, bool is_directory) const {
  const auto excluding = [](const Rule* rule) {
    return rule != nullptr && !rule->is_negated ? rule : nullptr;
  };
  if (dialect_ != GlobDialect::dockerignore) {
    for (auto slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/', slash + 1)) {
      if (const Rule* rule = excluding(last_match(path.substr(0, slash), true))) return rule;
    }
  }
  return path.empty() ? nullptr : excluding(last_match(path, is_directory));
}

}  // namespace seamlint
