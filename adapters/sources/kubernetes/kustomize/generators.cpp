#include "adapters/sources/kubernetes/kustomize/generators.h"

#include <algorithm>
#include <string>
#include <utility>

#include "adapters/core/repo/secrets.h"
#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/kustomize/targets.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

std::string_view without_quotes(std::string_view value) {
  const bool is_quoted =
      value.size() >= 2 && value.front() == value.back() && (value[0] == '"' || value[0] == '\'');
  return is_quoted ? value.substr(1, value.size() - 2) : value;
}

/// Unlike `put`, it does not look through the keys that are there.
void append_entry(Node& map, std::string_view key, std::string_view text, Span span) {
  map.children.push_back(string_node(std::string(text), span));
  map.children.back().key = key;
}

/// One entry of a generator field.
class Generator {
 public:
  Generator(const Kustomization& kustomization, std::string_view field, const Node& entry)
      : kustomization_(kustomization), field_(field), entry_(entry), kind_(kind_generated_by(field)) {}

  Resource create() const {
    Node object{.kind = Node::Kind::map, .span = entry_.span};
    put(object, "apiVersion", string_node("v1", entry_.span));
    put(object, "kind", string_node(std::string(kind_), entry_.span));
    Node& metadata = map_below(object, "metadata", entry_.span);
    for (const char* key : {"name", "namespace"}) {
      if (entry_[key]) put(metadata, key, entry_[key]);
    }
    Resource resource = Resource::generated(std::move(object));
    fill(resource);
    // The hash that Kustomize appends counts as a renaming.
    resource.remember(resource.identity());
    return resource;
  }

  void change(Resource& resource) const {
    if (entry_["behavior"].text == "replace") {
      for (const char* key : {"data", "stringData", "binaryData"}) erase_key(resource.edit(), key);
      resource.trust_keys();
    }
    fill(resource);
  }

 private:
  void fill(Resource& resource) const {
    Node& object = resource.edit();
    if (kind_ == "Secret")
      put(object, "type", entry_["type"] ? entry_["type"] : string_node("Opaque", entry_.span));
    add_options(object, (*kustomization_.node)["generatorOptions"]);
    add_options(object, entry_["options"]);
    if (!add_data(object)) resource.doubt(Doubt::keys);
    if (object["binaryData"]) resource.doubt(Doubt::details);
  }

  Node& text_data(Node& object) const {
    return map_below(object, kind_ == "Secret" ? "stringData" : "data", entry_.span);
  }

  static void add_options(Node& object, const Node& options) {
    if (options["immutable"].is_true()) put(object, "immutable", options["immutable"]);
    for (const char* key : {"labels", "annotations"}) {
      for (const Node& pair : options[key].entries()) {
        put(map_below(map_below(object, "metadata", pair.span), key, pair.span), pair.key, pair);
      }
    }
  }

  /// False if a source cannot be read.
  bool add_data(Node& object) const {
    const auto is_refused = [this](const PathEntry& path) { return path.is_refused && path.field == field_; };
    if (std::ranges::any_of(kustomization_.paths, is_refused)) return false;
    Node& data = text_data(object);
    bool is_known = !hides_children(entry_["literals"]) && !hides_children(entry_["files"]);
    for (const char* key : {"envs", "env"}) {
      for (const Node& source : entry_[key].one_or_many()) is_known = add_env_file(data, source) && is_known;
    }
    for (const Node& literal : entry_["literals"].items()) {
      is_known = is_known && literal.is_scalar();
      append_entry(data, before(literal.text, "="), without_quotes(after(literal.text, "=")), literal.span);
    }
    keep_last(data.children, &Node::key);
    for (const Node& source : entry_["files"].items()) is_known = add_file(object, source) && is_known;
    return is_known;
  }

  /// Kustomize reads these more plainly than Compose does: no quotes, no `export`, no comment after a value.
  bool add_env_file(Node& data, const Node& source) const {
    const File* file = path_entry(kustomization_, field_, source).target.value_or(nullptr);
    if (file == nullptr || !file->is_readable()) return false;
    note_env_file(*file);
    for (const std::string_view line : split_lines(file->text())) {
      const std::string_view key = trim(before(line, "="));
      if (key.empty() || key.starts_with('#')) continue;
      append_entry(data, key, after(line, "="), file->span_of(line));
    }
    return true;
  }

  bool add_file(Node& object, const Node& source) const {
    const File* file = path_entry(kustomization_, field_, source, true).target.value_or(nullptr);
    const std::string_view key =
        contains(source.text, "=") ? before(source.text, "=") : file_name(source.text);
    const auto text = file != nullptr ? file->text_if_readable() : std::nullopt;
    Node& data = text ? text_data(object) : map_below(object, "binaryData", entry_.span);
    put(data, key, string_node(std::string(text.value_or("")), source.span));
    return file != nullptr;
  }

  const Kustomization& kustomization_;
  std::string_view field_;
  const Node& entry_;
  std::string_view kind_;
};

}  // namespace

void run_generators(const Kustomization& kustomization, Rendering& rendering) {
  for (const std::string_view field : {"configMapGenerator", "secretGenerator"}) {
    for (const Node& entry : (*kustomization.node)[field].items()) {
      if (!changes_existing(entry)) rendering.add(Generator(kustomization, field, entry).create());
    }
  }
  for (const Override& entry : kustomization.overrides) {
    const std::string_view kind = kind_generated_by(entry.field);
    if (kind.empty()) continue;
    Application& application = rendering.begin(entry);
    const Generator generator(kustomization, entry.field, *entry.entry);
    if (const auto position =
            find_target(kind, entry.name().text, (*entry.entry)["namespace"].text, rendering)) {
      application.add(rendering[*position]);
      generator.change(rendering[*position]);
    } else if (!application.matches.complete) {
      // It adds to an object of a base that cannot be read.
      Resource resource = generator.create();
      resource.doubt(Doubt::keys);
      rendering.add(std::move(resource));
    }
  }
}

}  // namespace seamlint::kubernetes
