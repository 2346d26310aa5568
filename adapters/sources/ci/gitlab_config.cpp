#include "adapters/sources/ci/gitlab_config.h"

#include <algorithm>

#include "adapters/core/repo/documents.h"
#include "adapters/sources/ci/gitlab_rules.h"
#include "adapters/sources/ci/limits.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

/// Maps merge; any other value replaces what came before.
void merge_over(Merged& base, const Merged& later) {
  if (later && !(later.last().is_map() && base.last().is_map())) base.nodes.clear();
  if (later && !later.last().is_map()) base.is_complete = true;
  base.is_complete &= later.is_complete;
  for (const Node* node : later.nodes) {
    std::erase(base.nodes, node);
    base.nodes.push_back(node);
  }
}

bool has_exists_rule(const Node& include) {
  const auto rules = include["rules"].items();
  return std::ranges::any_of(rules, [](const Node& rule) { return bool(rule["exists"]); });
}

/// Only `*` and `**` are special, as they are on GitHub. With its slash escaped, `**/` needs a directory.
Glob include_glob(std::string pattern) {
  for (const char* literal : {"\\", "?", "+", "[", "/"}) {
    pattern = replace_all(pattern, literal, fmt::format("\\{}", literal));
  }
  return Glob(pattern, GlobDialect::github);
}

}  // namespace

const Node& Merged::last() const { return nodes.empty() ? missing_node() : *nodes.back(); }

void GitlabConfig::add_file(const File& file) {
  if (open_files_.contains(&file)) return;
  if (++file_count_ == max_includes + 1) notice_limit(file.whole(), max_includes, "includes before it");
  if (file_count_ <= max_includes) workflow_.parts.push_back(&file);
  if (file_count_ > max_includes || yaml_of(file).problem) {
    has_unread_file_ = true;
    workflow_.is_complete = false;
    return;
  }
  if (file_count_ == 1) workflow_.file = &file;
  const Document& document = yaml_of(file);
  // A first document may declare the file's inputs.
  const Node& root =
      document.roots.size() > 1 && document.root()["spec"] ? document.roots[1] : document.root();
  spend(file.repo(), file.text().size() + root.entries().size() * sizeof(Job));
  open_files_.insert(&file);
  add_includes(root["include"]);
  open_files_.erase(&file);
  for (const Node& entry : root.entries()) {
    std::vector<const Node*>& all = definitions_[entry.key];
    if (all.empty()) order_.emplace_back(entry.key);
    all.push_back(&entry);
  }
}

void GitlabConfig::add_includes(const Node& includes) {
  for (const Node& include : includes.one_or_many()) {
    std::vector<const Node*> rules;
    for (const Node& rule : include["rules"].items()) rules.push_back(&rule);
    add_all(include_rules_, rules);
    if (is_ruled_out(rules)) continue;
    const Node& path = include.is_map() ? include["local"] : include;
    if (path.is_scalar() && !contains(path.text, "://") && !contains(path.text, "$")) {
      add_local(path, has_exists_rule(include));
    } else {
      has_outside_file_ |= !include["template"] && !include["component"];
      workflow_.is_complete = false;
    }
  }
}

void GitlabConfig::add_local(const Node& path, bool is_optional) {
  const Repo& repo = repo_of(path.span);
  const std::optional<std::string> resolved = resolve_path("", without_prefix(path.text, "/"));
  if (resolved && contains(*resolved, "*")) {
    const Glob glob = include_glob(*resolved);
    for (const File* file : repo.files_under(parent_path(glob.literal_prefix()))) {
      if (glob.matches(file->path())) add_file(*file);
    }
    return;
  }
  if (resolved)
    workflow_.references.push_back({Reference::Kind::include, literal_text(path), *resolved, is_optional});
  if (const File* file = resolved ? repo.find(*resolved) : nullptr) {
    add_file(*file);
  } else if (!is_optional) {
    has_unread_file_ |= resolved && repo.exists(*resolved) != Truth::no;
    workflow_.is_complete = false;
  }
}

std::vector<const Node*> GitlabConfig::definitions() const {
  std::vector<const Node*> last;
  last.reserve(order_.size());
  for (const std::string_view name : order_) last.push_back(definitions_.at(name).back());
  return last;
}

const Merged& GitlabConfig::top(std::string_view name) {
  // Until it is worked out it is incomplete, which ends a cycle.
  const auto [place, is_new] = resolved_.try_emplace(name, Merged{.is_complete = false});
  const auto found = definitions_.find(name);
  if (is_new && found != definitions_.end()) place->second = resolve_extends(found->second);
  return place->second;
}

Merged GitlabConfig::resolve_extends(const std::vector<const Node*>& definitions) {
  if (open_templates_ == max_nesting) {
    notice_limit(definitions.back()->key_span, max_nesting, "levels of `extends`");
    return {.is_complete = false};
  }
  ++open_templates_;
  Merged own{.is_complete = !has_unread_file_};
  for (const Node* definition : definitions) merge_over(own, follow(*definition));
  Merged merged;
  for (const Node* parent : items(child(own, "extends"))) {
    merge_over(merged, parent != nullptr ? top(parent->text) : Merged{.is_complete = false});
  }
  merge_over(merged, own);
  --open_templates_;
  return merged;
}

Merged GitlabConfig::follow(const Node& node) {
  if (node.tag != "!reference") return {{&node}};
  const auto [place, is_new] = references_.try_emplace(&node, Merged{.is_complete = false});
  if (!is_new || node.items().empty()) return place->second;
  if (open_references_ == max_nesting) {
    notice_limit(node.span, max_nesting, "levels of `!reference`");
    return place->second;
  }
  ++open_references_;
  Merged value = top(node[0].text);
  for (const Node& key : node.items().subspan(1)) value = child(value, key.text);
  --open_references_;
  value.is_complete &= bool(value);
  return place->second = value;
}

Merged GitlabConfig::child(const Merged& parent, std::string_view key) {
  Merged value{.is_complete = parent.is_complete};
  for (const Node* node : parent.nodes) {
    if (const Node& own = (*node)[key]) merge_over(value, follow(own));
  }
  if (value.last().kind == Node::Kind::null) value.nodes.clear();
  return value;
}

std::vector<std::pair<std::string_view, const Node*>> GitlabConfig::entries(const Merged& map) {
  std::vector<std::pair<std::string_view, const Node*>> all;
  for (const Node* node : map.nodes) {
    for (const Node& entry : node->entries()) all.emplace_back(entry.key, &follow(entry).last());
  }
  return all;
}

std::vector<const Node*> GitlabConfig::items(const Merged& list) {
  std::vector<const Node*> all;
  splice(list, all, 0);
  return all;
}

void GitlabConfig::splice(const Merged& value, std::vector<const Node*>& out, std::size_t depth) {
  const Node& node = value.last();
  const bool is_too_long = node && ++spliced_ > max_steps_per_workflow;
  if (is_too_long) notice_limit(workflow_.file->whole(), max_steps_per_workflow, "steps and rules");
  if (is_too_long || depth == max_nesting || (!value && !value.is_complete)) {
    out.push_back(nullptr);
  } else if (node.is_list()) {
    for (const Node& item : node.items()) splice(follow(item), out, depth + 1);
  } else if (node && node.kind != Node::Kind::null) {
    out.push_back(&node);
  }
}

}  // namespace seamlint::ci
