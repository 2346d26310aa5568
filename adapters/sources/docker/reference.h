#pragma once

#include <string>
#include <string_view>

#include "base/source.h"

namespace seamlint::docker {

/// `registry.example.com/shop/api:1.0@sha256:...`. Any part may hold `unknown_text`.
struct ImageReference {
  Span span;
  std::string text;
  /// Without tag and digest, and without the `docker.io/` and `library/` that Docker Hub implies.
  std::string name;
  /// Empty if there is none.
  std::string tag;
  std::string digest;

  /// The last component of `name`.
  std::string_view short_name() const;
  /// The first component of `name`, if it is a host; else empty.
  std::string_view registry() const;
  /// Whether both tags are known and equal. None is `latest`.
  bool has_same_tag(const ImageReference& other) const;
};

ImageReference parse_reference(std::string_view text, Span span = {});

}  // namespace seamlint::docker
