#include "adapters/links/commands/write_index.h"

#include <algorithm>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/written_path.h"
#include "adapters/sources/tasks/task.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::commands {
namespace {

using Kind = shell::Write::Kind;

constexpr std::size_t max_pattern_length = 4096;

/// What follows the last `..`, below a folder that is not known.
std::string below_unknown_folder(std::string_view word) {
  const std::optional<std::string> rest = resolve_path("", without_prefix(after_last(word, "../"), "/"));
  return fmt::format("{}{}{}", unknown_text, rest.value_or("").empty() ? "" : "/", rest.value_or(""));
}

std::vector<std::string> patterns_of(const Text& path, const ci::Directory& directory, Kind kind) {
  auto [start, word] = directory.start_of(path);
  if (std::optional<std::string> from_top = ci::path_from_top(path)) {
    start = directory.top();
    word = std::move(*from_top);
  }
  std::ranges::replace_if(word, [](char c) { return c == '*' || c == '?'; }, Text::unknown_mark);
  if (word.size() > max_pattern_length) return {};
  // A container may have a folder of the tree mounted anywhere.
  if (word.starts_with('/') && kind == Kind::given) return {below_unknown_folder(file_name(word))};
  if (word.starts_with('/') || word.starts_with('~')) return {};
  if (before(word, "/") == unknown_text && path.value.starts_with(unknown_text))
    return {below_unknown_folder(after(word, "/"))};
  std::vector<std::string> patterns;
  const std::vector<std::string> bases = start.candidates();
  for (const std::string& base : bases) {
    if (const auto resolved = resolve_path(base, word)) patterns.push_back("/" + *resolved);
  }
  if (bases.empty()) patterns.push_back(below_unknown_folder(word));
  return patterns;
}

/// Whether a pattern spells out more than slashes and a suffix.
bool is_narrow(std::string_view pattern) {
  return std::ranges::any_of(without_suffix(pattern, extension(pattern)), is_word_char);
}

/// Of a write whose pattern is `path` itself, or an absent folder above it.
Bearing bearing_of_match(const PlacedWrite& write, bool is_path_itself) {
  if (!is_narrow(write.pattern)) return write.kind == Kind::folder ? Bearing::anywhere : Bearing::none;
  if (write.kind == Kind::given) return is_known(file_name(write.pattern)) ? Bearing::given : Bearing::none;
  if (write.kind == Kind::empty_folder && !is_path_itself) return Bearing::near;
  return is_known(write.pattern) ? Bearing::writes : Bearing::fits;
}

/// `path` and `absent`, its first part that the tree lacks, start with `/`.
Bearing bearing_of(const PlacedWrite& write, std::string_view path, std::string_view absent) {
  const std::string_view pattern = write.pattern;
  for (std::string_view part = path; part.size() >= absent.size(); part = parent_path(part)) {
    if (tasks::may_match(pattern, part)) return bearing_of_match(write, part == path);
  }
  if (pattern.starts_with('/') && is_within(pattern, absent)) {
    // What is written inside a folder makes the folder, but none of its neighbours.
    if (!is_within(pattern, path)) return write.kind == Kind::given ? Bearing::none : Bearing::near;
    return write.kind == Kind::given ? Bearing::given : Bearing::writes;
  }
  if (pattern == "/") return write.kind == Kind::folder ? Bearing::anywhere : Bearing::none;
  if (pattern == parent_path(path) && write.kind == Kind::given) return Bearing::given;
  if (write.kind != Kind::folder || !is_within(path, pattern)) return Bearing::none;
  return pattern == parent_path(path) ? Bearing::fits : Bearing::near;
}

}  // namespace

void WriteIndex::add(const Command& command, const PlacedWrite& model) {
  const shell::Effects effects = commands::effects_of(command);
  const bool is_action = command.kind == Command::Kind::action;
  for (std::size_t index = 0; index < effects.writes.size(); ++index) {
    // The shell opens the targets of redirects, which come first, before the program enters any folder.
    const ci::Directory& directory = is_action                          ? command.context.step->workspace
                                     : index < command.redirects.size() ? command.shell_directory
                                                                        : command.context.directory;
    add(effects.writes[index].kind, effects.writes[index].path, directory, model);
  }
}

void WriteIndex::add(Kind kind, const Text& path, const ci::Directory& directory, PlacedWrite model) {
  model.kind = kind;
  model.span = path.written;
  if (!model.span) return;
  for (std::string& pattern : patterns_of(path, directory, kind)) {
    model.pattern = std::move(pattern);
    add(model);
  }
}

void WriteIndex::add(PlacedWrite write) {
  if (write.kind != Kind::folder && !is_narrow(write.pattern)) return;
  bool has_name = false;
  for (const std::string_view name : split(write.pattern, '/')) {
    if (name.empty() || !is_known(name)) continue;
    by_name_[std::string(name)].push_back(writes_.size());
    has_name = true;
  }
  if (!has_name) by_name_[""].push_back(writes_.size());
  writes_.push_back(std::move(write));
}

void WriteIndex::find(const Repo& repo, std::string_view path,
                      const std::function<void(const PlacedWrite&, Bearing)>& visit) const {
  const std::string rooted = fmt::format("/{}", path);
  const std::string absent = fmt::format("/{}", first_absent_part(repo, path));
  std::vector<std::size_t> candidates;
  for (const std::string_view name : split(rooted, '/')) {
    if (const auto found = by_name_.find(std::string(name)); found != by_name_.end())
      add_all(candidates, found->second);
  }
  sort_unique(candidates);
  for (const std::size_t index : candidates) {
    const Bearing bearing = bearing_of(writes_[index], rooted, absent);
    if (bearing != Bearing::none) visit(writes_[index], bearing);
  }
}

shell::Effects effects_of(const Command& command) {
  if (command.kind == Command::Kind::shell) return shell::effects_of(command, command.redirects);
  const ci::Step* step = command.context.step;
  // The steps of a composite action are read on their own.
  if (command.kind == Command::Kind::hook || is_composite(*step)) return {.is_listed = true};
  shell::Invocation call;
  call.program = step->action;
  call.word = Text::of("", command.span());
  for (const ci::Variable& input : step->inputs) {
    for (const Text& line : split_text(input.value, "\n")) {
      call.arguments.push_back(Text::of(fmt::format("--{}={}", input.name, trim(line.value)), line.written));
    }
  }
  shell::Effects effects = shell::effects_of(call);
  // An action may unpack itself into a folder of its own name.
  if (!effects.is_listed && !step->local_action)
    effects.writes.push_back(
        {Kind::given, Text::of(below_unknown_folder(file_name(step->action)), command.span())});
  return effects;
}

}  // namespace seamlint::commands
