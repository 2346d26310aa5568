#include "adapters/api/cpp/read/compiler.h"

#include "adapters/core/repo/codec.h"
#include "base/error.h"
#include "base/lines.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

constexpr std::chrono::minutes longest_parse{5};
constexpr const char* libclang_help =
    "install libclang 16 or later with its headers (`libclang-19-dev` on Debian), or name the library in "
    "`SEAMLINT_LIBCLANG`";

std::filesystem::path helper_program() {
  const std::filesystem::path folder = own_executable().parent_path();
  for (const char* place : {"seamlint-clang", "../libexec/seamlint/seamlint-clang"}) {
    if (std::filesystem::exists(folder / place)) return folder / place;
  }
  throw Error(
      "C and C++ headers cannot be read: `seamlint-clang` is not beside `seamlint`",
      "install it there; it is built when libclang's headers are present (`libclang-19-dev` on Debian)");
}

[[noreturn]] void fail_to_parse(const ProcessResult& result) {
  const std::string_view reason = after_last(trim(result.errors), "\n");
  if (result.exit_code != 1 || reason.empty()) {
    throw Error(fmt::format("the headers could not be parsed: `seamlint-clang` {}", result.outcome()),
                "narrow the headers with `--header` to find the one that libclang cannot take");
  }
  const bool is_lacking =
      reason.starts_with("libclang could not") || reason.starts_with("libclang is too old");
  throw Error(fmt::format("the headers could not be parsed: {}", reason), is_lacking ? libclang_help : "");
}

}  // namespace

Compiler::Compiler() { idle_.push_back(borrow()); }

std::unique_ptr<ChildProcess> Compiler::borrow() const {
  const std::lock_guard lock(mutex_);
  if (idle_.empty())
    return std::make_unique<ChildProcess>(
        ProcessSpec{.arguments = {helper_program()}, .time_limit = longest_parse});
  std::unique_ptr<ChildProcess> process = std::move(idle_.back());
  idle_.pop_back();
  return process;
}

Unit Compiler::parse(const UnitRequest& request) const {
  std::unique_ptr<ChildProcess> process = borrow();
  std::optional<std::string> answer =
      process->write(to_line(encode(request))) ? process->read_line() : std::nullopt;
  if (!answer) fail_to_parse(process->finish());
  std::optional<Unit> unit = decode<Unit>(from_line(std::move(*answer)));
  if (!unit)
    throw Error("`seamlint-clang` gave an answer that cannot be read",
                "install it from the same build as `seamlint`");
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(process));
  return std::move(*unit);
}

}  // namespace seamlint::cpp
