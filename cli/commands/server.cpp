#include "cli/editor/lsp/server.h"

#include "cli/commands/shared_flags.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_server(const Arguments& arguments) {
  return editor::serve(project_options(arguments, "."));
}

}  // namespace

Command server_command() {
  const std::vector<Flag> own = {{"--stdio", "", "Changes nothing; some clients pass it"}};
  return {"server", "Serve an editor by the Language Server Protocol, on standard input and output",
          joined({own, running_flags()}), run_server};
}

}  // namespace seamlint::cli
