#include "cli/commands/command.h"

#include "base/error.h"
#include "base/text.h"

namespace seamlint::cli {

std::vector<std::string> Arguments::all(std::string_view name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::string Arguments::one(std::string_view name, std::string_view fallback) const {
  return has(name) ? values_.at(name).back() : std::string(fallback);
}

std::optional<std::size_t> Arguments::number(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  const std::int64_t value = parse_integer(one(name)).value_or(-1);
  if (value < 0) throw Error(fmt::format("`{}` takes a whole number, not `{}`", name, one(name)));
  return value;
}

std::vector<Command> all_commands() {
  return {check_command(),   semver_command(), merge_command(),       map_command(),   why_command(),
          query_command(),   server_command(), test_command(),        new_command(),   list_command(),
          explain_command(), schema_command(), completions_command(), manual_command()};
}

}  // namespace seamlint::cli
