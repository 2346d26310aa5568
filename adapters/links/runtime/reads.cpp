#include "adapters/links/runtime/reads.h"

#include <algorithm>
#include <map>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/runtime/uses.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/text.h"

namespace seamlint::runtime {
namespace {

struct ProgramReads {
  explicit ProgramReads(const Program& program) : all(configuration_reads(program)) {
    if (program.process == nullptr) return;
    for (const docker::VariableUse& use : program.trace()->variable_uses) {
      if (use.name != to_upper(use.name)) continue;
      all.push_back({&program, deploy::place_of_word(use.span, use.name), use.name, "shell", use.is_required,
                     use.variables});
    }
    for (const Start& start : code_of(program)) {
      const docker::Command& command = start.run->command;
      for (const code::Use& use : uses_in(*start.sources, code::Role::read)) {
        if (!is_known(use.name) || use.name.empty()) continue;
        all.push_back({&program, use.span, use.name, start.sources->language,
                       use.is_required && command.is_certain(), command.variables, &start});
      }
    }
  }

  std::vector<EnvRead> all;
};

struct ReadSites {
  explicit ReadSites(const Repo& repo) {
    std::vector<const Program*> programs;
    for (const Program& program : repo.get<Programs>().all) {
      if (program.container != nullptr) programs.push_back(&program);
    }
    parallel_for(programs.size(), [&](std::size_t index) { reads_of(*programs[index]); });
    std::map<std::tuple<const Source*, std::uint32_t, std::string_view>, std::size_t> positions;
    for (const Program* program : programs) {
      for (const EnvRead& read : reads_of(*program)) {
        const auto [position, is_new] =
            positions.try_emplace({read.span.source, read.span.begin, read.name}, all.size());
        (is_new ? all.emplace_back() : all[position->second]).reads.push_back(&read);
      }
    }
  }

  std::vector<ReadSite> all;
};

}  // namespace

const std::vector<EnvRead>& reads_of(const Program& program) { return program.get<ProgramReads>().all; }

const std::vector<ReadSite>& read_sites(const Repo& repo) { return repo.get<ReadSites>().all; }

}  // namespace seamlint::runtime
