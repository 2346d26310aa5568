#include "adapters/links/ci/toolchain.h"

#include <algorithm>
#include <utility>

#include "adapters/sources/manifest/python/interpreter.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci_links {
namespace {

std::string_view leading_numbers(std::string_view text) {
  return without_suffix(text.substr(0, text.find_first_not_of("0123456789.")), ".");
}

bool is_rust_channel(std::string_view text) {
  return is_one_of(before(text, "-"), {"stable", "beta", "nightly"});
}

}  // namespace

Toolchain::Toolchain(Language of, std::string by, Text written)
    : language(of), source(std::move(by)), text(std::move(written)), versions(unknown), minor(unknown) {
  const std::string_view value = trim(text.value);
  if (!text.is_known() || value.empty()) return;
  if (language == Language::rust && is_rust_channel(value)) {
    versions = std::nullopt;
    minor = std::nullopt;
    return;
  }
  std::optional<VersionRange> range;
  const std::optional<Version> numbers = Version::parse(leading_numbers(value));
  if (language == Language::python) {
    range = manifest::requested_python(without_suffix(value, ".x"));
  } else if (language == Language::node) {
    range = VersionRange::parse_npm(contains(value, " - ") ? value : before(value, "-"));
  } else if (numbers && numbers->release().size() > 1) {
    range = VersionRange::series(*numbers);
  }
  if (!range) return;
  if (language != Language::node) minor = range->lowest_minor();
  versions = std::move(*range);
}

std::string_view name_of(Toolchain::Language language) {
  if (language == Toolchain::Language::python) return "python";
  return language == Toolchain::Language::node ? "node" : "rust";
}

std::optional<Toolchain> toolchain_of_image(const Text& image) {
  const std::string_view reference = before(image.value, "@");
  const std::string_view name = before(file_name(reference), ":");
  const std::string_view tag = after(file_name(reference), ":");
  const auto read = [&](Toolchain::Language language, std::string_view from) {
    const std::string_view version = before(from, "-");
    return Toolchain(language, "image",
                     version.empty() ? Text::unknown_at(image.written)
                                     : image.substr(version.data() - image.value.data(), version.size()));
  };
  if (name == "uv" && contains(tag, "python")) return read(Toolchain::Language::python, after(tag, "python"));

  // Another owner's image of the same name has tags of its own. A host is a registry or a mirror.
  const std::string_view owner = file_name(parent_path(reference));
  const bool is_host = contains(owner, ".") || owner.ends_with(Text::unknown_mark);
  if (!is_host && !is_one_of(owner, {"", "library", "cimg"})) return std::nullopt;
  if (name == "python" || name == "pypy") return read(Toolchain::Language::python, tag);
  if (name == "node") return read(Toolchain::Language::node, tag);
  if (name == "rust") return read(Toolchain::Language::rust, tag);
  return std::nullopt;
}

std::vector<Version> pythons_named_in(std::string_view word) {
  std::vector<Version> found;
  for (std::size_t at = word.find_first_of("23"); at != std::string_view::npos;
       at = word.find_first_of("23", at + 1)) {
    const std::string_view lead = word.substr(0, at);
    if (!lead.empty() && (is_digit(lead.back()) || lead.back() == '.')) continue;
    const bool is_dotted = word.substr(at + 1).starts_with('.');
    const bool is_tag =
        lead.ends_with("py") || lead.ends_with("cp") || lead.ends_with("pp") || lead.ends_with("python");
    const std::string_view rest = word.substr(at + (is_dotted ? 2 : 1));
    const auto minor = parse_integer(rest.substr(0, rest.find_first_not_of("0123456789")));
    if (minor && (is_dotted || is_tag))
      found.emplace_back(std::vector<std::uint64_t>{std::uint64_t(word[at] - '0'), std::uint64_t(*minor)});
  }
  return found;
}

}  // namespace seamlint::ci_links
