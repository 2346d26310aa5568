#include "targets.h"

#include <array>
#include <map>
#include <memory>
#include <utility>

#include "adapters/catalog/catalog.h"
#include "adapters/core/formats/document.h"
#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/hcl.h"
#include "adapters/core/formats/shell.h"
#include "adapters/core/formats/version.h"
#include "adapters/core/formats/xml.h"
#include "adapters/core/repo/cache_pack.h"
#include "adapters/core/repo/codec.h"
#include "adapters/core/repo/repo.h"
#include "adapters/core/repo/workspace.h"
#include "adapters/core/tree/index_file.h"
#include "adapters/core/tree/memory_tree.h"
#include "adapters/links/helm/usage.h"
#include "adapters/sources/docker/build.h"
#include "adapters/sources/docker/dockerfile.h"
#include "adapters/sources/tasks/makefile.h"
#include "base/disk.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/driver/cases/case.h"
#include "engine/lint/lint.h"
#include "engine/query.h"
#include "engine/schema/schema.h"
#include "project_files.h"
#include "seeds.h"
#include "support.h"

namespace seamlint::fuzz {
namespace {

template <class Action>
bool is_accepted(Action action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    require(!error.render().empty(), "a refusal has a message");
    return false;
  }
}

/// The first line, and the rest.
std::pair<std::string_view, std::string_view> two_parts(std::string_view bytes) {
  const std::size_t end = bytes.find('\n');
  return {bytes.substr(0, end), end == std::string_view::npos ? "" : bytes.substr(end + 1)};
}

bool read_query(const std::string& bytes) {
  const TextSource source("query", bytes);
  is_accepted([&] { engine::Lint(product_graph(), "group/name", source); });
  return is_accepted([&] { engine::Query(product_graph(), source); });
}

bool read_schema(const std::string& bytes) {
  const TextSource source("schema", bytes);
  const std::array<const Source*, 1> parts = {&source};
  is_accepted([&] { engine::Schema(parts, engine::Schema::Inheritance::spelled_out); });
  return is_accepted([&] { engine::Schema(parts, engine::Schema::Inheritance::implied); });
}

bool read_dockerfile(const std::string& bytes) {
  const Workspace workspace(scratch_folder(), {});
  const docker::Dockerfile* dockerfile = docker::dockerfile_of(file_in(workspace, "Dockerfile", bytes));
  if (dockerfile == nullptr) return false;
  for (const docker::StageText& stage : dockerfile->stages) {
    for (const docker::Instruction& instruction : stage.instructions) require_inside(instruction.span);
  }
  for (const docker::Declaration& argument : dockerfile->arguments) require_inside(argument.span);
  docker::Build build;
  build.repo = &dockerfile->file->repo();
  build.context.path = std::string();
  build.file.path = dockerfile->file->path();
  build.context.exists = build.file.exists = Truth::yes;
  build.resolve();
  return !build.needed_stages().empty();
}

bool read_makefile(const std::string& bytes) {
  const Workspace workspace(scratch_folder(), {});
  const File& file = file_in(workspace, "Makefile", bytes);
  const tasks::Makefile& makefile = tasks::makefile_of(file, "");
  for (const tasks::MakeRule& rule : makefile.rules) {
    for (const Span line : rule.recipe) require_inside(line);
  }
  return !makefile.plan({}, {}).recipes.empty() && !makefile.plan({"test"}, {}).recipes.empty();
}

bool read_range(const std::string& bytes) {
  const auto [version_text, range_text] = two_parts(bytes);
  const std::optional<Version> version = Version::parse(version_text);
  bool is_range = false;
  for (const auto parse : {VersionRange::parse_pep440, VersionRange::parse_poetry, VersionRange::parse_npm,
                           VersionRange::parse_poetry_python, VersionRange::parse}) {
    const std::optional<VersionRange> range = parse(range_text);
    if (!range) continue;
    is_range = true;
    const VersionRange rest = range->complement();
    require(rest.complement() == *range && !range->intersects(rest), "a complement is all the rest");
    require(!version || range->contains(*version) != rest.contains(*version), "a version is in or out");
  }
  return version && is_range;
}

bool read_glob(const std::string& bytes) {
  const auto [path, pattern] = two_parts(bytes);
  using enum GlobDialect;
  for (const GlobDialect dialect : {plain, name, gitignore, dockerignore, github, gitlab, codeowners,
                                    gitlab_codeowners, workspace, uv_exclude}) {
    const Glob glob(pattern, dialect);
    require(!glob.covers(path) || path.starts_with(glob.literal_prefix()), "a match has the prefix");
  }
  for (const GlobDialect dialect : {gitignore, dockerignore}) IgnoreList(pattern, dialect).ignores(path);
  return Glob(pattern).matches(path);
}

bool read_case(const std::string& bytes) {
  return is_accepted([&] {
    const driver::Case test("case.txtar", bytes);
    for (const auto& [path, content] : test.files) {
      require(!path.starts_with('/') && !contains("/" + path + "/", "/../"), "a case stays in its folder");
    }
    require(test.with_values({{"findings", "[]"}}).ends_with(test.body), "an update keeps the files");
  });
}

bool read_cache_entry(const std::string& bytes) {
  const TextSource source("entry", "text");
  const std::optional<Document> document = decode<Document>(bytes, &source);
  require(!document || decode<Document>(encode(*document), &source), "what is decoded can be stored again");
  return document.has_value();
}

bool read_cache_pack(const std::string& bytes) {
  write_file(scratch_folder() / "pack", bytes);
  const CachePack pack(scratch_folder() / "pack");
  CacheEntries entries;
  pack.copy_into(entries);
  for (const auto& [key, stored] : entries) {
    require(pack.find(key).value_or(stored) == stored, "a key has one entry");
  }
  return !entries.empty();
}

bool read_git_index(const std::string& bytes) {
  try {
    parse_index_file(bytes);
    return true;
  } catch (const ReadError&) {
    return false;
  }
}

bool read_document(const std::string& bytes) {
  const TextSource source("document", bytes);
  bool is_read = false;
  for (const auto parse :
       {parse_yaml, parse_toml, parse_json, parse_ini, parse_dotenv, parse_xml, parse_hcl}) {
    const Document document = parse(source);
    for (const Node& root : document.roots) require_inside(root);
    if (document.problem) require_inside(document.problem->span);
    is_read = is_read || !document.problem;
  }
  return is_read;
}

bool read_script(const std::string& bytes) {
  const shell::Script script = shell::parse_script(bytes);
  for (const shell::Command& command : script.commands) {
    require(command.begin <= command.end && command.end <= bytes.size(), "a command lies inside its text");
    shell::expand(command.words, {});
  }
  shell::expand(shell::parse_template(bytes), {});
  return !script.error;
}

/// Parses it as the one template of a chart, runs it, reads its output, and takes all its branches.
bool read_template(const std::string& bytes) {
  std::map<std::string, MemoryTree::Content> files = {
      {"Chart.yaml", {.bytes = "name: a\nversion: 1.0.0\n"}},
      {"values.yaml", {.bytes = "c: ''\ng: [1, {a: b}, yes]\nt: '{{ .Values.c }} d'\n"}},
      {"templates/a.yaml", {.bytes = bytes}}};
  const Workspace workspace(scratch_folder(), {});
  const Repo& repo = workspace.adopt(std::make_unique<MemoryTree>(std::move(files)), "");
  const helm::Release& release = *repo.get<helm::Releases>().all().at(0);
  const helm::Rendered& rendered = helm::rendered_of(release);
  for (const helm::RenderedObject& object : rendered.objects) require_inside(object.node);
  for (const helm::Failure& failure : rendered.failures) require_inside(failure.span);
  for (const helm::TemplateCall& call : repo.get<helm::Usage>().reads_of(*release.chart)->calls)
    require_inside(call.span);
  return !rendered.objects.empty();
}

}  // namespace

std::span<const Target> targets() {
  static constexpr auto all = std::to_array<Target>({
      {"query", read_query, query_seeds},
      {"schema", read_schema, schema_seeds},
      {"dockerfile", read_dockerfile, dockerfile_seeds},
      {"makefile", read_makefile, makefile_seeds},
      {"range", read_range, range_seeds},
      {"glob", read_glob, glob_seeds},
      {"case", read_case, case_seeds},
      {"cache_entry", read_cache_entry, cache_entry_seeds},
      {"cache_pack", read_cache_pack, cache_pack_seeds},
      {"git_index", read_git_index, git_index_seeds},
      {"document", read_document, document_seeds},
      {"script", read_script, script_seeds},
      {"template", read_template, template_seeds},
      {"imports", read_imports, import_seeds},
      {"prose", read_prose, prose_seeds},
      {"tasks", read_tasks, task_seeds},
      {"package", read_package_files, package_seeds},
      {"build", read_build_files, build_seeds},
      {"python", read_python, python_seeds},
  });
  return all;
}

}  // namespace seamlint::fuzz
