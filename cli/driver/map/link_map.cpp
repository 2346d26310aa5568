#include "cli/driver/map/link_map.h"

#include <algorithm>

#include "adapters/catalog/catalog.h"
#include "adapters/core/repo/entry_points.h"
#include "base/embedded.h"
#include "base/json_writer.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

using MapNode = LinkMap::Node;

/// A row's cells by column. What is null or unknown is empty.
class MapRow {
 public:
  MapRow(std::span<const engine::Column> columns, std::span<const engine::Value> values) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const bool is_absent = values[i].is_null() || values[i].kind() == engine::Value::Kind::unknown;
      cells_[columns[i].name] = is_absent ? "" : values[i].text();
    }
  }

  const std::string& operator[](const std::string& column) const { return cells_.at(column); }

  /// From the columns `KIND`, `KIND_file` and `KIND_line`.
  MapNode node(const std::string& kind) const {
    return {kind, cells_.at(kind), cells_.at(kind + "_file"),
            parse_integer(cells_.at(kind + "_line")).value_or(0)};
  }

 private:
  std::map<std::string, std::string> cells_;
};

MapNode file_node(const std::string& kind, const std::string& path) { return {kind, path, path}; }

/// Whether the image is named as the Dockerfile's folder is, or the `api` of `Dockerfile.api`.
bool is_named_after(std::string_view image, std::string_view dockerfile) {
  const std::string_view name = after_last(image, "/");
  const std::string_view own =
      without_suffix(without_prefix(file_name(dockerfile), "Dockerfile."), ".Dockerfile");
  const std::string_view known_as = own != file_name(dockerfile) ? own : file_name(parent_path(dockerfile));
  return !known_as.empty() && (name == known_as || name.ends_with(fmt::format("-{}", known_as)));
}

class Mapper {
 public:
  Mapper(const Project& project, const Repo& repo)
      : scope_(project.scope()), roots_{.repos = {&repo}}, session_(product_graph(), roots_) {}

  LinkMap draw() {
    for (const MapRow& row : rows_of("builds")) add_build(row);
    for (const MapRow& row : rows_of("projects")) add_package(row, "python");
    for (const MapRow& row : rows_of("packages")) {
      for (const char* ecosystem : {"npm", "go", "cargo"}) add_package(row, ecosystem);
    }
    for (const MapRow& row : rows_of("containers")) add_container(row);
    add_loose_images();
    return std::move(map_);
  }

 private:
  std::vector<MapRow> rows_of(std::string_view name) {
    const std::string path = fmt::format("cli/driver/map/{}.graphql", name);
    const TextSource source(path, std::string(embedded_text(path)));
    const engine::Query query(product_graph(), source);
    std::vector<MapRow> rows;
    query.run(session_, [&](std::span<const engine::Value> values) {
      rows.emplace_back(query.columns(), values);
      return true;
    });
    return rows;
  }

  bool is_in_scope(const MapNode& node) const { return is_within(node.path, scope_); }

  void link(const MapNode& from, const std::string& relation, const MapNode& to) {
    map_.nodes.insert({from, to});
    map_.links.insert({from, relation, to});
  }

  void add_loose(const MapNode& node, std::string problem) {
    map_.nodes.insert(node);
    map_.loose_ends.push_back({std::move(problem), {node}});
  }

  void add_build(const MapRow& row) {
    const MapNode build = row.node("build");
    const MapNode dockerfile = file_node("dockerfile", row["dockerfile"]);
    if (!dockerfile.path.empty()) dockerfiles_.insert(dockerfile.path);
    if (!is_in_scope(build) && (dockerfile.path.empty() || !is_in_scope(dockerfile))) return;
    if (build.path != dockerfile.path) link(file_node("source", build.path), "states", build);
    if (dockerfile.path.empty()) {
      return add_loose(
          build, fmt::format("its Dockerfile `{}` is missing, or cannot be worked out", row["written"]));
    }
    link(build, "builds", dockerfile);
    if (row["source"] == "default")
      add_loose(dockerfile, "no file here says how it is built, so its context is a guess");
  }

  void add_package(const MapRow& row, const std::string& column) {
    if (!row[column].empty() && map_.nodes.contains(row.node("build")))
      link(row.node("build"), "ships", file_node("package", row[column]));
  }

  void add_container(const MapRow& row) {
    MapNode container = row.node("container");
    if (!row["workload"].ends_with("/" + container.name)) {
      container.name = fmt::format("{} of {}", container.name, row["workload"]);
    } else {
      container.name = row["workload"];
    }
    if (!row["release"].empty()) container.name += " in the release " + row["release"];
    if (!row["build"].empty()) {
      if (is_in_scope(container) || map_.nodes.contains(row.node("build")))
        link(row.node("build"), "runs in", container);
    } else if (is_in_scope(container)) {
      map_.nodes.insert(container);
      unbuilt_[{row["image"], row["image"].empty() ? row["written"] : ""}].insert(container);
    }
  }

  void add_loose_images() {
    for (auto& [names, containers] : unbuilt_) {
      const auto& [image, written] = names;
      if (image.empty()) {
        map_.loose_ends.push_back({written.empty()
                                       ? "it names no image"
                                       : fmt::format("the image `{}` cannot be worked out", written),
                                   std::move(containers)});
        continue;
      }
      const std::optional<std::string> dockerfile = likely_dockerfile(image);
      map_.loose_ends.push_back({fmt::format("no build here makes the image `{}`", image),
                                 std::move(containers),
                                 fmt::format("[[images]]\nname = {}\ndockerfile = {}", json_quote(image),
                                             json_quote(dockerfile.value_or("PATH"))),
                                 dockerfile.has_value()});
    }
  }

  std::optional<std::string> likely_dockerfile(std::string_view image) const {
    const auto fits = [&](const std::string& path) { return is_named_after(image, path); };
    if (std::ranges::count_if(dockerfiles_, fits) != 1) return std::nullopt;
    return *std::ranges::find_if(dockerfiles_, fits);
  }

  std::string scope_;
  EntryPoints roots_;
  engine::Session session_;
  LinkMap map_;
  std::set<std::string> dockerfiles_;
  /// By the image's name, or else by how it is written.
  std::map<std::pair<std::string, std::string>, std::set<MapNode>> unbuilt_;
};

}  // namespace

std::string LinkMap::Node::text() const {
  if (name == path || (line == 0 && contains(name, path))) return name;
  return line == 0 ? fmt::format("{} ({})", name, path) : fmt::format("{} ({}:{})", name, path, line);
}

LinkMap map_links(const Project& project, const TreeChoice& tree) {
  const Repo& repo = tree.open(project.workspace());
  LinkMap map = Mapper(project, repo).draw();
  map.notices = notices_of(repo);
  return map;
}

}  // namespace seamlint::driver
