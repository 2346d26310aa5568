#include "adapters/sources/ci/github_steps.h"

#include <utility>

#include "adapters/core/repo/documents.h"
#include "adapters/sources/ci/github.h"
#include "adapters/sources/ci/github_condition.h"
#include "adapters/sources/ci/limits.h"
#include "adapters/sources/ci/script.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

const Node& run_default(const Node& job, const Node& workflow, std::string_view key) {
  const Node& own = job["defaults"]["run"][key];
  return own ? own : workflow["defaults"]["run"][key];
}

/// PowerShell and cmd write simple commands as a shell does.
bool is_shell_language(const Text& shell) {
  const std::string_view program = file_name(before(trim(shell.value), " "));
  return !shell.is_known() || program.empty() || program.ends_with("sh") ||
         is_one_of(program, {"powershell", "cmd", "msys2"}) || contains(shell.value, "bash");
}

/// What a script may pass on to later steps. It has too many ways to write the file to tell the values.
std::vector<Variable> exported_variables(const Node& script) {
  std::vector<Variable> exported;
  if (!contains(script.text, "GITHUB_ENV")) return exported;
  for (const std::string_view name : assigned_names(script.text)) {
    exported.push_back({std::string(name), Text::unknown_at(script.span)});
  }
  return exported;
}

std::optional<LocalAction> local_action_of(const Text& uses, const Directory& workspace) {
  if (uses.value.starts_with("$/")) return LocalAction{uses.substr(2), Directory::in_tree("")};
  return is_one_of(uses.value.substr(0, 2), {".", "./", ".\\"}) ? std::optional(LocalAction{uses, workspace})
                                                                : std::nullopt;
}

Text default_of(const Node& input, const GithubScope& scope) {
  if (input["default"]) return scope.text(input["default"]);
  const std::string& type = input["type"].text;
  return is_one_of(type, {"boolean", "number"}) ? Text::of(type == "boolean" ? "false" : "0", input.key_span)
                                                : Text();
}

}  // namespace

Tolerance tolerance_of(const Node& job_or_step, const GithubScope& scope) {
  const std::string& condition = job_or_step["if"].text;
  const Node& may_fail = job_or_step["continue-on-error"];
  return {.may_fail = may_fail && !is_one_of(scope.text(may_fail).value, {"false", ""}),
          .is_selective = selects_legs(condition),
          .may_be_skipped = !admits_leg(condition, scope)};
}

std::vector<Variable> with_defaults(const Node& declared, const std::vector<Variable>& given,
                                    const GithubScope& scope) {
  std::vector<Variable> inputs;
  for (const Node& input : declared.entries()) {
    inputs.push_back({to_lower(input.key), default_of(input, scope)});
  }
  add_all(inputs, given);
  return inputs;
}

void StepExpander::add_job(Leg& leg, const Node& job, const Node& workflow, const GithubScope& scope,
                           Tolerance tolerance) {
  leg_ = &leg;
  workspace_ = Directory::empty_workspace();
  variables_ = scope.variables;
  add_steps(job["steps"], {.scope = scope,
                           .default_directory = &run_default(job, workflow, "working-directory"),
                           .default_shell = &run_default(job, workflow, "shell"),
                           .tolerance = tolerance});
}

void StepExpander::add_steps(const Node& steps, const Frame& frame) {
  for (const Node& node : steps.items()) {
    if (++step_count_ > max_steps_per_workflow) {
      notice_limit(leg_->job->workflow->file->whole(), max_steps_per_workflow, "steps");
      leg_->is_complete = false;
      return;
    }
    spend(leg_->repo(), node["run"].text.size() + node["name"].text.size() + node["if"].text.size() +
                            bytes_of(frame.scope.inputs) + bytes_of(frame.inherited));
    if (const Node& group = node["parallel"]) {
      add_steps(group, frame);
    } else {
      add_step(node, frame);
    }
  }
}

void StepExpander::add_step(const Node& node, Frame frame) {
  GithubScope& scope = frame.scope;
  scope.variables = variables_.with(frame.inherited);
  const std::vector<Variable> own = scope.variables_of(node["env"]);
  scope.variables = scope.variables.with(own);
  add_all(frame.inherited, own);
  frame.tolerance.add(tolerance_of(node, scope));

  Step& step = leg_->add_step(
      node.span, {.directory = workspace_, .variables = scope.variables, .tolerance = frame.tolerance});
  step.parent = frame.parent;
  step.id = node["id"].text;
  step.name = node["name"].text;
  step.condition = node["if"].text;
  step.workspace = workspace_;
  if (node["uses"]) {
    add_action(step, node, std::move(frame));
  } else if (node["run"].is_scalar()) {
    add_script(step, node, frame);
  }
}

void StepExpander::add_script(Step& step, const Node& node, const Frame& frame) {
  const auto setting = [&](std::string_view key, const Node* fallback) -> std::optional<Text> {
    const Node* value = node[key] ? &node[key] : fallback;
    return value != nullptr && *value ? std::optional(frame.scope.text(*value)) : std::nullopt;
  };
  step.script = node["run"].text;
  step.working_directory = setting("working-directory", frame.default_directory);
  if (step.working_directory) step.context.directory = workspace_.enter(step.working_directory->value);

  Context context = step.context;
  const Text shell = setting("shell", frame.default_shell).value_or(Text());
  if (is_shell_language(shell)) {
    step.commands = run_script(node["run"], frame.scope.lookup(), context);
  } else {
    const Text interpreter = shell.substr(0, shell.value.find(' '));
    step.commands.items.push_back(make_command({interpreter, Text::unknown_at(node["run"].span)}, context));
  }
  workspace_ = workspace_.as_of(context.directory);
  variables_ = variables_.with(exported_variables(node["run"]));
}

void StepExpander::add_action(Step& step, const Node& node, Frame frame) {
  step.uses = frame.scope.text(node["uses"]);
  step.local_action = local_action_of(*step.uses, workspace_);
  const Text name = step.local_action ? *step.uses : step.uses->substr(0, step.uses->value.find('@'));
  step.action = to_lower(name.value);
  step.inputs = frame.scope.inputs_of(node["with"]);
  step.written_inputs = &node["with"];

  Context context = step.context;
  for (const std::string_view key : {"working-directory", "working_directory", "workdir"}) {
    if (const Text* directory = step.input(key)) context.directory = workspace_.enter(directory->value);
  }
  step.commands.items.push_back(named_command(Command::Kind::action, name, std::move(context)));
  if (step.action == "actions/checkout") check_out(step);
  if (step.local_action) add_composite(step, std::move(frame));
}

void StepExpander::check_out(const Step& step) {
  const auto is_blank = [&](std::string_view key) {
    return !step.input(key) || step.input(key)->value.empty();
  };
  const std::string repository = replace_all((*step.written_inputs)["repository"].text, " ", "");
  const bool is_this_tree =
      is_blank("ref") && (is_blank("repository") || repository == "${{github.repository}}");
  const Directory place = is_blank("path") ? workspace_ : workspace_.enter(step.input("path")->value);
  workspace_ = workspace_.after_checkout(place, is_this_tree);
}

void StepExpander::add_composite(const Step& step, Frame frame) {
  // In a checkout of another revision, the action most likely is the one of this tree.
  const auto& [path, base] = *step.local_action;
  const std::string directory = base.resolve(path.value).value_or(resolve_path("", path.value).value_or("/"));
  const File* file = action_file(leg_->repo(), directory);
  if (file == nullptr) return;
  add_once(leg_->action_files, file);
  const Document& action = yaml_of(*file);
  std::vector<const File*>& open = frame.open_actions;
  if (open.size() == max_nesting) notice_limit(step.span, max_nesting, "levels of actions");
  if (action.problem || open.size() == max_nesting || has_item(open, file)) {
    leg_->is_complete = false;
    return;
  }
  open.push_back(file);
  frame.scope.inputs = with_defaults(action.root()["inputs"], step.inputs, frame.scope);
  frame.parent = &step;
  frame.default_directory = nullptr;
  frame.default_shell = nullptr;
  add_steps(action.root()["runs"]["steps"], frame);
}

}  // namespace seamlint::ci
