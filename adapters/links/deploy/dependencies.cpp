#include "adapters/links/deploy/dependencies.h"

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "adapters/core/repo/documents.h"
#include "adapters/links/deploy/shipping.h"
#include "adapters/sources/docker/files.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

/// The directories whose Python manifest does not parse.
struct UnreadProjects {
  explicit UnreadProjects(const Repo& repo) {
    for (const std::string_view name : {"pyproject.toml", "setup.cfg"}) {
      for (const File* file : repo.files_named(name)) {
        if (file->is_linted() && (name == "setup.cfg" ? ini_of(*file) : toml_of(*file)).problem) {
          directories.push_back(parent_path(file->path()));
        }
      }
    }
  }

  std::vector<std::string_view> directories;
};

/// The distributions of a build, kept on its shipping stage.
class Dependencies {
 public:
  explicit Dependencies(const docker::Stage& stage) : repo_(*stage.build->repo) {
    const docker::Build& build = *stage.build;
    for (const docker::Command* command : docker::needed_commands(build)) add_pip_install(*command);
    for (const Install& install : installs_of(build)) add_project(install.project);
    for (const std::string& directory :
         {build.context.path.value_or(""), std::string(parent_path(*build.file.path))}) {
      add_project(manifest::python_project_in(repo_, directory));
      add_file(repo_.find(join_path(directory, "requirements.txt")));
    }
    for (const std::string_view directory : repo_.get<UnreadProjects>().directories) {
      if (is_within(directory, build.context.path.value_or(""))) is_complete_ = false;
    }
  }

  /// `yaml` comes from PyYAML, and `dotenv` from python-dotenv.
  Truth has(std::string_view top_level) const {
    const std::string name = manifest::normalize_name(top_level);
    for (const std::string& spelling : {name, "py" + name, "python-" + name, name + "-python"}) {
      if (names_.contains(spelling)) return Truth::yes;
    }
    return is_complete_ ? Truth::no : Truth::unknown;
  }

 private:
  void add_pip_install(const docker::Command& command) {
    const std::optional<shell::CommandLine> line = pip_install_line(command);
    if (!line) return;
    for (const shell::Text& path : line->values({"-r", "--requirement", "--requirements"})) {
      const auto file =
          docker::ImageFiles::of(command).find(docker::image_path(command.directory, path.value));
      if (file && !file->path.ends_with(".toml")) add_file(file->source);
    }
    for (const shell::Text& operand : line->operands) {
      // A wheel that the image does not build itself may hold anything.
      const bool is_archive = is_one_of(extension(operand.value), {".whl", ".gz", ".zip"});
      if (!operand.is_known() || (is_archive && installs_of(*command.stage->build).empty())) {
        is_complete_ = false;
      }
      if (const auto requirement = manifest::parse_requirement(operand.value)) {
        names_.insert(requirement->name);
      }
    }
  }

  void add_project(const manifest::PythonProject* project) {
    if (project == nullptr) return;
    for (const manifest::Requirement& requirement : project->requirements) names_.insert(requirement.name);
  }

  void add_file(const File* first) {
    for (std::vector<const File*> open{first}; !open.empty();) {
      const File* file = open.back();
      open.pop_back();
      if (file == nullptr || !files_.insert(file).second) continue;
      const auto& parsed = file->get<manifest::RequirementsFile>();
      is_complete_ = is_complete_ && parsed.requirements.complete;
      for (const manifest::Requirement& requirement : parsed.requirements) names_.insert(requirement.name);
      for (const manifest::StatedText& included : parsed.includes) {
        if (const auto path = resolve_path(parent_path(file->path()), included.value)) {
          open.push_back(repo_.find(*path));
        }
      }
    }
  }

  const Repo& repo_;
  std::unordered_set<std::string> names_;
  std::unordered_set<const File*> files_;
  bool is_complete_ = true;
};

}  // namespace

Truth has_dependency(const docker::Build& build, std::string_view top_level) {
  const auto stage = build.shipping_stage();
  return stage ? (*stage)->get<Dependencies>().has(top_level) : Truth::unknown;
}

}  // namespace seamlint::deploy
