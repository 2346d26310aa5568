#include "adapters/catalog/catalog.h"

#include <array>
#include <deque>

#include "adapters/api/all/bindings.h"
#include "adapters/api/cpp/language.h"
#include "adapters/api/python/language.h"
#include "adapters/api/rust/language.h"
#include "adapters/core/repo/bindings.h"
#include "adapters/links/ci/bindings.h"
#include "adapters/links/commands/bindings.h"
#include "adapters/links/deploy/bindings.h"
#include "adapters/links/deploy/tool_files.h"
#include "adapters/links/helm/bindings.h"
#include "adapters/links/helm/tool_files.h"
#include "adapters/links/imports/bindings.h"
#include "adapters/links/kubernetes/bindings.h"
#include "adapters/links/mentions/bindings.h"
#include "adapters/links/project/bindings.h"
#include "adapters/links/prose/bindings.h"
#include "adapters/links/references/bindings.h"
#include "adapters/links/release/bindings.h"
#include "adapters/links/runtime/bindings.h"
#include "adapters/links/support/bindings.h"
#include "adapters/sources/changelog/bindings.h"
#include "adapters/sources/ci/bindings.h"
#include "adapters/sources/ci/tool_files.h"
#include "adapters/sources/compose/bindings.h"
#include "adapters/sources/compose/tool_files.h"
#include "adapters/sources/docker/bindings.h"
#include "adapters/sources/generic/bindings.h"
#include "adapters/sources/git/bindings.h"
#include "adapters/sources/housekeeping/bindings.h"
#include "adapters/sources/kubernetes/bindings.h"
#include "adapters/sources/kubernetes/tool_files.h"
#include "adapters/sources/manifest/bindings.h"
#include "adapters/sources/manifest/python/tool_files.h"
#include "adapters/sources/migrations/bindings.h"
#include "adapters/sources/python/bindings.h"
#include "adapters/sources/tasks/bindings.h"
#include "base/embedded.h"

namespace seamlint {

std::vector<const Source*> built_in_schemas() {
  static const std::deque<TextSource> sources = [] {
    std::deque<TextSource> all;
    for (const EmbeddedFile& file : embedded_files("schemas/")) {
      all.emplace_back(std::string(file.path), std::string(file.text));
    }
    return all;
  }();
  std::vector<const Source*> parts;
  parts.reserve(sources.size());
  for (const TextSource& source : sources) parts.push_back(&source);
  return parts;
}

static engine::Bindings built_in_bindings() {
  engine::Bindings bindings;
  bind_repo(bindings);
  generic::bind_generic(bindings);
  git::bind_git(bindings);
  api::bind_apis(bindings);
  manifest::bind_manifest(bindings);
  changelog::bind_changelog(bindings);
  housekeeping::bind_housekeeping(bindings);
  migrations::bind_migrations(bindings);
  project::bind_project_links(bindings);
  imports::bind_imports(bindings);
  references::bind_references(bindings);
  prose::bind_prose(bindings);
  release::bind_release_links(bindings);
  python::bind_python(bindings);
  docker::bind_docker(bindings);
  compose::bind_compose(bindings);
  helm::bind_helm(bindings);
  kubernetes::bind_kubernetes(bindings);
  kubernetes::bind_kubernetes_links(bindings);
  ci::bind_ci(bindings);
  tasks::bind_tasks(bindings);
  commands::bind_commands(bindings);
  mentions::bind_mentions(bindings);
  ci_links::bind_ci_links(bindings);
  deploy::bind_deploy(bindings);
  support::bind_support(bindings);
  static constexpr std::array tool_file_listers{
      ci::tool_files,   compose::tool_files,    deploy::tool_files,
      helm::tool_files, kubernetes::tool_files, manifest::python_tool_files,
  };
  bind_tool_files(bindings, tool_file_listers);
  runtime::bind_runtime(bindings);
  return bindings;
}

static outside::Adapters& started_adapters() {
  static outside::Adapters adapters;
  return adapters;
}

void add_outside_adapter(std::string command, std::chrono::seconds time_limit) {
  started_adapters().start(std::move(command), time_limit);
}

const std::deque<outside::Adapter>& outside_adapters() { return started_adapters().all(); }

const engine::Graph& product_graph() {
  static const engine::Graph graph = [] {
    std::vector<const Source*> parts = built_in_schemas();
    for (const outside::Adapter& adapter : outside_adapters()) parts.push_back(&adapter.schema());
    engine::Schema schema(parts, engine::Schema::Inheritance::implied);
    engine::Bindings bindings = built_in_bindings();
    started_adapters().bind(schema, bindings, product_graph);
    return engine::Graph(std::move(schema), std::move(bindings));
  }();
  return graph;
}

std::span<const ApiLanguage> api_languages() {
  static const std::vector<ApiLanguage> languages = {
      python_api::python_language(),
      rust_api::rust_language(),
      cpp_api::cpp_language(),
  };
  return languages;
}

}  // namespace seamlint
