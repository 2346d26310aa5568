#include "adapters/sources/helm/template/methods.h"

#include <vector>

#include "adapters/core/formats/glob.h"
#include "adapters/sources/helm/functions/function.h"
#include "adapters/sources/helm/values/print.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

struct Cluster {
  Cluster() {
    for (const auto& row : embedded_table("adapters/sources/helm/template/helm-cluster.tsv")) {
      if (row[0] == "kubernetes") std::tie(major, minor) = std::tie(row[1], row[2]);
      if (row[0] == "helm") helm_version = row[1];
      if (row[0] == "serves") add_all(served, split_words(row[1]));
      if (row[0] == "dropped") add_all(groups, split_words(row[1]));
    }
    for (const std::string_view version : served) groups.push_back(before(version, "/"));
  }

  /// For `group/version` and `group/version/Kind`. What other groups it has depends on what is installed.
  Truth serves(std::string_view wanted) const {
    if (has_item(served, wanted) || has_item(served, parent_path(wanted))) return Truth::yes;
    return has_item(groups, before(wanted, "/")) ? Truth::no : Truth::unknown;
  }

  std::string_view major;
  std::string_view minor;
  std::string_view helm_version;
  std::vector<std::string_view> served;
  std::vector<std::string_view> groups;
};

const Cluster& cluster() {
  static const Cluster only;
  return only;
}

Value files_matching(Heap& heap, const Map& files, std::string_view pattern) {
  // In Helm any `**` crosses folders, also as part of a name.
  const bool crosses_folders = contains(pattern, "**");
  if (crosses_folders && contains(pattern, "{")) return Value::unknown();
  const Glob glob(pattern, crosses_folders ? GlobDialect::name : GlobDialect::plain);
  Map& found = make_map(heap, Map::Type::files);
  found.is_open = files.is_open;
  for (const auto& [name, file] : files.entries()) {
    heap.spend(pattern.size());
    if (glob.matches(name)) found.set(heap, name, file);
  }
  return Value::of(found);
}

/// The YAML for the `data` of a ConfigMap or Secret.
Value files_as_data(Heap& heap, const Map& files, bool is_secret) {
  RegexCache no_patterns;
  Map& data = make_map(heap);
  data.is_open = files.is_open;
  for (const auto& [name, file] : files.entries()) {
    const Value text = Value::of(text_of(heap, file));
    heap.scan(text.chars().size());
    data.set(heap, file_name(name),
             is_secret ? apply(*find_function("b64enc"), {heap, no_patterns, {&text, 1}}) : text);
  }
  TextBuilder out;
  print_yaml(heap, Value::of(data), YamlStyle::folded, out);
  return Value::of(out.take(heap));
}

Value lines_of(Heap& heap, const Text& text) {
  if (text.has_unknown) return Value::unknown();
  std::vector<Value> lines;
  for (const std::string_view line : split_lines(text.chars))
    lines.push_back(Value::of(slice(heap, text, line)));
  return make_list(heap, lines, List::Type::strings);
}

const Value& only_string(std::span<const Value> arguments) {
  if (arguments.size() == 1 && (arguments[0].is_string() || arguments[0].is_unknown())) return arguments[0];
  throw CallFailure{"it needs one string"};
}

std::optional<Value> call_on_files(Heap& heap, const Map& files, std::string_view name,
                                   std::span<const Value> arguments) {
  if (name == "AsConfig" || name == "AsSecrets") return files_as_data(heap, files, name == "AsSecrets");
  if (!is_one_of(name, {"Get", "GetBytes", "Glob", "Lines"})) return std::nullopt;
  const Value& path = only_string(arguments);
  if (path.is_vague()) return Value::unknown();
  if (name == "Glob") return files_matching(heap, files, path.chars());
  const Value file = files.get(path.chars());
  if (name == "GetBytes" && !file.is_nothing()) return file;
  const Text& text = file.is_nothing() ? make_text(heap, "") : text_of(heap, file);
  heap.scan(text.chars.size());
  return name == "Lines" ? lines_of(heap, text) : Value::of(text);
}

}  // namespace

Value make_capabilities(Heap& heap) {
  Map& kubernetes = make_map(heap, Map::Type::kube_version);
  kubernetes.set(heap, "Major", make_string(heap, cluster().major));
  kubernetes.set(heap, "Minor", make_string(heap, cluster().minor));
  for (const std::string_view key : {"Version", "GitVersion", "String"})
    kubernetes.set(heap, key, make_string(heap, fmt::format("v{}.{}.0", cluster().major, cluster().minor)));
  Map& helm = make_map(heap, Map::Type::record);
  helm.is_open = true;
  helm.set(heap, "Version", make_string(heap, cluster().helm_version));
  std::vector<Value> versions;
  for (const std::string_view version : cluster().served) versions.push_back(make_string(heap, version));
  versions.push_back(Value::unknown());
  Map& capabilities = make_map(heap, Map::Type::record);
  capabilities.set(heap, "KubeVersion", Value::of(kubernetes));
  capabilities.set(heap, "HelmVersion", Value::of(helm));
  capabilities.set(heap, "APIVersions", make_list(heap, versions, List::Type::api_versions));
  return Value::of(capabilities);
}

std::optional<Value> call_method(Heap& heap, const Value& holder, std::string_view name,
                                 std::span<const Value> arguments) {
  if (holder.is_list() && holder.list->type == List::Type::api_versions && name == "Has") {
    const Value& wanted = only_string(arguments);
    return wanted.is_vague() ? Value::unknown() : Value::of(cluster().serves(wanted.chars()));
  }
  if (!holder.is_map()) return std::nullopt;
  switch (holder.map->type) {
    case Map::Type::files:
      return call_on_files(heap, *holder.map, name, arguments);
    case Map::Type::values:
      if (name == "AsMap") return holder;
      return is_one_of(name, {"Table", "YAML", "PathValue"}) ? std::optional(Value::unknown()) : std::nullopt;
    case Map::Type::version:
      return holder.map->find(name) == nullptr ? std::optional(Value::unknown()) : std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace seamlint::helm
