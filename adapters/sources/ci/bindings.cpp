#include "adapters/sources/ci/bindings.h"

#include <algorithm>

#include "adapters/core/formats/partly_known.h"
#include "adapters/core/repo/declared_submodules.h"
#include "adapters/core/repo/scalars.h"
#include "adapters/sources/ci/model.h"
#include "base/strings_of.h"
#include "base/text.h"
#include "base/unless_empty.h"

namespace seamlint::ci {
namespace {

using engine::Arguments;
using engine::Neighbors;

template <class Scalar>
Fact<Scalar> value_as(const Variable& variable) {
  return read_as<Scalar>(if_known(variable.value.value).value_or(""));
}

void add_named(const std::vector<Variable>& variables, const Arguments& arguments, Neighbors& out) {
  const engine::Value name = arguments["name"];
  for (const Variable& variable : variables) {
    if (name.is_null() || equals_ignoring_case(variable.name, name.as_string())) out.add(variable);
  }
}

void add_matching_files(const PathFilter::Pattern& pattern, const Arguments& /*arguments*/, Neighbors& out) {
  if (!pattern.glob) return out.mark_incomplete();
  if (pattern.glob->is_odd()) out.mark_incomplete();
  const Repo& repo = pattern.filter->workflow->file->repo();
  const std::string& prefix = pattern.glob->literal_prefix();
  if (repo.is_in_submodule(without_suffix(prefix, "/"))) out.mark_incomplete();
  for (const std::string_view path : repo.get<DeclaredSubmodules>().paths) {
    if (pattern.glob->matches(path)) out.mark_incomplete();
  }
  const std::span<const TreeEntry> entries = repo.tree().entries();
  for (auto entry = std::ranges::lower_bound(entries, prefix, {}, &TreeEntry::path);
       entry != entries.end() && entry->path.starts_with(prefix); ++entry) {
    if (!pattern.glob->matches(entry->path)) continue;
    // A submodule changes like a file, and so does a symlink that leads to none.
    const File* file = repo.find(entry->path);
    if (file == nullptr) out.mark_incomplete();
    if (!out.add(file)) return;
  }
}

void bind_workflows(engine::Bindings& bindings) {
  bindings.extend<Repo>()
      .edge("ci_workflow", [](const Repo& repo) -> const auto& { return repo.get<Model>().workflows; })
      .edge("ci_job", [](const Repo& repo) -> const auto& { return repo.get<Model>().jobs; })
      .edge("ci_leg", [](const Repo& repo) -> const auto& { return repo.get<Model>().legs; })
      .edge("other_ci_system",
            [](const Repo& repo) -> const auto& { return repo.get<Model>().other_systems; });
  bindings.type<OtherSystem>("CiOtherSystem")
      .located([](const OtherSystem& system) { return system.file->whole(); })
      .property("name", &OtherSystem::name);
  bindings.type<Workflow>("CiWorkflow")
      .located([](const Workflow& workflow) { return workflow.file->whole(); })
      .property("system", &Workflow::system)
      .property("name", [](const Workflow& workflow) { return unless_empty(workflow.name); })
      .property("events", &Workflow::events)
      .edge("job", &Workflow::jobs)
      .edge("path_filter", &Workflow::path_filters)
      .edge("reference", &Workflow::references);
  bindings.type<Reference>("CiReference")
      .located([](const Reference& reference) { return reference.text.written; })
      .property("kind",
                [](const Reference& reference) {
                  return reference.kind == Reference::Kind::workflow ? "workflow" : "include";
                })
      .property("path", &Reference::path)
      .property("is_optional", &Reference::is_optional)
      .property("exists", [](const Reference& reference) {
        const Repo& repo = repo_of(reference.text.written);
        return repo.is_in_submodule(reference.path) ? Truth::unknown
                                                    : truth(repo.find(reference.path) != nullptr);
      });
  bindings.type<PathFilter>("CiPathFilter")
      .located(&PathFilter::span)
      .property("key", &PathFilter::key)
      .edge("pattern", &PathFilter::patterns);
  bindings.type<PathFilter::Pattern>("CiPathPattern")
      .located([](const PathFilter::Pattern& pattern) { return pattern.text.written; })
      .property("text", [](const PathFilter::Pattern& pattern) { return if_known(pattern.text.value); })
      .property("is_negated", &PathFilter::Pattern::is_negated)
      .edge("matching_file", add_matching_files)
      .edge("filter", &PathFilter::Pattern::filter);
}

void bind_jobs(engine::Bindings& bindings) {
  bindings.type<Job>("CiJob")
      .located(&Job::span)
      .property("id", &Job::id)
      .property("name", &Job::name)
      .edge("workflow", &Job::workflow)
      .edge("leg", &Job::legs);
  bindings.type<Leg>("CiLeg")
      .located([](const Leg& leg) { return leg.job->span; })
      .property("is_complete", &Leg::is_complete)
      .edge("job", &Leg::job)
      .edge("caller", &Leg::callers)
      .edge("matrix",
            [](const Leg& leg, const Arguments& named, Neighbors& out) { add_named(leg.matrix, named, out); })
      .edge("runner", &Leg::runner)
      .edge("image", &Leg::image)
      .edge("step", [](const Leg& leg, const Arguments& /*arguments*/, Neighbors& out) {
        if (!leg.is_complete) out.mark_incomplete();
        out.add(leg.steps);
      });
  bindings.type<Step>("CiStep")
      .located(&Step::span)
      .property("index", &Step::index)
      .property("id", [](const Step& step) { return unless_empty(step.id); })
      .property("name", [](const Step& step) { return unless_empty(step.name); })
      .property("condition", [](const Step& step) { return unless_empty(step.condition); })
      .property("action", [](const Step& step) { return unless_empty(step.action); })
      .property("script", [](const Step& step) { return unless_empty(step.script); })
      .property("directory", [](const Step& step) { return step.context.directory.path(); })
      .property("is_tolerated", [](const Step& step) { return bool(step.context.tolerance); })
      .property("may_fail", [](const Step& step) { return step.context.tolerance.may_fail; })
      .edge("uses", &Step::uses)
      .edge("input", [](const Step& step, const Arguments& named,
                        Neighbors& out) { add_named(step.inputs, named, out); })
      .edge("command", &Step::commands)
      .edge("parent", &Step::parent)
      .edge("leg", &Step::leg);
}

void bind_commands(engine::Bindings& bindings) {
  bindings.type<Command>("CiCommand")
      .located(&Command::span)
      .property("kind", &Command::kind)
      .property("program", [](const Command& command) { return unless_empty(command.program); })
      .property("subcommand", [](const Command& command) { return if_stated(command.subcommand()); })
      .property("text", [](const Command& command) { return join(strings_of(command.words, shown), " "); })
      .property("arguments", [](const Command& command) { return strings_of(command.arguments, shown); })
      .property("operands", [](const Command& command) { return strings_of(command.line.operands, shown); })
      .property("options",
                [](const Command& command) { return strings_of(command.line.options, &shell::Option::name); })
      .property("wrappers",
                [](const Command& command) { return strings_of(command.wrappers, &shell::Wrapper::name); })
      .property("directory", [](const Command& command) { return command.context.directory.path(); })
      .property("is_tolerated", [](const Command& command) { return bool(command.context.tolerance); })
      .property("may_be_skipped",
                [](const Command& command) { return command.context.tolerance.may_be_skipped; })
      .property("is_conditional", [](const Command& command) { return command.context.is_conditional; })
      .property("is_in_selective_branch",
                [](const Command& command) { return command.context.is_in_selective_branch; })
      .edge("argument", [](const Command& command) -> const auto& { return command.arguments; })
      .edge("variable",
            [](const Command& command, const Arguments& arguments) {
              return command.context.variables.find(arguments["name"].as_string());
            })
      .edge("caller", &Command::caller)
      .edge("step", [](const Command& command) { return command.context.step; })
      .edge("leg", &Command::leg);
  bindings.type<Text>("CiValue")
      .located(supplier_of)
      .property("text", [](const Text& text) { return partly_known(text.value, supplier_of(text)); })
      .property("is_known", &Text::is_known);
  bindings.type<Variable>("CiVariable")
      .located([](const Variable& variable) { return supplier_of(variable.value); })
      .property("name", &Variable::name)
      .property("text",
                [](const Variable& variable) {
                  return partly_known(variable.value.value, supplier_of(variable.value));
                })
      .property("version", value_as<Version>)
      .property("range", value_as<VersionRange>);
}

}  // namespace

void bind_ci(engine::Bindings& bindings) {
  bind_workflows(bindings);
  bind_jobs(bindings);
  bind_commands(bindings);
}

}  // namespace seamlint::ci
