#include "adapters/sources/docker/evaluate.h"

#include <algorithm>
#include <utility>

#include "adapters/core/formats/command_line.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/docker/words.h"
#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::docker {
namespace {

/// The working directory of an image that a table lists; nothing for any other.
std::optional<std::string_view> directory_in(const std::vector<std::vector<std::string_view>>& table,
                                             const ImageReference& image) {
  for (const auto& row : table) {
    const std::string suffix = fmt::format("{}/{}", contains(row[0], "/") ? "" : "/library", row[0]);
    if (image.name == row[0] || image.name.ends_with(suffix)) return row[1];
  }
  return std::nullopt;
}

/// Git's `user@host:path` is one too.
bool is_url(std::string_view source) {
  return contains(source, "://") || contains(after(before(source, "/"), "@"), ":");
}

/// Whether `FROM --reset` drops a field of the base.
bool is_reset(const Instruction& from, std::string_view field) {
  return std::ranges::any_of(from.flags, [&](const Flag& flag) {
    return flag.name == "reset" && std::ranges::any_of(split(flag.value, ','), [&](std::string_view named) {
             return is_one_of(named, {field, "all"});
           });
  });
}

/// Evaluates one stage, after those before it.
class StageEvaluator {
 public:
  StageEvaluator(Stage& stage, const std::deque<Stage>& stages)
      : stage_(stage), config_(stage.config), build_(*stage.build), stages_(stages) {}

  void run() {
    start_from(build_.bases[stage_.index]);
    reset_config(stage_.text->from);
    if (stage_.parent != nullptr && runs_triggers()) {
      for (const Instruction& instruction : stage_.parent->text->instructions) {
        if (instruction.is_onbuild) apply(instruction);
      }
    }
    for (const Instruction& instruction : stage_.text->instructions) {
      if (!instruction.is_onbuild) apply(instruction);
    }
  }

 private:
  void start_from(const Base& base) {
    stage_.base = base.stage ? stages_[*base.stage].base : &base.image;
    if (base.stage) stage_.parent = &stages_[*base.stage];
    if (base.maker != nullptr) stage_.parent = base.maker->shipping_stage().value_or(nullptr);
    if (stage_.parent == nullptr) return start_from_image(base.image);
    stage_.root = stage_.parent->root;
    stage_.has_plain_root = stage_.parent->has_plain_root;
    config_ = stage_.parent->config;
    if (!base.stage) config_.environment = config_.environment.without_arguments();
  }

  void start_from_image(const ImageReference& image) {
    static const auto plain = embedded_table("adapters/sources/docker/plain-images.tsv");
    static const auto others = embedded_table("adapters/sources/docker/image-directories.tsv");
    const std::optional<std::string_view> directory = directory_in(plain, image);
    stage_.root = &image;
    stage_.has_plain_root = directory.has_value();
    config_.directory =
        image_path("", directory.value_or(directory_in(others, image).value_or(unknown_text)));
    if (directory) return;
    config_.environment.set_unknown(stage_.store);
    config_.user = unknown;
    config_.entrypoint = config_.command = unknown;
  }

  void reset_config(const Instruction& from) {
    if (is_reset(from, "cmd")) config_.command = {};
    if (is_reset(from, "entrypoint")) config_.entrypoint = {};
    if (is_reset(from, "env")) config_.environment = {};
    if (is_reset(from, "shell")) config_.has_posix_shell = true;
    if (is_reset(from, "user")) config_.user = {};
    if (is_reset(from, "workdir")) config_.directory.clear();
  }

  bool runs_triggers() const {
    const std::string disabled = to_lower(build_.passed_value("BUILDKIT_DISABLE_ONBUILD").value_or(""));
    return !is_one_of(disabled, {"1", "t", "true"}) && !is_reset(stage_.text->from, "onbuild");
  }

  void apply(const Instruction& instruction) {
    Step& step = stage_.steps.emplace_back();
    step.stage = &stage_;
    step.instruction = &instruction;
    step.index = stage_.steps.size() - 1;
    step.directory = config_.directory;
    step.environment = config_.environment;
    step.has_posix_shell = config_.has_posix_shell;

    const std::string& keyword = instruction.keyword;
    if (keyword == "COPY" || keyword == "ADD") {
      add_sources(step);
    } else if (keyword == "RUN") {
      add_mounts(step);
    } else if (keyword == "ENV" && instruction.has_switch("unset")) {
      for (const std::string_view name : raw_words(instruction.text, escape())) {
        config_.environment.unset(expand(name), stage_.store);
      }
    } else if (keyword == "ENV") {
      set_variables(step);
    } else if (keyword == "ARG") {
      declare_arguments(build_, instruction, config_.environment, stage_.store);
      add_declarations(instruction, escape(), stage_.arguments);
    } else {
      configure(instruction);
    }
  }

  void configure(const Instruction& instruction) {
    const std::string& keyword = instruction.keyword;
    if (keyword == "WORKDIR") {
      config_.directory = image_path(config_.directory, expand(instruction.text));
      config_.directories.push_back(config_.directory);
    } else if (keyword == "USER") {
      config_.user = User{instruction.span, std::string(before(expand(instruction.text), ":"))};
    } else if (keyword == "CMD") {
      config_.command = &instruction;
      has_own_command_ = true;
    } else if (keyword == "ENTRYPOINT") {
      config_.entrypoint = &instruction;
      if (!has_own_command_) config_.command = {};
    } else if (keyword == "SHELL" && instruction.list && !instruction.list->empty()) {
      config_.has_posix_shell = shell::is_posix_shell(instruction.list->front());
    }
  }

  /// All values of one `ENV` see the variables from before it.
  void set_variables(const Step& step) {
    const auto set = [&](std::string_view name, std::string_view value) {
      Variable variable{.name = step.environment.expand(name, escape()), .span = step.instruction->span};
      Environment seen = step.environment;
      // In `PYTHONPATH=$PYTHONPATH:/app` an unset variable is empty. Every image has a `PATH`.
      if (seen.find(variable.name).is_absent() && variable.name != "PATH") seen.set(variable, stage_.store);
      variable.value = seen.expand(value, escape());
      config_.environment.set(std::move(variable), stage_.store);
    };
    std::string_view rest = step.instruction->text;
    const std::string_view first = take_word(rest, escape());
    if (!contains(first, "=")) return set(first, rest);
    for (const std::string_view word : raw_words(step.instruction->text, escape())) {
      set(before(word, "="), after(word, "="));
    }
  }

  void add_sources(Step& step) {
    const Instruction& instruction = *step.instruction;
    // Here neither a quote nor an escape holds a path with a space together.
    std::vector<std::string_view> words = split_words(instruction.text);
    if (instruction.list) words.assign(instruction.list->begin(), instruction.list->end());
    if (words.size() < 2) return;
    const std::string destination = expand(words.back());
    words.pop_back();
    for (const std::string_view word : words) {
      const std::string* from = instruction.flag("from");
      Input input = make_input(step, word, from != nullptr ? *from : "", destination);
      input.is_into_directory = words.size() > 1 || is_one_of(file_name(destination), {"", ".", ".."});
      const auto heredoc = std::ranges::find(instruction.heredocs, word, &Heredoc::opener);
      if (heredoc != instruction.heredocs.end()) {
        input.kind = Input::Kind::heredoc;
        input.path = heredoc->name;
      }
      if (input.kind == Input::Kind::context && is_url(input.text)) input.kind = Input::Kind::url;
      step.inputs.push_back(std::move(input));
    }
  }

  void add_mounts(Step& step) {
    for (const Flag& flag : step.instruction->flags) {
      if (flag.name != "mount") continue;
      const std::string_view from = mount_field(flag, {"from"});
      if (!is_one_of(to_lower(expand(mount_field(flag, {"type"}))), {"", "bind"}) && from.empty()) continue;
      const std::string target = expand(mount_target(flag));
      step.inputs.push_back(make_input(step, mount_field(flag, {"source", "src"}), from, target));
      step.inputs.back().is_mount = true;
    }
  }

  Input make_input(const Step& step, std::string_view source, std::string_view from,
                   std::string_view destination) const {
    Input input{.step = &step, .text = source.empty() ? "." : expand(source)};
    // A backslash that is left over is a separator of Windows.
    input.path = image_path("", input.is_pattern() ? input.text : replace_all(input.text, "\\", "/"));
    input.destination = image_path(step.directory, destination);
    if (const std::string named = expand(from); !named.empty()) {
      input.stage = find_earlier_stage(named);
      input.kind = input.stage != nullptr ? Input::Kind::stage : Input::Kind::image;
    }
    return input;
  }

  const Stage* find_earlier_stage(std::string_view name) const {
    if (build_.named_context(name) != nullptr) return nullptr;
    const std::string wanted = to_lower(name);
    for (std::size_t index = stage_.index; index-- > 0;) {
      if (stages_[index].text->name == wanted || std::to_string(index) == wanted) return &stages_[index];
    }
    return nullptr;
  }

  char escape() const { return build_.dockerfile->escape; }
  std::string expand(std::string_view word) const { return config_.environment.expand(word, escape()); }

  Stage& stage_;
  ImageConfig& config_;
  const Build& build_;
  const std::deque<Stage>& stages_;
  bool has_own_command_ = false;
};

}  // namespace

void declare_arguments(const Build& build, const Instruction& instruction, Environment& environment,
                       VariableStore& store) {
  const char escape = build.dockerfile->escape;
  for (const std::string_view word : raw_words(instruction.text, escape)) {
    const std::string name = environment.expand(before(word, "="), escape);
    std::optional<std::string> value = build.passed_value(name);
    if (!value && contains(word, "=")) value = environment.expand(after(word, "="), escape);
    if (const auto global = build.global_arguments().find(name); !value && global) value = (*global)->value;
    if (value) environment.set_argument({.name = name, .value = *value, .span = instruction.span}, store);
  }
}

std::deque<Stage> evaluate_stages(const Build& build) {
  std::deque<Stage> stages;
  for (std::size_t index = 0; index < build.bases.size(); ++index) {
    Stage& stage = stages.emplace_back();
    stage.build = &build;
    stage.text = &build.dockerfile->stages[index];
    stage.index = index;
    StageEvaluator(stage, stages).run();
  }
  return stages;
}

}  // namespace seamlint::docker
