#include "adapters/sources/tasks/make_variables.h"

#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "base/text.h"

namespace seamlint::tasks {
namespace {

constexpr int max_reference_depth = 32;
/// Definitions that keep doubling would take for ever.
constexpr int max_references = 10'000;
/// Of all the values that one text draws on.
constexpr std::size_t max_expansion_size = 1 << 20;

/// Just past the reference that starts with the `$` at `dollar`.
std::size_t reference_end(std::string_view text, std::size_t dollar) {
  if (dollar + 1 >= text.size()) return text.size();
  const char open = text[dollar + 1];
  if (open != '(' && open != '{') return dollar + 2;
  const char close = open == '(' ? ')' : '}';
  int depth = 0;
  for (std::size_t at = dollar + 1; at < text.size(); ++at) {
    if (text[at] == open) ++depth;
    if (text[at] == close && --depth == 0) return at + 1;
  }
  return text.size();
}

/// Copies `text`, with `replace(name)` for each reference.
template <class Replace>
std::string replace_references(std::string_view text, Replace replace) {
  std::string result;
  for (std::size_t dollar = text.find('$'); dollar != std::string_view::npos; dollar = text.find('$')) {
    const std::size_t end = reference_end(text, dollar);
    const std::string_view body = text.substr(dollar + 1, end - dollar - 1);
    result += text.substr(0, dollar);
    result += replace(body.size() > 1 ? body.substr(1, body.size() - 2) : body);
    text.remove_prefix(end);
  }
  return result += text;
}

class MakeExpander {
 public:
  explicit MakeExpander(const MakeVariables& variables) : variables_(variables) {}

  std::string expand(std::string_view text, const MakeVariables& overrides, int depth) {
    return replace_references(text,
                              [&](std::string_view body) { return reference(body, overrides, depth + 1); });
  }

 private:
  std::string reference(std::string_view body, const MakeVariables& overrides, int depth) {
    if (body == "$") return "$";
    if (depth > max_reference_depth || ++references_ > max_references) return std::string(unknown_text);
    if (body.starts_with("call ")) return call(after(body, " "), overrides, depth);
    const std::string name = expand(body, overrides, depth);
    for (const MakeVariables* table : {&overrides, &variables_}) {
      const auto found = table->find(name);
      if (found == table->end()) continue;
      size_ += found->second.size();
      return size_ > max_expansion_size ? std::string(unknown_text) : expand(found->second, overrides, depth);
    }
    if (name == "MAKE") return "make";
    if (name == "CURDIR") return ".";
    if (is_one_of(name, {"PWD", "shell pwd"})) return reference("CURDIR", overrides, depth + 1);
    const bool is_name = !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_word_char);
    return is_name ? fmt::format("${{{}}}", name) : std::string(unknown_text);
  }

  std::string call(std::string_view arguments, const MakeVariables& overrides, int depth) {
    MakeVariables inner = overrides;
    for (int index = 0;; ++index) {
      const std::size_t comma = find_outside_references(arguments, ",");
      inner[std::to_string(index)] =
          replace_all(expand(arguments.substr(0, comma), overrides, depth), "$", "$$");
      if (comma == std::string_view::npos) break;
      arguments.remove_prefix(comma + 1);
    }
    return reference(trim(inner["0"]), inner, depth + 1);
  }

  const MakeVariables& variables_;
  int references_ = 0;
  std::size_t size_ = 0;
};

}  // namespace

std::string expand_make(std::string_view text, const MakeVariables& variables,
                        const MakeVariables& overrides) {
  return MakeExpander(variables).expand(text, overrides, 0);
}

std::string with_old_value(std::string_view value, std::string_view name, std::string_view old) {
  const std::string reference = fmt::format("$({})", name);
  std::size_t size = 0;
  for (std::size_t at = value.find(reference); at != std::string_view::npos;
       at = value.find(reference, at + 1))
    size += old.size();
  return size > max_expansion_size ? std::string(unknown_text) : replace_all(value, reference, old);
}

bool is_escaped(std::string_view text, std::size_t at) {
  return (at - (text.substr(0, at).find_last_not_of('\\') + 1)) % 2 == 1;
}

std::vector<std::string> split_names(std::string_view text) {
  std::vector<std::string> names(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_space(text[at])) {
      if (!names.back().empty()) names.emplace_back();
      continue;
    }
    if (text[at] == '\\' && text.substr(at + 1, 1).find_first_of(":# ") == 0) ++at;
    names.back() += text[at];
  }
  if (names.back().empty()) names.pop_back();
  return names;
}

std::size_t find_outside_references(std::string_view text, std::string_view characters) {
  for (std::size_t at = 0; at < text.size(); at = text[at] == '$' ? reference_end(text, at) : at + 1) {
    if (characters.find(text[at]) != std::string_view::npos && !is_escaped(text, at)) return at;
  }
  return std::string_view::npos;
}

std::string blank_references(std::string_view text) {
  return replace_references(text, [](std::string_view /*name*/) { return std::string(unknown_text); });
}

}  // namespace seamlint::tasks
