#include "adapters/links/deploy/image_index.h"

#include <algorithm>
#include <functional>

#include "adapters/core/formats/unknown_text.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

/// Each container is judged with each build of its image.
constexpr std::size_t max_builds_of_name = 300;

/// The whole components after the last unknown piece of a name.
std::string_view known_part(std::string_view name) {
  return is_known(name) ? name : after(after_last(name, unknown_text), "/");
}

bool makes_same_stage(const docker::Build& left, const docker::Build& right) {
  return left.file.path == right.file.path && left.shipping_index == right.shipping_index;
}

bool starts_from_same_images(const docker::Build& left, const docker::Build& right) {
  const auto is_same = [](const docker::Base& one, const docker::Base& other) {
    return one.stage == other.stage && one.image.text == other.image.text;
  };
  return makes_same_stage(left, right) && std::ranges::equal(left.bases, right.bases, is_same);
}

}  // namespace

void ImageIndex::add(const docker::Build& build) {
  for (const docker::ImageReference& image : build.images) {
    const Entry entry{&build, &image, count_++};
    const std::string_view known = known_part(image.name);
    if (known.empty()) continue;
    (is_known(image.name) ? by_name_ : by_known_part_)[known].push_back(entry);
    for (std::string_view ending = known; !ending.empty(); ending = after(ending, "/")) {
      by_ending_[ending].push_back(entry);
    }
  }
}

void ImageIndex::tie(std::string_view name, const docker::Build& build) {
  tied_.emplace_back(Glob(docker::parse_reference(name).name, GlobDialect::name), &build);
}

std::vector<const docker::Build*> ImageIndex::tied_to(const docker::ImageReference& image) const {
  std::vector<const docker::Build*> builds;
  for (const auto& [name, build] : tied_) {
    if (name.matches(image.name)) add_once(builds, build);
  }
  return builds;
}

std::vector<ImageIndex::Entry> ImageIndex::find(const docker::ImageReference& image) const {
  std::vector<Entry> found;
  bool is_too_common = false;
  const auto take = [&](const Table& table, std::string_view key) {
    const auto row = table.find(key);
    if (row == table.end()) return;
    if (row->second.size() > max_builds_of_name) {
      is_too_common = true;
    } else {
      add_all(found, row->second);
    }
  };
  const std::string_view known = known_part(image.name);
  take(is_known(image.name) ? by_name_ : by_ending_, known);
  // A bare `nginx` is Docker Hub's, not the `${REGISTRY}/nginx` that is built from it.
  if (contains(image.name, "/")) {
    for (std::string_view ending = known; !ending.empty(); ending = after(ending, "/")) {
      take(by_known_part_, ending);
    }
  }
  if (is_too_common) return {};
  std::ranges::sort(found, {}, &Entry::order);
  return found;
}

std::vector<const docker::Build*> ImageIndex::builds_of(const docker::ImageReference& image) const {
  if (auto tied = tied_to(image); !tied.empty()) return tied;
  std::vector<Entry> found = find(image);
  const auto is_ambiguous = [&] {
    return std::ranges::any_of(
        found, [&](const Entry& entry) { return !makes_same_stage(*entry.build, *found[0].build); });
  };
  const auto has_tag = [&](const Entry& entry) { return image.has_same_tag(*entry.image); };
  // A script that is run by hand is more often out of date than a pipeline.
  const auto is_by_script = [](const Entry& entry) { return entry.build->source == "script"; };
  if (is_ambiguous() && std::ranges::none_of(found, has_tag) && !std::ranges::all_of(found, is_by_script))
    std::erase_if(found, is_by_script);
  if (is_ambiguous()) {
    std::erase_if(found, std::not_fn(has_tag));
  } else if (std::ranges::any_of(found, has_tag)) {
    // One Dockerfile may make several programs, by its arguments, and each under a tag.
    std::erase_if(found, [&](const Entry& entry) { return is_known(entry.image->tag) && !has_tag(entry); });
  }
  std::vector<const docker::Build*> builds;
  if (is_ambiguous()) return builds;
  for (const Entry& entry : found) {
    if (builds.empty() || builds.back() != entry.build) builds.push_back(entry.build);
  }
  return builds;
}

const docker::Build* ImageIndex::base_of(const docker::ImageReference& image,
                                         const docker::Build& user) const {
  const std::vector<const docker::Build*> tied = tied_to(image);
  if (tied.size() == 1 && tied[0]->dockerfile != user.dockerfile) return tied[0];
  const docker::Build* base = nullptr;
  for (const Entry& entry : find(image)) {
    if (!image.has_same_tag(*entry.image) || entry.build->dockerfile == user.dockerfile) continue;
    if (base != nullptr && !starts_from_same_images(*base, *entry.build)) return nullptr;
    if (base == nullptr) base = entry.build;
  }
  return base;
}

}  // namespace seamlint::deploy
