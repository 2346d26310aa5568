#include "adapters/links/helm/releases.h"

#include <unordered_set>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

void append_content(const Node& node, std::string& text) {
  text += fmt::format("{}={}(", node.key, node.text);
  for (const Node& child : node.children) append_content(child, text);
  text += ')';
}

/// The legs of a CI job state the same release again and again.
std::string signature_of(const Release& release) {
  std::string text = fmt::format("{}:{} {} {} {}", release.span.path(), release.span.begin,
                                 release.chart->directory, release.has_unread_layer, description_of(release));
  for (const auto& node : release.made_nodes) append_content(*node, text);
  return text + release.namespace_name;
}

}  // namespace

Releases::Releases(const Repo& repo) {
  const std::vector<const Chart*>& charts = repo.get<Charts>().own();
  if (charts.empty()) return;
  find_commands(repo, found_);
  find_manifests(repo, found_);
  add_guesses(repo, found_);
  std::unordered_set<std::string> seen;
  for (const Release& release : found_.releases) {
    if (seen.insert(signature_of(release)).second) by_chart_[release.chart].push_back(&release);
  }
  for (const Chart* chart : charts) {
    repo.checked("Helm chart", chart->directory);
    std::vector<const Release*>& releases = by_chart_[chart];
    if (releases.size() > max_releases_of_chart) {
      repo.notice({chart->span, fmt::format("only the first {} releases of this chart are checked",
                                            max_releases_of_chart)});
      releases.resize(max_releases_of_chart);
    }
    add_all(all_, releases);
  }
}

std::span<const Release* const> Releases::of(const Chart& chart) const {
  const auto found = by_chart_.find(&chart);
  return found == by_chart_.end() ? std::span<const Release* const>() : found->second;
}

std::string description_of(const Release& release) {
  const std::string_view name = release.name.empty() ? release.chart->name() : release.name;
  if (release.values_files.empty())
    return fmt::format("`{}`{}", name, release.layers.empty() ? " with its defaults" : "");
  return fmt::format("`{}` with `{}`", name, join(release.values_files, "`, `"));
}

}  // namespace seamlint::helm
