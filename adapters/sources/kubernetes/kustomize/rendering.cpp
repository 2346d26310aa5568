#include "adapters/sources/kubernetes/kustomize/rendering.h"

#include <algorithm>
#include <utility>

#include "adapters/sources/kubernetes/values.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

/// Overlays that each take in the one before twice would otherwise fill the memory.
constexpr std::size_t max_resources = 50'000;
/// Each of many patches may meet each of many resources.
constexpr std::size_t max_written_mebibytes = 256;
/// Looking at a resource takes about as long as writing this much.
constexpr std::size_t bytes_of_a_visit = 256;

}  // namespace

bool Rendering::has_room_for(std::size_t count) {
  if (is_full_ || resources_.size() + count <= max_resources) return !is_full_;
  give_up(fmt::format("it has over {} resources", max_resources));
  return false;
}

bool Rendering::can_afford(std::size_t bytes) {
  constexpr std::size_t allowed = max_written_mebibytes << 20;
  if (written_bytes_ > allowed) return false;
  written_bytes_ += bytes;
  if (written_bytes_ <= allowed) return true;
  give_up(fmt::format("its steps write over {} MiB", max_written_mebibytes));
  for (Resource& resource : resources_) resource.doubt(Doubt::identity);
  // The override that is under way has not met all that it would.
  if (!applications_.empty()) applications_.back().matches.complete = false;
  return false;
}

void Rendering::give_up(std::string_view cause) {
  is_full_ = true;
  mark_incomplete();
  host_->file->repo().notice({host_->file->whole(), fmt::format("is rendered only in part: {}", cause)});
}

std::vector<std::size_t> Rendering::sweep() {
  return can_afford(resources_.size() * bytes_of_a_visit) ? positions() : std::vector<std::size_t>();
}

void Rendering::add(Resource resource) {
  if (!has_room_for(1)) return;
  resources_.push_back(std::move(resource));
  is_removed_.push_back(false);
  index_names(resources_.size() - 1);
}

void Rendering::add(const Rendering& base) {
  if (has_room_for(base.resources_.size())) {
    for (const std::size_t position : base.positions()) add(base[position]);
  }
  is_complete_ = is_complete_ && base.is_complete_;
  fields_.insert(base.fields_.begin(), base.fields_.end());
  configuration_.add(base.configuration_);
}

void Rendering::note_renaming(std::size_t position, const Resource::Identity& former) {
  resources_[position].remember(former);
  index_names(position);
}

void Rendering::note_change(std::size_t position, const Resource::Identity& former) {
  if (resources_[position].identity() != former) note_renaming(position, former);
}

void Rendering::index_names(std::size_t position) {
  const Resource& resource = resources_[position];
  if (text_of(resource.node()["metadata"]["name"]).is_unknown()) has_unknown_names_ = true;
  for (const std::string_view name : resource.names()) {
    std::vector<std::size_t>& known = by_name_[std::string(name)];
    const auto place = std::ranges::lower_bound(known, position);
    if (place == known.end() || *place != position) known.insert(place, position);
  }
}

std::vector<std::size_t> Rendering::positions() const {
  std::vector<std::size_t> found;
  for (std::size_t position = 0; position < resources_.size(); ++position) {
    if (!is_removed_[position]) found.push_back(position);
  }
  return found;
}

std::vector<std::size_t> Rendering::named(std::string_view name) const {
  const auto known = by_name_.find(std::string(name));
  if (known == by_name_.end()) return {};
  std::vector<std::size_t> found = known->second;
  std::erase_if(found, [this](std::size_t position) { return is_removed_[position]; });
  return found;
}

void Rendering::note_settings(const Kustomization& kustomization) {
  configuration_.add(kustomization);
  for (const Node& field : kustomization.node->entries()) {
    if (field.is_scalar() || !field.children.empty()) fields_.insert(field.key);
  }
}

Application& Rendering::begin(const Override& entry) {
  const bool is_name_unknown = text_of(entry.name()).is_unknown() || entry.kind().is_unknown();
  const bool may_be_hidden = !is_complete_ || (has_unknown_names_ && entry.field != "images");
  return applications_.emplace_back(
      Application{&entry, host_, {.complete = !is_name_unknown && !may_be_hidden}});
}

bool Rendering::is_open() const { return !is_complete_ || fields_.contains("replacements"); }

}  // namespace seamlint::kubernetes
