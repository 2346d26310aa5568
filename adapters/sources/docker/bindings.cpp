#include "adapters/sources/docker/bindings.h"

#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/docker/build.h"
#include "adapters/sources/docker/command.h"
#include "adapters/sources/docker/files.h"
#include "adapters/sources/docker/runtime.h"
#include "base/path.h"
#include "base/strings_of.h"
#include "base/text.h"
#include "base/unless_empty.h"

namespace seamlint::docker {
namespace {

using engine::Arguments;
using engine::Bindings;
using engine::Neighbors;

void add_instruction(const Instruction& instruction, const Arguments& arguments, Neighbors& out) {
  if (is_one_of(arguments["keyword"].as_string(), {"", instruction.keyword})) out.add(instruction);
}

void bind_dockerfiles(Bindings& bindings) {
  bindings.extend<Repo>().edge("dockerfile", dockerfiles_in);
  bindings.type<Dockerfile>("Dockerfile")
      .located([](const Dockerfile& dockerfile) { return dockerfile.file->whole(); })
      .property("directory",
                [](const Dockerfile& dockerfile) { return parent_path(dockerfile.file->path()); })
      .property("stage_names",
                [](const Dockerfile& dockerfile) {
                  std::vector<std::string> names = strings_of(dockerfile.stages, &StageText::name);
                  std::erase(names, "");
                  return names;
                })
      .edge("argument", &Dockerfile::arguments)
      .edge("instruction", [](const Dockerfile& dockerfile, const Arguments& arguments, Neighbors& out) {
        for (const Instruction& instruction : dockerfile.preamble) {
          add_instruction(instruction, arguments, out);
        }
        for (const StageText& stage : dockerfile.stages) {
          add_instruction(stage.from, arguments, out);
          for (const Instruction& instruction : stage.instructions) {
            add_instruction(instruction, arguments, out);
          }
        }
      });
  bindings.type<Instruction>("DockerInstruction")
      .located(&Instruction::span)
      .property("keyword", &Instruction::keyword)
      .property("is_onbuild", &Instruction::is_onbuild)
      .property("flags",
                [](const Instruction& instruction) {
                  return strings_of(instruction.flags, [](const Flag& flag) {
                    return flag.value.empty() ? flag.name : flag.name + "=" + flag.value;
                  });
                })
      .property("text", [](const Instruction& instruction) { return shown(instruction.text); })
      .property("is_exec_form", [](const Instruction& instruction) { return instruction.list.has_value(); });
  bindings.type<Declaration>("DockerArgument")
      .located(&Declaration::span)
      .property("name", &Declaration::name);
}

void bind_builds(Bindings& bindings) {
  bindings.type<Build>("DockerBuild")
      .located(&Build::span)
      .property("source", &Build::source)
      .property("description", &Build::description)
      .property("is_context_guessed", &Build::is_context_guessed)
      .edge("context", &Build::context)
      .edge("dockerfile_path", &Build::file)
      .edge("dockerfile",
            [](const Build& build) -> Fact<const Dockerfile*> {
              if (build.dockerfile == nullptr) return unknown;
              return build.dockerfile;
            })
      .edge("target", &Build::target)
      .edge("argument", &Build::arguments)
      .edge("image", &Build::images)
      .edge("stage", &Build::stages)
      .edge("shipping_stage", &Build::shipping_stage)
      .edge("needed_stage", [](const Build& build) {
        Partial<const Stage*> own{build.needed_stages(), !build.shipping_index.is_unknown()};
        std::erase_if(own.items, [&](const Stage* stage) { return stage->build != &build; });
        return own;
      });
  bindings.type<BuildPath>("DockerBuildPath")
      .located(&BuildPath::span)
      .property("text", [](const BuildPath& path) { return shown(path.text); })
      .property("path", &BuildPath::path)
      .property("exists", &BuildPath::exists);
  bindings.type<BuildTarget>("DockerBuildTarget")
      .located(&BuildTarget::span)
      .property("text", [](const BuildTarget& target) { return shown(target.name); })
      .property("name", [](const BuildTarget& target) {
        return is_known(target.name) ? Fact<std::string>(to_lower(target.name)) : unknown;
      });
  bindings.type<BuildSetting>("DockerBuildArgument")
      .located(&BuildSetting::span)
      .property("name", [](const BuildSetting& argument) { return if_known(argument.name); })
      .property("value", [](const BuildSetting& argument) { return if_known(argument.value); });
}

void bind_references(Bindings& bindings) {
  // A last component that is wholly computed may hold a tag and a digest.
  static constexpr auto part_of = [](const ImageReference& image, std::string_view part) {
    return part.empty() && image.text.ends_with(unknown_text) ? Fact<std::string_view>(unknown)
                                                              : if_stated(part);
  };
  bindings.type<ImageReference>("ImageReference")
      .located(&ImageReference::span)
      .property("text", [](const ImageReference& image) { return shown(image.text); })
      .property("name", [](const ImageReference& image) { return if_known(image.name); })
      .property("short_name", [](const ImageReference& image) { return if_known(image.short_name()); })
      .property("registry",
                [](const ImageReference& image) {
                  return image.name.starts_with(unknown_text) ? unknown : if_stated(image.registry());
                })
      .property("tag", [](const ImageReference& image) { return part_of(image, image.tag); })
      .property("digest", [](const ImageReference& image) { return part_of(image, image.digest); });
  bindings.type<Runtime>("ImageRuntime")
      .located([](const Runtime& runtime) { return runtime.stage->base->span; })
      .property("language", &Runtime::language)
      .property("versions", &Runtime::versions);
  bindings.filter_operator<Version, VersionRange>("above",
                                                  [](const Version& limit, const VersionRange& range) {
                                                    return !range.intersects(VersionRange::at_least(limit));
                                                  });
}

void bind_stages(Bindings& bindings) {
  bindings.type<Stage>("DockerStage")
      .located([](const Stage& stage) { return stage.text->from.span; })
      .property("name", [](const Stage& stage) { return if_stated(stage.text->name); })
      .property("has_plain_root", &Stage::has_plain_root)
      .property("has_closed_files", has_closed_files)
      .property("working_directory", [](const Stage& stage) { return absolute_path(stage.config.directory); })
      .edge("build", &Stage::build)
      .edge("parent", &Stage::parent)
      .edge("chain", &Stage::chain)
      .edge("base_image", &Stage::base)
      .edge("root_image", &Stage::root)
      .edge("runtime",
            [](const Stage& stage, const Arguments& arguments) {
              return runtime_of(stage, arguments["language"].as_string());
            })
      .edge("user", [](const Stage& stage) -> const auto& { return stage.config.user; })
      .edge("variable",
            [](const Stage& stage, const Arguments& arguments, Neighbors& out) {
              add_variables(stage.config.environment.without_arguments(), arguments, out);
            })
      .edge("instruction",
            [](const Stage& stage, const Arguments& arguments, Neighbors& out) {
              for (const Step& step : stage.steps) add_instruction(*step.instruction, arguments, out);
            })
      .edge("argument", &Stage::arguments)
      .edge("command", [](const Stage& stage) { return commands_of(stage); })
      .edge("input",
            [](const Stage& stage, const Arguments&, Neighbors& out) {
              for (const Step& step : stage.steps) out.add(step.inputs);
            })
      .edge("image_file", [](const Stage& stage, const Arguments& arguments) {
        return ImageFiles::of(stage).list(arguments["name"].is_null() ? "*" : arguments["name"].as_string());
      });
  bindings.type<User>("DockerUser")
      .located(&User::span)
      .property("name", [](const User& user) { return if_known(user.name); })
      .property("id", [](const User& user) {
        return is_known(user.name) ? Fact<std::int64_t>(parse_integer(user.name)) : unknown;
      });
  bindings.type<Variable>("ImageVariable")
      .located(&Variable::span)
      .property("name", &Variable::name)
      .property("value", [](const Variable& variable) { return if_known(variable.value); });
}

void bind_files(Bindings& bindings) {
  bindings.type<Input>("DockerInput")
      .located([](const Input& input) { return input.step->instruction->span; })
      .property("keyword", [](const Input& input) -> const auto& { return input.step->instruction->keyword; })
      .property("kind", &Input::kind)
      .property("text", [](const Input& input) { return shown(input.text); })
      .property("path", [](const Input& input) { return if_known(input.path); })
      .property("is_pattern", &Input::is_pattern)
      .property("destination", [](const Input& input) { return absolute_path(input.destination); })
      .property("exists",
                [](const Input& input) {
                  const std::optional<Context> context = Context::of(input);
                  return context ? context->has(input.path) : Truth::unknown;
                })
      .edge("excluded_by",
            [](const Input& input) -> Fact<IgnoreRule> {
              const std::optional<Context> context = Context::of(input);
              if (!context || input.step->stage->build->is_ignore_file_unknown) return unknown;
              if (const std::optional<Span> line = context->exclusion_of(input.path)) {
                return IgnoreRule{*line};
              }
              return {};
            })
      .edge("instruction", [](const Input& input) { return input.step->instruction; })
      .edge("stage", [](const Input& input) { return input.step->stage; })
      .edge("from_stage", &Input::stage);
  bindings.type<IgnoreRule>("DockerIgnoreRule")
      .located(&IgnoreRule::span)
      .property("pattern", [](const IgnoreRule& rule) { return rule.span.text(); });
  bindings.type<ImageFile>("ImageFile")
      .located([](const ImageFile& file) { return file.source->whole(); })
      .property("path", [](const ImageFile& file) { return absolute_path(file.path); })
      .edge("instruction", [](const ImageFile& file) { return file.step->instruction; });
}

void bind_commands(Bindings& bindings) {
  bindings.type<Command>("ImageCommand")
      .located(&Command::span)
      .property("text", [](const Command& command) { return shown(command.text); })
      .property("program", [](const Command& command) { return unless_empty(command.program); })
      .property("subcommand",
                [](const Command& command) { return unless_empty(shown(command.subcommand())); })
      .property("arguments",
                [](const Command& command) {
                  return strings_of(command.arguments,
                                    [](const shell::Text& word) { return shown(word.value); });
                })
      .property("wrappers",
                [](const Command& command) { return strings_of(command.wrappers, &shell::Wrapper::name); })
      .property("directory", [](const Command& command) { return absolute_path(command.directory); })
      .edge("variable", [](const Command& command, const Arguments& arguments,
                           Neighbors& out) { add_variables(command.variables, arguments, out); })
      .edge("nearest_file", [](const Command& command, const Arguments& arguments) {
        return ImageFiles::of(command).find_nearest(command.directory, arguments["name"].as_string());
      });
}

}  // namespace

void bind_docker(Bindings& bindings) {
  bind_dockerfiles(bindings);
  bind_builds(bindings);
  bind_references(bindings);
  bind_stages(bindings);
  bind_files(bindings);
  bind_commands(bindings);
}

void add_variables(const Environment& environment, const Arguments& arguments, Neighbors& out) {
  if (arguments["name"].is_null()) {
    out.add(environment.all());
  } else {
    out.add(environment.find(arguments["name"].as_string()));
  }
}

}  // namespace seamlint::docker
