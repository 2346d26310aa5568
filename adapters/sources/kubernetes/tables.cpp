#include "adapters/sources/kubernetes/tables.h"

#include <algorithm>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

using Row = std::vector<std::string_view>;

template <class Read>
auto read_rows(std::string_view path, Read read) {
  std::vector<std::invoke_result_t<Read, const Row&>> items;
  for (const Row& row : embedded_table(path)) items.push_back(read(row));
  return items;
}

std::string_view unless_dash(std::string_view cell) { return cell == "-" ? std::string_view() : cell; }

/// `built-in`, `custom`, or nothing for a group that is not listed.
std::string_view class_of_group(std::string_view group) {
  static const std::vector<Row> rows = embedded_table("adapters/sources/kubernetes/kubernetes-groups.tsv");
  if (group.empty()) group = "core";
  const auto found = std::ranges::find_if(rows, [&](const Row& row) {
    return row[0].starts_with('.') ? group.ends_with(row[0]) : group == row[0];
  });
  return found == rows.end() ? std::string_view() : (*found)[1];
}

std::unordered_map<std::string_view, KindFacts> read_kinds() {
  std::unordered_map<std::string_view, KindFacts> kinds;
  for (const Row& row : embedded_table("adapters/sources/kubernetes/kubernetes-kinds.tsv")) {
    kinds[row[0]] = {.group = unless_dash(row[1]),
                     .pod_path = unless_dash(row[2]),
                     .is_cluster_wide = contains(row[3], "cluster"),
                     .has_fixed_name = contains(row[3], "fixed-name")};
  }
  return kinds;
}

}  // namespace

const KindFacts& facts_of_kind(std::string_view group, std::string_view kind) {
  static const auto kinds = read_kinds();
  static constexpr KindFacts ordinary;
  const auto found = kinds.find(kind);
  if (found == kinds.end()) return ordinary;
  // Other groups reuse names such as `Job` for kinds of another shape.
  const bool is_meant = found->second.group.empty() ? is_built_in(group) : found->second.group == group;
  return is_meant ? found->second : ordinary;
}

bool is_built_in(std::string_view group) { return class_of_group(group) == "built-in"; }

bool has_unknown_effects(std::string_view group, std::string_view kind) {
  return class_of_group(group).empty() && facts_of_kind(group, kind).group.empty();
}

std::span<const ReferenceField> reference_fields() {
  static const auto fields =
      read_rows("adapters/sources/kubernetes/kubernetes-references.tsv", [](const Row& row) {
        return ReferenceField{row[0], parent_path(row[1]), file_name(row[1]), unless_dash(row[2])};
      });
  return fields;
}

std::span<const std::string_view> merge_keys(std::string_view parent, std::string_view key) {
  struct MergedList {
    std::string_view parent;
    std::string_view key;
    Row identity;
  };
  static const auto lists =
      read_rows("adapters/sources/kubernetes/kubernetes-merge-keys.tsv",
                [](const Row& row) { return MergedList{row[0], row[1], split_words(row[2])}; });
  for (const MergedList& list : lists) {
    if (list.key == key && (list.parent == "*" || list.parent == parent)) return list.identity;
  }
  return {};
}

bool is_controller_label(std::string_view key) {
  static const std::vector<Row> rows =
      embedded_table("adapters/sources/kubernetes/kubernetes-controller-labels.tsv");
  return std::ranges::any_of(rows, [&](const Row& row) {
    return row[0].starts_with('*') ? key.ends_with(row[0].substr(1)) : key == row[0];
  });
}

}  // namespace seamlint::kubernetes
