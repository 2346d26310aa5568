#include <algorithm>
#include <unordered_set>

#include "adapters/links/helm/release_builder.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

bool is_listed(std::string_view row_name, std::string_view word) {
  static const auto table = embedded_table("adapters/links/helm/helm-environments.tsv");
  return std::ranges::any_of(
      table, [&](const auto& row) { return row[0] == row_name && has_item(split_words(row[1]), word); });
}

struct Candidate {
  enum class Kind : std::uint8_t { test, environment, further_layer };

  Kind kind;
  Release release;
};

std::optional<Candidate::Kind> kind_of_values_file(std::string_view path) {
  if (!is_one_of(extension(path), {".yaml", ".yml"}) || path == "values.yaml") return std::nullopt;
  const std::string_view folder = parent_path(path);
  std::string_view stem = without_suffix(file_name(path), extension(path));
  if (folder == "ci") return stem.ends_with("-values") ? std::optional(Candidate::Kind::test) : std::nullopt;
  const bool is_named_so =
      stem.size() > 7 && stem.starts_with("values") && contains("-._", stem.substr(6, 1));
  if (folder.empty() ? !is_named_so || contains(stem, "schema") : !is_listed("folders", folder))
    return std::nullopt;
  if (is_named_so) stem.remove_prefix(7);
  return is_listed("names", stem) ? Candidate::Kind::environment : Candidate::Kind::further_layer;
}

void guess_for(const Chart& chart, bool is_stated, const std::unordered_set<std::string>& used,
               Statements& found) {
  std::vector<Candidate> candidates;
  // `.helmignore` often names such files, so they are not taken from the chart's.
  for (const File* file : chart.repo->files_under(chart.directory)) {
    const std::optional<Candidate::Kind> kind =
        kind_of_values_file(relative_path(file->path(), chart.directory));
    if (!kind || candidates.size() > max_releases_of_chart ||
        (helm_yaml_of(*file).fault && contains(file->text(), "{{")))
      continue;
    candidates.push_back({*kind, {.chart = &chart, .span = file->whole()}});
    candidates.back().release.add_file(file, Layer::Kind::guessed_file);
  }
  for (const Candidate& candidate : candidates) {
    if (used.contains(candidate.release.values_files.front())) continue;
    Release& release = found.releases.emplace_back(candidate.release);
    for (const Candidate& other : candidates) {
      const bool may_join =
          other.kind == Candidate::Kind::further_layer ||
          (other.kind == Candidate::Kind::environment && candidate.kind == Candidate::Kind::further_layer);
      if (!may_join || &other == &candidate) continue;
      add_all(release.possible_layers, other.release.layers);
      release.has_unread_layer = release.has_unread_layer || other.release.has_unread_layer;
    }
  }
  const auto is_test = [](const Candidate& candidate) { return candidate.kind == Candidate::Kind::test; };
  if (!is_stated && std::ranges::all_of(candidates, is_test))
    found.releases.push_back({.chart = &chart, .span = chart.span});
}

}  // namespace

void add_guesses(const Repo& repo, Statements& found) {
  std::unordered_set<const Chart*> stated;
  std::unordered_set<std::string> used;
  for (const Release& release : found.releases) {
    stated.insert(release.chart);
    used.insert(release.values_files.begin(), release.values_files.end());
  }
  for (const Chart* chart : repo.get<Charts>().own()) {
    if (!chart->is_library() && !chart->is_dependency) guess_for(*chart, stated.contains(chart), used, found);
  }
}

}  // namespace seamlint::helm
