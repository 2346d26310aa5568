#include "adapters/sources/kubernetes/kustomize/targets.h"

#include <algorithm>

#include "adapters/sources/kubernetes/labels.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

template <class Fits>
bool was_ever_in(const Resource& resource, Fits fits) {
  return fits(effective_namespace(resource.namespace_name())) ||
         std::ranges::any_of(resource.former_identities(), [&](const Resource::Identity& identity) {
           return fits(effective_namespace(identity.namespace_name));
         });
}

class Target {
 public:
  explicit Target(const Node& target)
      : group_(target["group"].text),
        version_(target["version"].text),
        kind_(target["kind"].text),
        name_(target["name"].text),
        namespace_(target["namespace"].text),
        labels_(Selector::parse(target["labelSelector"].text)),
        annotations_(Selector::parse(target["annotationSelector"].text)) {}

  Truth selects(const Resource& resource) const {
    if (!kind_.matches(resource.kind()) || !group_.matches(resource.group()) ||
        !version_.matches(resource.version()) ||
        std::ranges::none_of(resource.names(),
                             [this](std::string_view name) { return name_.matches(name); })) {
      return Truth::no;
    }
    const Node& metadata = resource.node()["metadata"];
    Truth is_there =
        truth(was_ever_in(resource, [this](std::string_view name) { return namespace_.matches(name); }));
    if (text_of(metadata["namespace"]).is_unknown()) is_there = either(is_there, Truth::unknown);
    return both(is_there, both(labels_.matches(entries_of(metadata["labels"])),
                               annotations_.matches(entries_of(metadata["annotations"]))));
  }

 private:
  NamePattern group_;
  NamePattern version_;
  NamePattern kind_;
  NamePattern name_;
  NamePattern namespace_;
  Selector labels_;
  Selector annotations_;
};

}  // namespace

bool NamePattern::is_plain() const { return text_.find_first_of("\\^$|?*+()[]{}") == std::string::npos; }

bool NamePattern::matches(std::string_view name) const {
  if (text_.empty() || text_ == name) return true;
  if (is_plain()) {
    return std::ranges::equal(text_, name, [](char wanted, char c) { return wanted == '.' || wanted == c; });
  }
  const std::optional<Regex>& regex = compiled_.get([this] { return Regex::parse(text_); });
  return regex && regex->matches_whole(name);
}

Partial<std::size_t> select_targets(const Node& target, Rendering& rendering) {
  const std::string& name = target["name"].text;
  std::vector<std::size_t> candidates = rendering.named(name);
  const bool is_exact = NamePattern(name).is_plain() && !(candidates.empty() && contains(name, "."));
  if (name.empty() || !is_exact) candidates = rendering.sweep();

  const Target wanted(target);
  Partial<std::size_t> selected;
  selected.complete =
      std::ranges::none_of(target.entries(), [](const Node& field) { return text_of(field).is_unknown(); });
  for (const std::size_t position : candidates) {
    const Truth is_selected = wanted.selects(rendering[position]);
    if (is_selected == Truth::yes) selected.items.push_back(position);
    if (is_selected == Truth::unknown) selected.complete = false;
  }
  return selected;
}

std::optional<std::size_t> find_target(std::string_view kind, std::string_view name,
                                       std::string_view namespace_name, const Rendering& rendering) {
  std::optional<std::size_t> found;
  for (const std::size_t position : rendering.named(name)) {
    const Resource& resource = rendering[position];
    if (resource.kind() != kind) continue;
    if (was_ever_in(resource,
                    [&](std::string_view one) { return one == effective_namespace(namespace_name); })) {
      return position;
    }
    if (!found) found = position;
  }
  return found;
}

}  // namespace seamlint::kubernetes
