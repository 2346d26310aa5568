#include "adapters/sources/helm/charts/chart.h"

#include <algorithm>

#include "adapters/sources/helm/functions/semver.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

struct ParsedYaml {
  explicit ParsedYaml(const File& file) : yaml(read_yaml(file)) {}

  Yaml yaml;
};

const Node& dependencies_in(const Yaml* yaml) {
  return yaml == nullptr || yaml->roots.empty() ? missing_node() : yaml->roots.front()["dependencies"];
}

}  // namespace

const Yaml& helm_yaml_of(const File& file) { return file.get<ParsedYaml>().yaml; }

const Yaml* values_in(const File& file) {
  const Yaml& yaml = helm_yaml_of(file);
  if (yaml.fault) file.repo().notice(yaml.fault->in(file));
  if (yaml.fault || !file.is_readable()) return nullptr;
  if (!std::ranges::all_of(yaml.roots, &Node::is_map)) {
    file.repo().notice({file.whole(), "is not checked: Helm needs a map here"});
    return nullptr;
  }
  return !yaml.roots.empty() && yaml.roots.front()["sops"]["mac"] ? nullptr : &yaml;
}

const Template* TemplateFile::parsed() const {
  const Parse& made = parse.get([this] {
    Parse result{std::make_unique<Heap>()};
    if (file != nullptr && file->text().empty() && !file->is_readable()) return result;
    try {
      result.tree = parse_template(*result.heap, text(*result.heap));
    } catch (const LimitReached& limit) {
      if (file != nullptr) file->repo().notice({file->whole(), "is not checked: " + limit.cause});
      result.heap.reset();
    }
    return result;
  });
  return made.tree ? &*made.tree : nullptr;
}

bool TemplateFile::is_run() const { return !file_name(name).starts_with('_'); }

std::optional<WrittenPath> Dependency::folder() const {
  const Node& repository = (*entry)["repository"];
  if (!repository.text.starts_with("file://") || owner->directory.ends_with(".tgz")) return std::nullopt;
  return WrittenPath::from(repository.span, without_prefix(repository.text, "file://"), owner->directory);
}

Truth Dependency::admits(std::string_view version) const {
  const std::optional<SemanticVersion> parsed = SemanticVersion::parse(version);
  const std::optional<bool> is_admitted =
      parsed ? helm::admits((*entry)["version"].text, *parsed) : std::nullopt;
  return is_admitted ? truth(*is_admitted) : Truth::unknown;
}

const ChartFile* Chart::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(files, path, {}, &ChartFile::name);
  return found != files.end() && found->name == path ? &*found : nullptr;
}

const Yaml* Chart::yaml(std::string_view path) const {
  const ChartFile* found = find(path);
  if (found == nullptr) return nullptr;
  if (found->file != nullptr) return values_in(*found->file);
  const Yaml& read = packed_yaml.get(found, [&] { return read_yaml(*found->source); });
  return read.fault ? nullptr : &read;
}

const Node& Chart::listed_dependencies() const {
  const Node& required = dependencies_in(yaml("requirements.yaml"));
  return required ? required : (*metadata)["dependencies"];
}

const Node& Chart::locked_dependencies() const {
  return dependencies_in(yaml(find("requirements.yaml") != nullptr ? "requirements.lock" : "Chart.lock"));
}

}  // namespace seamlint::helm
