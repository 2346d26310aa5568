#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>

#include "base/error.h"
#include "cli/commands/command.h"
#include "cli/driver/console.h"
#include "cli/driver/timings.h"

namespace {

using seamlint::Error;
using seamlint::driver::ExitStatus;

ExitStatus fail_with(const Error& error) {
  seamlint::driver::print_error(error.render());
  return ExitStatus::not_done;
}

ExitStatus run(int count, char** arguments) {
  ExitStatus status = ExitStatus::passed;
  try {
    status = seamlint::cli::parse_and_run(count, arguments);
    seamlint::driver::print_error(seamlint::driver::timings_table());
    seamlint::driver::flush_out();
    return status;
  } catch (const seamlint::driver::OutputClosed&) {
    return status;
  } catch (const Error& error) {
    return fail_with(error);
  } catch (const std::bad_alloc&) {
    return fail_with(Error("out of memory"));
  } catch (const std::exception& error) {
    return fail_with(Error(error.what()));
  }
}

}  // namespace

#ifdef SEAMLINT_MIMALLOC
// mimalloc's own `new` aborts when memory runs out. Its `malloc` and `delete` stay in use.
// NOLINTBEGIN(misc-new-delete-overloads)
void* operator new(std::size_t size) {
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
void* operator new[](std::size_t size) { return operator new(size); }
// NOLINTEND(misc-new-delete-overloads)
#endif

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to print a failure can escape.
int main(int count, char** arguments) {
  // A write then fails, and unwinding removes temporary folders and ends children.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(run(count, arguments));
}
