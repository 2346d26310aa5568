#include <algorithm>

#include "base/embedded.h"
#include "base/json_writer.h"
#include "base/strings_of.h"
#include "base/text.h"
#include "cli/driver/describe.h"
#include "cli/driver/rows.h"
#include "cli/driver/selection.h"

namespace seamlint::driver {
namespace {

struct ListedLint {
  const engine::Lint* lint;
  std::string_view command;
  /// After the settings for all paths; `off` if it does not run.
  std::string_view level;
};

std::string_view command_of(const LintFile& file) {
  if (file.is_for_semver()) return "semver";
  return file.compiled().starts_at("Repo") ? "check" : "check --since";
}

std::vector<ListedLint> listed_lints(const Project& project, const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) project.library().require(pattern);
  std::vector<const LintFile*> files;
  for (const LintFile* file : project.library().lints()) {
    const auto names_it = [&](const std::string& pattern) { return names_lint(pattern, file->id); };
    if (patterns.empty() || std::ranges::any_of(patterns, names_it)) files.push_back(file);
  }
  std::vector<ListedLint> listed(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    const std::optional<ActiveLint> active = activate(*files[i], {}, project.settings());
    listed[i] = {&files[i]->compiled(), command_of(*files[i]), active ? name_of(active->severity()) : "off"};
  });
  return listed;
}

std::string printable_lines(std::string_view text) {
  return join(strings_of(split_lines(text), printable_line), "\n") + "\n";
}

std::string lints_as_text(const std::vector<ListedLint>& lints) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(lints.size());
  for (const auto& [lint, command, level] : lints) {
    rows.push_back(
        {lint->id(), std::string(level), std::string(command), printable(summary_of(lint->description()))});
  }
  return aligned(rows);
}

std::string lints_as_json(const std::vector<ListedLint>& lints) {
  JsonWriter json(JsonWriter::Layout::indented);
  json.begin_array();
  for (const auto& [lint, command, level] : lints) {
    json.begin_object().string("id", lint->id()).string("severity", level).string("command", command);
    if (lint->bump()) json.string("bump", name_of(*lint->bump()));
    json.string("summary", summary_of(lint->description())).string("description", lint->description());
    json.string("path", lint->source().path()).key("options").begin_array();
    for (const engine::LintOption& option : lint->options()) {
      json.begin_object().string("name", option.name).string("type", option.type);
      json.string("default", option.default_value).string("description", option.description).end_object();
    }
    json.end_array().end_object();
  }
  return json.end_array().text() + "\n";
}

/// The files and the report that the manual shows for a built-in lint, after a blank line; empty if it has
/// none.
std::string_view example_of(std::string_view id) {
  const auto pages = embedded_files(fmt::format("docs/lints/{}.md", before(id, "/")));
  if (pages.empty()) return {};
  const std::string_view section = before(after(pages[0].text, fmt::format("\n## {}\n", id)), "\nSeverity: ");
  const std::size_t start = section.find("\n\nExample:\n");
  return start == std::string_view::npos ? "" : section.substr(start, section.rfind("```") + 3 - start);
}

std::string page_of(const ListedLint& listed, std::string_view example = {}) {
  const engine::Lint& lint = *listed.lint;
  const std::string_view description = trim(lint.description());
  const std::string_view summary = before(description, "\n\n");
  std::string page = fmt::format("{}{}{}\n\nSeverity: {}. ", summary, example,
                                 description.substr(summary.size()), listed.level);
  if (lint.bump()) page += fmt::format("Bump: {}. ", name_of(*lint.bump()));
  page += fmt::format("Run by `seamlint {}`.\n", listed.command);
  if (!lint.options().empty()) page += "\nOptions:\n\n";
  for (const engine::LintOption& option : lint.options()) {
    page += fmt::format("- `{}: {}{}{}`{}{}\n", option.name, option.type,
                        option.default_value.empty() ? "" : " = ", option.default_value,
                        option.description.empty() ? "" : ": ", option.description);
  }
  return page;
}

std::string lints_as_markdown(const std::vector<ListedLint>& lints) {
  std::string text = "# Lints\n";
  std::string_view group;
  for (const ListedLint& listed : lints) {
    const std::string_view own_group = before(listed.lint->id(), "/");
    if (own_group != group) text += fmt::format("\n## {}\n", group = own_group);
    text += fmt::format("\n### {}\n\n{}", listed.lint->id(), page_of(listed));
  }
  return printable_lines(text);
}

}  // namespace

std::string list_lints(const Project& project, const std::vector<std::string>& patterns,
                       std::string_view format) {
  const std::vector<ListedLint> lints = listed_lints(project, patterns);
  return format == "json"       ? lints_as_json(lints)
         : format == "markdown" ? lints_as_markdown(lints)
                                : lints_as_text(lints);
}

std::string explain_lint(const Project& project, std::string_view id) {
  const LintFile* file = project.library().find(id);
  if (file == nullptr) throw Error(fmt::format("unknown lint `{}`", id), project.library().suggest(id));

  std::string_view query = trim(file->file->source().text());
  if (query.starts_with(R"(""")")) query = trim(after(query.substr(3), R"(""")"));
  const std::string_view example = file->library == &LintLibrary::built_in() ? example_of(id) : "";
  std::string page =
      fmt::format("# {}\n\n{}\nThe query, from `{}`:\n\n```graphql\n{}\n", id,
                  page_of(listed_lints(project, {file->id})[0], example), file->file->source().path(), query);
  for (const engine::syntax::Fragment* fragment : file->compiled().shared_fragments()) {
    page += fmt::format("\n{}\n", fragment->span.text());
  }

  return printable_lines(page) + "```\n";
}

}  // namespace seamlint::driver
