#include "adapters/links/deploy/image/trace.h"

#include <algorithm>
#include <ranges>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/image/copies.h"
#include "adapters/links/deploy/image/follower.h"
#include "adapters/links/deploy/image/system.h"
#include "adapters/sources/docker/layout.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Instruction;
using docker::Stage;
using docker::Step;

constexpr std::size_t max_writes = 5000;

/// The last `HEALTHCHECK` of a chain as an instruction of its own, such as `CMD curl ...`.
std::vector<shell::Text> health_check_of(const Stage& stage) {
  for (const Stage* link : stage.chain()) {
    for (const Step& step : std::views::reverse(link->steps)) {
      if (step.instruction->keyword != "HEALTHCHECK") continue;
      return step.has_posix_shell ? docker::health_check_words(*step.instruction)
                                  : std::vector<shell::Text>();
    }
  }
  return {};
}

std::vector<Write> volumes_of(const Stage& stage) {
  std::vector<Write> volumes;
  for (const Stage* link : stage.chain()) {
    for (const Step& step : link->steps) {
      if (step.instruction->keyword != "VOLUME") continue;
      for (std::string_view word : split_words(step.instruction->text)) {
        word = word.substr(std::min(word.find_first_of("/$"), word.size()));
        const std::string path = step.environment.expand(word.substr(0, word.find_first_of("\",]")), '\\');
        if (!path.empty()) volumes.push_back({Write::Kind::vague, docker::image_path("", path)});
      }
    }
  }
  return volumes;
}

}  // namespace

Contents Moment::contents() const {
  const Stage& stage = trace->stage();
  return {stage.get<docker::Layout>().before(step != nullptr ? step->index : stage.steps.size()),
          std::span(trace->writes).first(std::min(write_count, trace->writes.size())), *stage.build,
          trace->process() != nullptr ? trace->process()->container : nullptr};
}

std::string_view name_of(Run::Phase phase) {
  return phase == Run::Phase::build ? "build" : phase == Run::Phase::start ? "start" : "check";
}

void add_writes(Trace& trace, const std::vector<Write>& writes) {
  if (trace.writes.size() > max_writes) return;
  add_all(trace.writes, std::span(writes).first(std::min(writes.size(), max_writes)));
  if (trace.writes.size() > max_writes) trace.writes.push_back({Write::Kind::open, ""});
}

Trace::Trace(const Stage& stage)
    : writes(stage.parent != nullptr ? of(*stage.parent).writes : writes_of_base(*stage.root)),
      stage_(stage) {
  // Each earlier stage is traced first, so that a long line of copies does not recurse.
  for (const Stage* earlier : stage.build->stages()) {
    const auto is_source = [&](const Step& step) {
      return has_item(step.inputs, earlier, &docker::Input::stage);
    };
    if (earlier->index < stage.index && std::ranges::any_of(stage.steps, is_source)) of(*earlier);
  }
  const Step* switch_of_user = nullptr;
  for (const Step& step : stage.steps) {
    if (step.instruction->keyword == "USER") switch_of_user = &step;
    if (step.instruction->keyword == "RUN" && switch_of_user != nullptr) {
      add_user(switch_of_user->instruction->span,
               switch_of_user->environment.expand(switch_of_user->instruction->text, '\\'), &step);
      switch_of_user = nullptr;
    }
    add_step(step);
  }
}

void Trace::add_user(Span span, std::string_view name, const Step* step) {
  users.push_back({span, std::string(before(name, ":")), now(step)});
}

void Trace::add_step(const Step& step) {
  const Instruction& instruction = *step.instruction;
  if (const std::string* owner = instruction.flag("chown")) {
    add_user(instruction.span, step.environment.expand(*owner, '\\'), &step);
    users.back().is_owner = true;
  }
  for (const docker::Input& input : step.inputs) {
    add_writes(*this, writes_of_input(input));
    // The folder of a mount stays if the command writes there, as an install does beside a manifest.
    if (input.is_mount && is_known(input.destination))
      add_writes(*this, {{Write::Kind::empty_folder, std::string(parent_path(input.destination))}});
  }
  if (instruction.keyword == "WORKDIR") {
    add_writes(*this,
               {{Write::Kind::empty_folder,
                 docker::image_path(step.directory, step.environment.expand(instruction.text, '\\'))}});
  }
  if (instruction.keyword != "RUN") return;
  for (const docker::Flag& flag : instruction.flags) {
    // Caches and secrets hold what earlier builds or the user put there.
    if (flag.name != "mount" || !contains(flag.value, "type=") || contains(flag.value, "type=bind")) continue;
    const std::string target = step.environment.expand(docker::mount_target(flag), '\\');
    if (!target.empty())
      add_writes(*this, {{Write::Kind::vague, docker::image_path(step.directory, target)}});
  }
  Follower follower(*this, Run::Phase::build);
  follower.add_run(step);
  if (!follower.is_complete())
    add_writes(*this, {{Write::Kind::vague, step.directory}, {Write::Kind::open, "usr/bin"}});
}

Trace::Trace(const Process& process)
    : writes(of(process.stage()).writes), stage_(process.stage()), process_(&process) {
  const auto& launch = process.get<Launch>();
  const Container* container = process.container;
  add_writes(*this, volumes_of(stage_));
  if (container != nullptr && container->user) {
    add_user(container->user->written, container->user->value, nullptr);
  } else if (stage_.config.user) {
    add_user(stage_.config.user->span, stage_.config.user->name, nullptr);
  }

  docker::Command start = launch.start;
  // An entry point that is not known may run its arguments, or do anything else with them.
  start.is_tolerated = !launch.is_known;
  Follower follower(*this, Run::Phase::start);
  follower.add(launch.words, start);
  is_complete = launch.is_known && follower.is_complete();
  if (!follower.is_complete()) add_writes(*this, {{Write::Kind::vague, start.directory}});

  // A server makes nothing that its own probes need.
  if (const Run* server = main()) writes.resize(server->moment.write_count);
  std::vector<std::vector<shell::Text>> checks =
      container != nullptr ? container->checks : std::vector<std::vector<shell::Text>>();
  if (container == nullptr || !container->replaces_health_check) checks.push_back(health_check_of(stage_));
  for (const std::vector<shell::Text>& words : checks) {
    start = launch.start;
    if (!words.empty()) start.span = words.front().written;
    Follower(*this, Run::Phase::check).add(words, start);
  }
}

const std::string& Trace::description() const {
  const bool has_container = process_ != nullptr && process_->container != nullptr;
  return has_container ? process_->container->workload : stage_.build->description;
}

const Run* Trace::main() const {
  const auto reversed = std::views::reverse(runs);
  const auto last = std::ranges::find_if(reversed, [](const Run& run) {
    return run.phase == Run::Phase::start && !is_one_of(run.command.program, {"echo", "exit", "wait"});
  });
  return last != reversed.end() && !last->is_followed ? &*last : nullptr;
}

}  // namespace seamlint::deploy
