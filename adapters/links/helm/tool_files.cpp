#include "adapters/links/helm/tool_files.h"

#include <optional>

#include "adapters/core/repo/templates.h"
#include "adapters/links/helm/releases.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

/// Helm's parser is only akin to ours, so a file is at fault only if our other parser refuses it too.
std::optional<ReadProblem> problem_of(const File& file) {
  const std::optional<SyntaxFault>& fault = helm_yaml_of(file).fault;
  if (!fault) return std::nullopt;
  const Document other = parse_yaml(file);
  return ReadProblem{fault->in(file), other.problem ? other.cause : Cause::unsupported};
}

}  // namespace

std::vector<ToolFile> tool_files(const Repo& repo) {
  std::vector<ToolFile> files;
  const auto add = [&](const File* file) {
    if (file != nullptr && file->is_linted() && !is_template(*file))
      files.push_back(ToolFile::of(*file, "Helm", problem_of(*file)));
  };
  for (const File* manifest : repo.files_named("Chart.yaml")) {
    // A scaffold still has its placeholders.
    if (!contains(manifest->text_if_readable().value_or(""), "%%")) add(manifest);
  }
  for (const Chart* chart : repo.get<Charts>().own()) {
    for (const char* name : {"values.yaml", "Chart.lock", "requirements.yaml", "requirements.lock"}) {
      if (const ChartFile* found = chart->find(name)) add(found->file);
    }
  }
  for (const Release* release : repo.get<Releases>().all()) {
    if (release->kind == Release::Kind::guess) continue;
    for (const std::string& path : release->values_files) add(repo.find(path));
  }
  return files;
}

}  // namespace seamlint::helm
