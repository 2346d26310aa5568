#include "adapters/api/cpp/packages/builds/make_values.h"

#include "adapters/api/cpp/packages/builds/platform.h"
#include "adapters/api/cpp/packages/naming.h"
#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// For each variable, the first value that is not for another platform.
tasks::MakeVariables first_values(const File& file) {
  static const Regex assignment(R"(^\s*(\w+)\s*[:?]*=\s*([^#]*))");
  tasks::MakeVariables values;
  const std::string text = replace_all(file.text(), "\\\n", " ");
  for (const std::string_view line : split_lines(text)) {
    const auto found = assignment.find(line);
    if (!found.empty() && !names_other_platform(found[2])) values.emplace(found[1], trim(found[2]));
  }
  return values;
}

/// Turns the functions that leave a list of files as it is into calls of a variable that does the same.
std::string with_plain_lists(std::string_view text) {
  return replace_all(replace_all(text, "$(wildcard ", "$(call same-list,"), "$(sort ", "$(call same-list,");
}

}  // namespace

MakeValues::MakeValues(const tasks::Makefile& makefile, tasks::MakeVariables settled)
    : makefile_(makefile), variables_(std::move(settled)) {
  tasks::MakeVariables firsts = first_values(*makefile.file);
  for (const auto& [name, written] : makefile.variables) {
    const std::string& value = !is_known(written) && firsts.contains(name) ? firsts[name] : written;
    if (is_known(value) && !contains(value, "$(shell")) variables_[name] = with_plain_lists(value);
  }
  variables_["same-list"] = "$(1)";
}

std::string MakeValues::expand(std::string_view text, const tasks::MakeVariables& automatic) {
  if (expanded_bytes_ > most_expanded_bytes) return std::string(unknown_text);
  std::string value = tasks::expand_make(with_plain_lists(text), variables_, automatic);
  // Many references may lead to little text.
  constexpr std::size_t least_cost = 256;
  expanded_bytes_ += value.size() + least_cost;
  return value;
}

void MakeValues::add_headers(std::string_view word, std::string_view folder, bool keeps_folders,
                             Build& build) const {
  const auto path = resolve_path(makefile_.directory, word);
  if (!path || !is_known(word) || word.find_first_of("$@%") != std::string_view::npos) {
    build.headers.complete = false;
    return;
  }
  const auto add = [&](const std::string& header) {
    if (!is_header_path(header)) return;
    const bool keeps = keeps_folders && is_within(header, makefile_.directory);
    build.headers.items.push_back(
        {header, join_path(folder, keeps ? relative_path(header, makefile_.directory) : file_name(header))});
  };
  if (!has_wildcard(*path)) return add(*path);
  const Glob pattern(*path);
  for (const File* file : makefile_.file->repo().files_under(parent_path(pattern.literal_prefix()))) {
    if (pattern.matches(file->path())) add(file->path());
  }
}

std::vector<const File*> own_makefiles(const Repo& repo, std::string_view directory, std::string_view name) {
  std::vector<const File*> own;
  for (const File* file : repo.files_named(name)) {
    if (is_within(file->path(), directory) && !is_auxiliary_path(relative_path(file->path(), directory)))
      own.push_back(file);
  }
  return own;
}

}  // namespace seamlint::cpp
