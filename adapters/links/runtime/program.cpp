#include "adapters/links/runtime/program.h"

#include "adapters/links/deploy/deployment.h"
#include "base/path.h"

namespace seamlint::runtime {
namespace {

struct OwnVariables {
  explicit OwnVariables(const Program& program) {
    for (const docker::Variable& variable : program.container->given) environment.set(variable, store);
  }

  docker::VariableStore store;
  docker::Environment environment;
};

}  // namespace

const Repo& Program::repo() const {
  return process != nullptr ? *process->build->repo : repo_of(container->span);
}

const std::string& Program::description() const {
  return container != nullptr ? container->workload : process->build->description;
}

const docker::ImageReference* Program::base() const {
  if (process != nullptr) return process->stage().root;
  return container->image && container->builds.empty() ? &*container->image : nullptr;
}

std::vector<const Run*> Program::starts() const {
  std::vector<const Run*> runs;
  if (process == nullptr) return runs;
  for (const Run& run : trace()->runs) {
    if (run.phase == Run::Phase::start) runs.push_back(&run);
  }
  return runs;
}

const docker::Environment& Program::variables() const {
  return process != nullptr ? process->get<deploy::Launch>().start.variables
                            : get<OwnVariables>().environment;
}

std::vector<docker::ImageFile> Program::files_under(std::string_view path) const {
  return process != nullptr ? trace()->contents().list(path) : deploy::mounted_files(*container, path);
}

Programs::Programs(const Repo& repo) {
  const auto& deployment = repo.get<deploy::Deployment>();
  const auto add = [&](const Container* container, const deploy::Process* process) {
    Program& program = all.emplace_back();
    program.container = container;
    program.process = process;
    by_container[container].push_back(&program);
  };
  for (const deploy::Process& process : deployment.processes()) add(process.container, &process);
  for (const Container& container : deployment.containers()) {
    if (!by_container.contains(&container)) add(&container, nullptr);
    by_service[container.service] = &container;
  }
}

}  // namespace seamlint::runtime
