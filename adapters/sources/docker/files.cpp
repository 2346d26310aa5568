#include "adapters/sources/docker/files.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/docker/layout.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

/// The path in its context that a placement puts at `path`, which lies within its destination.
std::string source_path(const Placement& placement, std::string_view path) {
  return join_path(placement.source, relative_path(path, placement.destination));
}

bool makes_no_application_files(const Command& command) {
  if (command.is_module()) return command.wrappers.size() == 1 && is_one_of(command.program, {"pip", "venv"});
  return command.wrappers.empty() &&
         is_one_of(command.program, {"addgroup", "adduser", "apk", "apt", "apt-get", "chmod", "chown",
                                     "groupadd", "mkdir", "pip", "poetry", "rm", "set", "useradd", "uv"});
}

struct Closedness {
  explicit Closedness(const Stage& stage) {
    is_closed = stage.parent != nullptr ? has_closed_files(*stage.parent) : stage.has_plain_root;
    for (auto step = stage.steps.begin(); is_closed && step != stage.steps.end(); ++step) {
      const Partial<Command>& commands = commands_of(*step);
      is_closed = commands.complete && std::ranges::all_of(commands, makes_no_application_files);
    }
  }

  bool is_closed = false;
};

}  // namespace

bool Placement::omits(std::string_view path) const {
  for (const Omission* next = omission; next != nullptr; next = next->earlier) {
    if (!is_within(path, next->source)) continue;
    const std::string seen = join_path(next->seen_as, relative_path(path, next->source));
    if (!seen.empty() && next->rules.ignores(seen)) return true;
  }
  return false;
}

std::string Placement::identity() const {
  std::string text = source + '\0' + context->identity();
  for (const Omission* next = omission; next != nullptr; next = next->earlier) {
    for (const std::string* part : {&next->patterns, &next->source, &next->seen_as}) text += '\0' + *part;
  }
  return text;
}

ImageFiles ImageFiles::of(const Stage& stage) { return stage.get<Layout>().before(stage.steps.size()); }

ImageFiles ImageFiles::of(const Command& command) {
  return command.step != nullptr ? command.stage->get<Layout>().before(command.step->index)
                                 : of(*command.stage);
}

std::optional<ImageFile> ImageFiles::find(std::string_view path) const {
  for (auto next = placements_.rbegin(); next != placements_.rend(); ++next) {
    const Placement& placement = **next;
    if (placement.context == nullptr || !is_within(path, placement.destination)) continue;
    const std::string source = source_path(placement, path);
    if (const File* file = placement.context->find(source); file != nullptr && !placement.omits(source)) {
      return ImageFile{.path = std::string(path), .source = file, .step = placement.step};
    }
  }
  return std::nullopt;
}

std::optional<ImageFile> ImageFiles::find_nearest(std::string_view directory, std::string_view name) const {
  for (;; directory = parent_path(directory)) {
    if (auto file = find(join_path(directory, name))) return file;
    if (directory.empty() || !is_known(file_name(directory))) return std::nullopt;
  }
}

bool ImageFiles::holds(std::string_view path) const {
  return !for_each(path, [](const ImageFile&) { return false; });
}

bool ImageFiles::for_each(std::string_view path, const std::function<bool(const ImageFile&)>& visit) const {
  return std::all_of(placements_.rbegin(), placements_.rend(), [&](const Placement* whole) {
    const std::optional<Placement> part =
        whole->context != nullptr ? part_within(*whole, path) : std::nullopt;
    return !part || part->context->for_each_file(part->source, [&](std::string_view source,
                                                                   const File& file) {
      return part->omits(source) ||
             visit({join_path(part->destination, relative_path(source, part->source)), &file, part->step});
    });
  });
}

Partial<ImageFile> ImageFiles::list(std::string_view pattern) const {
  const Glob glob(pattern);
  Partial<ImageFile> files;
  std::unordered_set<std::string> seen;
  for_each("", [&](const ImageFile& file) {
    if (glob.matches(file_name(file.path)) && seen.insert(file.path).second) files.items.push_back(file);
    return true;
  });
  std::ranges::sort(files.items, {}, &ImageFile::path);
  files.complete = std::ranges::all_of(placements_, is_known, &Placement::source);
  return files;
}

bool ImageFiles::is_obscured(std::string_view path) const {
  return !is_known(path) || std::ranges::any_of(placements_, [&](const Placement* placement) {
    const std::string_view destination = placement->destination;
    if (is_known(destination)) return placement->context == nullptr && is_within(path, destination);
    return path.starts_with(before(destination, unknown_text));
  });
}

std::vector<std::string> ImageFiles::sources_of(std::string_view path) const {
  std::vector<std::string> sources;
  for (const Placement* placement : placements_) {
    if (placement->context == nullptr || !is_within(path, placement->destination)) continue;
    sources.push_back(placement->context->repo_path(source_path(*placement, path)));
  }
  return sources;
}

bool has_closed_files(const Stage& stage) { return stage.get<Closedness>().is_closed; }

}  // namespace seamlint::docker
