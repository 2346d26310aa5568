#include <algorithm>
#include <utility>

#include "adapters/core/repo/documents.h"
#include "adapters/sources/ci/github.h"
#include "adapters/sources/ci/github_matrix.h"
#include "adapters/sources/ci/github_steps.h"
#include "adapters/sources/ci/limits.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

/// How a workflow comes to run: by an event, or through calls.
struct WorkflowCall {
  std::vector<const Job*> callers;
  std::vector<Variable> matrix;
  std::vector<Variable> inputs;
  Tolerance tolerance;
};

class LegExpander {
 public:
  LegExpander(Workflow& owner, const WorkflowsByPath& callees) : owner_(owner), callees_(callees) {}

  void add_workflow(const Workflow& workflow, const WorkflowCall& call) {
    const Node& root = yaml_of(*workflow.file).root();
    GithubScope scope{.inputs = call.inputs};
    for (std::size_t index = 0; index < workflow.jobs.size(); ++index) {
      const Job& job = workflow.jobs[index];
      const Node& node = root["jobs"].entries()[index];
      for (const MatrixRow& row : expand_matrix(node["strategy"]["matrix"], scope)) {
        if (is_full()) return;
        scope.matrix = &row;
        add_row(job, node, root, scope, call);
      }
      scope.matrix = nullptr;
    }
  }

 private:
  bool is_full() {
    if (++row_count_ <= max_legs_per_workflow) return false;
    notice_limit(owner_.file->whole(), max_legs_per_workflow, "legs");
    owner_.is_complete = false;
    return true;
  }

  void add_row(const Job& job, const Node& node, const Node& root, GithubScope scope, WorkflowCall call) {
    Tolerance own = tolerance_of(node, scope);
    // A job's `if` cannot read its matrix, and only a caller makes inputs differ between legs.
    if (call.callers.empty() && contains(node["if"].text, "inputs")) own = {.may_fail = own.may_fail};
    call.tolerance.add(own);
    call.tolerance.may_be_skipped |= scope.matrix->may_be_absent;
    add_all(call.matrix, scope.matrix->values);
    spend(owner_.file->repo(), sizeof(Leg) + bytes_of(call.matrix) + bytes_of(call.inputs));
    if (const Workflow* callee = callee_of(node["uses"], job, call)) {
      call.callers.push_back(&job);
      const Node& declared = yaml_of(*callee->file).root()["on"]["workflow_call"]["inputs"];
      call.inputs = with_defaults(declared, scope.inputs_of(node["with"]), {});
      add_workflow(*callee, call);
      return;
    }
    Leg& leg = owner_.legs.emplace_back();
    leg.job = &job;
    leg.callers = std::move(call.callers);
    leg.matrix = std::move(call.matrix);
    leg.is_complete = !node["uses"];
    const Node& runner = node["runs-on"];
    for (const Node& label : (runner["labels"] ? runner["labels"] : runner).one_or_many())
      leg.runner.push_back(scope.text(label));
    const Node& container = node["container"];
    if (container) leg.image = scope.text(container.is_map() ? container["image"] : container);
    for (const Node* owner : {&container, &root, &node}) {
      scope.variables = scope.variables.with(scope.variables_of((*owner)["env"]));
    }
    steps_.add_job(leg, node, root, scope, call.tolerance);
  }

  /// Null for a workflow that is elsewhere, absent or unreadable, or that is being called already.
  const Workflow* callee_of(const Node& uses, const Job& job, const WorkflowCall& call) const {
    const std::optional<std::string> path = local_workflow_path(uses);
    const auto found = path ? callees_.find(*path) : callees_.end();
    if (found == callees_.end() || found->second->jobs.empty()) return nullptr;
    const Workflow* callee = found->second;
    const auto is_in_callee = [&](const Job* caller) { return caller->workflow == callee; };
    if (is_in_callee(&job) || std::ranges::any_of(call.callers, is_in_callee)) return nullptr;
    if (call.callers.size() < max_nesting) return callee;
    notice_limit(uses.span, max_nesting, "levels of calls");
    return nullptr;
  }

  Workflow& owner_;
  const WorkflowsByPath& callees_;
  StepExpander steps_;
  std::size_t row_count_ = 0;
};

}  // namespace

void expand_github_legs(Workflow& workflow, const WorkflowsByPath& callees) {
  LegExpander(workflow, callees).add_workflow(workflow, {});
}

}  // namespace seamlint::ci
