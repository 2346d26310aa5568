#include "adapters/links/references/action_commands.h"

#include "adapters/sources/ci/limits.h"
#include "adapters/sources/ci/script.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::references {
namespace {

struct InputCommands {
  explicit InputCommands(const ci::Leg& leg) : by_step(leg.steps.size()) {
    static const auto rows = embedded_table("adapters/links/references/action-commands.tsv");
    for (const ci::Step& step : leg.steps) {
      for (const auto& row : rows) {
        if (row[0] == step.action) read(step, row.at(1));
      }
    }
  }

  void read(const ci::Step& step, std::string_view inputs) try {
    for (const std::string_view name : split_words(inputs)) {
      const shell::Text* script = step.input(name);
      if (script == nullptr) continue;
      ci::Context context = step.context;
      // The leg does not count them among its own commands.
      context.step = nullptr;
      context.directory = step.workspace;
      for (const char* option : {"cwd", "working-directory"}) {
        if (const shell::Text* folder = step.input(option)) context.directory = step.workspace.enter(*folder);
      }
      add_all(by_step[step.index], ci::run_script(step.leg->repo(), *script, context));
    }
  } catch (const ci::OverBudget&) {
    step.leg->repo().notice({step.span, "its inputs are not checked: CI expands to too much"});
  }

  std::vector<std::vector<ci::Command>> by_step;
};

}  // namespace

const std::vector<ci::Command>& input_commands(const ci::Step& step) {
  return step.leg->get<InputCommands>().by_step[step.index];
}

}  // namespace seamlint::references
