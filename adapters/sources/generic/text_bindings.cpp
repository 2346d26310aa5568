#include "adapters/core/formats/document.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/saved_file.h"
#include "adapters/sources/generic/bindings.h"
#include "adapters/sources/generic/search.h"
#include "base/text.h"

namespace seamlint::generic {
namespace {

struct TextMatch {
  std::string_view text;
  Span span;
  const Regex* regex = nullptr;
  /// From group 1 on. One that took no part has no data.
  std::vector<TextMatch> groups;
};

const Regex& regex_in(const engine::Arguments& arguments) {
  static const PureOnceMap<std::string, Regex> compiled;
  const std::string pattern(arguments["regex"].as_string());
  return compiled.get(pattern, [&] { return Regex("(?m)" + pattern); });
}

/// `locate` gives the place of the bytes from one offset of `text` to another.
template <class Locate>
std::vector<TextMatch> find_all(const Regex& regex, std::string_view text, Locate locate) {
  const auto offset_of = [&](std::string_view part) {
    return static_cast<std::size_t>(part.data() - text.data());
  };
  const auto located = [&](std::string_view part) {
    if (part.data() == nullptr) return TextMatch();
    return TextMatch{part, locate(offset_of(part), offset_of(part) + part.size()), &regex};
  };
  std::vector<TextMatch> matches;
  for (std::size_t from = 0; from <= text.size();) {
    const std::vector<std::string_view> found = regex.find(text, from);
    if (found.empty()) break;
    TextMatch& match = matches.emplace_back(located(found[0]));
    for (const std::string_view group : std::span(found).subspan(1)) {
      match.groups.push_back(located(group));
    }
    const std::size_t end = offset_of(found[0]) + found[0].size();
    const std::size_t next_character = first_code_points(text.substr(end), 1).size();
    from = end + (found[0].empty() ? std::max<std::size_t>(1, next_character) : 0);
  }
  return matches;
}

Partial<TextMatch> find_in_file(const Regex& regex, const File& file) {
  if (!file.is_readable()) return {.complete = false};
  return {find_all(regex, file.text(),
                   [&](std::size_t begin, std::size_t end) { return file.span(begin, end); })};
}

std::vector<TextMatch> find_in_scalar(const Node& node, const engine::Arguments& arguments) {
  if (!node.is_scalar()) return {};
  return find_all(regex_in(arguments), node.text,
                  [&](std::size_t begin, std::size_t end) { return node.span_of(begin, end); });
}

Fact<std::int64_t> integer_of(const TextMatch& match) {
  const std::optional<std::int64_t> number = parse_integer(match.text);
  return number ? Fact<std::int64_t>(number) : unknown;
}

Fact<const File*> source_file_of(const TextMatch& match) {
  if (!match.span) return unknown;
  return &file_of(match.span);
}

const TextMatch* capture_of(const TextMatch& match, const engine::Arguments& arguments) {
  const engine::Value name = arguments["name"];
  const std::optional<std::size_t> number =
      name.is_null() ? arguments["index"].as_integer() : match.regex->group_number(name.as_string());
  if (!number || *number == 0 || *number > match.groups.size()) {
    throw Error(fmt::format("`{}` has no group `{}`", without_prefix(match.regex->text(), "(?m)"),
                            (name.is_null() ? arguments["index"] : name).text()));
  }
  const TextMatch& group = match.groups[*number - 1];
  return group.text.data() != nullptr ? &group : nullptr;
}

}  // namespace

void bind_text(engine::Bindings& bindings) {
  using engine::Arguments;
  using engine::Neighbors;
  const auto check_regex = [](const Arguments& arguments) { regex_in(arguments); };
  bindings.extend<Repo>()
      .edge("text_match",
            [](const Repo& repo, const Arguments& arguments, Neighbors& out) {
              const Regex& regex = regex_in(arguments);
              search_files(repo, "regex:" + arguments["regex"].text(), arguments["glob"], out,
                           [&](const File& file) {
                             return file.may_be_text() ? find_in_file(regex, file) : Partial<TextMatch>();
                           });
            })
      .checking(check_regex);
  bindings.extend<File>()
      .edge("text_match", [](const File& file,
                             const Arguments& arguments) { return find_in_file(regex_in(arguments), file); })
      .checking(check_regex);
  bindings.extend<Node>().edge("text_match", find_in_scalar).checking(check_regex);
  bindings.type<TextMatch>("TextMatch")
      .located(&TextMatch::span)
      .property("start_byte", [](const TextMatch& vertex) { return start_byte(vertex.span); })
      .property("end_byte", [](const TextMatch& vertex) { return end_byte(vertex.span); })
      .property("text", &TextMatch::text)
      .property("integer", integer_of)
      .property("version", [](const TextMatch& match) { return read_as<Version>(match.text); })
      .property("range", [](const TextMatch& match) { return read_as<VersionRange>(match.text); })
      .edge("capture", capture_of)
      .edge("source_file", source_file_of);
}

}  // namespace seamlint::generic
