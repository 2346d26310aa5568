#pragma once

#include <yaml.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "adapters/core/formats/document_parts.h"

namespace seamlint {

/// The events of libyaml. The parsers of Compose, Kubernetes, Helm, GitHub and GitLab all descend from it.
class YamlEvents {
 public:
  /// The text must outlive it.
  explicit YamlEvents(std::string_view text);
  ~YamlEvents();
  YamlEvents(const YamlEvents&) = delete;
  YamlEvents& operator=(const YamlEvents&) = delete;

  /// Valid until the next call. Throws `SyntaxFault`.
  const yaml_event_t& next();
  /// In bytes, where libyaml counts characters.
  std::size_t offset_of(const yaml_mark_t& mark);

 private:
  SyntaxFault fault();
  bool is_disputed(std::string_view problem, std::size_t at) const;

  std::string_view text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  /// The place that was last asked for. The next is seldom far from it.
  std::size_t character_ = 0;
  std::size_t byte_ = 0;
};

/// `text`, byte for byte, with stand-ins for what libyaml refuses and other parsers take: control characters,
/// bytes that are not UTF-8, and tabs on a line that is blank or a comment.
std::string with_plain_characters(std::string_view text);

}  // namespace seamlint
