#include "adapters/ci/gitlab.h"

#include <algorithm>
#include <set>
#include <utility>

#include "adapters/ci/gitlab_config.h"
#include "adapters/ci/gitlab_variables.h"
#include "adapters/ci/limits.h"
#include "adapters/ci/script.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

bool is_job_name(std::string_view key) {
  return !key.starts_with('.') &&
         !is_one_of(key, {"default", "include", "stages", "variables", "workflow", "image", "services",
                          "cache", "before_script", "after_script", "spec"});
}

class PipelineReader {
 public:
  PipelineReader(Workflow& workflow, GitlabConfig& config) : workflow_(workflow), config_(config) {}

  /// Gives the `include` values of the child pipelines.
  std::vector<const Node*> read() {
    workflow_.name = config_.child(global("workflow"), "name").last().text;
    pipeline_rules_ = rules_of(global("workflow"));
    std::vector<const Node*> children;
    for (const Node* definition : config_.definitions()) {
      if (!is_job_name(definition->key) || !definition->is_map()) continue;
      const Merged& merged = config_.top(definition->key);
      add_job(*definition, merged);
      const Merged child = config_.child(config_.child(merged, "trigger"), "include");
      if (child) children.push_back(&child.last());
    }
    return children;
  }

 private:
  /// Unlike a template, a global key need not exist.
  Merged global(std::string_view key) { return {config_.top(key).nodes}; }

  std::vector<const Node*> readable_items(const Merged& parent, std::string_view key) {
    std::vector<const Node*> items = config_.items(config_.child(parent, key));
    std::erase(items, nullptr);
    return items;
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
    return std::any_of(names.begin(), names.end(), [&](const Node& item) { return item.text == name; });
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
    return variables;
  }

  Tolerance job_tolerance(const Merged& job, const std::vector<const Node*>& rules, const GitlabRow& row) {
    const Merged allowed = config_.child(job, "allow_failure");
    Tolerance tolerance{.may_fail = allowed && !allowed.last().is_false()};
    for (const Node* rule : rules) {
      const auto is_tested = [&](const auto& entry) { return contains((*rule)["if"].text, entry.first); };
      tolerance.add({.may_fail = (*rule)["allow_failure"].is_true(),
                     .may_be_skipped = std::any_of(row.begin(), row.end(), is_tested)});
    }
    return tolerance;
  }

  bool is_full() {
    const auto reaches = [&](std::size_t count, std::size_t limit, std::string_view what) {
      if (count < limit) return false;
      notice_limit(workflow_.file->whole(), limit, what);
      workflow_.is_complete = false;
      return true;
    };
    return reaches(workflow_.legs.size(), max_legs_per_workflow, "legs") ||
           reaches(variable_count_, max_variables_per_workflow, "variables in all its legs");
  }

  void add_job(const Node& definition, const Merged& merged) {
    Job& job =
        workflow_.jobs.emplace_back(Job{&workflow_, definition.key, definition.key, definition.key_span});
    const std::vector<const Node*> rules = rules_of(merged);
    add_changes(config_.child(merged, "only"));
    add_changes(config_.child(merged, "except"));
    if (config_.child(merged, "trigger") || is_full()) return;

    const GitlabVariables shared = variables_of(merged, rules);
    for (const GitlabRow& row : gitlab_rows(readable_items(config_.child(merged, "parallel"), "matrix"))) {
      if (is_full()) return;
      GitlabVariables variables = shared;
      for (const auto& [name, value] : row) variables.define(name, value);
      add_leg(job, merged, row, variables, job_tolerance(merged, rules, row));
      add_artifacts(job, setting(merged, "artifacts"), variables);
    }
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
    std::vector<Variable> values = variables.all();
    variable_count_ += values.size();
    Context context{.variables = Environment().with(std::move(values)), .tolerance = tolerance};
    for (const auto& entry : row)
      leg.matrix.push_back({std::string(entry.first), *context.variables.find(entry.first)});
    const Merged image = setting(merged, "image");
    if (image || !image.is_complete) {
      leg.image = variables.expand((image.last().is_map() ? config_.child(image, "name") : image).last());
    }
    for (const Node* need : readable_items(merged, "needs")) {
      leg.has_outside_artifacts |= (*need)["project"] || (*need)["pipeline"];
    }
    const Text* strategy = context.variables.find("GIT_STRATEGY");
    const bool has_sources = strategy == nullptr || !is_one_of(strategy->value, {"none", "empty"});
    context.directory = has_sources ? Directory::in_tree("") : Directory::empty_workspace();

    // `after_script` has a shell of its own, and cannot fail the job.
    Context last = context;
    add_scripts(leg, setting(merged, "before_script"), context);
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
      step.workspace = Directory::empty_workspace().as_of(context.directory);
      context.step = &step;
      step.commands = run_script(*script, {}, context);
    }
  }

  Workflow& workflow_;
  GitlabConfig& config_;
  std::vector<const Node*> pipeline_rules_;
  std::set<std::pair<std::string_view, std::uint32_t>> seen_filters_;
  std::size_t variable_count_ = 0;
};

}  // namespace

void read_gitlab(const Repo& repo, std::deque<Workflow>& workflows) {
  const File* root = repo.find(".gitlab-ci.yml");
  if (root == nullptr) return;
  // Null stands for the root pipeline.
  std::vector<const Node*> pending = {nullptr};
  for (std::size_t index = 0; index < pending.size(); ++index) {
    Workflow& workflow = workflows.emplace_back();
    workflow.system = System::gitlab;
    GitlabConfig config(workflow);
    if (const Node* includes = pending[index]) {
      config.add_includes(*includes);
    } else {
      workflow.file = root;
      config.add_file(*root);
    }
    if (workflow.file == nullptr) workflow.file = &file_of(pending[index]->span);
    for (const Node* child : PipelineReader(workflow, config).read()) {
      if (std::find(pending.begin(), pending.end(), child) == pending.end()) pending.push_back(child);
    }
  }
}

}  // namespace seamlint::ci
