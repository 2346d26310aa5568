#include <array>

#include "adapters/core/formats/hcl.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/saved_file.h"
#include "adapters/core/repo/scalars.h"
#include "adapters/sources/generic/bindings.h"
#include "adapters/sources/generic/data_path.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::generic {
namespace {

using engine::Arguments;
using engine::Neighbors;

using DocumentReader = const Document& (*)(const File&);

DocumentReader reader_named(std::string_view format) {
  if (is_one_of(format, {"yaml", "yml"})) return yaml_of;
  if (is_one_of(format, {"ini", "cfg"})) return ini_of;
  if (is_one_of(format, {"xml", "pom", "csproj", "props", "xsd", "plist"})) return xml_of;
  if (is_one_of(format, {"hcl", "tf", "tfvars", "tofu"})) return hcl_of;
  return format == "toml" ? toml_of : format == "json" ? json_of : nullptr;
}

/// Null if the edge leaves the choice to the file's suffix.
DocumentReader given_reader(const Arguments& arguments) {
  const engine::Value format = arguments["format"];
  const DocumentReader reader = reader_named(format.as_string());
  if (reader == nullptr && !format.is_null()) {
    throw Error(fmt::format("there is no format `{}`", format.as_string()),
                "use `yaml`, `toml`, `json`, `ini`, `xml` or `hcl`");
  }
  return reader;
}

std::span<const Node> roots_of(const File& file, const Arguments& arguments, Neighbors& out) {
  DocumentReader read = given_reader(arguments);
  if (read == nullptr) read = reader_named(to_lower(without_prefix(extension(file.path()), ".")));
  if (read == nullptr) {
    file.repo().notice({file.whole(), "its suffix does not tell its format", "pass `format:` to the edge"});
    out.mark_incomplete();
    return {};
  }
  const Document& document = read(file);
  if (document.problem) out.mark_incomplete();
  return document.roots;
}

DataPath path_in(const Arguments& arguments) { return DataPath(arguments["path"].as_string()); }

std::string_view kind_name(const Node& node) {
  constexpr std::array names{"null", "null", "boolean", "integer", "real", "string", "list", "map"};
  return is_hcl_expression(node) ? "expression" : names.at(static_cast<std::size_t>(node.kind));
}

std::vector<std::string_view> keys_of(const Node& node) {
  std::vector<std::string_view> keys;
  if (node.is_list()) return keys;
  for (const Node& entry : node.children) keys.emplace_back(entry.key);
  return keys;
}

/// Unknown for a value that HCL computes, which may be of any kind.
template <class Read>
auto unless_computed(Read read) {
  return [read](const Node& node) -> Fact<typename std::invoke_result_t<Read, const Node&>::value_type> {
    if (is_hcl_expression(node)) return unknown;
    if (const auto value = std::invoke(read, node)) return *value;
    return std::nullopt;
  };
}

Fact<std::vector<std::string>> literal_texts_of(const Node& node) {
  if (std::ranges::any_of(node.one_or_many(), is_hcl_expression)) return unknown;
  return texts_of(node);
}

void add_data_children(const Node& node, const Arguments& /*unused*/, Neighbors& out) {
  if (is_hcl_expression(node)) out.mark_incomplete();
  out.add(node.children);
}

std::vector<const Node*> descendants_of(const Node& node, const Arguments& arguments) {
  std::vector<const Node*> found;
  add_descendants(node, found);
  if (const engine::Value key = arguments["key"]; !key.is_null()) {
    std::erase_if(found, [&](const Node* below) { return below->key != key.as_string(); });
  }
  return found;
}

}  // namespace

void bind_data(engine::Bindings& bindings) {
  bindings.extend<File>()
      .edge("document", [](const File& file, const Arguments& arguments,
                           Neighbors& out) { out.add(roots_of(file, arguments, out)); })
      .checking([](const Arguments& arguments) { given_reader(arguments); })
      .edge("at",
            [](const File& file, const Arguments& arguments, Neighbors& out) {
              const DataPath path = path_in(arguments);
              for (const Node& root : roots_of(file, arguments, out)) out.add(path.find(root));
            })
      .checking([](const Arguments& arguments) {
        given_reader(arguments);
        path_in(arguments);
      });

  using Text = std::optional<std::string_view>;
  bindings.type<Node>("DataNode")
      .located(&Node::span)
      .property("start_byte", [](const Node& vertex) { return start_byte(vertex.span); })
      .property("end_byte", [](const Node& vertex) { return end_byte(vertex.span); })
      .property("kind", kind_name)
      .property("key",
                [](const Node& node) { return node.key_span || !node.key.empty() ? Text(node.key) : Text(); })
      .property("text",
                unless_computed([](const Node& node) { return node.is_scalar() ? Text(node.text) : Text(); }))
      .property("written", [](const Node& node) { return node.span.text(); })
      .property("integer", unless_computed(&Node::integer))
      .property("boolean", unless_computed([](const Node& node) {
                  return node.kind == Node::Kind::boolean ? std::optional(node.is_true()) : std::nullopt;
                }))
      .property("version",
                [](const Node& node) { return read_as<Version>(node.is_scalar() ? node.text : ""); })
      .property("range",
                [](const Node& node) { return read_as<VersionRange>(node.is_scalar() ? node.text : ""); })
      .property("texts", literal_texts_of)
      .property("keys", keys_of)
      .edge("child", add_data_children)
      .edge("descendant", descendants_of)
      .edge("at", [](const Node& node, const Arguments& arguments) { return path_in(arguments).find(node); })
      .checking([](const Arguments& arguments) { path_in(arguments); });
}

}  // namespace seamlint::generic
