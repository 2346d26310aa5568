#include "adapters/links/deploy/image/copies.h"

#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/image/trace.h"
#include "adapters/sources/docker/layout.h"
#include "adapters/sources/java/project.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Input;
using Kind = Write::Kind;

/// Works out where the parts of one source arrive.
class Copy {
 public:
  explicit Copy(const Input& input)
      : input_(input),
        layout_(input.step->stage->get<docker::Layout>()),
        source_(input.is_pattern() ? as_pattern(input.path) : input.path) {}

  std::vector<Write> read() {
    if (input_.kind == Input::Kind::stage && is_known(input_.path)) {
      from_stage();
    } else if (input_.kind == Input::Kind::context) {
      from_context();
    } else {
      add_unseen({Kind::vague});
    }
    return std::move(writes_);
  }

 private:
  void add_file(Write write, std::string_view source) {
    for (std::string& destination : layout_.destinations(input_, source, true)) {
      write.path = std::move(destination);
      writes_.push_back(write);
    }
  }

  /// A source that cannot be looked into is a file, or a folder whose content spills into the destination.
  void add_unseen(Write origin) {
    const std::string_view name = file_name(source_);
    const bool is_archive = input_.step->instruction->keyword == "ADD" && input_.kind != Input::Kind::url &&
                            (contains(name, ".tar") || name.ends_with("gz") || name.ends_with("xz"));
    const bool is_file = input_.kind == Input::Kind::heredoc || (extension(name).size() > 2 && !is_archive);
    const bool may_hold_tools = is_archive || input_.text.ends_with('/') || !is_known(name) ||
                                is_one_of(name, {"", "bin", "sbin", "usr", "local", "etc", "rootfs"}) ||
                                input_.destination.empty();
    if (origin.kind == Kind::foreign) {
      if (!name.empty()) add_file({Kind::foreign}, source_);
    } else if (!name.empty()) {
      add_file(
          {is_file || layout_.is_directory(input_) || file_name(input_.destination) == name ? Kind::open
                                                                                            : Kind::vague,
           "", origin.source, origin.maker},
          source_);
    }
    if (is_file) return;
    if (origin.kind != Kind::foreign)
      origin.kind = may_hold_tools && origin.maker == nullptr ? Kind::open : Kind::vague;
    if (origin.maker != nullptr && input_.destination.empty()) origin.kind = Kind::open;
    origin.path = layout_.destinations(input_, source_, false).front();
    writes_.push_back(std::move(origin));
  }

  void from_context() {
    const std::optional<docker::Context> context = docker::Context::of(*input_.step->stage->build);
    if (!context || !is_known(input_.path)) return add_unseen({Kind::vague});
    const std::string path = context->repo_path(source_);
    const bool is_unpacked =
        input_.step->instruction->keyword == "ADD" && (contains(path, ".tar") || path.ends_with("gz"));
    if (input_.is_pattern() ? !is_unpacked && !context->matches(input_.path).empty()
                            : !is_unpacked && context->has(source_) == Truth::yes) {
      return;
    }
    const java::Project* project = java::project_that_writes(context->repo(), path);
    add_unseen({Kind::vague, "", project != nullptr ? project->file : nullptr});
  }

  void from_stage() {
    const Contents contents = Trace::of(*input_.stage).contents();
    const auto is_the_file = [&](const Write& write) {
      return write.kind == Kind::file && fits_pattern(source_, write.path) &&
             file_name(parent_path(write.path)) != "passwd";
    };
    const bool is_file =
        std::ranges::any_of(contents.writes(), is_the_file) || contents.find(source_) != nullptr;
    const std::string destination = layout_.destinations(input_, source_, false).front();
    // A folder of tracked files is no file, so what may lie in it stays inside.
    const bool is_folder = !is_file && !input_.is_pattern() && contents.files().holds(source_);
    for (Write write : contents.writes()) {
      if (is_the_file(write)) {
        add_file(write, write.path);
      } else if (is_file || write.kind == Kind::listed) {
        continue;
      } else if (write.path != source_ && is_within(write.path, source_)) {
        write.path = join_path(destination, relative_path(write.path, source_));
        writes_.push_back(std::move(write));
      } else if (write.kind == Kind::empty_folder) {
        if (write.path == source_) writes_.push_back({write.kind, destination});
      } else if (is_folder && write.covers(source_)) {
        writes_.push_back({write.kind, destination, nullptr, write.maker});
      } else if (write.covers(source_) ||
                 (input_.is_pattern() && Write{.path = source_}.covers(write.path))) {
        add_unseen(write);
      }
    }
    // What is missing there is judged at the copy, and not again where it is used.
    if (writes_.empty() && !is_file && !is_folder && !input_.is_pattern()) add_unseen({Kind::vague});
  }

  const Input& input_;
  const docker::Layout& layout_;
  std::string source_;
  std::vector<Write> writes_;
};

}  // namespace

std::vector<Write> writes_of_input(const Input& input) { return Copy(input).read(); }

Fact<bool> is_in_its_stage(const Input& input) {
  if (input.kind != Input::Kind::stage || input.is_pattern()) return {};
  const Contents contents = Trace::of(*input.stage).contents();
  Truth found = input.path.empty() ? Truth::yes : contents.has(input.path);
  // A stage is copied from because of what its tools make, and they need not stay in their own directory.
  const auto is_made_by_unknown_tool = [](const Write& write) {
    return write.maker != nullptr || write.path == "usr/bin";
  };
  if (std::ranges::any_of(contents.writes(), is_made_by_unknown_tool)) found = either(found, Truth::unknown);
  return found == Truth::unknown ? Fact<bool>(unknown) : found == Truth::yes;
}

Fact<commands::Absence> absence_of_origin(const Input& input) {
  if (input.kind != Input::Kind::stage || input.is_pattern() || !is_known(input.path)) return {};
  const Contents contents = Trace::of(*input.stage).contents();
  if (contents.has(input.path) == Truth::yes) return {};
  const docker::Placement* innermost = nullptr;
  for (const docker::Placement* one : contents.files().placements()) {
    const bool is_deeper = innermost == nullptr || one->destination.size() > innermost->destination.size();
    if (is_deeper && one->context != nullptr && is_within(input.path, one->destination)) innermost = one;
  }
  if (innermost == nullptr) return {};
  const std::string source = join_path(innermost->source, relative_path(input.path, innermost->destination));
  return commands::absence_of(innermost->context->repo(), innermost->context->repo_path(source));
}

std::vector<Write> moved_outputs(const docker::Command& command, const Contents& contents) {
  if (!is_one_of(command.program, {"cp", "mv", "ln", "install"})) return {};
  const std::vector<shell::Text> operands = command.command_line().operands;
  if (operands.size() < 2) return {};
  const std::string source =
      as_pattern(docker::image_path(command.directory, operands[operands.size() - 2].value));
  const std::string target = docker::image_path(command.directory, operands.back().value);
  std::vector<Write> moved;
  const auto add = [&](std::string_view name, const File* origin) {
    moved.push_back({Kind::open, join_path(target, name), origin});
    if (!operands.back().value.ends_with('/')) moved.push_back({Kind::open, target, origin});
  };
  for (const Write& write : contents.writes()) {
    if (write.source != nullptr && fits_pattern(source, write.path)) add(file_name(write.path), write.source);
  }
  if (const File* file = contents.find(source)) add(file_name(source), file);
  return moved;
}

}  // namespace seamlint::deploy
