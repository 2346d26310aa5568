#pragma once

#include <string_view>
#include <vector>

#include "adapters/core/formats/shell.h"
#include "adapters/sources/helm/charts/release.h"

namespace seamlint::helm {

inline constexpr std::size_t max_releases_of_chart = 200;

/// A chart or values file that a command or manifest names.
struct StatedPath {
  WrittenPath written;
  /// `chart` or `values`.
  std::string_view role;
  /// False if it may count from another folder, or be the name of a remote chart.
  bool is_certain = true;
  /// Whatever names it goes on without it.
  bool is_optional = false;
};

/// What a tree says about installing its charts.
struct Statements {
  std::vector<Release> releases;
  std::vector<StatedPath> paths;
};

/// How a flag types its value.
enum class Typing : std::uint8_t { by_spelling, string, unknown };

/// Gathers one release, or several where a computed path fits several files.
class ReleaseBuilder {
 public:
  ReleaseBuilder(Release::Kind kind, const Chart& chart, Span span, Statements& found);

  /// Adds it to `found`.
  void finish() &&;

  /// `text` counts from `directory`.
  void add_file(const shell::Text& text, std::string_view directory, bool is_optional = false);
  /// A map inside a manifest. A string with `${` is filled in later.
  void add_embedded(const Node& map);
  /// As `--set`: `a.b=1,c={x,y}`.
  void add_assignments(const shell::Text& text, Typing typing);
  void add_assignment(const shell::Text& path, const shell::Text& value, Typing typing);
  void set_names(std::string_view name, std::string_view namespace_name);

  /// All but the layers, which `finish` adds.
  Release release;

 private:
  void add_made(const Node& root, Layer::Kind kind);
  void add_each_fitting(std::string_view pattern);

  Statements& found_;
  std::vector<Release> variants_{1};
};

/// A string of a manifest, with a mark for each `{{ }}` and from any `$` on.
shell::Text text_in(const Node& node);

void find_commands(const Repo& repo, Statements& found);
void find_manifests(const Repo& repo, Statements& found);
/// For each chart, the releases that its values files suggest and that none of `found` states.
void add_guesses(const Repo& repo, Statements& found);

}  // namespace seamlint::helm
