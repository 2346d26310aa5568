#include "adapters/links/deploy/script_words.h"

#include <string>

#include "adapters/links/commands/word_set.h"
#include "adapters/sources/ci/model.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using commands::WordSet;

bool is_build_script(const File& file) {
  const std::string name = to_lower(file_name(file.path()));
  if (is_one_of(extension(name), {".sh", ".bash", ".ps1", ".bat", ".cmd", ".mk", ".just"})) return true;
  const std::string_view stem = before(without_prefix(name, "."), ".");
  if (is_one_of(stem, {"makefile", "gnumakefile", "justfile", "magefile", "noxfile", "tiltfile"}))
    return true;
  if (is_one_of(stem, {"goreleaser", "taskfile"})) return is_one_of(extension(name), {".yaml", ".yml"});
  if (file.entry().kind != TreeEntry::Kind::executable || !extension(name).empty()) return false;
  const std::string_view first_line = before(file.text_if_readable().value_or(""), "\n");
  return first_line.starts_with("#!") && contains(first_line, "sh");
}

/// The files of tools that build images with arguments, and whose builds are not read.
bool is_builder_settings(const File& file) {
  const std::string_view stem = before(without_prefix(file_name(file.path()), "."), ".");
  if (!is_one_of(stem, {"cloudbuild", "buildspec", "devcontainer"})) return stem == "docker-bake";
  const std::string_view text = file.text_if_readable().value_or("");
  return contains(text, "--build-arg") || contains(text, "\"args\"");
}

struct ScriptWords {
  explicit ScriptWords(const Repo& repo) {
    for (const File* file : repo.files()) {
      if (!file->is_linted()) continue;
      if (is_builder_settings(*file)) {
        of_builder_settings.add(file->text_if_readable().value_or(""));
      } else if (is_build_script(*file)) {
        // PowerShell's own editor saves UTF-16, which is worth no notice.
        const std::string_view text =
            file->path().ends_with(".ps1") ? file->text_if_readable().value_or("") : file->text();
        if (contains(text, "-arg") || contains(to_lower(text), "build_arg")) of_scripts.add(text);
        has_unread_script |= !file->text_if_readable() && file->may_be_text();
      }
    }
  }

  /// Of those that pass any build argument.
  WordSet of_scripts;
  WordSet of_builder_settings;
  bool has_unread_script = false;
};

/// Whether a command only builds, names or pushes an image, or goes to where it is built.
bool is_part_of_image_build(const ci::Command& command) {
  if (!is_one_of(command.program, {"docker", "podman"})) return is_one_of(command.program, {"cd", "pushd"});
  return is_one_of(command.subcommand(), {"build", "builder", "buildx", "image", "pull", "push", "tag"});
}

struct StepWords {
  explicit StepWords(const Repo& repo) {
    for (const ci::Leg* leg : repo.get<ci::Model>().legs) {
      for (const ci::Step& step : leg->steps) add(step);
    }
    for (const ci::OtherSystem& system : repo.get<ci::Model>().other_systems) {
      const std::string_view text = system.file->text_if_readable().value_or("");
      if (contains(text, "--build-arg")) of_other_builders.add(text);
    }
  }

  void add(const ci::Step& step) {
    if (step.action.starts_with("docker/") || step.action == "actions/checkout") return;
    for (const ci::Variable& input : step.inputs) {
      if (contains(input.name, "arg")) of_other_builders.add(input.value.value);
    }
    if (step.uses) return;
    for (const ci::Command& command : step.commands) {
      if (is_part_of_image_build(command)) continue;
      if (contains(step.script, "--build-arg")) {
        for (const shell::Text& word : command.words) of_other_builders.add(word.value);
      }
    }
  }

  /// From the steps that pass build arguments to a tool such as Kaniko or Buildah.
  WordSet of_other_builders;
};

}  // namespace

bool may_be_passed_to_build(const Repo& repo, std::string_view argument) {
  return repo.get<ScriptWords>().has_unread_script || repo.get<ScriptWords>().of_scripts.has(argument) ||
         repo.get<ScriptWords>().of_builder_settings.has(argument) ||
         repo.get<StepWords>().of_other_builders.has(argument);
}

}  // namespace seamlint::deploy
