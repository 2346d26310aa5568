#include "adapters/sources/docker/reference.h"

#include "adapters/core/formats/unknown_text.h"
#include "base/text.h"

namespace seamlint::docker {

std::string_view ImageReference::short_name() const { return after_last(name, "/"); }

std::string_view ImageReference::registry() const {
  if (!contains(name, "/")) return {};
  const std::string_view first = before(name, "/");
  const bool is_host = first.find_first_of(".:") != std::string_view::npos || first == "localhost";
  return is_host || !is_known(first) ? first : std::string_view();
}

bool ImageReference::has_same_tag(const ImageReference& other) const {
  const auto meant = [](const ImageReference& image) {
    return image.tag.empty() && image.digest.empty() ? std::string_view("latest") : image.tag;
  };
  return is_known(tag) && !meant(*this).empty() && meant(*this) == meant(other);
}

ImageReference parse_reference(std::string_view text, Span span) {
  std::string_view name = before(text, "@");
  const std::string_view tag = after(after_last(name, "/"), ":");
  if (contains(after_last(name, "/"), ":")) name.remove_suffix(tag.size() + 1);
  name = without_prefix(without_prefix(without_prefix(name, "index.docker.io/"), "docker.io/"), "library/");
  return {.span = span,
          .text = std::string(text),
          .name = std::string(name),
          .tag = std::string(tag),
          .digest = std::string(after(text, "@"))};
}

}  // namespace seamlint::docker
