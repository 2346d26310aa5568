#include "adapters/sources/compose/files.h"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "adapters/core/formats/shell.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/compose/commands.h"
#include "adapters/sources/compose/model.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

/// An alias repeats the nodes of its anchor, which `seen` leaves out.
void add_placeholders(const Node& node, std::vector<Placeholder>& placeholders,
                      std::unordered_set<std::uint32_t>& seen) {
  for (const Node& child : node.children) add_placeholders(child, placeholders, seen);
  if (!node.is_scalar() || !contains(node.text, "$") || !seen.insert(node.span.begin).second) return;
  for (const shell::Part& part : shell::parse_template(node.text).parts) {
    const bool is_name =
        part.kind == shell::Part::Kind::variable && (is_alpha(part.text[0]) || part.text[0] == '_');
    if (is_name) placeholders.push_back({node.span_of(part.begin, part.end), part.text, part.modifier});
    for (const shell::Part& inner : part.operand) {
      if (inner.kind != shell::Part::Kind::variable) continue;
      placeholders.push_back({node.span_of(inner.begin, inner.end), inner.text, part.modifier});
    }
  }
}

/// A bare name hands a variable on if it is set.
void add_bare_names(const Node& settings, std::vector<Placeholder>& placeholders) {
  for (const Node& child : settings.children) {
    if (settings.is_list() && !contains(child.text, "="))
      placeholders.push_back({child.span, child.text, "-"});
    if (settings.is_map() && child.kind == Node::Kind::null)
      placeholders.push_back({child.key_span, child.key, "-"});
  }
}

void add_references(const Node& service, std::vector<ServiceReference>& references) {
  const auto add = [&](Span span, std::string_view name, std::string_view key, bool is_required = true) {
    if (!name.empty() && !contains(name, "$"))
      references.push_back({span, std::string(name), key, is_required});
  };
  for (const std::string_view key : {"depends_on", "links", "volumes_from"}) {
    if (service[key].tag == "!reset") continue;
    for (const Node& item : service[key].items()) {
      if (!item.text.starts_with("container:")) add(item.span, before(item.text, ":"), key);
    }
    for (const Node& entry : service[key].entries()) {
      const bool is_required = !entry["required"] || entry["required"].is_true();
      if (entry.tag != "!reset") add(entry.key_span, entry.key, key, is_required);
    }
  }
  for (const std::string_view key : {"network_mode", "ipc", "pid"}) {
    if (service[key].text.starts_with("service:")) add(service[key].span, after(service[key].text, ":"), key);
  }
}

}  // namespace

ComposeFiles::ComposeFiles(const Repo& repo) {
  for (const File* file : repo.get<Model>().files) add(*file);
  for (const StatedSet& set : all_.empty() ? std::vector<StatedSet>() : stated_sets(repo)) {
    for (const File* file : set.files) {
      if (!is_template(*file) && file->holds("services:")) add(*file);
    }
  }
  // A command may name such a file through a variable.
  for (const File* file : all_.empty() ? std::span<const File* const>() : repo.files()) {
    const std::string_view name = file_name(file->path());
    const bool is_named_so = contains(name, "compose") && is_one_of(extension(name), {".yml", ".yaml"});
    if (is_named_so && by_directory_.contains(parent_path(file->path())) && file->is_linted() &&
        !is_template(*file) && file->holds("services:"))
      add(*file);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t index = 0; index < all_.size(); ++index) link_parts(all_[index]);
}

ComposeFile* ComposeFiles::add(const File& file) {
  ComposeFile*& known = by_file_[&file];
  if (known != nullptr) return known;
  const Document& document = yaml_of(file);
  known = &all_.emplace_back(ComposeFile{.file = &file, .is_partial = document.problem.has_value()});
  by_directory_[parent_path(file.path())].push_back(known);
  std::unordered_set<std::uint32_t> seen;
  for (const Node& root : document.roots) {
    add_placeholders(root, known->placeholders, seen);
    // The first version of the format had its services at the top.
    known->is_partial |= !root["services"] && !root["include"];
    for (const Node& service : root["services"].entries()) {
      known->service_names.push_back(service.key);
      add_references(service, known->references);
      add_bare_names(service["environment"], known->placeholders);
      add_bare_names(service["build"]["args"], known->placeholders);
    }
  }
  return known;
}

void ComposeFiles::link_parts(ComposeFile& file) {
  const auto link = [&](const Node& written) {
    const auto path = resolve_path(parent_path(file.file->path()), written.text);
    const File* target = path ? file.file->repo().find(*path) : nullptr;
    if (target == nullptr || is_template(*target)) return false;
    ComposeFile* part = add(*target);
    add_once(file.parts, part);
    add_once(part->users, &file);
    return true;
  };
  const Node& root = yaml_of(*file.file).root();
  for (const Node& entry : root["include"].items()) {
    for (const Node& path : (entry.is_map() ? entry["path"] : entry).one_or_many())
      file.is_partial |= !link(path);
  }
  for (const Node& service : root["services"].entries()) {
    if (service["extends"]["file"]) link(service["extends"]["file"]);
  }
}

const ComposeFile* ComposeFiles::find(const File* file) const {
  const auto found = by_file_.find(file);
  return found == by_file_.end() ? nullptr : found->second;
}

void ComposeFiles::add_used_with(const ComposeFile& file, std::vector<const ComposeFile*>& companions) const {
  const std::vector<StatedSet>& sets = stated_sets(file.file->repo());
  bool is_stated = false;
  bool is_exact = true;
  for (const StatedSet& own : sets) {
    if (!has_item(own.files, file.file)) continue;
    is_stated = true;
    is_exact &= own.is_exact;
    // A command that is not whole gets its other files from elsewhere in its script.
    for (const StatedSet& set : sets) {
      if (&set != &own && (set.script != own.script || (own.is_exact && set.is_exact))) continue;
      for (const File* other : set.files) add_once(companions, find(other));
    }
  }
  const std::string_view own_directory = parent_path(file.file->path());
  const bool is_default = has_main_name(*file.file) || contains(file.file->path(), "compose.override.");
  for (std::string_view directory = file.file->path(); !directory.empty();) {
    directory = parent_path(directory);
    const auto found = by_directory_.find(directory);
    for (const ComposeFile* other :
         found != by_directory_.end() ? found->second : std::vector<const ComposeFile*>()) {
      const bool is_read_too =
          has_main_name(*other->file) || contains(other->file->path(), "compose.override.");
      if (!is_stated || !is_exact || (is_default && is_read_too && directory == own_directory))
        add_once(companions, other);
    }
  }
  std::erase(companions, nullptr);
}

Partial<const ComposeFile*> ComposeFiles::companions_of(const ComposeFile& file) const {
  std::vector<const ComposeFile*> owners{&file};
  for (std::size_t index = 0; index < owners.size(); ++index) {
    for (const ComposeFile* user : owners[index]->users) add_once(owners, user);
  }
  Partial<const ComposeFile*> companions{owners};
  for (const ComposeFile* owner : owners) add_used_with(*owner, companions.items);
  for (std::size_t index = 0; index < companions.items.size(); ++index) {
    const ComposeFile& companion = *companions.items[index];
    companions.complete &= !companion.is_partial;
    for (const ComposeFile* part : companion.parts) add_once(companions.items, part);
  }
  return companions;
}

bool has_main_name(const File& file) {
  return is_one_of(without_prefix(file_name(file.path()), "docker-"), {"compose.yaml", "compose.yml"});
}

std::vector<std::string> other_directories_of(const File& file) {
  std::vector<std::string> directories;
  for (const StatedSet& set : stated_sets(file.repo())) {
    if (has_item(set.files, &file)) add_once(directories, parent_path(set.files.front()->path()));
  }
  for (std::string_view directory = parent_path(file.path()); !directory.empty();) {
    directory = parent_path(directory);
    add_once(directories, directory);
  }
  std::erase(directories, parent_path(file.path()));
  return directories;
}

}  // namespace seamlint::compose
