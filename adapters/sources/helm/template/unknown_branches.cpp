#include "adapters/sources/helm/template/unknown_branches.h"

#include <functional>
#include <optional>
#include <set>

#include "adapters/sources/helm/values/text.h"
#include "base/text.h"

namespace seamlint::helm {

std::string text_for_either(std::string_view first, std::string_view second) {
  std::optional<std::size_t> head;
  std::set<std::size_t, std::greater<>> indents;
  std::string_view tail;
  bool has_documents = false;
  for (const std::string_view text : {first, second}) {
    std::size_t least = std::string_view::npos;
    for (const std::string_view line : split(text, '\n')) {
      const std::size_t indent = line.find_first_not_of(" \t");
      const bool is_first_line = line.data() == text.data();
      if (indent == std::string_view::npos || (line[indent] == '#' && !is_first_line)) continue;
      has_documents = has_documents || line.starts_with("---") || contains(line, documents_mark);
      if (is_first_line) {
        head = std::min(head.value_or(indent), indent);
      } else if (indent < least) {
        indents.insert(least = indent);
      }
    }
    const std::size_t last_break = text.rfind('\n');
    if (last_break != std::string_view::npos && trim(text.substr(last_break)).empty())
      tail = text.substr(last_break);
  }
  const std::string mark = std::string(unknown_mark).append(has_documents ? documents_mark : "");
  std::string either = head ? std::string(*head, ' ') + mark : "";
  for (const std::size_t indent : indents) either += '\n' + std::string(indent, ' ') + mark;
  return either.append(tail);
}

}  // namespace seamlint::helm
