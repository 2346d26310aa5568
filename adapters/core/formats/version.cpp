#include "adapters/core/formats/version.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "base/text.h"

namespace seamlint {
namespace {

/// Each `take` removes what it reads from the front of `text`, and leaves `text` alone if it fails.
std::optional<std::uint64_t> take_number(std::string_view& text) {
  std::uint64_t value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  // The highest number stays free, so that each has a successor.
  if (failure != std::errc() || value == UINT64_MAX) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

std::optional<std::uint64_t> take_number_after(std::string_view& text, std::string_view separators) {
  if (text.find_first_of(separators) != 0) return std::nullopt;
  std::string_view rest = text.substr(1);
  const auto number = take_number(rest);
  if (number) text = rest;
  return number;
}

/// Reads a piece such as `-rc.1` or `post`, and gives its number.
std::optional<std::uint64_t> take_labelled(std::string_view& text,
                                           std::initializer_list<std::string_view> labels) {
  constexpr std::string_view separators = "-_.";
  const std::string_view rest = text.substr(text.find_first_of(separators) == 0 ? 1 : 0);
  for (const std::string_view label : labels) {
    if (!rest.starts_with(label)) continue;
    text = rest.substr(label.size());
    if (text.find_first_of(separators) == 0) text.remove_prefix(1);
    return take_number(text).value_or(0);
  }
  return std::nullopt;
}

bool is_dotted_label(std::string_view text) {
  return std::ranges::all_of(split(text, '.'), [](std::string_view piece) {
    return !piece.empty() && std::ranges::all_of(piece, [](char c) { return is_word_char(c) || c == '-'; });
  });
}

enum class Numbers { first, last };

/// Piece by piece, with numbers by value. SemVer puts numbers before words, and PEP 440 after them.
std::strong_ordering compare_labels(std::string_view left, std::string_view right, Numbers numbers) {
  const auto next_key = [numbers](std::string_view& label) {
    const std::string_view piece = before(label, ".");
    label = after(label, ".");
    const bool is_number = std::ranges::all_of(piece, is_digit);
    const std::string_view shown =
        is_number ? piece.substr(std::min(piece.find_first_not_of('0'), piece.size())) : piece;
    return std::tuple(is_number == (numbers == Numbers::last), is_number ? shown.size() : 0, shown);
  };
  while (!left.empty() && !right.empty()) {
    if (const auto order = next_key(left) <=> next_key(right); order != 0) return order;
  }
  return left.size() <=> right.size();
}

}  // namespace

Version::Version(std::vector<std::uint64_t> release) : release_(std::move(release)) {
  for (const std::uint64_t number : release_) text_ += (text_.empty() ? "" : ".") + std::to_string(number);
}

std::optional<Version> Version::parse(std::string_view text) {
  Version version;
  version.text_ = trim(text);
  const std::string lowered = to_lower(version.text_);
  if (contains(lowered, "+")) {
    version.local_ = replace_all(replace_all(after(lowered, "+"), "-", "."), "_", ".");
    if (!is_dotted_label(version.local_)) return std::nullopt;
  }
  std::string_view rest = without_prefix(before(lowered, "+"), "v");
  auto number = take_number(rest);
  if (number && rest.starts_with('!')) {
    version.epoch_ = *number;
    number = take_number_after(rest, "!");
  }
  for (; number; number = take_number_after(rest, ".")) version.release_.push_back(*number);
  if (version.release_.empty()) return std::nullopt;
  if (!version.read_python_suffix(rest) && !version.read_semver_tag(rest)) return std::nullopt;
  return version;
}

bool Version::read_python_suffix(std::string_view suffix) {
  const auto take_stage = [&](Stage stage, std::initializer_list<std::string_view> labels) {
    if (is_pre()) return;
    if (const auto number = take_labelled(suffix, labels)) std::tie(stage_, pre_) = std::pair(stage, *number);
  };
  take_stage(Stage::alpha, {"alpha", "a"});
  take_stage(Stage::beta, {"beta", "b"});
  take_stage(Stage::candidate, {"rc", "c", "preview", "pre"});
  post_ = take_number_after(suffix, "-");
  if (!post_) post_ = take_labelled(suffix, {"post", "rev", "r"});
  dev_ = take_labelled(suffix, {"dev"});
  return suffix.empty();
}

bool Version::read_semver_tag(std::string_view suffix) {
  // With fewer numbers it is rather an image tag, such as `3.12-slim`.
  if (release_.size() < 3 || !suffix.starts_with('-') || !is_dotted_label(suffix.substr(1))) return false;
  stage_ = Stage::tagged;
  tag_ = suffix.substr(1);
  pre_ = 0;
  post_ = dev_ = std::nullopt;
  return true;
}

Version Version::base() const { return truncated(release_.size()); }

Version Version::truncated(std::size_t count) const {
  std::vector<std::uint64_t> numbers = release_;
  numbers.resize(count);
  Version version(std::move(numbers));
  version.epoch_ = epoch_;
  if (epoch_ != 0) version.text_ = fmt::format("{}!{}", epoch_, version.text_);
  return version;
}

Version Version::bumped(std::size_t count) const {
  Version next = truncated(std::max<std::size_t>(count, 1));
  ++next.release_.back();
  return next.base();
}

std::strong_ordering Version::operator<=>(const Version& other) const {
  if (epoch_ != other.epoch_) return epoch_ <=> other.epoch_;
  for (std::size_t index = 0; index < std::max(release_.size(), other.release_.size()); ++index) {
    if (part(index) != other.part(index)) return part(index) <=> other.part(index);
  }
  const auto suffix_key = [](const Version& version) {
    const bool is_only_dev = version.is_dev() && !version.is_pre() && !version.is_post();
    return std::tuple(!is_only_dev, version.stage_, version.pre_, version.post_, !version.is_dev(),
                      version.dev_);
  };
  if (const auto order = suffix_key(*this) <=> suffix_key(other); order != 0) return order;
  if (const auto order = compare_labels(tag_, other.tag_, Numbers::first); order != 0) return order;
  return compare_labels(local_, other.local_, Numbers::last);
}

std::size_t Version::hash() const {
  // From the last number to the first, so that trailing zeros add nothing.
  std::size_t hash = 0;
  for (std::size_t index = release_.size(); index > 0; --index) hash = hash * 1'000'003 + release_[index - 1];
  return hash * 31 + pre_ + post_.value_or(0) + dev_.value_or(0);
}

}  // namespace seamlint
