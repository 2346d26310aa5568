#include "adapters/sources/docker/layout.h"

#include <algorithm>
#include <set>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

/// Stages that each copy the one before twice would otherwise double the list again and again.
constexpr std::size_t max_placements = 20000;
/// Each `RUN` that removes files is compared with all placements.
constexpr std::size_t max_removals = 100;

bool is_unpacked(const Input& input, std::string_view source) {
  const Instruction& instruction = *input.step->instruction;
  if (instruction.keyword != "ADD") return false;
  if (instruction.flag("unpack") != nullptr && !instruction.has_switch("unpack")) return false;
  return contains(file_name(source), ".tar") ||
         is_one_of(extension(source), {".tbz", ".tbz2", ".tgz", ".txz", ".tzst"});
}

/// `**` spans directories only with `--parents`.
std::string pattern_of(const Input& input) {
  std::string pattern = input.path;
  if (input.step->instruction->has_switch("parents")) return pattern;
  const auto are_stars = [](char left, char right) { return left == '*' && right == '*'; };
  pattern.erase(std::ranges::unique(pattern, are_stars).begin(), pattern.end());
  return pattern;
}

/// The patterns of its `--exclude` flags, one on each line. None if one is not known.
std::string excluded_patterns(const Input& input) {
  std::string patterns;
  for (const Flag& flag : input.step->instruction->flags) {
    if (flag.name == "exclude") patterns += flag.value + '\n';
  }
  return is_known(patterns) && !contains(patterns, "$") ? patterns : "";
}

/// The paths and patterns that a step surely hands to `rm`.
std::vector<std::string> removed_paths(const Step& step) {
  if (!contains(step.instruction->text, "rm") && step.instruction->heredocs.empty()) return {};
  std::vector<std::string> paths;
  for (const Command& command : commands_of(step)) {
    if (command.program != "rm" || command.is_conditional) continue;
    for (const shell::Text& operand : command.command_line().operands) {
      std::string path = image_path(command.directory, operand.value);
      if (is_known(path) && !is_one_of(file_name(operand.value), {".", ".."}) && !operand.value.empty()) {
        paths.push_back(std::move(path));
      }
    }
  }
  return paths;
}

/// What `rm` takes away for one operand. A shell's `*` passes over names that start with a dot.
std::string removal_patterns(std::string_view path) {
  const std::string kept = fmt::format("!/{}\n", join_path(parent_path(path), ".*"));
  return fmt::format("/{}\n{}", path, file_name(path).starts_with('*') ? kept : "");
}

bool may_overlap(std::string_view pattern, std::string_view destination) {
  const std::size_t wildcard = pattern.find_first_of("*?[");
  const std::string_view fixed =
      wildcard == std::string_view::npos ? pattern : parent_path(pattern.substr(0, wildcard));
  return is_within(fixed, destination) || is_within(destination, fixed);
}

}  // namespace

std::optional<Placement> part_within(const Placement& placement, std::string_view path) {
  if (is_within(placement.destination, path)) return placement;
  if (!is_within(path, placement.destination)) return std::nullopt;
  Placement part = placement;
  part.source = join_path(placement.source, relative_path(path, placement.destination));
  part.destination = path;
  return part;
}

Layout::Layout(const Stage& stage) : stage_(stage), context_(Context::of(*stage.build)) {
  if (stage.parent != nullptr) inherited_ = ImageFiles::of(*stage.parent).placements();
  for (const Step& step : stage.steps) {
    for (const Input& input : step.inputs) place_input(input);
    remove_files(step);
  }
}

ImageFiles Layout::before(std::size_t index) const {
  std::vector<const Placement*> placements = inherited_;
  for (const Own& own : own_) {
    if (own.is_mount ? own.made_at != index : own.made_at >= index) continue;
    (own.replaced ? placements[*own.replaced] : placements.emplace_back()) = &own.placement;
  }
  return ImageFiles(std::move(placements));
}

void Layout::place_input(const Input& input) {
  const bool is_from_context = input.kind == Input::Kind::context;
  if (!is_known(input.path) || (is_from_context && !context_)) {
    add(input,
        {.destination = input.destination, .source = is_from_context ? std::string(unknown_text) : ""});
  } else if (is_from_context) {
    place_from_context(input);
  } else if (input.kind == Input::Kind::stage) {
    place_from_stage(input);
  } else if (input.kind == Input::Kind::heredoc && is_directory(input)) {
    add(input, {.destination = join_path(input.destination, input.path)});
  } else {
    add(input, {.destination = input.destination});
  }
}

void Layout::place_from_context(const Input& input) {
  const auto sources = input.is_pattern() ? context_->matches(pattern_of(input)) : std::vector{input.path};
  for (const std::string& source : sources) {
    if (is_unpacked(input, source)) {
      add(input, {.destination = input.destination});
    } else if (context_->has(source) != Truth::yes) {
      place_missing(input);
    } else {
      const bool is_file = context_->repo().find(context_->repo_path(source)) != nullptr;
      for (std::string& destination : destinations(input, source, is_file)) {
        const Placement whole{.destination = std::move(destination), .context = &*context_, .source = source};
        add(input, without(whole, excluded_patterns(input), ""));
      }
    }
  }
}

/// What is not tracked may be made before the build, as a file or as a directory.
void Layout::place_missing(const Input& input) {
  for (std::string& destination : destinations(input, input.path, !extension(input.path).empty())) {
    add(input, {.destination = std::move(destination)});
  }
}

void Layout::place_from_stage(const Input& input) {
  const ImageFiles files = ImageFiles::of(*input.stage);
  std::set<std::string, std::less<>> sources;
  if (input.is_pattern()) {
    const Glob glob(pattern_of(input), GlobDialect::dockerignore);
    files.for_each(parent_path(glob.literal_prefix()), [&](const ImageFile& file) {
      if (const auto part = matched_part(glob, file.path); !part.empty()) sources.emplace(part);
      return true;
    });
  } else {
    sources.insert(input.path);
  }
  for (const std::string& source : sources) {
    for (const std::string& destination : destinations(input, source, files.find(source).has_value())) {
      for (const Placement* whole : files.placements()) {
        std::optional<Placement> part = part_within(*whole, source);
        if (!part) continue;
        const std::string below(relative_path(part->destination, source));
        part->destination = join_path(destination, below);
        add(input, without(std::move(*part), excluded_patterns(input), below));
      }
    }
  }
  if (!has_closed_files(*input.stage)) add(input, {.destination = input.destination});
}

std::vector<std::string> Layout::destinations(const Input& input, std::string_view source,
                                              bool is_file) const {
  if (input.is_mount) return {input.destination};
  if (input.step->instruction->has_switch("parents")) {
    const std::string pivot =
        contains(input.text, "/./") ? image_path("", seamlint::before(input.text, "/./")) : "";
    return {join_path(input.destination, is_within(source, pivot) ? relative_path(source, pivot) : source)};
  }
  if (!is_file) return {input.destination};
  std::string inside = join_path(input.destination, file_name(source));
  if (is_directory(input)) return {std::move(inside)};
  const bool is_named_as_file =
      file_name(input.destination) == file_name(source) || extension(input.destination).size() > 2;
  if (is_named_as_file) return {input.destination};
  // The base image or a `mkdir` may have made a directory of that name.
  return {input.destination, std::move(inside)};
}

bool Layout::is_directory(const Input& input) const {
  const auto lies_inside = [&](const std::string& path) { return is_within(path, input.destination); };
  return input.is_into_directory || std::ranges::any_of(stage_.config.directories, lies_inside);
}

void Layout::add(const Input& input, Placement placement) {
  if (own_.size() > max_placements) return;
  if (own_.size() == max_placements) placement = {.source = std::string(unknown_text)};
  placement.step = input.step;
  own_.push_back({std::move(placement), input.step->index, input.is_mount});
}

void Layout::remove_files(const Step& step) {
  const std::vector<std::string> paths = removed_paths(step);
  if (paths.empty() || ++removal_count_ > max_removals) return;
  const ImageFiles files = before(step.index + 1);
  for (std::size_t at = 0; at < files.placements().size() && own_.size() < max_placements; ++at) {
    const Placement& placement = *files.placements()[at];
    if (placement.context == nullptr) continue;
    std::string patterns;
    for (const std::string& path : paths) {
      if (may_overlap(path, placement.destination)) patterns += removal_patterns(path);
    }
    if (patterns.empty()) continue;
    own_.push_back({.placement = without(placement, patterns, placement.destination),
                    .made_at = step.index,
                    .replaced = at});
  }
}

Placement Layout::without(Placement placement, const std::string& patterns, std::string_view seen_as) {
  if (patterns.empty() || placement.context == nullptr || own_.size() >= max_placements) return placement;
  placement.omission =
      &omissions_.emplace_back(Omission{patterns, IgnoreList(patterns, GlobDialect::dockerignore),
                                        placement.source, std::string(seen_as), placement.omission});
  return placement;
}

}  // namespace seamlint::docker
