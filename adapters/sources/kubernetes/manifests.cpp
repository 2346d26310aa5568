#include "adapters/sources/kubernetes/manifests.h"

#include <algorithm>
#include <string_view>

#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/kubernetes/definitions.h"
#include "adapters/sources/kubernetes/tables.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

bool has_yaml_name(std::string_view path) { return is_one_of(extension(path), {".yaml", ".yml"}); }

/// Whether it holds only comments, which say that a tool such as `flux bootstrap` fills it in.
bool is_stand_in(std::string_view text) {
  if (!text.starts_with('#') || !contains(before(text, "\n"), "generated")) return false;
  return std::ranges::all_of(split_lines(text),
                             [](std::string_view line) { return line.empty() || line.starts_with('#'); });
}

/// Kept for each file, as finding it out means searching all its text.
struct Documents {
  explicit Documents(const File& file) {
    if (is_yaml_template(file)) return;
    const Document& document = extension(file.path()) == ".json" ? json_of(file) : yaml_without_schemas(file);
    if (!document.problem) roots = &document.roots;
  }

  const std::vector<Node>* roots = nullptr;
};

}  // namespace

bool may_hold_objects(const File& file) {
  const std::string_view path = file.path();
  const bool is_json = extension(path) == ".json";
  const bool is_yaml =
      has_yaml_name(path) || (has_yaml_name(without_suffix(path, extension(path))) && is_template(file));
  if (!(is_json || is_yaml) || !file.is_linted()) return false;
  if (is_json) {
    // Schemas and cloud templates have the same words further down.
    constexpr std::size_t head_size = 200;
    if (!file.holds("\"apiVersion\"")) return false;
    const std::string_view text = file.text_if_readable().value_or("");
    return contains(text.substr(0, head_size), "\"apiVersion\"") && contains(text, "\"kind\"") &&
           contains(text, "\"metadata\"");
  }
  const std::string_view text = file.text();
  return !file.is_readable() ||
         (contains(text, "apiVersion") && contains(text, "kind") && contains(text, "metadata"));
}

bool is_yaml_template(const File& file) {
  if (is_template(file) || is_stand_in(file.text())) return true;
  // The release bot of the kubectl plugin index fills this in.
  if (contains(file.text(), "addURIAndSha")) return true;
  // The code of a ytt template is in comments, so it parses, but with values left out.
  return contains(file.text(), "#@ load(") || contains(file.text(), ": #@ ");
}

const std::vector<Node>* documents_in(const File& file) { return file.get<Documents>().roots; }

std::vector<const Node*> without_lists(std::span<const Node> documents) {
  std::vector<const Node*> found;
  for (const Node& document : documents) {
    if (document["kind"].text.ends_with("List") && document["items"]) {
      const std::vector<const Node*> items = without_lists(document["items"].items());
      add_all(found, items);
    } else {
      found.push_back(&document);
    }
  }
  return found;
}

bool is_object(const Node& document) {
  const Node& version = document["apiVersion"];
  const Node& metadata = document["metadata"];
  if (text_of(version).is_absent() || text_of(document["kind"]).is_absent()) return false;
  if (!metadata["name"] && !metadata["generateName"]) return false;
  // The group of a custom resource has a dot; `skaffold/v4` has none.
  const std::string_view group = parent_path(version.text);
  return is_built_in(group) || (contains(group, ".") && group != "kustomize.config.k8s.io");
}

}  // namespace seamlint::kubernetes
