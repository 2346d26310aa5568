#include "adapters/links/ci/leg_toolchains.h"

#include <algorithm>
#include <utility>

#include "adapters/links/commands/reach.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci_links {
namespace {

using Language = Toolchain::Language;

bool uses_uv(const Command& command) {
  return commands::uv_line(command) != nullptr || command.wrapper("uvx") != nullptr;
}

/// Whether it runs in an environment that a tool makes, with an interpreter of that tool's choice.
bool is_in_managed_environment(const Command& command) {
  const auto manages = [](std::string_view name) {
    return is_one_of(before(name, " "), {"uv", "uvx", "poetry", "pdm", "pipenv", "hatch", "pipx", "pixi",
                                         "rye", "conda", "tox", "nox"});
  };
  for (const Command* next = &command; next != nullptr; next = next->caller) {
    if (next->kind == Command::Kind::hook || (next != &command && manages(next->program))) return true;
    const auto& wrappers = next->wrappers;
    if (std::ranges::any_of(wrappers, [&](const auto& wrapper) { return manages(wrapper.name); }))
      return true;
  }
  return false;
}

/// Whether it picks its interpreter itself: `python3.12`, `/opt/python/bin/pip`, `$PYTHON`, `py -3`.
bool names_interpreter(const Command& command) {
  const Text& word = command.is_module() ? command.wrappers.back().word : command.word;
  const std::string_view name = file_name(word.value);
  const bool is_python = command.is_module() || is_one_of(command.program, {"python", "pip"});
  if (command.program == "pip" && command.line.has({"--python"})) return true;
  return is_python &&
         (!word.is_known() || word.value.starts_with('/') || contains(name, "3.") || name == "py");
}

/// Whether `python` and `pip` may be others afterwards.
bool switches_python(const Command& command) {
  const std::string& program = command.program;
  if (is_one_of(program, {"conda", "mamba", "micromamba", "pyenv", "asdf", "mise", "update-alternatives"}))
    return true;
  if (program == "uv") return is_one_of(command.subcommand(), {"venv", "sync"});
  if (!is_one_of(program, {"venv", "virtualenv"})) return false;
  return names_interpreter(command) || command.line.has({"-p", "--python"});
}

bool activates_environment(const ci::Step& step) {
  const Text* activates = step.input("activate-environment");
  return contains(step.action, "conda") || contains(step.action, "mamba") ||
         (activates != nullptr && activates->value != "false");
}

/// Whether `toolchain` is set up in every run in which `command` is.
bool holds_for(const Toolchain* toolchain, const Command& command) {
  if (toolchain == nullptr || toolchain->step == nullptr) return true;
  for (const ci::Step* step = toolchain->step; step != nullptr; step = step->parent) {
    bool is_shared = step->condition.empty();
    for (const ci::Step* own = command.context.step; own != nullptr; own = own->parent) {
      is_shared |= own->condition == step->condition;
    }
    if (!is_shared) return false;
  }
  return true;
}

class ToolchainWalker {
 public:
  explicit ToolchainWalker(LegToolchains& leg) : leg_(leg), rustup_(leg) {}

  void read_image(const Text& image) {
    std::optional<Toolchain> found = toolchain_of_image(image);
    if (!found) return;
    Toolchain* toolchain = &leg_.add(std::move(*found), nullptr);
    if (toolchain->language == Language::python) python_ = toolchain;
    if (toolchain->language == Language::node) node_ = toolchain;
    if (toolchain->language == Language::rust) rustup_.set_default(toolchain);
  }

  void read(const Command& command) {
    if (command.kind == Command::Kind::action) read_action(*command.context.step);
    if (is_one_of(command.program, {"nvm", "fnm", "volta", "n", "nodenv", "asdf", "mise"})) {
      switch_node(command.program, Text::unknown_at(command.span()), command.context.step);
    }
    rustup_.read(command);
    auto& in_force = leg_.in_force[&command];
    in_force = {python_for(command), node_, command.program == "cargo" ? rustup_.in_force(command) : nullptr};
    for (const Toolchain*& toolchain : in_force) {
      if (!holds_for(toolchain, command)) toolchain = nullptr;
    }
    if (switches_python(command)) python_ = nullptr;
  }

 private:
  void read_action(const ci::Step& step) {
    if (step.local_action) return;
    const Text* node = step.input("node-version");
    if (node != nullptr || step.action == "actions/setup-node") {
      switch_node(step.action, node != nullptr ? *node : Text::unknown_at(step.span), &step);
    }
    const Toolchain* python = add_pythons(step);
    if (step.action == "actions/setup-python") {
      const Text* updates = step.input("update-environment");
      if (updates == nullptr || updates->value != "false") python_ = python;
    } else if (python != nullptr || activates_environment(step)) {
      python_ = nullptr;
    }
    if (step.action == "astral-sh/setup-uv" && python != nullptr) uv_python_ = python;
  }

  /// Gives the last, which `setup-python` makes the default.
  const Toolchain* add_pythons(const ci::Step& step) {
    const Text* input =
        step.input("python-version") ? step.input("python-version") : step.input("python-versions");
    std::vector<Text> versions = input != nullptr ? commands::split_text(*input, ",\n") : std::vector<Text>();
    if (versions.empty() && step.action == "actions/setup-python")
      versions.push_back(Text::unknown_at(step.span));
    const Toolchain* last = nullptr;
    for (Text& version : versions)
      last = &leg_.add(Toolchain(Language::python, step.action, std::move(version)), &step);
    return last;
  }

  void switch_node(const std::string& source, const Text& version, const ci::Step* step) {
    Toolchain& next = leg_.add(Toolchain(Language::node, source, version), step);
    if (node_ != nullptr) node_->next = &next;
    node_ = &next;
  }

  const Toolchain* python_for(const Command& command) {
    if (uses_uv(command)) return requested_of_uv(command);
    return is_in_managed_environment(command) || names_interpreter(command) ? nullptr : python_;
  }

  const Toolchain* requested_of_uv(const Command& command) {
    const ci::Step* step = command.context.step;
    const shell::CommandLine& line =
        commands::uv_line(command) ? *commands::uv_line(command) : command.wrapper("uvx")->line;
    if (const Text* option = line.value({"--python", "-p"}))
      return &leg_.add(Toolchain(Language::python, "uv", *option), step);
    // `setup-uv` sets the variable for later steps, so only a value that is set after it wins.
    const Text* variable = command.context.variables.find("UV_PYTHON");
    const Text* earlier =
        uv_python_ != nullptr ? uv_python_->step->context.variables.find("UV_PYTHON") : nullptr;
    if (variable == nullptr || (earlier != nullptr && earlier->written == variable->written))
      return uv_python_;
    return variable->value.empty() ? nullptr
                                   : &leg_.add(Toolchain(Language::python, "UV_PYTHON", *variable), step);
  }

  LegToolchains& leg_;
  RustupState rustup_;
  const Toolchain* python_ = nullptr;
  const Toolchain* uv_python_ = nullptr;
  Toolchain* node_ = nullptr;
};

std::vector<Version> find_named_pythons(const ci::Leg& leg) {
  std::vector<Version> named;
  const auto scan = [&](const Text& word) {
    for (Version& version : pythons_named_in(word.value)) {
      add_once(named, std::move(version));
    }
  };
  const commands::Reach& reach = commands::reach_of(leg);
  for (const commands::Reach::Entry& entry : reach.entries) {
    const Command& command = *entry.command;
    if (command.kind == Command::Kind::hook || is_one_of(command.program, {"echo", "printf"})) continue;
    std::for_each(command.words.begin(), command.words.end(), scan);
    if (const Text* builds = command.context.variables.find("CIBW_BUILD")) scan(*builds);
  }
  for (const ci::Step& step : leg.steps) {
    for (const ci::Variable& input : step.inputs) {
      if (!contains(input.name, "key")) scan(input.value);
    }
  }
  std::for_each(reach.environments.begin(), reach.environments.end(), scan);
  if (leg.image) scan(*leg.image);
  return named;
}

}  // namespace

Toolchain& LegToolchains::add(Toolchain toolchain, const ci::Step* step) {
  toolchain.step = step;
  return all.emplace_back(std::move(toolchain));
}

LegToolchains::LegToolchains(const ci::Leg& leg) : named_pythons(find_named_pythons(leg)) {
  ToolchainWalker walker(*this);
  if (leg.image) walker.read_image(*leg.image);
  for (const commands::Reach::Entry& entry : commands::reach_of(leg).entries) walker.read(*entry.command);
}

}  // namespace seamlint::ci_links
