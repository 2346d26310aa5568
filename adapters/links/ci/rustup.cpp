#include <algorithm>
#include <utility>

#include "adapters/core/repo/documents.h"
#include "adapters/links/ci/leg_toolchains.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci_links {
namespace {

bool is_toolchain_file(std::string_view path) { return file_name(path).starts_with("rust-toolchain"); }

/// dtolnay's action gives back the zeros that YAML takes from an unquoted `1.80` or `1.100`.
Text with_lost_zeros(Text version) {
  if (version.value.size() == 3 && version.value.starts_with("1.") && is_digit(version.value[2])) {
    version.append(Text::of(version.value[2] == '1' ? "00" : "0"));
  }
  return version;
}

/// The older file may hold just the name.
Text channel_in(const File& file) {
  if (!contains(file.text(), "[toolchain]"))
    return Text::of(trim(file.text()), file.span_of(trim(file.text())));
  const Node& channel = toml_of(file).root()["toolchain"]["channel"];
  return channel ? ci::literal_text(channel) : Text::unknown_at(file.whole());
}

}  // namespace

const Toolchain* RustupState::add(std::string source, const Text& text, const ci::Step* step,
                                  bool is_installed) {
  Toolchain& toolchain = leg_.add(Toolchain(Toolchain::Language::rust, std::move(source), text), step);
  toolchain.is_installed = is_installed;
  return &toolchain;
}

void RustupState::read(const Command& command) {
  if (command.kind == Command::Kind::action) return read_action(*command.context.step);
  if (command.program == "rustup") return read_rustup(command);
  const std::vector<Text>& words = command.arguments;
  for (std::size_t index = 0; index < words.size(); ++index) {
    // rustup's installer takes this option, however it is started.
    const std::string_view option = "--default-toolchain";
    if (!words[index].value.starts_with(option)) continue;
    const bool is_joined = words[index].value != option || index + 1 == words.size();
    const Text name = is_joined ? words[index].substr(std::min(option.size() + 1, words[index].value.size()))
                                : words[index + 1];
    default_ = add("rustup", name, command.context.step);
  }
  const bool removes = is_one_of(to_lower(command.program), {"rm", "mv", "del", "remove-item"}) ||
                       (command.program == "git" && command.subcommand() == "rm");
  if (removes && std::ranges::any_of(words, is_toolchain_file, &Text::value)) file_ = FileState::removed;
  if (std::ranges::any_of(commands::written_file_names(command), is_toolchain_file))
    file_ = FileState::edited;
}

void RustupState::read_action(const ci::Step& step) {
  const auto input = [&](std::string_view name) {
    return step.input(name) ? *step.input(name) : Text::unknown_at(step.span);
  };
  if (step.action == "dtolnay/rust-toolchain") {
    // Most branches of this action are named after the toolchain that they install.
    const Text branch = step.uses->substr(std::min(step.action.size() + 1, step.uses->value.size()));
    const bool is_numbered = branch.value.starts_with("1.");
    default_ =
        add(step.action,
            is_numbered || !step.input("toolchain") ? branch : with_lost_zeros(input("toolchain")), &step);
  } else if (step.action == "hecrj/setup-rust-action" && step.input("rust-version")) {
    default_ = add(step.action, input("rust-version"), &step);
  } else if (step.action == "actions-rs/toolchain") {
    const Toolchain* toolchain = add(step.action, input("toolchain"), &step);
    if (input("override").value == "true") override_ = toolchain;
    if (input("default").value == "true") default_ = toolchain;
  } else if (step.action == "actions-rust-lang/setup-rust-toolchain") {
    if (!step.input("toolchain")) return;
    for (const Text& name : commands::split_text(input("toolchain"), ", ")) {
      const Toolchain* toolchain = add(step.action, name, &step);
      if (input("override").value != "false") override_ = toolchain;
    }
  } else if (contains(step.action, "setup-rust") || contains(step.action, "rust-toolchain") ||
             contains(step.action, "rustup")) {
    // How another action makes its toolchain the one in force is not known.
    if (!step.local_action) override_ = add(step.action, Text::unknown_at(step.span), &step);
  }
}

void RustupState::read_rustup(const Command& command) {
  std::span<const Text> words = command.line.operands;
  const auto take = [&](std::initializer_list<std::string_view> verbs) {
    const bool is_next = !words.empty() && is_one_of(words.front().value, verbs);
    if (is_next) words = words.subspan(1);
    return is_next;
  };
  take({"toolchain"});
  const Toolchain** target = nullptr;
  if (take({"default"})) {
    target = &default_;
  } else if (take({"override"})) {
    target = &override_;
    if (!take({"set", "add"})) {
      if (take({"unset", "remove"})) override_ = nullptr;
      return;
    }
  } else if (!take({"install", "update", "add"})) {
    return;
  }
  for (const Text& name : words) {
    // Selecting a toolchain installs it only if nothing has before.
    const bool is_new = std::ranges::none_of(leg_.all, [&](const Toolchain& earlier) {
      return earlier.is_installed && earlier.text.value == name.value;
    });
    const Toolchain* toolchain = add("rustup", name, command.context.step, is_new);
    if (target != nullptr) *target = toolchain;
  }
}

const Toolchain* RustupState::in_force(const Command& command) {
  const ci::Step* step = command.context.step;
  if (!command.arguments.empty() && command.arguments[0].value.starts_with('+')) {
    return add("cargo", command.arguments[0].substr(1), step, false);
  }
  if (const shell::Wrapper* wrapper = command.wrapper("rustup run")) {
    return add("rustup", wrapper->line.operands.front(), step, wrapper->line.has({"--install"}));
  }
  const Text* variable = command.context.variables.find("RUSTUP_TOOLCHAIN");
  if (variable != nullptr && !variable->value.empty()) return add("RUSTUP_TOOLCHAIN", *variable, step, false);
  if (override_ != nullptr) return override_;
  if (file_ == FileState::edited) return nullptr;
  return file_ == FileState::removed ? default_ : from_file(command);
}

const Toolchain* RustupState::from_file(const Command& command) {
  const Fact<std::string> start = command.context.directory.path();
  if (!start) return nullptr;
  for (std::string_view directory = *start;; directory = parent_path(directory)) {
    for (const std::string_view name : {"rust-toolchain", "rust-toolchain.toml"}) {
      const File* file = commands::repo_of(command).find(join_path(directory, name));
      if (file != nullptr) return add(std::string(name), channel_in(*file), command.context.step, false);
    }
    if (directory.empty()) return default_;
  }
}

}  // namespace seamlint::ci_links
