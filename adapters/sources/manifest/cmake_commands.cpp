#include <algorithm>

#include "adapters/sources/manifest/cmake.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

class CMakeParser {
 public:
  explicit CMakeParser(const File& file) : file_(file), text_(file.text()) {}

  /// Nothing at the end of the text, or at a syntax error.
  std::optional<CMakeCommand> next_command() {
    skip_blanks();
    const std::size_t start = command_start_ = at_;
    while (is_word_char(peek())) ++at_;
    CMakeCommand command{.name = to_lower(text_.substr(start, at_ - start))};
    skip_blanks();
    if (command.name.empty() || peek() != '(') return std::nullopt;
    ++at_;
    if (!read_arguments(command)) return std::nullopt;
    command.span = file_.span(start, at_);
    return command;
  }

  /// Where the last call of `next_command` started to read.
  std::size_t command_start() const { return command_start_; }

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  void skip_blanks() {
    while (is_space(peek()) || peek() == '#') {
      if (text_[at_++] == '#' && !read_brackets()) at_ = std::min(text_.find('\n', at_), text_.size());
    }
  }

  /// The content of a `[==[ ... ]==]` that starts here.
  std::optional<std::string_view> read_brackets() {
    const std::size_t second = text_.find_first_not_of('=', at_ + 1);
    if (peek() != '[' || second == std::string_view::npos || text_[second] != '[') return std::nullopt;
    const std::string closer = "]" + std::string(second - at_ - 1, '=') + "]";
    const std::size_t end = std::min(text_.find(closer, second), text_.size());
    at_ = std::min(end + closer.size(), text_.size());
    return without_prefix(text_.substr(second + 1, end - second - 1), "\n");
  }

  void read_character(std::string& out) {
    const char c = text_[at_++];
    if (c != '\\' || at_ == text_.size()) {
      out += c;
    } else if (const char escaped = text_[at_++]; escaped != '\n') {
      out += escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped == 'r' ? '\r' : escaped;
    }
  }

  void read_quoted(std::string& out) {
    ++at_;
    while (at_ < text_.size() && peek() != '"') read_character(out);
    if (peek() == '"') ++at_;
  }

  void read_unquoted(std::string& out) {
    while (at_ < text_.size() && !is_space(peek()) && peek() != '(' && peek() != ')' && peek() != '#') {
      // Quotes in the middle, as in `-DNAME="a b"`, are part of the argument.
      if (peek() == '"') {
        out += '"';
        read_quoted(out);
        out += '"';
      } else {
        read_character(out);
      }
    }
  }

  CMakeArgument read_argument() {
    CMakeArgument argument;
    const std::size_t start = at_;
    if (peek() == '(' || peek() == ')') {
      argument.text = text_[at_++];
    } else if (peek() == '"') {
      argument.quoting = CMakeArgument::Quoting::quotes;
      read_quoted(argument.text);
    } else if (const auto content = read_brackets()) {
      argument.quoting = CMakeArgument::Quoting::brackets;
      argument.text = *content;
    } else {
      read_unquoted(argument.text);
    }
    argument.span = file_.span(start, at_);
    return argument;
  }

  bool read_arguments(CMakeCommand& command) {
    std::size_t open = 1;
    for (skip_blanks(); at_ < text_.size(); skip_blanks()) {
      if (peek() == '(') ++open;
      if (peek() == ')' && --open == 0) {
        ++at_;
        return true;
      }
      command.arguments.push_back(read_argument());
    }
    return false;
  }

  const File& file_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t command_start_ = 0;
};

bool opens_cmake_block(std::string_view name) {
  return is_one_of(name, {"if", "foreach", "while", "function", "macro"});
}

}  // namespace

const CMakeArgument* CMakeCommand::value_of(std::string_view keyword) const {
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    if (arguments[index - 1].text == keyword) return &arguments[index];
  }
  return nullptr;
}

CMakeFile::CMakeFile(const File& file) {
  CMakeParser parser(file);
  std::uint32_t depth = 0;
  while (auto command = parser.next_command()) {
    const std::string_view name = command->name;
    if (depth > 0 && name.starts_with("end") && opens_cmake_block(name.substr(3))) --depth;
    command->depth = depth;
    if (opens_cmake_block(name)) ++depth;
    commands.items.push_back(std::move(*command));
  }
  const std::size_t stop = parser.command_start();
  commands.complete = stop == file.text().size();
  if (!commands.complete) {
    file.repo().notice({file.span(stop, stop + 1), "could not be read: expected a whole CMake command"});
  }
}

}  // namespace seamlint::manifest
