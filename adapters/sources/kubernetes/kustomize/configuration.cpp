#include "adapters/sources/kubernetes/kustomize/configuration.h"

#include <span>

#include "adapters/core/formats/words.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

FieldSpec spec_of_row(std::span<const std::string_view> row) {
  return {.kinds = row[1] == "*" ? "" : row[1],
          .group = before(row[2], "/"),
          .version = after(row[2], "/"),
          .path = row[3]};
}

}  // namespace

void Configuration::add(const Kustomization& kustomization) {
  for (const PathEntry& entry : kustomization.paths) {
    if (entry.field == "crds") is_complete_ = false;
    if (entry.field != "configurations") continue;
    if (const std::vector<Node>* documents = entry.documents()) {
      for (const Node& document : *documents) add(document);
    } else {
      is_complete_ = false;
    }
  }
}

void Configuration::add(const Configuration& base) {
  for (const Node* document : base.documents_) add(*document);
  is_complete_ = is_complete_ && base.is_complete_;
}

void Configuration::add(const Node& document) { add_once(documents_, &document); }

std::vector<FieldSpec> Configuration::fields(std::string_view section) const {
  static const auto table = embedded_table("adapters/sources/kubernetes/kustomize/kustomize-fields.tsv");
  std::vector<FieldSpec> specs;
  for (const auto& row : table) {
    if (has_word(row[0], section)) specs.emplace_back(spec_of_row(row)).is_created = row[4] == "create";
  }
  for (const Node* document : documents_) {
    for (const FieldSpec& spec : FieldSpec::list_in((*document)[section])) specs.push_back(spec);
  }
  return specs;
}

std::vector<FieldSpec> Configuration::name_fields() const {
  static const auto table = embedded_table("adapters/sources/kubernetes/kustomize/kustomize-name-fields.tsv");
  std::vector<FieldSpec> specs;
  specs.reserve(table.size());
  for (const auto& row : table) specs.emplace_back(spec_of_row(row)).named_kinds = row[0];
  for (const Node* document : documents_) {
    for (const Node& named : (*document)["nameReference"].items()) {
      for (const FieldSpec& spec : FieldSpec::list_in(named["fieldSpecs"])) {
        specs.emplace_back(spec).named_kinds = named["kind"].text;
      }
    }
  }
  return specs;
}

}  // namespace seamlint::kubernetes
