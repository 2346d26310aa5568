#include "adapters/api/python/model/standard.h"

#include <unordered_map>

#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

struct StandardTable {
  StandardTable() {
    for (auto& row : embedded_table("adapters/api/python/model/python-standard-classes.tsv")) {
      row.resize(6);
      const auto words = [&](std::size_t column) { return split_words(without_prefix(row[column], "-")); };
      classes.emplace(row[0], StandardClass{row[0], row[1] != "concrete", row[1] == "structural", words(3),
                                            words(4), words(5)});
      for (const std::string_view alias : words(2)) aliases.emplace(alias, row[0]);
    }
  }

  std::unordered_map<std::string_view, StandardClass> classes;
  std::unordered_map<std::string_view, std::string_view> aliases;
};

const StandardTable& standard_table() {
  static const StandardTable table;
  return table;
}

}  // namespace

std::string canonical_name(std::string_view dotted_name) {
  std::string name(without_prefix(dotted_name, "builtins."));
  if (name.starts_with("typing_extensions.")) name.replace(0, name.find('.'), "typing");
  const auto alias = standard_table().aliases.find(name);
  return alias == standard_table().aliases.end() ? name : std::string(alias->second);
}

const StandardClass* standard_class(std::string_view name) {
  const auto found = standard_table().classes.find(name);
  return found == standard_table().classes.end() ? nullptr : &found->second;
}

bool is_standard_subclass(std::string_view name, std::string_view ancestor) {
  const StandardClass* type = standard_class(name);
  if (type == nullptr || name == ancestor) return name == ancestor;
  const auto has_it = [&](const auto& names) { return has_item(names, ancestor); };
  return has_it(type->ancestors) || has_it(type->registered);
}

}  // namespace seamlint::python_api
