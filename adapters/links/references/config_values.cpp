#include "adapters/links/references/config_values.h"

#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/jsonc.h"
#include "adapters/sources/imports/script_config.h"
#include "adapters/sources/imports/written.h"
#include "adapters/sources/python/module.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::references {
namespace {

using manifest::StatedText;

Node literal_node(const python::Expression& value) {
  if (value.kind == python::Expression::Kind::string)
    return {.kind = Node::Kind::string, .text = value.text, .span = value.span};
  Node list{.kind = Node::Kind::list, .span = value.span};
  if (value.is_sequence())
    std::ranges::transform(value.parts, std::back_inserter(list.children), literal_node);
  return list;
}

struct AssignedLiterals {
  explicit AssignedLiterals(const File& file) {
    for (const python::Binding& binding : python::module_of(file).bindings) {
      if (!binding.context.is_unguarded() || !binding.value) continue;
      std::erase_if(root.children, [&](const Node& earlier) { return earlier.key == binding.name; });
      root.children.push_back(literal_node(binding.value));
      root.children.back().key = binding.name;
    }
  }

  Node root{.kind = Node::Kind::map};
};

bool is_ini(const File& file) { return is_one_of(extension(file.path()), {".ini", ".cfg"}); }

class ValueFinder {
 public:
  explicit ValueFinder(bool splits_words) : splits_words_(splits_words) {}

  void find(const Node& node, std::string_view key) {
    const std::string_view part = before(key, "/");
    const std::string_view rest = after(key, "/");
    if (!node) return;
    if (key.empty() || key == "@") return add_list(node, key == "@");
    if (part == "**") find(node, rest);
    if (!part.starts_with('*')) return find(node[part], rest);
    for (const Node& child : node.children) {
      // The list itself has given its strings.
      if (part == "*" || !node.is_list() || !child.is_scalar()) find(child, part == "*" ? rest : key);
    }
  }

  std::vector<std::vector<StatedText>> lists;

 private:
  void add_list(const Node& node, bool takes_keys) {
    std::vector<StatedText> list;
    for (const Node& entry : (takes_keys ? node : missing_node()).entries())
      list.push_back({entry.key, entry.key_span});
    for (const Node& item : (takes_keys ? missing_node() : node).one_or_many()) {
      const Node& value = item.is_list() ? item[0] : item;
      // A tag, such as MkDocs's `!ENV`, computes the value.
      if (value.kind != Node::Kind::string || !value.tag.empty()) continue;
      for (const std::string_view word :
           splits_words_ ? split_words(value.text) : std::vector<std::string_view>{value.text}) {
        const std::size_t begin = word.data() - value.text.data();
        list.push_back(
            {std::string(word), splits_words_ ? value.span_of(begin, begin + word.size()) : value.span});
      }
    }
    if (!list.empty()) lists.push_back(std::move(list));
  }

  bool splits_words_;
};

}  // namespace

std::vector<const File*> config_files(const Repo& repo, std::string_view names) {
  std::vector<const File*> found;
  for (const std::string_view name : split_words(names)) {
    const auto candidates =
        has_wildcard(name) ? repo.files_with_extension(extension(name)) : repo.files_named(file_name(name));
    if (candidates.empty()) continue;
    const Glob glob(fmt::format("**/{}", name));
    for (const File* file : candidates) {
      if (glob.matches(file->path()) && file->is_linted() && file->entry().kind != TreeEntry::Kind::symlink &&
          !contains(file->path(), "{{"))
        found.push_back(file);
    }
  }
  return found;
}

const Node& config_root(const File& file) {
  const std::string_view suffix = extension(file.path());
  if (imports::is_script(file.path())) return imports::exported_object(file);
  if (suffix == ".py") return file.get<AssignedLiterals>().root;
  if (suffix == ".toml") return toml_of(file).root();
  if (is_ini(file)) return ini_of(file).root();
  if (file_name(file.path()) == "package.json") return json_of(file).root();
  const std::string_view text = trim(file.text());
  const bool is_json =
      suffix == ".json" || (!suffix.starts_with(".y") && (text.starts_with('{') || text.starts_with('/')));
  return (is_json ? jsonc_of(file) : yaml_of(file)).root();
}

std::vector<std::vector<StatedText>> lists_at(const File& file, std::string_view key) {
  ValueFinder finder(is_ini(file) || key.ends_with("addopts"));
  finder.find(config_root(file), key);
  return std::move(finder.lists);
}

std::vector<StatedText> strings_at(const File& file, std::string_view key) {
  std::vector<StatedText> all;
  for (const auto& list : lists_at(file, key)) add_all(all, list);
  return all;
}

}  // namespace seamlint::references
