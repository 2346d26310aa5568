#include "adapters/sources/ci/github_value.h"

#include <charconv>

#include "base/text.h"

namespace seamlint::ci {

GithubValue::GithubValue(std::string_view text, Node::Kind kind) : text_(to_lower(text)), kind_(kind) {}

bool GithubValue::is_true() const {
  return kind_ == Node::Kind::string ? !text_.empty() : !is_one_of(text_, {"", "false", "0"});
}

bool GithubValue::equals(const GithubValue& other) const {
  const bool is_untyped = kind_ == Node::Kind::missing || other.kind_ == Node::Kind::missing;
  if (is_untyped || (kind_ == Node::Kind::string && other.kind_ == kind_)) return text_ == other.text_;
  return number() && number() == other.number();
}

std::optional<double> GithubValue::number() const {
  if (text_.empty()) return 0;
  if (kind_ == Node::Kind::boolean) return text_ == "true" ? 1 : 0;
  double value = 0;
  const auto [end, failure] = std::from_chars(text_.data(), text_.data() + text_.size(), value);
  return failure == std::errc() && end == text_.data() + text_.size() ? std::optional(value) : std::nullopt;
}

}  // namespace seamlint::ci
