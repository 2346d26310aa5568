#include <algorithm>

#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/helm/charts/archive.h"
#include "adapters/sources/helm/charts/chart.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

// Finds the charts of a tree and of its archives, and ties them to their dependencies.
namespace seamlint::helm {
namespace {

void add_file(Chart& chart, ChartFile file) {
  if (!file.name.starts_with("templates/")) return chart.files.push_back(file);
  if (!file_name(file.name).starts_with('.')) chart.templates.push_back({file});
}

/// False for a scaffold, whose name is still to be filled in.
bool read_metadata(Chart& chart) {
  std::ranges::sort(chart.files, {}, &ChartFile::name);
  const Yaml* yaml = chart.yaml("Chart.yaml");
  if (yaml == nullptr || yaml->roots.empty()) return false;
  chart.metadata = &yaml->roots.front();
  return !chart.name().empty() &&
         std::ranges::all_of(chart.name(), [](char c) { return is_word_char(c) || c == '-' || c == '.'; });
}

/// Adds the files of `folder` as those below `prefix`, and those of folders that it links to.
void add_folder(Chart& chart, std::string_view folder, std::string_view prefix, const IgnoreList& ignored) {
  const Repo& repo = *chart.repo;
  for (const File* file : repo.files_under(folder)) {
    std::string_view name = relative_path(file->path(), folder);
    if (!prefix.empty()) name = chart.names.emplace_back(join_path(prefix, name));
    if (name.starts_with("charts/") || (name != "Chart.yaml" && ignored.ignores(name))) continue;
    if (file->entry().kind != TreeEntry::Kind::symlink || repo.find(file->path()) != nullptr) {
      add_file(chart, {name, file, file});
    } else if (const auto target = repo.real_path(file->path());
               target && prefix.empty() && repo.has_directory(*target)) {
      add_folder(chart, *target, name, ignored);
    } else if (name.starts_with("templates")) {
      chart.may_have_more_files = true;
    }
  }
}

std::unique_ptr<Chart> read_chart(const File& manifest) {
  const Repo& repo = manifest.repo();
  auto chart = std::make_unique<Chart>();
  chart->repo = &repo;
  chart->directory = parent_path(manifest.path());
  chart->is_own = manifest.is_linted();
  if (is_template(manifest) ||
      (helm_yaml_of(manifest).fault &&
       (!chart->is_own || contains(manifest.text(), "{{") || contains(manifest.text(), "%%"))))
    return nullptr;
  const File* rules = repo.find(join_path(chart->directory, ".helmignore"));
  add_folder(*chart, chart->directory, {},
             rules != nullptr ? IgnoreList(rules->text(), GlobDialect::gitignore) : IgnoreList());
  if (repo.is_in_submodule(join_path(chart->directory, "templates/x"))) chart->may_have_more_files = true;
  if (!read_metadata(*chart)) return nullptr;
  chart->span = (*chart->metadata)["name"].span;
  return chart;
}

/// `below` are the charts in its `charts/`. `chart_at` finds one by its folder.
template <class ChartAt>
void add_dependencies(Chart& chart, std::vector<Chart*> below, ChartAt chart_at) {
  std::erase(below, nullptr);
  std::unordered_multimap<std::string_view, Chart*> by_name;
  for (Chart* subchart : below) by_name.emplace(subchart->name(), subchart);
  std::unordered_set<std::string_view> listed;
  for (const Node& entry : chart.listed_dependencies().items()) {
    Dependency dependency{&chart, &entry, entry[entry["alias"].text.empty() ? "name" : "alias"].text};
    listed.insert(entry["name"].text);
    const std::optional<WrittenPath> folder = dependency.folder();
    Chart* found = folder && folder->path ? chart_at(*folder->path) : nullptr;
    const bool is_found_in_folder = found != nullptr;
    for (auto [one, end] = by_name.equal_range(entry["name"].text); one != end && !is_found_in_folder;
         ++one) {
      if (found == nullptr || dependency.admits((*one->second->metadata)["version"].text) == Truth::yes)
        found = one->second;
      if (!folder && !entry["repository"].text.empty()) one->second->is_own = false;
    }
    if (found != nullptr) found->is_dependency = true;
    dependency.chart = found;
    chart.dependencies.push_back(dependency);
  }
  for (Chart* subchart : below) {
    subchart->is_dependency = true;
    subchart->is_own = subchart->is_own && chart.is_own;
    if (listed.insert(subchart->name()).second)
      chart.dependencies.push_back({.owner = &chart, .key = subchart->name(), .chart = subchart});
  }
}

}  // namespace

Charts::Charts(const Repo& repo) : repo_(repo) {
  const auto manifests = repo.files_named("Chart.yaml");
  all_.resize(manifests.size());
  parallel_for(manifests.size(), [&](std::size_t index) {
    all_[index] = read_chart(*manifests[index]);
    if (!all_[index] && manifests[index]->is_linted())
      repo.left_out("Helm chart", parent_path(manifests[index]->path()));
  });
  std::erase(all_, nullptr);
  std::vector<Chart*> in_tree;
  for (const auto& chart : all_) by_directory_[chart->directory] = in_tree.emplace_back(chart.get());
  // A chart comes before those in its `charts/`.
  for (Chart* chart : in_tree)
    add_dependencies(*chart, charts_below(*chart), [&](std::string_view path) { return find(path); });
  for (Chart* chart : in_tree) {
    if (!chart->is_own) continue;
    own_.push_back(chart);
    for (ChartFile& file : chart->files) file.is_own = true;
    for (ChartFile& file : chart->templates) file.is_own = true;
  }
}

Chart* Charts::find(std::string_view directory) const {
  const std::optional<std::string> path = repo_.real_path(directory);
  const auto found = path ? by_directory_.find(*path) : by_directory_.end();
  return found == by_directory_.end() ? nullptr : found->second;
}

std::vector<Chart*> Charts::charts_below(const Chart& parent) {
  const std::string folder = join_path(parent.directory, "charts");
  std::vector<Chart*> found;
  std::string_view last;
  for (const File* file : repo_.files_under(folder)) {
    const std::string_view name = before(relative_path(file->path(), folder), "/");
    if (std::exchange(last, name) == name || name.starts_with('_') || name.starts_with('.')) continue;
    found.push_back(name.ends_with(".tgz") ? unpack(*file) : find(join_path(folder, name)));
  }
  return found;
}

Chart* Charts::unpack(const File& archive) {
  const std::size_t allowed = std::min(max_archive_bytes, max_all_archives_bytes - unpacked_bytes_);
  std::size_t budget = allowed;
  Chart* chart = nullptr;
  try {
    const File* target = repo_.find(archive.path());
    if (target == nullptr) throw LimitReached{"it is a link to nothing"};
    const auto [known, is_new] = by_content_.try_emplace(target->content_id());
    if (known->second == nullptr)
      known->second =
          add_packed(unpack_chart(repo_.tree().read(target->entry()), budget), archive, budget, 0);
    chart = known->second;
  } catch (const LimitReached& limit) {
    if (archive.is_linted()) repo_.notice({archive.whole(), "is not checked: " + limit.cause});
  } catch (const ReadError& error) {
    repo_.notice({archive.whole(), error.what()});
  }
  unpacked_bytes_ += allowed - budget;
  return chart;
}

Chart* Charts::add_packed(std::map<std::string, std::string> files, const File& archive, std::size_t& budget,
                          std::size_t depth) {
  if (depth == max_subchart_depth)
    throw LimitReached{fmt::format("its subcharts nest more than {} deep", max_subchart_depth)};
  Chart& chart = *all_.emplace_back(std::make_unique<Chart>());
  chart.repo = &repo_;
  chart.directory = archive.path();
  chart.span = archive.whole();
  std::vector<Chart*> below;
  std::map<std::string_view, std::map<std::string, std::string>> folders;
  for (auto& [path, content] : files) {
    const std::string_view inner = after(path, "charts/");
    if (!path.starts_with("charts/")) {
      const TextSource& source = chart.packed.emplace_back(path, std::move(content));
      add_file(chart, {.name = source.path(), .source = &source});
    } else if (contains(inner, "/")) {
      folders[before(inner, "/")].emplace(after(inner, "/"), std::move(content));
    } else if (inner.ends_with(".tgz")) {
      below.push_back(add_packed(unpack_chart(content, budget), archive, budget, depth + 1));
    }
  }
  for (auto& [name, folder] : folders)
    below.push_back(add_packed(std::move(folder), archive, budget, depth + 1));
  if (!read_metadata(chart)) {
    if (depth == 0) throw LimitReached{"it holds no chart"};
    return nullptr;
  }
  add_dependencies(chart, std::move(below), [](std::string_view) -> Chart* { return nullptr; });
  return &chart;
}

}  // namespace seamlint::helm
