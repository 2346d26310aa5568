#include <algorithm>
#include <vector>

#include "adapters/sources/helm/functions/function.h"
#include "adapters/sources/helm/functions/semver.h"
#include "base/text.h"

// Regular expressions, URLs and versions.
namespace seamlint::helm {
namespace {

using Groups = std::vector<std::string_view>;

/// Calls `visit` with the offset and groups of each match of the first argument in the second.
template <class Visit>
void for_each_match(const Call& call, std::int64_t limit, Visit visit) {
  const Regex& regex = call.patterns.get(call.heap, call.chars(0));
  const std::string_view text = call.chars(1).empty() ? "" : call.chars(1);
  std::size_t last_end = std::string_view::npos;
  for (std::size_t from = 0; from <= text.size() && limit != 0;) {
    // A search may read all the rest, however early its match is.
    call.heap.spend(10 + (text.size() - from) * (1 + call.chars(0).size() / 16) / 32);
    const Groups groups = regex.find(text, from);
    if (groups.empty()) return;
    const auto begin = static_cast<std::size_t>(groups[0].data() - text.data());
    const std::size_t end = begin + groups[0].size();
    // Go passes over an empty match right behind another.
    if (end != last_end) {
      visit(begin, groups);
      --limit;
    }
    last_end = end;
    from = end > begin ? end : end + std::max<std::size_t>(1, first_code_points(text.substr(end), 1).size());
  }
}

Value part_of_subject(const Call& call, std::size_t begin, std::size_t size) {
  return Value::of(slice(call.heap, call.text(1), call.chars(1).substr(begin, size)));
}

std::vector<Value> matches_of(const Call& call, std::int64_t limit) {
  std::vector<Value> found;
  for_each_match(call, limit, [&](std::size_t begin, const Groups& groups) {
    found.push_back(part_of_subject(call, begin, groups[0].size()));
  });
  return found;
}

/// Writes the third argument, with a group in the place of each `$1` and `${name}`.
void expand_groups(const Call& call, const Groups& groups, TextBuilder& out) {
  call.heap.spend(call.chars(2).size());
  for (std::string_view rest = call.chars(2); !rest.empty();) {
    out.append(before(rest, "$"));
    if (!contains(rest, "$")) return;
    rest = after(rest, "$");
    const bool has_braces = rest.starts_with('{');
    const std::string_view tail = rest.substr(has_braces ? 1 : 0);
    const std::string_view name = tail.substr(0, std::ranges::find_if_not(tail, is_word_char) - tail.begin());
    if (name.empty() || (has_braces && !tail.substr(name.size()).starts_with('}'))) {
      out.append("$");
      rest = without_prefix(rest, "$");
      continue;
    }
    rest = tail.substr(name.size() + (has_braces ? 1 : 0));
    const std::size_t number = parse_integer(name).value_or(
        call.patterns.get(call.heap, call.chars(0)).group_number(name).value_or(groups.size()));
    if (number < groups.size() && !call.chars(1).empty()) out.append_part(call.text(1), groups[number]);
  }
}

Value with_matches_replaced(const Call& call, bool is_literal) {
  TextBuilder out;
  std::size_t done = 0;
  for_each_match(call, -1, [&](std::size_t begin, const Groups& groups) {
    out.append(call.text(1), done, begin);
    is_literal ? out.append(call.text(2)) : expand_groups(call, groups, out);
    done = begin + groups[0].size();
  });
  out.append(call.text(1), done, call.chars(1).size());
  return Value::of(out.take(call.heap));
}

Value split_at_matches(const Call& call) {
  const std::int64_t limit = call[2].integer;
  std::vector<Value> pieces;
  std::size_t done = 0;
  bool is_at_end = limit == 0;
  for_each_match(call, limit > 0 ? limit - 1 : limit, [&](std::size_t begin, const Groups& groups) {
    if (begin + groups[0].size() > 0) pieces.push_back(part_of_subject(call, done, begin - done));
    done = begin + groups[0].size();
    is_at_end = begin > 0 && begin == call.chars(1).size();
  });
  if (!is_at_end) pieces.push_back(part_of_subject(call, done, std::string_view::npos));
  return make_list(call.heap, pieces, List::Type::strings);
}

Value quoted_for_pattern(const Call& call) {
  std::string quoted;
  for (const char c : call.chars(0)) {
    if (contains(R"(\.+*?()|[]{}^$)", {&c, 1})) quoted += '\\';
    quoted += c;
  }
  return call.made(quoted);
}

Value parts_of_url(const Call& call) {
  static const Regex url(
      R"(^(?:([a-z][a-z0-9+.-]*)://(?:([^/@]*)@)?(([^/?#:%]*)(?::\d*)?))?([^?#:%]*)(?:\?([^#]*))?(?:#([^%]*))?()$)");
  const Groups groups = url.find(call.chars(0));
  if (groups.empty()) return Value::unknown();
  Map& parts = make_map(call.heap);
  std::size_t number = 0;
  for (const std::string_view name :
       {"scheme", "userinfo", "host", "hostname", "path", "query", "fragment", "opaque"})
    parts.set(call.heap, name, call.made(groups[++number]));
  return Value::of(parts);
}

SemanticVersion version_in(std::string_view text) {
  const std::optional<SemanticVersion> version = SemanticVersion::parse(text);
  if (!version) throw CallFailure{fmt::format("`{}` is no version", text)};
  return *version;
}

Value parts_of_version(const Call& call) {
  const SemanticVersion version = version_in(call.chars(0));
  Map& parts = make_map(call.heap, Map::Type::version);
  std::size_t index = 0;
  for (const std::string_view name : {"Major", "Minor", "Patch"})
    parts.set(call.heap, name, Value::of_int64(version.numbers[index++]));
  parts.set(call.heap, "Prerelease", call.made(version.prerelease));
  parts.set(call.heap, "Metadata", call.made(after(call.chars(0), "+")));
  parts.set(call.heap, "Original", call[0]);
  const std::string_view suffix =
      call.chars(0).substr(std::min(call.chars(0).find_first_of("-+"), call.chars(0).size()));
  parts.set(call.heap, "String",
            call.made(fmt::format("{}.{}.{}{}", version.numbers[0], version.numbers[1], version.numbers[2],
                                  suffix)));
  return Value::of(parts);
}

Value compare_version(const Call& call) {
  call.heap.spend(call.chars(0).size());
  const std::optional<bool> is_admitted = admits(call.chars(0), version_in(call.chars(1)));
  if (!is_admitted) throw CallFailure{fmt::format("`{}` is no range of versions", call.chars(0))};
  return Value::of(*is_admitted);
}

Value first_match(const Call& call) {
  const std::vector<Value> found = matches_of(call, 1);
  return found.empty() ? call.made("") : found.front();
}

Value has_match(const Call& call) {
  try {
    return Value::of(!matches_of(call, 1).empty());
  } catch (const CallFailure&) {
    // Sprig takes a broken pattern for one that matches nothing.
    return Value::of(false);
  }
}

}  // namespace

std::span<const Function> pattern_functions() {
  using C = const Call&;
  static constexpr Function functions[] = {
      {"regexMatch", "ss", has_match},
      {"regexFind", "ss", first_match},
      {"regexFindAll", "ssi",
       [](C call) { return make_list(call.heap, matches_of(call, call[2].integer), List::Type::strings); }},
      {"regexReplaceAll", "sss", [](C call) { return with_matches_replaced(call, false); }},
      {"regexReplaceAllLiteral", "sss", [](C call) { return with_matches_replaced(call, true); }},
      {"regexSplit", "ssi", split_at_matches},
      {"regexQuoteMeta", "s", quoted_for_pattern},
      {"urlParse", "s", parts_of_url},
      {"semver", "s", parts_of_version},
      {"semverCompare", "ss", compare_version},
  };
  return functions;
}

}  // namespace seamlint::helm
