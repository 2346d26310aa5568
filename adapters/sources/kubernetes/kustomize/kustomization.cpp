#include "adapters/sources/kubernetes/kustomize/kustomization.h"

#include "adapters/sources/kubernetes/manifests.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

/// A URL, or for a directory the short forms `git@host:org/repo` and `host.tld/org/repo`.
bool is_remote(std::string_view text, std::string_view field, const Kustomization& kustomization) {
  if (contains(text, "://")) return true;
  if (field.starts_with("patches") || !kind_generated_by(field).empty()) return false;
  const std::string_view host = before(text, "/");
  if (kustomization.file->repo().has_directory(join_path(kustomization.directory(), host))) return false;
  return contains(host, ":") ||
         (contains(host, ".") && !host.starts_with('.') && contains(after(text, "/"), "/"));
}

/// Whether a string that may be a path holds YAML instead.
bool is_inline(const Node& string) {
  return contains(string.text, "\n") || string.text.starts_with('{') || contains(string.text, ": ");
}

Fact<const File*> file_or_kustomization(const WrittenPath& written) {
  if (written.is_directory() != Truth::yes) return written.target();
  for (const std::string_view name : kustomization_names) {
    if (const File* file = repo_of(written.span).find(join_path(*written.path, name))) return file;
  }
  return std::nullopt;
}

/// From the `-` of a list's item, which for a block scalar stands a line above its text.
Span item_span(const Node& list, const Node& item) {
  const Span whole = list.span;
  if (!whole.text().starts_with('-') || item.span.begin < whole.begin) return item.span;
  const std::string_view earlier = whole.text().substr(0, item.span.begin - whole.begin);
  std::size_t line = earlier.rfind('\n');
  while (line != std::string_view::npos && !trim(earlier.substr(line)).starts_with('-')) {
    line = earlier.rfind('\n', line - 1);
  }
  const std::size_t dash = earlier.find('-', line == std::string_view::npos ? 0 : line);
  return whole.source->span(whole.begin + dash, item.span.end);
}

class EntryReader {
 public:
  explicit EntryReader(Kustomization& kustomization) : kustomization_(kustomization) {}

  void read(const Node& list) {
    const std::string_view field = list.key;
    for (const Node& item : list.items()) {
      const Override entry{&kustomization_, field, item_span(list, item), &item};
      if (entry.is_patch()) {
        read_patch(entry);
      } else if (!kind_generated_by(field).empty()) {
        read_generator(entry);
      } else if (is_one_of(field, {"images", "replicas"})) {
        kustomization_.overrides.push_back(entry);
      } else if (field == "replacements") {
        add_path(field, item["path"]);
      } else if (field == "helmCharts") {
        add_path(field, item["valuesFile"]);
      } else if (is_one_of(field, {"resources", "bases", "components", "crds", "configurations", "generators",
                                   "transformers", "validators"})) {
        add_path(field, item);
      }
    }
  }

 private:
  const PathEntry* add_path(std::string_view field, const Node& node, bool may_have_key = false) {
    if (!node.is_scalar() || is_inline(node)) return nullptr;
    return &kustomization_.paths.emplace_back(path_entry(kustomization_, field, node, may_have_key));
  }

  void read_generator(const Override& generator) {
    const Node& entry = *generator.entry;
    for (const Node& source : entry["files"].items()) add_path(generator.field, source, true);
    for (const Node& source : entry["envs"].items()) add_path(generator.field, source);
    add_path(generator.field, entry["env"]);
    if (changes_existing(entry)) kustomization_.overrides.push_back(generator);
  }

  const std::vector<Node>* patch_documents(const Override& patch) {
    const Node& entry = *patch.entry;
    if (const PathEntry* path = add_path(patch.field, entry.is_map() ? entry["path"] : entry))
      return path->documents();
    const Node& text = entry.is_map() ? entry["patch"] : entry;
    if (!text.is_scalar()) return nullptr;
    const Document& document = kustomization_.embedded.emplace_back(parse_embedded_yaml(text));
    if (!document.problem) return &document.roots;
    kustomization_.file->repo().notice(*document.problem);
    return nullptr;
  }

  void read_patch(Override patch) {
    const std::vector<Node>* documents = patch_documents(patch);
    if (documents == nullptr) {
      kustomization_.overrides.push_back(patch);
      return;
    }
    for (const Node* document : without_lists(*documents)) {
      patch.patch = document;
      kustomization_.overrides.push_back(patch);
    }
  }

  Kustomization& kustomization_;
};

}  // namespace

const std::vector<Node>* PathEntry::documents() const {
  return target && !is_refused && written.is_directory() != Truth::yes ? documents_in(**target) : nullptr;
}

const Node& Override::name() const {
  if (target().is_map()) return target()["name"];
  return patch != nullptr ? (*patch)["metadata"]["name"] : (*entry)["name"];
}

Fact<std::string_view> Override::kind() const {
  if (target().is_map()) return text_of(target()["kind"]);
  if (is_patch()) return patch != nullptr ? text_of((*patch)["kind"]) : unknown;
  const std::string_view generated = kind_generated_by(field);
  return generated.empty() ? Fact<std::string_view>() : generated;
}

std::string_view kind_generated_by(std::string_view field) {
  if (field == "configMapGenerator") return "ConfigMap";
  return field == "secretGenerator" ? "Secret" : "";
}

bool changes_existing(const Node& generator) {
  return is_one_of(generator["behavior"].text, {"merge", "replace"});
}

Kustomization::Kustomization(const File& source, const Node& written) : file(&source), node(&written) {
  EntryReader reader(*this);
  for (const Node& field : written.entries()) reader.read(field);
}

std::string_view Kustomization::directory() const { return parent_path(file->path()); }

PathEntry path_entry(const Kustomization& kustomization, std::string_view field, const Node& node,
                     bool may_have_key) {
  const std::string_view text = may_have_key ? after_last(node.text, "=") : node.text;
  PathEntry entry{field, WrittenPath::from(node.span, text, kustomization.directory())};
  entry.is_remote = is_remote(text, field, kustomization);
  if (entry.is_remote || has_placeholder(text)) entry.written.path.reset();
  entry.target = file_or_kustomization(entry.written);
  return entry;
}

}  // namespace seamlint::kubernetes
