#pragma once

#include <stdexcept>
#include <string>
#include <tuple>

#include "base/excerpt.h"

namespace seamlint {

/// A problem with input: where, the fact, and the way forward. Messages are lower case, with code in
/// backticks.
struct Diagnostic {
  Span span;
  std::string message;
  std::string help;

  auto fields() { return std::tie(span, message, help); }
};

/// Ends the run with exit status 2. A broken file in the linted repository is a notice instead.
/// It keeps no pointer to its source, which unwinding may destroy.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, std::string help = {});
  explicit Error(const Diagnostic& problem);

  const std::string& help() const { return help_; }
  /// Empty, and zero, where the error has no place.
  const std::string& path() const { return path_; }
  Position position() const { return position_; }

  /// The message, the place, its source line with a caret, and the help, safe to print on a terminal.
  std::string render() const;

 private:
  std::string help_;
  std::string path_;
  Position position_;
  Excerpt excerpt_;
};

}  // namespace seamlint
