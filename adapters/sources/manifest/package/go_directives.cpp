#include "adapters/sources/manifest/package/go_directives.h"

#include "base/text.h"

namespace seamlint::manifest {

std::vector<GoDirective> go_directives(const File& file) {
  std::vector<GoDirective> directives;
  std::string_view block;
  for (const std::string_view line : split_lines(file.text())) {
    const std::string_view code = trim(before(line, "//"));
    if (code.ends_with('(') || code == ")") {
      block = trim(code.substr(0, code.size() - 1));
      continue;
    }
    GoDirective directive{block, split_words(code), trim(after(line, "//"))};
    if (block.empty() && !directive.words.empty()) {
      directive.verb = directive.words.front();
      directive.words.erase(directive.words.begin());
    }
    for (std::string_view& word : directive.words) word = without_suffix(without_prefix(word, "\""), "\"");
    if (!directive.words.empty()) directives.push_back(std::move(directive));
  }
  return directives;
}

std::uint64_t major_of_module(std::string_view path) {
  const std::size_t mark = path.find_last_of("/.");
  if (mark == std::string_view::npos || !path.substr(mark + 1).starts_with('v')) return 1;
  return parse_integer(path.substr(mark + 2)).value_or(1);
}

}  // namespace seamlint::manifest
