#include "adapters/links/deploy/process.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/formats/words.h"
#include "adapters/core/repo/secrets.h"
#include "adapters/links/deploy/image/system.h"
#include "adapters/sources/compose/env_files.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using shell::Text;
using Words = Fact<std::vector<Text>>;

std::string expand_references(std::string_view text, const docker::Environment& environment) {
  return kubernetes::expand_references(text, [&](std::string_view name) {
    const auto variable = environment.find(name);
    return variable ? (*variable)->value : std::string(unknown_text);
  });
}

Words image_words(const Fact<const docker::Instruction*>& instruction, const docker::ImageConfig& config) {
  if (instruction.is_absent()) return {};
  if (instruction.is_unknown() || (!(*instruction)->list && !config.has_posix_shell)) return unknown;
  return docker::exec_words(**instruction);
}

Words container_words(const Container& container, Words words, const docker::Environment& environment) {
  if (!words || container.in_pod == nullptr) return words;
  for (Text& word : *words) word = Text::of(expand_references(word.value, environment), word.written);
  return words;
}

/// The entry point and the arguments, once the container has had its say.
std::pair<Words, Words> words_of(const Process& process, const docker::Environment& environment) {
  const docker::ImageConfig& config = process.stage().config;
  const Container* container = process.container;
  Words arguments =
      container != nullptr ? container_words(*container, container->arguments, environment) : Words();
  if (container != nullptr && !container->entrypoint.is_absent()) {
    return {container_words(*container, container->entrypoint, environment), arguments};
  }
  // The shell of a shell-form entry point gets the arguments, and drops them unless its script asks for them.
  const bool drops_arguments =
      config.entrypoint && !(*config.entrypoint)->list && !contains((*config.entrypoint)->text, "$@");
  if (arguments.is_absent()) arguments = image_words(config.command, config);
  return {image_words(config.entrypoint, config), drops_arguments ? Words() : arguments};
}

bool hands_command_on(const shell::Wrapper& wrapper) {
  return is_one_of(wrapper.name, {"ddtrace-run", "dumb-init", "exec", "opentelemetry-instrument",
                                  "poetry run", "python -m", "tini", "uv run"});
}

}  // namespace

Launch::Launch(const Process& process) : environment(process.stage().config.environment.without_arguments()) {
  start = {.stage = &process.stage(), .directory = process.stage().config.directory};
  if (const Container* container = process.container) {
    for (docker::Variable variable : container->variables) {
      if (container->in_pod != nullptr) variable.value = expand_references(variable.value, environment);
      environment.set(std::move(variable), store_);
    }
    if (!container->working_directory.empty()) {
      start.directory = docker::image_path("", container->working_directory);
    }
  }
  const auto add = [&](docker::CommandList& list, const std::vector<Text>& stated_words) {
    docker::Command first = start;
    first.variables = environment;
    if (!stated_words.empty()) first.span = stated_words.front().written;
    list.collect(stated_words, first);
    for (const docker::Command& stated : list.commands()) stated_commands.push_back(&stated);
  };

  const auto [entrypoint, arguments] = words_of(process, environment);
  words = entrypoint.value_or({});
  if (arguments) add_all(words, *arguments);
  add(whole_, words);
  const Partial<docker::Command>& found = whole_.commands();
  // An entry point script most often runs its arguments.
  if (entrypoint && arguments && !entrypoint->empty()) add(of_arguments_, *arguments);
  is_known = !entrypoint.is_unknown() && !arguments.is_unknown();
  const bool keeps_entry_point = process.stage().config.entrypoint.is_unknown() &&
                                 (process.container == nullptr || process.container->entrypoint.is_absent());
  if (const auto inherited =
          keeps_entry_point && arguments ? entry_point_of_base(*process.stage().root) : std::nullopt) {
    is_known = true;
    for (const std::string_view word : std::views::reverse(*inherited)) {
      if (!words.empty()) words.insert(words.begin(), Text::of(word, words.front().written));
    }
  }
  prepare_start(process);

  if (entrypoint.is_unknown() || arguments.is_unknown() || !found.complete) return;
  if (words.empty()) command = {};
  if (found.items.size() != 1 || !std::ranges::all_of(found.items[0].wrappers, hands_command_on)) return;
  command = found.items.data();
  add_option_variables(found.items[0]);
}

void Launch::prepare_start(const Process& process) {
  if (!words.empty()) start.span = words.front().written;
  for (const docker::Variable* variable : process.stage().config.environment.without_arguments().all()) {
    start.variables.set(*variable, store_);
  }
  for (docker::Variable variable :
       process.container != nullptr ? process.container->given : std::vector<docker::Variable>()) {
    if (process.container->in_pod != nullptr)
      variable.value = expand_references(variable.value, start.variables);
    // Users put their own values into their copy of an example.
    if (variable.span && is_env_file(*variable.span.source) && compose::is_example(*variable.span.source)) {
      variable.value = unknown_text;
    }
    start.variables.set(std::move(variable), store_);
  }
}

void Launch::add_option_variables(const docker::Command& started) {
  environment = started.variables;
  if (contains(started.text, " --env-file")) environment.set_unknown(store_);
  if (started.program != "gunicorn") return;
  for (const Text& setting : started.command_line().values({"-e", "--env"})) {
    environment.set({.name = std::string(before(setting.value, "=")),
                     .value = std::string(after(setting.value, "=")),
                     .span = setting.written},
                    store_);
  }
}

Span place_of_word(Span within, std::string_view word) {
  const std::size_t at = find_word(within.text(), word);
  return at == std::string_view::npos ? within
                                      : within.source->span_of(within.text().substr(at, word.size()));
}

}  // namespace seamlint::deploy
