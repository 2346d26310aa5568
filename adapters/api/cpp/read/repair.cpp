#include "adapters/api/cpp/read/repair.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint::cpp {
namespace {

std::string_view token_or_nothing(const Tokens& tokens, std::size_t index) {
  return index < tokens.size() ? tokens[index] : "";
}

std::size_t past_parentheses(const Tokens& tokens, std::size_t at) {
  for (int depth = 0; at < tokens.size(); ++at) {
    if (tokens[at] == "(") ++depth;
    if (tokens[at] == ")" && --depth == 0) return at + 1;
  }
  return at;
}

/// Whether a type and then a declarator start at `at`, so that the word before them cannot be the type.
bool starts_whole_declaration(const Tokens& tokens, std::size_t at) {
  while (is_one_of(token_or_nothing(tokens, at), {"const", "volatile"})) ++at;
  const std::string_view first = token_or_nothing(tokens, at);
  const std::string_view second = token_or_nothing(tokens, at + 1);
  if (first == "operator") return false;
  return is_one_of(first, {"~", "}", "void", "int", "namespace"}) ||
         (is_identifier(first) && (is_identifier(second) || is_one_of(second, {"*", "&", "::", "<"})));
}

bool has_attribute_name(std::string_view word) {
  return is_one_of(after_last(word, "_"), {"API", "EXPORT", "EXTERN", "CALL", "DECLS", "PUBLIC", "DEPRECATED",
                                           "INLINE", "NOEXCEPT"});
}

/// Whether the word at `at`, whose arguments end before `next`, stands where only an attribute can.
bool is_attribute_position(const Tokens& tokens, std::size_t at, std::size_t next) {
  const std::string_view previous = at > 0 ? tokens[at - 1] : "";
  const std::string_view following = token_or_nothing(tokens, next);
  if (is_one_of(previous, {"class", "struct", "union", "enum"})) {
    return is_identifier(following) && following != "final" &&
           is_one_of(token_or_nothing(tokens, next + 1), {"{", ":", "final"});
  }
  const bool follows_parameters =
      previous == ")" || (at > 1 && tokens[at - 2] == ")" && is_identifier(previous));
  if (follows_parameters && (is_one_of(following, {";", "{", "="}) || is_upper_case(following))) return true;
  const bool follows_type = is_one_of(previous, {"*", "void", "int", "char", "long", "double", "bool"});
  if (follows_type) return is_identifier(following) && token_or_nothing(tokens, next + 1) == "(";
  if (!previous.empty() && !is_identifier(previous) && !is_one_of(previous, {":", ")", ">"})) return false;
  return starts_whole_declaration(tokens, next) ||
         (has_attribute_name(tokens[at]) && is_identifier(following));
}

bool reports_unknown_type(std::string_view message) {
  for (const char* start : {"unknown type name", "use of undeclared identifier", "no type named",
                            "no template named", "no member named", "expected class name",
                            "unknown template name", "a parameter list without types"}) {
    if (message.starts_with(start)) return true;
  }
  return false;
}

std::string opaque_type(const Tokens& parts, bool is_template) {
  std::string text = is_template ? fmt::format("template <class...> struct {} {{}};", parts.back())
                                 : fmt::format("typedef struct {0} {{ char unknown; }} {0};", parts.back());
  for (std::size_t i = parts.size() - 1; i-- > 0;)
    text = fmt::format("namespace {} {{ {} }}", parts[i], text);
  return is_template || parts.size() > 1 ? "#ifdef __cplusplus\n" + text + "\n#endif" : text;
}

}  // namespace

bool StandIns::learn_attributes(const Tokens& statement) {
  for (std::size_t at = 0; at < statement.size() && statement[at] != "{"; ++at) {
    const std::string word(statement[at]);
    if (!is_upper_case(word) || declared_.contains(word)) continue;
    const bool has_arguments = token_or_nothing(statement, at + 1) == "(";
    const std::size_t next = has_arguments ? past_parentheses(statement, at + 1) : at + 1;
    const bool wraps_result = has_arguments && at == 0 && !starts_whole_declaration(statement, next) &&
                              is_identifier(token_or_nothing(statement, next));
    if (!wraps_result && !is_attribute_position(statement, at, next)) continue;
    macros_.try_emplace(word, wraps_result ? "(...) __VA_ARGS__" : has_arguments ? "(...)" : "");
    return true;
  }
  return false;
}

void StandIns::learn_type(const Tokens& tokens, std::size_t at) {
  while (at >= 2 && token_or_nothing(tokens, at - 1) == "::" && is_identifier(tokens[at - 2])) at -= 2;
  if (!is_identifier(token_or_nothing(tokens, at))) return;
  const std::string_view previous = at > 0 ? tokens[at - 1] : "";
  Tokens parts = {tokens[at]};
  for (; token_or_nothing(tokens, at + 1) == "::" && is_identifier(token_or_nothing(tokens, at + 2)); at += 2)
    parts.push_back(tokens[at + 2]);
  const std::string_view following = token_or_nothing(tokens, at + 1);
  const bool is_value =
      is_one_of(previous, {"=", "[", "+", "-", "|", "*"}) || following == "(" || following == "]";
  const std::string path = join(parts, "::");
  // A type of the standard library is unknown only if its header or a later standard is needed.
  const bool is_declared = parts[0] == "std" || declared_.contains(parts[0]);
  if (!is_value && !is_declared && !macros_.contains(path))
    types_.try_emplace(path, opaque_type(parts, following == "<"));
}

bool StandIns::learn(const Unit& unit, const Stage& stage) {
  if (unit.errors.empty()) return false;
  declared_ = {unit.foreign_names.begin(), unit.foreign_names.end()};
  for (const Declaration& declaration : unit.declarations) {
    const bool is_usable =
        declaration.kind != Declaration::Kind::variable && declaration.kind != Declaration::Kind::function &&
        (declaration.kind != Declaration::Kind::record || (declaration.is_defined && declaration.is_cpp));
    if (is_usable && !declaration.is_invalid && unit.files[declaration.place.file] != stand_ins_path)
      declared_.insert(declaration.name);
  }

  const std::size_t known = macros_.size() + types_.size();
  for (const ParseError& error : unit.errors) {
    const Header* header = stage.find(unit.files[error.place.file]);
    if (header == nullptr || header->file == nullptr) continue;
    const Tokens& tokens = header->lexed.tokens;
    const std::size_t at = token_at(tokens, header->text_at(error.place));
    if (!learn_attributes(statement_around(tokens, at)) && reports_unknown_type(error.message))
      learn_type(tokens, at);
  }
  return macros_.size() + types_.size() > known;
}

std::string StandIns::text() const {
  std::string text;
  for (const auto& [name, rest] : macros_) text += fmt::format("#define {}{}\n", name, rest);
  for (const auto& [name, declaration] : types_) {
    if (!macros_.contains(name)) text += declaration + "\n";
  }
  return text;
}

}  // namespace seamlint::cpp
