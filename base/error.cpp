#include "base/error.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint {

Error::Error(const std::string& message, std::string help)
    : std::runtime_error(message), help_(std::move(help)) {}

Error::Error(const Diagnostic& problem)
    : std::runtime_error(problem.message),
      help_(problem.help),
      path_(problem.span.path()),
      position_(problem.span.start()),
      excerpt_(Excerpt::of(problem.span)) {}

std::string Error::render() const {
  std::string out = "error:";
  for (const std::string_view line : split_lines(what())) out += fmt::format(" {}\n", printable_line(line));
  if (position_.line != 0) {
    const std::string gutter(std::to_string(position_.line).size(), ' ');
    out += fmt::format("{}--> {}:{}:{}\n", gutter, printable(path_), position_.line, position_.column);
    out += fmt::format("{} |\n{} | {}\n", gutter, position_.line, excerpt_.lines[0]);
    out += fmt::format("{} | {}{}\n", gutter, std::string(excerpt_.indent, ' '),
                       std::string(excerpt_.width, '^'));
  } else if (!path_.empty()) {
    out += fmt::format(" --> {}\n", printable(path_));
  }
  if (!help_.empty()) out += fmt::format("help: {}\n", printable(help_));
  return out;
}

}  // namespace seamlint
