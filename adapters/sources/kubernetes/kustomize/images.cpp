#include "adapters/sources/kubernetes/kustomize/images.h"

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "adapters/core/repo/cost.h"
#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/kustomize/targets.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

/// The tag and digest keep their `:` and `@`.
struct ImageParts {
  explicit ImageParts(std::string_view image) {
    const std::string_view tagged = before(image, "@");
    const std::string_view last = after_last(tagged, "/");
    digest = image.substr(tagged.size());
    tag = last.substr(before(last, ":").size());
    name = without_suffix(tagged, tag);
  }

  std::string_view name;
  std::string_view tag;
  std::string_view digest;
};

std::string changed_image(std::string_view image, const Node& entry) {
  const ImageParts old(image);
  std::string changed(entry["newName"].text.empty() ? old.name : entry["newName"].text);
  const std::string& tag = entry["newTag"].text;
  const std::string& digest = entry["digest"].text;
  if (!tag.empty()) changed.append(":").append(tag);
  if (!digest.empty()) changed.append("@").append(digest);
  if (!tag.empty() || !digest.empty()) return changed;
  const std::string& suffix = entry["tagSuffix"].text;
  return changed.append(old.tag).append(suffix.empty() ? old.digest : suffix);
}

/// Calls `visit(node, is_of_container)` for each `image` field.
template <class AnyNode, class Visit>
void for_each_image(AnyNode& node, bool is_container, const Visit& visit) {
  for (AnyNode& child : node.children) {
    if (child.key == "image" && (child.is_scalar() || hides_children(child))) {
      visit(child, is_container);
    } else {
      for_each_image(child, node.is_list() && is_one_of(node.key, {"containers", "initContainers"}), visit);
    }
  }
}

/// The resources by the names of their images, so that an entry need not walk through them all.
class ImageIndex {
 public:
  ImageIndex(Rendering& rendering, const std::vector<FieldSpec>& fields) {
    for (const std::size_t position : rendering.sweep()) {
      if (rendering[position].kind() == "CustomResourceDefinition") continue;
      for_each_image(rendering[position].node(), false,
                     [&](const Node& image, bool) { add(image, position); });
      for (const FieldSpec& spec : fields) {
        for (const Node* image : spec.find(rendering[position])) add(*image, position);
      }
    }
  }

  void add(const Node& image, std::size_t position) {
    const std::string_view name = ImageParts(image.text).name;
    if (!image.is_scalar() || has_placeholder(name)) has_unknown_name_ = true;
    by_name_[std::string(name)].insert(position);
  }

  bool has_unknown_name() const { return has_unknown_name_; }

  std::set<std::size_t> candidates(std::string_view pattern) const {
    const auto found = by_name_.find(std::string(ImageParts(pattern).name));
    const bool is_plain = NamePattern(pattern).is_plain();
    if (found != by_name_.end() && is_plain) return found->second;
    const NamePattern name_pattern(ImageParts(pattern).name);
    std::set<std::size_t> all;
    for (const auto& [name, positions] : by_name_) {
      if (!is_plain || name_pattern.matches(name)) all.insert(positions.begin(), positions.end());
    }
    return all;
  }

 private:
  std::unordered_map<std::string, std::set<std::size_t>> by_name_;
  bool has_unknown_name_ = false;
};

void apply_image(const Override& entry, const std::vector<FieldSpec>& fields, ImageIndex& index,
                 Rendering& rendering) {
  Application& application = rendering.begin(entry);
  if (index.has_unknown_name()) application.matches.complete = false;
  if (entry.name().text.empty()) return;
  const NamePattern pattern(entry.name().text);
  const std::set<std::size_t> candidates = index.candidates(entry.name().text);
  if (!rendering.can_afford(candidates.size() * size_in_bytes(*entry.entry))) return;
  for (const std::size_t position : candidates) {
    bool is_met = false;
    const auto visit = [&](Node& image, bool is_changed) {
      if (!pattern.matches(ImageParts(image.text).name) && !pattern.matches(before(image.text, "@")) &&
          !pattern.matches(image.text)) {
        return;
      }
      is_met = true;
      if (!is_changed || !image.is_scalar()) return;
      set_text(image, changed_image(image.text, *entry.entry));
      index.add(image, position);
    };
    // Kustomize makes both passes, so most containers get a `tagSuffix` twice.
    for_each_image(rendering[position].edit(), false, visit);
    for (const FieldSpec& spec : fields) {
      for (Node* image : spec.edit(rendering[position])) visit(*image, true);
    }
    if (is_met) application.add(rendering[position]);
  }
}

}  // namespace

void apply_images(const Kustomization& kustomization, Rendering& rendering) {
  if ((*kustomization.node)["images"].items().empty()) return;
  const std::vector<FieldSpec> fields = rendering.configuration().fields("images");
  ImageIndex index(rendering, fields);
  for (const Override& entry : kustomization.overrides) {
    if (entry.field == "images") apply_image(entry, fields, index, rendering);
  }
}

}  // namespace seamlint::kubernetes
