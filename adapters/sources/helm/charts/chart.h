#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/written_path.h"
#include "adapters/sources/helm/template/syntax.h"
#include "adapters/sources/helm/values/chart_file.h"
#include "adapters/sources/helm/values/yaml.h"

namespace seamlint::helm {

struct Chart;

inline constexpr std::size_t max_subchart_depth = 16;

/// A file as Helm reads it, parsed once. It gets no notice here.
const Yaml& helm_yaml_of(const File& file);
/// The same with a notice. Null if it cannot be read, or is encrypted.
const Yaml* values_in(const File& file);

struct TemplateFile : ChartFile {
  /// Once for all releases. Null if it cannot be read, which gets a notice.
  const Template* parsed() const;
  /// Whether Helm runs it, rather than only taking its definitions.
  bool is_run() const;

  struct Parse {
    std::unique_ptr<Heap> heap;
    std::optional<Template> tree;
  };
  Once<Parse> parse;
};

struct Dependency {
  const Chart* owner = nullptr;
  /// Its entry in `Chart.yaml` or `requirements.yaml`. Missing for a chart that only lies in `charts/`.
  const Node* entry = &missing_node();
  /// The key of its values: its alias, or else its name.
  std::string_view key;
  /// Null if it is absent.
  const Chart* chart = nullptr;

  /// What a `file://` repository names.
  std::optional<WrittenPath> folder() const;
  /// Whether a version lies in its range.
  Truth admits(std::string_view version) const;
};

struct Chart {
  std::string_view name() const { return (*metadata)["name"].text; }
  bool is_library() const { return (*metadata)["type"].text == "library"; }
  /// Null if it has none.
  const ChartFile* find(std::string_view path) const;
  /// The YAML of one of its files. Null if there is none, or it cannot be read.
  const Yaml* yaml(std::string_view path) const;
  /// The list in `Chart.yaml` or `requirements.yaml`, and that in its lock, which may be missing.
  const Node& listed_dependencies() const;
  const Node& locked_dependencies() const;

  const Repo* repo = nullptr;
  /// In an archive, the archive's path.
  std::string directory;
  /// Its name in `Chart.yaml`, or its archive.
  Span span;
  /// False in an archive, and in a dependency that is fetched from elsewhere. Nothing is reported there.
  bool is_own = false;
  bool is_dependency = false;
  /// It has a submodule or a link to nothing, so there may be more files.
  bool may_have_more_files = false;
  const Node* metadata = &missing_node();
  /// All but the templates and `charts/`, sorted by name.
  std::vector<ChartFile> files;
  std::vector<TemplateFile> templates;
  std::vector<Dependency> dependencies;
  /// Holds the names, and the files of an archive.
  std::deque<std::string> names;
  std::deque<TextSource> packed;
  OnceMap<const ChartFile*, Yaml> packed_yaml;
};

/// All charts of a tree, with their dependencies: `repo.get<Charts>()`.
class Charts {
 public:
  explicit Charts(const Repo& repo);

  /// Those that are linted and our own, sorted by folder.
  const std::vector<const Chart*>& own() const { return own_; }
  /// The chart in a folder, or null.
  const Chart* at(std::string_view directory) const { return find(directory); }

 private:
  Chart* find(std::string_view directory) const;
  std::vector<Chart*> charts_below(const Chart& parent);
  Chart* unpack(const File& archive);
  Chart* add_packed(std::map<std::string, std::string> files, const File& archive, std::size_t& budget,
                    std::size_t depth);

  const Repo& repo_;
  std::vector<std::unique_ptr<Chart>> all_;
  std::unordered_map<std::string_view, Chart*> by_directory_;
  std::vector<const Chart*> own_;
  /// Equal archives are unpacked once.
  std::unordered_map<ContentId, Chart*, ContentIdHash> by_content_;
  std::size_t unpacked_bytes_ = 0;
};

}  // namespace seamlint::helm
