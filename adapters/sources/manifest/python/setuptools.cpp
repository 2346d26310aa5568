#include "adapters/sources/manifest/python/setuptools.h"

#include <array>

#include "adapters/sources/python/calls.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

using python::Expression;

/// Marks the call with `**` arguments, and the missing nodes that stand for computed values.
constexpr std::string_view computed_tag = "computed";

Node computed_node(Span span) { return {.span = span, .tag = std::string(computed_tag)}; }

/// Turns the literals of a `setup.py` into nodes.
class LiteralReader {
 public:
  explicit LiteralReader(const python::Module& module) : module_(module) {}

  /// `positional` names the parameters that may be given without a keyword.
  Node arguments(const Expression& call, std::span<const std::string_view> positional = {}) {
    Node map{.kind = Node::Kind::map, .span = call.span};
    for (std::size_t index = 0; index < positional.size(); ++index) {
      if (const Expression* argument = call.argument(index)) {
        map.children.push_back(entry(positional[index], argument->span, *argument));
      }
    }
    for (const Expression& part : call.parts) {
      if (part.kind == Expression::Kind::keyword)
        map.children.push_back(entry(part.text, part.span, part.parts[0]));
    }
    if (call.has_starred()) map.tag = computed_tag;
    return map;
  }

 private:
  Node entry(std::string_view key, Span key_span, const Expression& value) {
    Node node = read(value);
    node.key = key;
    node.key_span = key_span;
    return node;
  }

  Node read(const Expression& written) {
    --values_left_;
    if (written.kind == Expression::Kind::name && (--names_left_ < 0 || values_left_ < 0))
      return computed_node(written.span);
    const Expression& value = python::value_of(module_, written);
    if (value.kind == Expression::Kind::string)
      return {.kind = Node::Kind::string, .text = value.text, .span = value.span};
    if (value.kind == Expression::Kind::dict) return read_dict(value);
    if (value.kind == Expression::Kind::call) return read_call(value);
    if (!value.is_sequence()) return computed_node(written.span);

    Node list{.kind = Node::Kind::list, .span = value.span};
    for (const Expression& item : value.parts) list.children.push_back(read(item));
    return list;
  }

  Node read_dict(const Expression& dict) {
    Node map{.kind = Node::Kind::map, .span = dict.span};
    for (const Expression& pair : dict.parts) {
      if (pair.kind != Expression::Kind::pair || pair.parts[0].kind != Expression::Kind::string) {
        return computed_node(dict.span);
      }
      map.children.push_back(entry(pair.parts[0].text, pair.parts[0].span, pair.parts[1]));
    }
    return map;
  }

  Node read_call(const Expression& call) {
    const std::string callee(after_last(call.parts[0].dotted_name(), "."));
    if (call.has_starred()) return computed_node(call.span);
    if (callee == "dict" && call.argument(0) == nullptr) return arguments(call);
    if (callee != "find_packages" && callee != "find_namespace_packages") return computed_node(call.span);

    constexpr std::array<std::string_view, 3> parameters = {"where", "exclude", "include"};
    Node find = arguments(call, parameters);
    find.key = "find";
    find.children.push_back({.kind = Node::Kind::boolean,
                             .text = callee == "find_packages" ? "false" : "true",
                             .key = "namespaces"});
    return {.kind = Node::Kind::map, .span = call.span, .children = {std::move(find)}};
  }

  const python::Module& module_;
  /// Past either, names are not followed. That ends `a = [a]`, and `b = [a, a]` over a long list.
  int names_left_ = 200;
  int values_left_ = 100'000;
};

void append_pieces(const Node& node, std::string_view text, char separator, std::vector<StatedText>& out) {
  for (const std::string_view piece : split(text, contains(trim(text), "\n") ? '\n' : separator)) {
    const std::string_view item = trim(before(piece, " #"));
    if (item.empty() || item.starts_with('#')) continue;
    const std::size_t begin = item.data() - node.text.data();
    out.push_back({std::string(item), node.span_of(begin, begin + item.size())});
  }
}

}  // namespace

Node read_setup_py(const File& file) {
  if (!contains(file.text(), "setup")) return {};
  const python::Calls& calls = python::calls_of(file);
  const python::Call* call = calls.setup_call();
  if (call != nullptr && !calls.problem)
    return LiteralReader(python::module_of(file)).arguments(call->expression);
  // With several calls, or one that could not be read, any keyword may be set.
  return contains(file.text(), "setup(") ? computed_node(file.whole()) : Node();
}

bool is_computed(const Node& node) { return !node && node.tag == computed_tag; }

const Node& setuptools_setting(const PythonProject& project, std::string_view key) {
  const Node& keyword = project.setup_py[key];
  if (keyword || is_computed(keyword)) return keyword;

  const Node& config = *project.setup_cfg;
  for (const Node* section : {&config["metadata"], &config["options"]}) {
    if (const Node& setting = (*section)[key]) return setting;
    if (const Node& setting = (*section)[replace_all(key, "_", "-")]) return setting;
  }
  if (const Node& section = config[fmt::format("options.{}", key)]) return section;

  static const Node computed = computed_node({});
  return project.setup_py.tag == computed_tag ? computed : keyword;
}

Partial<StatedText> listed_in(const Node& node, char separator) {
  Partial<StatedText> list{.complete = !is_computed(node)};
  if (node.is_scalar()) append_pieces(node, node.text, separator, list.items);
  for (const Node& item : node.items()) {
    if (item.is_scalar()) {
      list.items.push_back({item.text, item.span});
    } else {
      list.complete = false;
    }
  }
  return list;
}

std::vector<StatedText> files_in_directive(const Node& node) {
  if (node.is_map()) return listed_in(node["file"], '\n').items;
  std::vector<StatedText> files;
  const std::string_view text = trim(node.text);
  if (!text.starts_with("file:")) return files;
  for (const std::string_view path : split(after(text, ":"), ',')) append_pieces(node, path, ',', files);
  return files;
}

}  // namespace seamlint::manifest
