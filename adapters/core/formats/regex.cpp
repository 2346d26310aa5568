#include "adapters/core/formats/regex.h"

#include <re2/re2.h>

#include "base/error.h"
#include "base/text.h"

namespace seamlint {
namespace {

re2::StringPiece as_piece(std::string_view text) { return {text.data(), text.size()}; }

std::shared_ptr<const RE2> compile_regex(std::string_view pattern) {
  return std::make_shared<const RE2>(as_piece(pattern), RE2::Quiet);
}

}  // namespace

Regex::Regex(std::string_view pattern) : compiled_(compile_regex(pattern)) {
  if (!compiled_->ok())
    throw Error(fmt::format("`{}` is no regular expression: {}", pattern, compiled_->error()));
}

std::optional<Regex> Regex::parse(std::string_view pattern) {
  Regex regex;
  regex.compiled_ = compile_regex(pattern);
  return regex.compiled_->ok() ? std::optional(regex) : std::nullopt;
}

const std::string& Regex::text() const { return compiled_->pattern(); }

bool Regex::matches_whole(std::string_view text) const { return RE2::FullMatch(as_piece(text), *compiled_); }
bool Regex::is_found_in(std::string_view text) const { return RE2::PartialMatch(as_piece(text), *compiled_); }

std::vector<std::string_view> Regex::find(std::string_view text, std::size_t from) const {
  const int count = compiled_->NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> pieces(count);
  if (!compiled_->Match(as_piece(text), from, text.size(), RE2::UNANCHORED, pieces.data(), count)) return {};
  std::vector<std::string_view> groups;
  groups.reserve(pieces.size());
  for (const re2::StringPiece& piece : pieces) groups.emplace_back(piece.data(), piece.size());
  return groups;
}

std::optional<std::size_t> Regex::group_number(std::string_view name) const {
  const auto& numbers = compiled_->NamedCapturingGroups();
  const auto found = numbers.find(std::string(name));
  return found != numbers.end() ? std::optional<std::size_t>(found->second) : std::nullopt;
}

}  // namespace seamlint
