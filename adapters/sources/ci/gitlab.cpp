#include "adapters/sources/ci/gitlab.h"

#include <algorithm>
#include <set>
#include <utility>

#include "adapters/sources/ci/gitlab_config.h"
#include "adapters/sources/ci/gitlab_rules.h"
#include "adapters/sources/ci/gitlab_variables.h"
#include "adapters/sources/ci/limits.h"
#include "adapters/sources/ci/script.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

bool is_job_name(std::string_view key) {
  return !key.starts_with('.') &&
         !is_one_of(key, {"default", "include", "stages", "variables", "workflow", "image", "services",
                          "cache", "before_script", "after_script", "spec"});
}

/// The pipelines that a repository's root pipeline comes to.
struct PipelineFamily {
  /// The `include` value of each child pipeline found so far.
  std::vector<const Node*> children;
  std::set<const Node*> seen;
  /// The variables that their triggers pass on, which win over a child's own.
  std::set<std::string> forwarded;
};

class PipelineReader {
 public:
  PipelineReader(Workflow& workflow, GitlabConfig& config, PipelineFamily& family)
      : workflow_(workflow), config_(config), family_(family), overridden_(family.forwarded) {
    spend(workflow.file->repo(), overridden_.size() * sizeof(Variable));
  }

  void read() {
    workflow_.name = config_.child(global("workflow"), "name").last().text;
    for (const Node* rule : config_.include_rules()) add_changes({{rule}});
    pipeline_rules_ = rules_of(global("workflow"));
    std::vector<const Node*> jobs = config_.definitions();
    std::erase_if(jobs, [](const Node* node) { return !is_job_name(node->key) || !node->is_map(); });
    for (const Node* job : jobs) note_reported_variables(config_.top(job->key));
    for (const Node* job : jobs) add_job(*job, config_.top(job->key));
  }

 private:
  /// Unlike a template, a global key need not exist.
  Merged global(std::string_view key) { return {config_.top(key).nodes, !config_.has_unread_file()}; }

  std::vector<const Node*> readable_items(const Merged& parent, std::string_view key) {
    std::vector<const Node*> items = config_.items(config_.child(parent, key));
    std::erase(items, nullptr);
    return items;
  }

  /// The variables of a `dotenv` report win over those that later jobs state.
  void note_reported_variables(const Merged& job) {
    if (!config_.child(config_.child(setting(job, "artifacts"), "reports"), "dotenv")) return;
    for (const Node* script : readable_items(job, "script")) {
      for (const std::string_view name : assigned_names(script->text)) overridden_.emplace(name);
    }
  }

  std::vector<const Node*> rules_of(const Merged& owner) {
    std::vector<const Node*> rules = readable_items(owner, "rules");
    for (const Node* rule : rules) add_changes({{rule}});
    return rules;
  }

  void add_changes(const Merged& owner) {
    const Merged changes = config_.child(owner, "changes");
    const Merged list = changes.last().is_map() ? config_.child(changes, "paths") : changes;
    const Span span = list.last().span;
    if (!list || !seen_filters_.emplace(span.path(), span.begin).second) return;
    PathFilter& filter = workflow_.path_filters.emplace_back(PathFilter{&workflow_, "changes", span});
    for (const Node* item : config_.items(list)) {
      PathFilter::Pattern pattern{&filter, item ? expand_scalar(*item, {}) : Text::unknown_at(span)};
      if (pattern.text.is_known()) pattern.glob.emplace(pattern.text.value, GlobDialect::gitlab);
      filter.patterns.push_back(std::move(pattern));
    }
  }

  /// `what` is `default` or `variables`.
  bool inherits(const Merged& job, std::string_view what, std::string_view name) {
    const Node& choice = config_.child(config_.child(job, "inherit"), what).last();
    const auto names = choice.items();
    if (!choice.is_list()) return !choice.is_false();
    return std::ranges::any_of(names, [&](const Node& item) { return item.text == name; });
  }

  /// The job's own value, else the pipeline's default.
  Merged setting(const Merged& job, std::string_view key) {
    Merged own = config_.child(job, key);
    if (own || !own.is_complete || !inherits(job, "default", key)) return own;
    const Merged fallback = config_.child(global("default"), key);
    return fallback || !fallback.is_complete ? fallback : global(key);
  }

  GitlabVariables variables_of(const Merged& job, const std::vector<const Node*>& rules) {
    GitlabVariables variables;
    const auto define = [&](const Merged& map, bool is_global) {
      for (const auto& [name, value] : config_.entries(map)) {
        if (!is_global || inherits(job, "variables", name)) variables.define(name, value);
      }
    };
    const auto cloud = [&](const std::vector<const Node*>& overriding) {
      for (const Node* rule : overriding) {
        for (const Node& entry : (*rule)["variables"].entries()) variables.define(entry.key, nullptr);
      }
    };
    // A template that cannot be read may override any global variable.
    if (job.is_complete) define(global("variables"), true);
    cloud(pipeline_rules_);
    define(config_.child(job, "variables"), false);
    cloud(rules);
    for (const std::string& name : overridden_) variables.define(name, nullptr);
    return variables;
  }

  Tolerance job_tolerance(const Merged& job, const std::vector<const Node*>& rules, const GitlabRow& row) {
    const Merged allowed = config_.child(job, "allow_failure");
    Tolerance tolerance{.may_fail = allowed && !allowed.last().is_false()};
    for (const Node* rule : rules) {
      const auto is_tested = [&](const auto& entry) { return contains((*rule)["if"].text, entry.first); };
      tolerance.add({.may_fail = (*rule)["allow_failure"].is_true(),
                     .may_be_skipped = std::ranges::any_of(row, is_tested)});
    }
    return tolerance;
  }

  bool is_full() {
    if (workflow_.legs.size() < max_legs_per_workflow) return false;
    notice_limit(workflow_.file->whole(), max_legs_per_workflow, "legs");
    workflow_.is_complete = false;
    return true;
  }

  void add_job(const Node& definition, const Merged& merged) {
    Job& job =
        workflow_.jobs.emplace_back(Job{&workflow_, definition.key, definition.key, definition.key_span});
    const std::vector<const Node*> rules = rules_of(merged);
    add_changes(config_.child(merged, "only"));
    add_changes(config_.child(merged, "except"));
    if (is_ruled_out(config_.items(config_.child(merged, "rules"))) || is_full()) return;

    const GitlabVariables shared = variables_of(merged, rules);
    for (const GitlabRow& row : gitlab_rows(readable_items(config_.child(merged, "parallel"), "matrix"))) {
      if (is_full()) return;
      GitlabVariables variables = shared;
      for (const auto& [name, value] : row) variables.define(name, value);
      if (const Merged trigger = config_.child(merged, "trigger")) {
        add_child(config_.child(trigger, "include").last(), variables);
      } else {
        add_leg(job, merged, row, variables, job_tolerance(merged, rules, row));
        add_artifacts(job, setting(merged, "artifacts"), variables);
      }
    }
  }

  std::vector<Variable> values_of(GitlabVariables& variables) const {
    std::vector<Variable> values = variables.all();
    spend(workflow_.file->repo(), sizeof(Leg) + bytes_of(values));
    return values;
  }

  void add_child(const Node& includes, GitlabVariables& variables) {
    const std::vector<Variable> values = values_of(variables);
    if (!includes) return;
    for (const Variable& variable : values) family_.forwarded.insert(variable.name);
    if (family_.seen.insert(&includes).second) family_.children.push_back(&includes);
  }

  void add_artifacts(Job& job, const Merged& artifacts, GitlabVariables& variables) {
    for (const Node* path : readable_items(artifacts, "paths"))
      job.artifacts.push_back(variables.expand(*path));
    if (config_.child(artifacts, "untracked").last().is_true()) job.artifacts.push_back(Text::unknown_at());
  }

  void add_leg(const Job& job, const Merged& merged, const GitlabRow& row, GitlabVariables& variables,
               Tolerance tolerance) {
    Leg& leg = workflow_.legs.emplace_back();
    leg.job = &job;
    // The steps of `run` are another way to write a script.
    leg.is_complete = !config_.child(merged, "run");
    Context context{.variables = Environment().with(values_of(variables)), .tolerance = tolerance};
    for (const auto& entry : row)
      leg.matrix.push_back({std::string(entry.first), *context.variables.find(entry.first)});
    const Merged image = setting(merged, "image");
    if (image || !image.is_complete) {
      leg.image = variables.expand((image.last().is_map() ? config_.child(image, "name") : image).last());
    }
    for (const Node* tag : config_.items(setting(merged, "tags"))) {
      if (tag != nullptr) leg.runner.push_back(variables.expand(*tag));
    }
    for (const Node* need : readable_items(merged, "needs")) {
      leg.has_outside_artifacts |= (*need)["project"] || (*need)["pipeline"];
    }
    const Text* strategy = context.variables.find("GIT_STRATEGY");
    const bool has_sources = strategy == nullptr || !is_one_of(strategy->value, {"none", "empty"});
    context.directory = has_sources ? Directory::in_tree("") : Directory::empty_workspace();

    // `after_script` has a shell of its own, and cannot fail the job.
    Context last = context;
    const Merged setup = setting(merged, "before_script");
    leg.may_have_outside_setup = !setup && config_.has_outside_file();
    add_scripts(leg, setup, context);
    add_scripts(leg, config_.child(merged, "script"), context);
    last.directory = last.directory.as_of(context.directory);
    last.tolerance.may_fail = true;
    add_scripts(leg, setting(merged, "after_script"), last);
  }

  void add_scripts(Leg& leg, const Merged& scripts, Context& context) {
    for (const Node* script : config_.items(scripts)) {
      if (script == nullptr) {
        // What cannot be read may go anywhere and create anything.
        leg.is_complete = false;
        context.directory = Directory();
        continue;
      }
      Step& step = leg.add_step(script->span, context);
      step.script = script->text;
      step.workspace = context.directory.top();
      context.step = &step;
      step.commands = run_script(*script, {}, context);
    }
  }

  Workflow& workflow_;
  GitlabConfig& config_;
  PipelineFamily& family_;
  /// Variables whose stated values need not be those that a job gets.
  std::set<std::string> overridden_;
  std::vector<const Node*> pipeline_rules_;
  std::set<std::pair<std::string_view, std::uint32_t>> seen_filters_;
};

}  // namespace

void read_gitlab(const Repo& repo, std::deque<Workflow>& workflows) {
  const File* root = repo.find(".gitlab-ci.yml");
  if (root == nullptr) return;
  PipelineFamily family;
  // A child takes its name from the first file that it includes, if there is one.
  const auto add_pipeline = [&](const File& file, const Node* includes) {
    Workflow& workflow = workflows.emplace_back();
    workflow.system = System::gitlab;
    workflow.file = &file;
    GitlabConfig config(workflow);
    includes != nullptr ? config.add_includes(*includes) : config.add_file(file);
    PipelineReader(workflow, config, family).read();
  };
  add_pipeline(*root, nullptr);
  for (std::size_t index = 0; index < family.children.size(); ++index) {
    add_pipeline(file_of(family.children[index]->span), family.children[index]);
  }
}

}  // namespace seamlint::ci
