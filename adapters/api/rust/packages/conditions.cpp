#include "adapters/api/rust/packages/conditions.h"

#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::rust_api {
namespace {

constexpr int deepest_condition = 16;

bool take_sign(std::string_view& rest, char sign) {
  rest = trim(rest);
  if (!rest.starts_with(sign)) return false;
  rest.remove_prefix(1);
  return true;
}

Condition take_condition(std::string_view& rest, int depth) {
  using enum Condition::Kind;
  rest = trim(rest);
  Condition condition{.name = {rest.begin(), std::ranges::find_if_not(rest, is_word_char)}};
  rest.remove_prefix(condition.name.size());
  if (take_sign(rest, '=') && take_sign(rest, '"')) {
    if (condition.name == "feature") condition = {feature, before(rest, "\"")};
    rest = after(rest, "\"");
  } else if (depth < deepest_condition && take_sign(rest, '(')) {
    condition.kind = condition.name == "any" ? any : condition.name == "not" ? negation : all;
    while (!take_sign(rest, ')')) {
      condition.parts.push_back(take_condition(rest, depth + 1));
      if (!take_sign(rest, ',') && !rest.starts_with(')')) return {};
    }
  }
  return condition;
}

/// What follows the further attributes and comments, and the brace of a `cfg_if!`.
std::string_view gated_code(std::string_view rest) {
  static const Regex lead(R"(^(?:\s|\]|\{|//[^\n]*\n|#\[[^\]]*\])*)");
  constexpr std::size_t longest_lead = 8192;
  return rest.substr(lead.find(rest.substr(0, longest_lead))[0].size());
}

bool is_library_source(const File& file, const manifest::CargoManifest& manifest) {
  const std::string_view top = before(relative_path(file.path(), manifest.directory), "/");
  if (extension(file.path()) != ".rs" || is_one_of(top, {"tests", "benches", "examples", "build.rs"}))
    return false;
  for (std::string_view folder = parent_path(file.path()); folder != manifest.directory;
       folder = parent_path(folder)) {
    if (file.repo().find(join_path(folder, "Cargo.toml")) != nullptr) return false;
  }
  return true;
}

}  // namespace

Truth Condition::holds(const FeatureNames& enabled) const {
  if (kind == Kind::feature) return truth(enabled.contains(std::string(name)));
  if (kind == Kind::other)
    return is_one_of(name, {"doc", "test", "docsrs"}) ? truth(name == "doc") : Truth::unknown;
  Truth value = truth(kind != Kind::any);
  for (const Condition& part : parts)
    value = kind == Kind::any ? either(value, part.holds(enabled)) : both(value, part.holds(enabled));
  return kind == Kind::negation ? negate(value) : value;
}

void Condition::add_features_to(FeatureNames& names) const {
  if (kind == Kind::feature) names.emplace(name);
  for (const Condition& part : parts) part.add_features_to(names);
}

FeatureConditions::FeatureConditions(const manifest::CargoManifest& manifest) {
  static const Regex refusal(R"(^(?:(?:::)?(?:core|std)::)?compile_error!)");
  static const Regex item(R"(^(?:pub\s|mod\s|impl\b|unsafe\s+impl\b|macro_rules!))");
  if (manifest.features.empty()) return;
  for (const File* file : manifest.repo().files_under(manifest.directory)) {
    if (!is_library_source(*file, manifest)) continue;
    const std::string_view text = file->text();
    for (std::size_t at = find_text(text, "#[cfg("); at != std::string_view::npos;) {
      std::string_view rest = text.substr(at + 2);
      Condition condition = take_condition(rest, 0);
      const std::size_t end = rest.empty() ? text.size() : rest.data() - text.data();
      condition.span = file->span(at, end);
      const std::string_view code = gated_code(rest);
      if (contains(condition.span.text(), "feature") && (refusal.is_found_in(code) || item.is_found_in(code)))
        (refusal.is_found_in(code) ? refusals : gates).push_back(std::move(condition));
      at = find_text(text, "#[cfg(", end);
    }
  }
}

}  // namespace seamlint::rust_api
