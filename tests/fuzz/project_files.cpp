#include "project_files.h"

#include <array>
#include <string_view>
#include <utility>

#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/sources/changelog/changelog.h"
#include "adapters/sources/code/outline.h"
#include "adapters/sources/imports/script_config.h"
#include "adapters/sources/imports/written.h"
#include "adapters/sources/java/project.h"
#include "adapters/sources/manifest/package/go_directives.h"
#include "adapters/sources/manifest/package/lock_formats.h"
#include "adapters/sources/prose/outline.h"
#include "adapters/sources/python/syntax/parse.h"
#include "adapters/sources/tasks/justfile.h"
#include "adapters/sources/tasks/tox.h"
#include "support.h"

namespace seamlint::fuzz {

bool read_imports(const std::string& bytes) {
  const Workspace workspace(scratch_folder(), {});
  bool has_any = false;
  for (const char* path : {"a.tsx", "a.go", "a.rs", "a.astro"}) {
    for (const imports::WrittenImport& import :
         imports::written_imports(file_in(workspace, path, bytes)).all) {
      require_inside(import.span);
      has_any = true;
    }
  }
  const File& config = file_in(workspace, "vite.config.js", bytes);
  require_inside(imports::exported_object(config));
  imports::BundlerNames::parse(config);
  return has_any;
}

bool read_prose(const std::string& bytes) {
  const TextSource source("prose", bytes);
  bool has_link = false;
  for (const auto parse : {prose::parse_markdown, prose::parse_restructured_text}) {
    const prose::Outline outline = parse(source);
    for (const prose::WrittenLink& link : outline.links) require_inside(link.span);
    for (const Span code : outline.code_spans) require_inside(code);
    for (const prose::CodeBlock& block : outline.blocks) {
      for (const Span line : block.lines) require_inside(line);
    }
    has_link = has_link || !outline.links.empty();
  }
  const changelog::Changelog changes(source);
  if (const changelog::Heading* highest = changes.highest()) require_inside(highest->span);
  return has_link;
}

bool read_tasks(const std::string& bytes) {
  const Workspace workspace(scratch_folder(), {});
  const auto& tox = file_in(workspace, "tox.ini", bytes).get<tasks::ToxConfig>();
  for (const tasks::Task& environment : tox.environments) require_inside(environment.span);
  tox.plan({});
  const auto& justfile = file_in(workspace, "justfile", bytes).get<tasks::Justfile>();
  for (const tasks::JustRecipe& recipe : justfile.recipes) require_inside(recipe.task.span);
  return !justfile.plan(nullptr).recipes.empty();
}

bool read_package_files(const std::string& bytes) {
  const Workspace workspace(scratch_folder(), {});
  java::gradle_project_in(file_in(workspace, "build.gradle", bytes).repo(), "");
  java::maven_project_in(file_in(workspace, "pom.xml", bytes).repo(), "");
  const File& file = file_in(workspace, "go.mod", bytes);
  manifest::go_directives(file);
  bool has_member = false;
  for (const std::string_view tool : {"npm", "pnpm", "yarn", "cargo"}) {
    const manifest::LockContent lock = manifest::parse_lock(tool, file);
    if (lock.problem) require_inside(lock.problem->span);
    has_member = has_member || !lock.members.empty();
  }
  return has_member;
}

bool read_build_files(const std::string& bytes) {
  const Workspace workspace(scratch_folder(), {});
  const std::array readers = {
      std::pair{"CMakeLists.txt", &cpp::read_cmake}, std::pair{"meson.build", &cpp::read_meson},
      std::pair{"configure.ac", &cpp::read_autoconf}, std::pair{"Makefile.am", &cpp::read_automake},
      std::pair{"Makefile", &cpp::read_make}};
  bool has_version = false;
  for (const auto& [path, read] : readers) {
    cpp::Build build;
    read(file_in(workspace, path, bytes).repo(), "", build);
    if (build.version) require_inside(build.version->span);
    has_version = has_version || build.version;
  }
  return has_version;
}

bool read_python(const std::string& bytes) {
  const Workspace workspace(scratch_folder(), {});
  const File& file = file_in(workspace, "a.py", bytes);
  python::parse_syntax(file);
  const code::Outline& outline = code::outline_of(file);
  for (const auto& use : outline.uses) require_inside(use.span);
  return !outline.uses.empty();
}

}  // namespace seamlint::fuzz
