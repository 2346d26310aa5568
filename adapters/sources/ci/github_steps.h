#pragma once

#include <vector>

#include "adapters/sources/ci/github_scope.h"
#include "adapters/sources/ci/model.h"

namespace seamlint::ci {

/// What the `if` and `continue-on-error` of a job or step allow.
Tolerance tolerance_of(const Node& job_or_step, const GithubScope& scope);

/// The inputs that an action or workflow declares: those given, and the defaults of the others.
std::vector<Variable> with_defaults(const Node& declared, const std::vector<Variable>& given,
                                    const GithubScope& scope);

/// Turns the steps of the jobs of one workflow into those of legs.
class StepExpander {
 public:
  void add_job(Leg& leg, const Node& job, const Node& workflow, const GithubScope& scope,
               Tolerance tolerance);

 private:
  /// A list of steps: a job's own, or those of a composite action.
  struct Frame {
    GithubScope scope;
    const Step* parent = nullptr;
    /// The `env` of the steps that use the action.
    std::vector<Variable> inherited;
    const Node* default_directory = nullptr;
    const Node* default_shell = nullptr;
    std::vector<const File*> open_actions;
    Tolerance tolerance;
  };

  void add_steps(const Node& steps, const Frame& frame);
  void add_step(const Node& node, Frame frame);
  void add_script(Step& step, const Node& node, const Frame& frame);
  void add_action(Step& step, const Node& node, Frame frame);
  void add_composite(const Step& step, Frame frame);
  void check_out(const Step& step);

  std::size_t step_count_ = 0;
  /// What lasts from one step of a leg to the next.
  Leg* leg_ = nullptr;
  Directory workspace_;
  Environment variables_;
};

}  // namespace seamlint::ci
