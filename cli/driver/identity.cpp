#include "cli/driver/identity.h"

#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "base/doubt.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

using PartKind = engine::MessagePart::Kind;

/// Whether `text` is the parts in order, with any text in place of those from the kind `open` on.
bool has_shape(std::string_view text, std::span<const engine::MessagePart> parts, PartKind open) {
  std::vector<std::string> fixed(1);
  for (const engine::MessagePart& part : parts) {
    if (part.kind >= open) {
      fixed.emplace_back();
    } else {
      fixed.back() += part.text;
    }
  }
  return parts_fit(fixed, text);
}

/// Whether `value` is in `text`, and not as a piece of a longer name, path or number.
bool holds_whole(std::string_view text, std::string_view value) {
  const auto extends = [](std::string_view beside, bool is_after) {
    if (beside.empty()) return false;
    const char next = is_after ? beside.front() : beside.back();
    if (is_after && next == '.') return beside.size() > 1 && is_word_char(beside[1]);
    return is_word_char(next) || next == '-' || next == '/' || next == '.';
  };
  for (std::size_t at = text.find(value); at != std::string_view::npos; at = text.find(value, at + 1)) {
    if (!extends(text.substr(0, at), false) && !extends(text.substr(at + value.size()), true)) return true;
  }
  return false;
}

/// What a message has in backticks, and its other words that hold a digit.
std::vector<std::string_view> facts_in(std::string_view message) {
  static const Regex fact(R"(`([^`]+)`|([\w./-]*\d(?:[\w./-]*\w)?))");
  std::vector<std::string_view> facts;
  for (auto match = fact.find(message); !match.empty();
       match = fact.find(message, match[0].data() + match[0].size() - message.data())) {
    facts.push_back(match[1].empty() ? match[2] : match[1]);
  }
  return facts;
}

}  // namespace

std::string without_patch_versions(std::string_view text) {
  static const Regex detail(R"((\d+\.\d+)(?:\.\d+)+|@sha256:[0-9a-f]*)");
  std::string kept;
  for (auto match = detail.find(text); !match.empty(); match = detail.find(text)) {
    // Four numbers are an address.
    kept.append(text.substr(0, match[0].data() - text.data()))
        .append(std::ranges::count(match[0], '.') > 2 ? match[0] : match[1]);
    text.remove_prefix(match[0].data() + match[0].size() - text.data());
  }
  return kept.append(text);
}

std::string identity_of(const Finding& finding) {
  std::string identity;
  for (const engine::MessagePart& part : finding.parts) {
    if (part.kind != PartKind::context) identity += without_patch_versions(part.text);
  }
  return identity;
}

Likeness likeness_of(const Finding& finding, std::string_view stored,
                     std::string (*spell)(std::string_view)) {
  const std::string text = without_patch_versions(stored);
  std::vector<engine::MessagePart> parts;
  std::vector<std::string_view> values;
  parts.reserve(finding.parts.size());
  for (const auto& [part, kind] : finding.parts) {
    parts.push_back({without_patch_versions(spell(part)), kind});
    if (kind == PartKind::identity && !part.empty()) values.emplace_back(parts.back().text);
  }
  if (has_shape(text, parts, PartKind::context)) return Likeness::identity;
  // The same words with other values tell of another finding.
  if (has_shape(text, parts, PartKind::identity)) return Likeness::none;

  // An item has no spaces, so this is an entry for another item.
  if (!finding.item.empty() && !contains(text, " ")) return Likeness::none;
  const auto is_stored = [&](std::string_view value) { return holds_whole(text, value); };
  if (!values.empty() && std::ranges::all_of(values, is_stored)) return Likeness::values;

  const std::string said = without_patch_versions(spell(finding.message));
  const auto is_said = [&](std::string_view fact) { return holds_whole(said, fact); };
  return values.empty() || std::ranges::all_of(facts_in(text), is_said) ? Likeness::facts : Likeness::none;
}

}  // namespace seamlint::driver
