#include "adapters/api/cpp/former_item.h"

#include <algorithm>
#include <map>

#include "adapters/api/cpp/pair/comparison.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

constexpr std::uint32_t most_lines_around = 100;

struct ItemsByPath {
  explicit ItemsByPath(const PackagePair& pair) {
    for (const cpp::Item& item : pair.get<Comparison>().baseline().items()) {
      all[item.path()].push_back(&item);
      if (item.parent == nullptr) by_header[item.entity->header].push_back(&item);
    }
  }

  std::map<std::string, std::vector<const cpp::Item*>, std::less<>> all;
  std::map<const cpp::Header*, std::vector<const cpp::Item*>> by_header;
};

/// Doxygen's command, the word as GTK-Doc writes it, or a macro that is empty on this compiler.
bool has_deprecation_mark(std::string_view line) {
  if (contains(line, "@param") || contains(line, "\\param")) return false;
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"@deprecated", "\\deprecated", "Deprecated", "DEPRECATED",
                                              "deprecated("},
      [&](std::string_view mark) { return contains(line, mark); });
}

/// Looks at the declaration's own lines, and at the comment or attributes right above it.
bool is_marked_in_text(const cpp::Entity& entity) {
  if (!entity.span.has_lines()) return false;
  const Source& source = *entity.span.source;
  const std::uint32_t own = entity.span.start().line;
  for (std::uint32_t number = own; number < own + most_lines_around; ++number) {
    const std::string_view line = source.line(number);
    if (has_deprecation_mark(line)) return true;
    const bool goes_on = entity.kind == cpp::Declaration::Kind::function && !trim(line).empty() &&
                         line.find_first_of(";{") == std::string_view::npos;
    if (!goes_on) break;
  }
  for (std::uint32_t number = own - 1; number > 0 && number + most_lines_around > own; --number) {
    const std::string_view line = trim(source.line(number));
    const bool is_comment = line.starts_with("//") || line.starts_with("/*") || line.starts_with('*');
    if (line.empty() || (!is_comment && line.find_first_of(";{},#") != std::string_view::npos)) break;
    if (has_deprecation_mark(line)) return true;
  }
  return entity.kind == cpp::Declaration::Kind::macro &&
         contains(entity.header->text, fmt::format("pragma clang deprecated({}", entity.name));
}

bool is_marked(const cpp::Item* item) {
  return item->entity->is_deprecated || is_marked_in_text(*item->entity) ||
         (item->parent != nullptr && is_marked(item->parent));
}

bool warns_when_included(const cpp::Header& header) {
  return std::ranges::any_of(split_lines(header.text), [](std::string_view line) {
    const std::string_view directive = trim(without_prefix(trim(line), "#"));
    return trim(line).starts_with('#') && contains(to_lower(line), "deprecated") &&
           (directive.starts_with("warning") || contains(directive, "message") ||
            directive.starts_with("pragma GCC warning"));
  });
}

}  // namespace

FormerItem former_item(const PackagePair& pair, std::string_view path, std::uint32_t line) {
  const auto& index = pair.get<ItemsByPath>();
  if (const cpp::Header* header = pair.get<Comparison>().baseline().header(std::string(path))) {
    const auto declared = index.by_header.find(header);
    const bool has_only_marked =
        declared != index.by_header.end() && std::ranges::all_of(declared->second, is_marked);
    return {.is_removed = true, .was_deprecated = has_only_marked || warns_when_included(*header)};
  }
  const auto found = index.all.find(path);
  if (found == index.all.end()) return {};
  std::vector<const cpp::Item*> items = found->second;
  const auto is_elsewhere = [&](const cpp::Item* item) { return item->entity->span.start().line != line; };
  if (!std::ranges::all_of(items, is_elsewhere)) std::erase_if(items, is_elsewhere);
  return {.is_removed = true, .was_deprecated = std::ranges::all_of(items, is_marked)};
}

}  // namespace seamlint::cpp_api
