#include "adapters/sources/docker/context.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

struct IgnoreRules {
  explicit IgnoreRules(const File& file) : list(file.text(), GlobDialect::dockerignore) {}

  IgnoreList list;
};

/// The first `count` components of `path`, or all of it.
std::string_view first_components(std::string_view path, std::size_t count) {
  std::size_t end = std::string_view::npos;
  while (count-- > 0 && (end = path.find('/', end + 1)) != std::string_view::npos) {
  }
  return path.substr(0, end);
}

/// The part of `path` that `pattern` must match, if it matches at all.
std::string_view candidate_part(const Glob& pattern, std::string_view path) {
  if (contains(pattern.text(), "**")) return path;
  return first_components(path, std::ranges::count(pattern.text(), '/') + 1);
}

/// Whether `pattern` may match something in `path`, if that turns out to be a folder.
bool may_match_below(const Glob& pattern, std::string_view path) {
  const std::string_view text = without_prefix(without_prefix(pattern.text(), "./"), "/");
  const std::string_view start = first_components(text, std::ranges::count(path, '/') + 1);
  if (contains(start, "**")) return extension(path).empty() && path.starts_with(pattern.literal_prefix());
  return start != text && Glob(start, GlobDialect::dockerignore).matches(path);
}

}  // namespace

std::optional<Context> Context::of(const Build& build) {
  if (!build.context.path || build.context.exists != Truth::yes) return std::nullopt;
  Context context;
  context.repo_ = build.repo;
  context.directory_ = *build.context.path;
  if (build.is_git_context) return context;
  if (build.file.path) context.ignore_file_ = build.repo->find(*build.file.path + ".dockerignore");
  if (context.ignore_file_ == nullptr) {
    context.ignore_file_ = build.repo->find(context.repo_path(".dockerignore"));
  }
  if (context.ignore_file_ != nullptr && !build.is_ignore_file_unknown) {
    context.rules_ = &context.ignore_file_->get<IgnoreRules>().list;
  }
  return context;
}

std::optional<Context> Context::of(const Input& input) {
  return input.is_literal_context_path() ? of(*input.step->stage->build) : std::nullopt;
}

std::string Context::repo_path(std::string_view path) const { return join_path(directory_, path); }

std::string Context::identity() const {
  return rules_ != nullptr ? directory_ + '\0' + ignore_file_->path() : directory_;
}

Truth Context::has(std::string_view path) const {
  return path.empty() ? Truth::yes : repo_->exists(repo_path(path));
}

const File* Context::find(std::string_view path) const {
  const File* file = repo_->find(repo_path(path));
  return file != nullptr && !ignores(path) ? file : nullptr;
}

std::optional<Span> Context::exclusion_of(std::string_view path) const {
  const IgnoreList::Rule* rule = rules_ != nullptr && !path.empty() ? rules_->excluding_rule(path) : nullptr;
  const bool has_survivor = rule != nullptr && !for_each_file(path, [](auto, const auto&) { return false; });
  if (rule == nullptr || has_survivor) return std::nullopt;
  const auto restores_part = [&](const IgnoreList::Rule& later) {
    return later.is_negated && later.line > rule->line && may_match_below(later.glob, path);
  };
  if (has(path) != Truth::yes && std::ranges::any_of(rules_->rules(), restores_part)) return std::nullopt;
  return ignore_file_->span_of(trim(ignore_file_->line(rule->line)));
}

bool Context::for_each_file(std::string_view path,
                            const std::function<bool(std::string_view, const File&)>& visit) const {
  if (const File* file = find(path)) return visit(path, *file);
  return std::ranges::all_of(repo_->files_under(repo_path(path)), [&](const File* file) {
    if (!is_within(file->path(), directory_)) return true;
    const std::string_view relative = relative_path(file->path(), directory_);
    return ignores(relative) || visit(relative, *file);
  });
}

std::vector<std::string> Context::matches(std::string_view pattern) const {
  const Glob glob(pattern, GlobDialect::dockerignore);
  const std::string prefix =
      directory_.empty() ? glob.literal_prefix() : directory_ + "/" + glob.literal_prefix();
  const std::span<const File* const> files = repo_->files();
  const auto path_of = [](const File* file) -> const std::string& { return file->path(); };
  std::vector<std::string> found;
  auto next = std::ranges::lower_bound(files, prefix, {}, path_of);
  while (next != files.end() && (*next)->path().starts_with(prefix)) {
    const std::string_view path = relative_path((*next)->path(), directory_);
    const std::string_view part = candidate_part(glob, path);
    if (glob.matches(part)) found.emplace_back(part);
    // A directory is judged once, however many files it holds. `0` is the character after `/`.
    next = part == path ? next + 1 : std::ranges::lower_bound(files, repo_path(part) + '0', {}, path_of);
  }
  return found;
}

std::string_view matched_part(const Glob& pattern, std::string_view path) {
  const std::string_view part = candidate_part(pattern, path);
  return pattern.matches(part) ? part : std::string_view();
}

std::string guess_context(const Build& build) {
  std::vector<std::string_view> sources;
  for (const Stage* stage : build.stages()) {
    for (const Step& step : stage->steps) {
      for (const Input& input : step.inputs) {
        if (input.is_literal_context_path() && !input.path.empty()) sources.push_back(input.path);
      }
    }
  }
  std::string_view directory = parent_path(*build.file.path);
  std::string_view best = directory;
  for (std::ptrdiff_t most = 0;; directory = parent_path(directory)) {
    const auto count = std::ranges::count_if(sources, [&](std::string_view source) {
      return build.repo->exists(join_path(directory, source)) == Truth::yes;
    });
    if (count > most) {
      most = count;
      best = directory;
    }
    if (directory.empty()) return std::string(best);
  }
}

}  // namespace seamlint::docker
