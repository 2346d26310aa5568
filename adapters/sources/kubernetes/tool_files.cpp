#include "adapters/sources/kubernetes/tool_files.h"

#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/kubernetes/definitions.h"
#include "adapters/sources/kubernetes/kustomize/kustomizations.h"
#include "adapters/sources/kubernetes/manifests.h"
#include "base/parallel.h"
#include "base/path.h"

namespace seamlint::kubernetes {
namespace {

const Document& manifest_document(const File& file) {
  return extension(file.path()) == ".json" ? json_of(file) : yaml_without_schemas(file);
}

bool is_plain_manifest(const File& file) {
  if (!may_hold_objects(file) || is_yaml_template(file)) return false;
  const Document& document = manifest_document(file);
  if (!document.problem) {
    return std::ranges::any_of(without_lists(document.roots),
                               [](const Node* root) { return is_object(*root); });
  }
  static const Regex version(R"((?m)^( *"apiVersion"|apiVersion):\s*["']?([\w.-]+/)?v\d)");
  return version.is_found_in(file.text());
}

/// kubectl is often fed by `envsubst` or `sed`, or the user is to fill in the `<NAME>`s.
bool is_at_placeholder(Span place) {
  static const Regex placeholder(R"(\$[{(A-Z]|<[\w -]+>|\{\w+\}|^\s*\.\.\.\s*$|[:-] [%@])");
  const std::uint32_t line = place.start().line;
  return placeholder.is_found_in(place.source->line(line));
}

ToolFile plain_manifest(const File& file) {
  ToolFile read = ToolFile::of(file, "kubectl", manifest_document(file), RepeatedKeys::last_wins);
  if (read.problem && read.problem->cause == Cause::syntax &&
      is_at_placeholder(read.problem->diagnostic.span)) {
    read.problem->cause = Cause::template_text;
  }
  return read;
}

void add_kustomize_file(const File& file, RepeatedKeys rule, std::vector<ToolFile>& files) {
  if (!file.is_linted() || is_yaml_template(file)) return;
  files.push_back(ToolFile::of(file, "Kustomize", manifest_document(file), rule));
}

std::vector<ToolFile> find_tool_files(const Repo& repo) {
  std::vector<ToolFile> files;
  for (const std::string_view name : kustomization_names) {
    for (const File* file : repo.files_named(name)) add_kustomize_file(*file, RepeatedKeys::last_wins, files);
  }
  const auto& kustomizations = repo.get<Kustomizations>();
  for (const auto& kustomization : kustomizations.all()) {
    for (const PathEntry& entry : kustomization->paths) {
      if (!entry.target || entry.written.is_directory() == Truth::yes) continue;
      if (entry.field == "resources") add_kustomize_file(**entry.target, RepeatedKeys::rejected, files);
      if (entry.field.starts_with("patches"))
        add_kustomize_file(**entry.target, RepeatedKeys::last_wins, files);
    }
  }
  const auto all = repo.files();
  std::vector<std::optional<ToolFile>> plain(all.size());
  parallel_for(all.size(), [&](std::size_t index) {
    const File& file = *all[index];
    if (!kustomizations.reaches(file) && is_plain_manifest(file)) plain[index] = plain_manifest(file);
  });
  for (std::optional<ToolFile>& read : plain) {
    if (read) files.push_back(std::move(*read));
  }
  return files;
}

struct ManifestFiles {
  explicit ManifestFiles(const Repo& repo) : all(find_tool_files(repo)) {}

  std::vector<ToolFile> all;
};

}  // namespace

std::vector<ToolFile> tool_files(const Repo& repo) { return repo.get<ManifestFiles>().all; }

}  // namespace seamlint::kubernetes
