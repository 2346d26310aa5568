#include <algorithm>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/links/helm/releases.h"
#include "base/parallel.h"
#include "base/text.h"

// Renders the releases of a tree, so that many small ones cannot each go up to the limits.
namespace seamlint::helm {
namespace {

/// For all releases that need more than their own share.
constexpr std::size_t shared_steps = 5 * max_steps;

/// Of its templates and defaults, and those of its dependencies.
std::size_t bytes_of_chart(const Chart& top) {
  std::size_t bytes = 0;
  std::unordered_set<const Chart*> seen = {nullptr};
  for (std::vector open = {&top}; !open.empty();) {
    const Chart* chart = open.back();
    open.pop_back();
    if (!seen.insert(chart).second) continue;
    for (const TemplateFile& file : chart->templates) bytes += file.chars().value_or("").size();
    for (const std::string_view name : {"values.yaml", "values.schema.json"}) {
      if (const ChartFile* file = chart->find(name)) bytes += file->chars().value_or("").size();
    }
    for (const Dependency& dependency : chart->dependencies) open.push_back(dependency.chart);
  }
  return bytes;
}

/// The steps that it may take whatever the others take. Real charts need a small part of them.
std::size_t share_of(const Release& release) {
  std::size_t bytes = bytes_of_chart(*release.chart);
  for (const std::string& path : release.values_files) {
    if (const File* file = release.chart->repo->find(path))
      bytes += file->text_if_readable().value_or("").size();
  }
  return std::min(max_steps, 20'000 + 20 * bytes);
}

struct Renderings {
  explicit Renderings(const Repo& repo) {
    const std::vector<const Release*>& releases = repo.get<Releases>().all();
    std::vector<std::size_t> shares(releases.size());
    std::vector<std::unique_ptr<Rendered>> all(releases.size());
    parallel_for(releases.size(), [&](std::size_t index) {
      shares[index] = share_of(*releases[index]);
      all[index] = std::make_unique<Rendered>(*releases[index], shares[index]);
    });
    // One after the other, so that the same ones are left out in each run.
    std::size_t spent = 0;
    for (std::size_t index = 0; index < releases.size(); ++index) {
      const Release& release = *releases[index];
      std::unique_ptr<Rendered>& rendered = all[index];
      const bool needs_more = rendered->steps > shares[index] && shares[index] < max_steps;
      if (needs_more && spent < shared_steps) {
        rendered = std::make_unique<Rendered>(release, max_steps);
        spent += rendered->steps;
      } else if (needs_more) {
        rendered->limit_reached =
            fmt::format("the costly releases together take more than {} steps", shared_steps);
      }
      if (!rendered->limit_reached.empty())
        repo.notice(
            {release.chart->span, "a release of this chart is not checked: " + rendered->limit_reached});
      by_release.emplace(&release, std::move(rendered));
    }
  }

  std::unordered_map<const Release*, std::unique_ptr<Rendered>> by_release;
};

}  // namespace

const Rendered& rendered_of(const Release& release) {
  return *release.chart->repo->get<Renderings>().by_release.at(&release);
}

}  // namespace seamlint::helm
