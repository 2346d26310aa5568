#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/repo.h"
#include "adapters/sources/ci/command.h"

// GitHub Actions and GitLab CI as workflows, jobs, legs, steps and commands. In each `Text`, `written` is the
// place that uses the value and `origin()` the place that supplies it, such as a matrix entry.
namespace seamlint::ci {

enum class System : std::uint8_t { github, gitlab };

std::string_view name_of(System system);

struct Job;
struct Leg;
struct Workflow;

/// An action of this repository, as a step names it.
struct LocalAction {
  Text path;
  /// The workspace for `./path`. For `$/path` it is the tree, which needs no checkout.
  Directory base;
};

/// A GitHub step, or one entry of a GitLab script, with the values of its leg filled in.
struct Step {
  const Leg* leg = nullptr;
  /// The step that uses the composite action in which this one is written.
  const Step* parent = nullptr;
  /// Its position in `leg->steps`.
  std::size_t index = 0;
  Span span;
  std::string id;
  std::string name;
  /// Its `if:`, as written.
  std::string condition;

  /// Such as `docker/build-push-action@v6` or `./.github/actions/setup`.
  std::optional<Text> uses;
  /// `uses` in lower case and less its `@ref`; empty for a script.
  std::string action;
  std::optional<LocalAction> local_action;
  /// Its `with:` values, by names in lower case.
  std::vector<Variable> inputs;
  /// The same as written, for an expression that stays unknown: `${{ steps.meta.outputs.tags }}`.
  const Node* written_inputs = nullptr;

  /// The script as written, in whatever language.
  std::string_view script;
  std::optional<Text> working_directory;
  /// The top of the workspace, where an action's paths start.
  Directory workspace;
  /// As the step begins.
  Context context;
  /// Those of its script, or the one that stands for its action.
  Partial<Command> commands;

  /// Null if it is not given.
  const Text* input(std::string_view input_name) const { return find_value(inputs, input_name); }
};

/// A job with one row of its matrix and, in a reusable workflow, one caller.
struct Leg {
  const Job* job = nullptr;
  /// The jobs that call its workflow, outermost first.
  std::vector<const Job*> callers;
  std::vector<Variable> matrix;
  /// Its GitLab `image` or GitHub `container`.
  std::optional<Text> image;
  /// The labels that choose its runner: GitHub's `runs-on`, or GitLab's `tags`.
  std::vector<Text> runner;
  /// In the order in which they run. The steps of a local composite action follow the step that uses it.
  std::deque<Step> steps;
  /// It starts with the artifacts of another pipeline.
  bool has_outside_artifacts = false;
  /// An include of another project may give it a `before_script`, which may fetch what the tree never had.
  bool may_have_outside_setup = false;
  /// The `action.yml` of each local action that it uses.
  std::vector<const File*> action_files;
  /// False if there may be steps that cannot be read, as in a workflow of another repository.
  bool is_complete = true;

  const Repo& repo() const;
  Step& add_step(Span span, Context context);

  /// The `T(leg)`, made once: what the links work out about it.
  template <class T>
  const T& get() const {
    return facts.get<T>([this] { return T(*this); });
  }

  OncePerType facts;
};

/// A file of this repository that a workflow is made of.
struct Reference {
  enum class Kind : std::uint8_t { workflow, include };

  Kind kind = Kind::workflow;
  Text text;
  std::string path;
  /// The workflow is still valid without it.
  bool is_optional = false;
};

struct Job {
  const Workflow* workflow = nullptr;
  std::string id;
  /// As written; the id if it has none.
  std::string name;
  Span span;
  /// With those of a reusable workflow that it calls.
  std::vector<const Leg*> legs;
  /// The patterns of GitLab's `artifacts:paths`.
  std::vector<Text> artifacts;
};

/// One list of `paths`, `paths-ignore` or `changes`.
struct PathFilter {
  struct Pattern {
    const PathFilter* filter = nullptr;
    /// Without its `!`.
    Text text;
    bool is_negated = false;
    /// Nothing if it holds a variable.
    std::optional<Glob> glob;
  };

  const Workflow* workflow = nullptr;
  std::string key;
  Span span;
  std::vector<Pattern> patterns;
};

/// A GitHub workflow, or a GitLab pipeline with all that it includes.
struct Workflow {
  System system = System::github;
  const File* file = nullptr;
  std::string name;
  /// What starts it on GitHub: `push`, `workflow_call`.
  std::vector<std::string> events;
  std::deque<Job> jobs;
  std::deque<PathFilter> path_filters;
  std::vector<Reference> references;
  /// The files that GitLab reads for it, also those that do not parse.
  std::vector<const File*> parts;
  /// Those that its own events start.
  std::deque<Leg> legs;
  /// False if it may have jobs that cannot be read.
  bool is_complete = true;

  bool is_only_called() const { return events.size() == 1 && events[0] == "workflow_call"; }
};

/// The configuration of a CI system that is not read.
struct OtherSystem {
  std::string_view name;
  const File* file = nullptr;
};

/// All CI of one tree: `repo.get<ci::Model>()`.
struct Model {
  explicit Model(const Repo& repo);

  /// Less those that only other repositories call.
  std::vector<const Workflow*> workflows;
  Partial<const Job*> jobs;
  /// Incomplete with a remote workflow or include, an unreadable file, or another CI system.
  Partial<const Leg*> legs;
  std::vector<OtherSystem> other_systems;
  /// The workflows, includes and local actions, also those that do not parse, by path.
  std::vector<const File*> files;

 private:
  void read_workflows(const Repo& repo);

  std::deque<Workflow> storage_;
};

}  // namespace seamlint::ci
