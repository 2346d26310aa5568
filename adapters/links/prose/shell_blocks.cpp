#include "adapters/links/prose/shell_blocks.h"

#include <algorithm>

#include "adapters/core/formats/command_effects.h"
#include "adapters/core/formats/regex.h"
#include "adapters/sources/ci/limits.h"
#include "adapters/sources/ci/script.h"
#include "adapters/sources/git/removals.h"
#include "adapters/sources/manifest/manifest.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::prose {
namespace {

using shell::Text;

Text script_text(const CodeBlock& block) {
  const auto has_prompt = [](Span line) { return trim(line.text()).starts_with("$ "); };
  const bool is_session = std::ranges::any_of(block.lines, has_prompt);
  Text script;
  bool goes_on = false;
  bool is_after_clone = false;
  for (const Span line : block.lines) {
    if (is_session && !goes_on && !has_prompt(line)) continue;
    const std::string_view code = without_prefix(trim(line.text()), "$ ");
    goes_on = code.ends_with('\\');
    // The clone is this tree.
    const bool enters_clone =
        is_after_clone && code.starts_with("cd ") && !contains(code, "/") && !contains(code, "&&");
    is_after_clone = code.starts_with("git clone");
    if (enters_clone || code.empty()) continue;
    script.append(Text::of(code, line.source->span_of(code)));
    script.append(Text::of("\n", line));
  }
  return script;
}

bool has_line(const CodeBlock& block, const Regex& pattern) {
  return std::ranges::any_of(block.lines, [&](Span line) { return pattern.is_found_in(line.text()); });
}

/// Whether it enters a folder that this tree lacks, such as that of the reader's new project.
bool leaves_tree(Span line) {
  static const Regex enters(R"(^\s*(?:\$ )?cd (\w[\w.-]*)/?\s*$)");
  const auto found = enters.find(line.text());
  const Repo& repo = repo_of(line);
  return !found.empty() && !repo.has_directory(found[1]) &&
         !repo.has_directory(join_path(parent_path(line.path()), found[1]));
}

WrittenPath placed(Span span, std::string_view text) {
  const Repo& repo = repo_of(span);
  for (std::string_view folder = span.path(); !folder.empty();) {
    folder = parent_path(folder);
    WrittenPath path = WrittenPath::from(span, text, folder);
    if (path.exists() == Truth::yes) return path;
  }
  // A text about several packages gives their files from a package's folder.
  const std::string ending = fmt::format("/{}", text);
  for (const File* file : repo.files_named(file_name(text))) {
    const std::string_view folder = without_suffix(file->path(), ending);
    if (folder != file->path() && !text.starts_with('.') && !manifest::manifests_in(repo, folder).empty())
      return WrittenPath::from(span, text, folder);
  }
  WrittenPath beside = WrittenPath::from(span, text, parent_path(span.path()));
  const bool may_have_been_beside =
      beside.exists() == Truth::no && repo.has_directory(parent_path(*beside.path));
  return may_have_been_beside && git::removal_of(repo, *beside.path) ? beside
                                                                     : WrittenPath::from(span, text, "");
}

}  // namespace

const std::vector<ci::Command>& ShellBlock::commands() const {
  return parsed.get([&]() -> std::vector<ci::Command> {
    if (is_elsewhere) return {};
    const File& file = file_of(written->lines.front());
    const std::string_view folder = parent_path(file.path());
    const bool is_local = to_lower(file_name(file.path())).starts_with("readme") && folder != ".github";
    ci::Context context{.directory = ci::Directory::in_tree(is_local ? folder : "")};
    const Text script = script_text(*written);
    // A block may as well hold output or prose, which is no cause for a notice.
    if (shell::parse_script(script.value).is_garbled) return {};
    try {
      return ci::run_script(file.repo(), script, context).items;
    } catch (const ci::OverBudget&) {
      file.repo().notice(
          {file.whole(), "its commands are not checked: the scripts of the repository expand to too much"});
      return {};
    }
  });
}

ShellBlocks::ShellBlocks(const File& file) {
  static const Regex clone(R"(\b(git|gh repo) clone\b)");
  bool follows_clone = false;
  bool was_clone = false;
  bool is_elsewhere = false;
  for (const CodeBlock& block : outline_of(file).blocks) {
    const bool is_clone = has_line(block, clone);
    follows_clone = follows_clone || is_clone;
    is_elsewhere =
        !is_clone && (is_elsewhere || (!was_clone && std::ranges::any_of(block.lines, leaves_tree)));
    was_clone = is_clone;
    if (!block.lines.empty()) all.push_back({&block, follows_clone, is_elsewhere});
  }
}

std::vector<WrittenPath> named_paths(const ProseFile& document) {
  static const Regex path(R"([\w.][\w.-]*(/[\w.-]+)*/[\w.-]*\w\.[A-Za-z]\w*)");
  // Most blocks run no script, and are not worth parsing.
  static const Regex runs_script(
      R"(^\s*(\$ )?(\w+=\S* )*(sudo |uv run )?((python3?|node|bash|sh|source) )?[\w.-]+/[\w./-]+(\s|$))");
  std::vector<WrittenPath> paths;
  for (const Span span : document.outline().code_spans) {
    if (path.matches_whole(span.text())) paths.push_back(placed(span, span.text()));
  }
  for (const ShellBlock& block : document.file->get<ShellBlocks>().all) {
    if (!has_line(*block.written, runs_script)) continue;
    for (const ci::Command& command : block.commands()) {
      if (command.program == "cd") break;
      const std::optional<Text> script = shell::script_of(command);
      if (script && script->is_known() && contains(script->value, "/") && !script->value.ends_with('/') &&
          script->origin())
        paths.push_back(placed(script->origin(), script->value));
    }
  }
  return paths;
}

}  // namespace seamlint::prose
