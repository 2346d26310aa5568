#include "engine/plan/pattern.h"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.h"

namespace seamlint::engine {
namespace {

/// What `\d`, `\s` and `\w` hold in Unicode; RE2's own are ASCII.
std::string_view unicode_members(char letter) {
  if (letter == 'd' || letter == 'D') return R"(\p{Nd})";
  if (letter == 's' || letter == 'S') return R"(\t-\r\x{85}\p{Z})";
  if (letter == 'w' || letter == 'W') return R"(\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc})";
  return {};
}

/// Takes the rest of an escape off `rest`, and gives RE2's spelling of it.
std::string take_escape(std::string_view& rest, bool is_in_class, bool is_unicode) {
  const char letter = rest.front();
  rest.remove_prefix(1);
  if (letter == 'u' && !rest.starts_with('{')) {
    const std::string_view digits = rest.substr(0, 4);
    rest.remove_prefix(digits.size());
    return fmt::format("\\x{{{}}}", digits);
  }
  if (letter == 'u') return "\\x";
  const std::string_view members = is_unicode ? unicode_members(letter) : "";
  const bool is_negated = letter < 'a';
  if (members.empty() || (is_in_class && is_negated)) return {'\\', letter};
  return is_in_class ? std::string(members) : fmt::format("[{}{}]", is_negated ? "^" : "", members);
}

/// Takes a leading flag group with `x`, which RE2 lacks, off `rest`, and gives its other flags.
std::optional<std::string> take_verbose_flags(std::string_view& rest) {
  const std::string_view flags = before(without_prefix(rest, "(?"), ")");
  if (!rest.starts_with("(?") || !contains(flags, "x") || !std::ranges::all_of(flags, is_alpha))
    return std::nullopt;
  rest = after(rest, ")");
  return flags == "x" ? "" : fmt::format("(?{})", replace_all(flags, "x", ""));
}

std::unique_ptr<RE2> compile_pattern(std::string_view rest, bool is_unicode) {
  const std::optional<std::string> verbose_flags = take_verbose_flags(rest);
  std::string spelled = verbose_flags.value_or("");
  bool is_in_class = false;
  while (!rest.empty()) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == '\\' && !rest.empty()) {
      spelled += take_escape(rest, is_in_class, is_unicode);
    } else if (verbose_flags && c == '#') {
      rest = after(rest, "\n");
    } else if (c == '<' && !is_in_class && spelled.ends_with("(?") && !spelled.ends_with("\\(?")) {
      spelled += "P<";
    } else if (!verbose_flags || !is_space(c)) {
      is_in_class = c == '[' || (is_in_class && (c != ']' || spelled.ends_with(':')));
      spelled += c;
    }
  }
  return std::make_unique<RE2>(spelled, RE2::Quiet);
}

}  // namespace

Pattern::Pattern(std::string_view written) : written_(written), for_ascii_(compile_pattern(written, false)) {}
Pattern::~Pattern() = default;

const std::string& Pattern::problem() const { return for_ascii_->error(); }

const RE2& Pattern::compiled_for(std::string_view text) const {
  if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; }))
    return *for_ascii_;
  const RE2& wide = *for_unicode_.get([this] { return compile_pattern(written_, true); });
  return wide.ok() ? wide : *for_ascii_;
}

bool Pattern::is_found_in(std::string_view text) const {
  return RE2::PartialMatch({text.data(), text.size()}, compiled_for(text));
}

std::optional<std::string_view> Pattern::capture(std::string_view text) const {
  const RE2& expression = compiled_for(text);
  const int count = expression.NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> groups(static_cast<std::size_t>(count));
  // A group that took no part has no address, so an empty text needs one.
  const re2::StringPiece whole(text.empty() ? "" : text.data(), text.size());
  if (!expression.Match(whole, 0, whole.size(), RE2::UNANCHORED, groups.data(), count)) return std::nullopt;
  for (const re2::StringPiece& group : std::span(groups).subspan(count == 1 ? 0 : 1)) {
    if (group.data() != nullptr) return std::string_view(group.data(), group.size());
  }
  return std::nullopt;
}

void Pattern::for_each_match(std::string_view text,
                             const std::function<void(std::string_view)>& visit) const {
  const RE2& expression = compiled_for(text);
  const re2::StringPiece whole(text.data(), text.size());
  re2::StringPiece match;
  std::optional<std::size_t> last_end;
  for (std::size_t from = 0;
       from <= text.size() && expression.Match(whole, from, text.size(), RE2::UNANCHORED, &match, 1);) {
    const auto begin = static_cast<std::size_t>(match.data() - text.data());
    if (!match.empty() || begin != last_end) visit(text.substr(begin, match.size()));
    last_end = from = begin + match.size();
    if (match.empty()) from += std::max<std::size_t>(1, first_code_points(text.substr(from), 1).size());
  }
}

}  // namespace seamlint::engine
