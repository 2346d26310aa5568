#include "adapters/sources/manifest/package/lock_formats.h"

#include <algorithm>

#include "adapters/core/formats/document.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// A line of the nested `key: value` text that pnpm and Yarn write. Their files are too large for the YAML
/// parser.
struct OutlineLine {
  explicit OutlineLine(std::string_view line)
      : depth(std::min(line.find_first_not_of(' '), line.size()) / 2) {
    line = trim(line);
    if (line.starts_with('#')) return;
    if (line.ends_with(':')) {
      key = without_suffix(line, ":");
      return;
    }
    key = without_suffix(before(line, " "), ":");
    value = unquoted(trim(after(line, " ")));
  }

  std::size_t depth;
  /// With its quotes.
  std::string_view key;
  std::string_view value;
};

/// `@scope/name` of `@scope/name@range`.
std::string_view name_of_descriptor(std::string_view text) { return text.substr(0, text.find('@', 1)); }

LockContent read_npm_lock(const Source& source) {
  const Document document = parse_json(source);
  LockContent lock{.problem = document.problem};
  const Node& packages = document.root()["packages"];
  for (const Node& entry : packages.entries()) {
    if (!contains(entry.key, "node_modules/")) {
      lock.members.push_back({entry.key, entry["version"].text});
      continue;
    }
    // An alias holds another package, whose version says nothing about the range.
    lock.packages.push_back({.name = entry.key, .version = entry["name"] ? "" : entry["version"].text});
    for (const Node& peer : entry["peerDependencies"].entries()) lock.peers.push_back(peer.key);
    if (entry["bin"]) lock.commands.emplace_back(after_last(entry.key, "node_modules/"));
  }
  for (const Node& entry : (packages ? missing_node() : document.root()["dependencies"]).entries())
    lock.packages.push_back({.name = "node_modules/" + entry.key, .version = entry["version"].text});
  lock.is_known = static_cast<bool>(document.root()["lockfileVersion"]);
  return lock;
}

LockedMember pnpm_member(std::string_view key, const Node& importer) {
  LockedMember member{.key = std::string(key == "." ? "" : key)};
  // Before version 6 the ranges have a table of their own.
  for (const Node& entry : importer["specifiers"].entries())
    member.requests.push_back({entry.key, entry.text});
  for (const char* table : {"dependencies", "devDependencies", "optionalDependencies"}) {
    for (const Node& entry : importer[table].entries()) {
      if (entry.is_map())
        member.requests.push_back(
            {entry.key, entry["specifier"].text, std::string(before(entry["version"].text, "("))});
    }
  }
  return member;
}

LockContent read_pnpm_lock(const Source& source) {
  std::string_view text = source.text();
  // A first document may lock pnpm itself.
  if (const std::size_t last = text.rfind("\n---\n"); last != std::string_view::npos)
    text.remove_prefix(last + 1);
  const std::string_view head = before(text, "\npackages:");
  const TextSource head_source(source.path(), std::string(head));
  const Document document = parse_yaml(head_source);
  const Node& root = document.root();
  LockContent lock{.is_known =
                       root["lockfileVersion"] && !root["settings"]["excludeLinksFromLockfile"].is_true()};
  if (document.problem) {
    const std::size_t at = (head.data() - source.text().data()) +
                           std::min<std::size_t>(document.problem->span.begin, head.size());
    lock.problem = Diagnostic{source.span(at, at), document.problem->message};
  }
  if (!root["importers"]) lock.members.push_back(pnpm_member(".", root));
  for (const Node& importer : root["importers"].entries())
    lock.members.push_back(pnpm_member(importer.key, importer));

  std::string_view name;
  std::string_view table;
  for (const std::string_view written : split_lines(before(text.substr(head.size()), "\nsnapshots:"))) {
    const OutlineLine line(written);
    if (line.depth == 1 && !line.key.empty()) {
      // Version 5 has `/name/1.0.0`, and later ones `/name@1.0.0` or `name@1.0.0`.
      const std::string_view id = without_prefix(unquoted(line.key), "/");
      name = id.substr(0, id.find_first_of("@/", id.starts_with('@') ? id.find('/') + 1 : 0));
      lock.packages.push_back({.name = std::string(name)});
    }
    if (line.depth == 2) table = line.key;
    if (line.depth == 2 && table == "hasBin") lock.commands.emplace_back(name);
    if (line.depth == 3 && table == "peerDependencies") lock.peers.emplace_back(unquoted(line.key));
  }
  return lock;
}

class YarnLockReader {
 public:
  LockContent read(std::string_view text) {
    lock_.is_known = contains(text, "yarn lockfile v1") || contains(text, "__metadata:");
    for (const std::string_view written : split_lines(text)) {
      const OutlineLine line(written);
      if (line.key.empty()) continue;
      if (line.depth == 0) open_entry(line.key);
      if (line.depth == 1) read_field(line);
      if (line.depth == 2 && table_ == "peerDependencies") lock_.peers.emplace_back(unquoted(line.key));
      if (line.depth == 2 && table_ == "dependencies" && is_member_)
        lock_.members.back().requests.push_back({std::string(unquoted(line.key)), plain_range(line.value)});
    }
    return std::move(lock_);
  }

 private:
  /// Later Yarns put `npm:` before each range, and not only before an alias.
  static std::string plain_range(std::string_view text) {
    return std::string(contains(text, "@") ? text : without_prefix(text, "npm:"));
  }

  void open_entry(std::string_view descriptors) {
    first_ = lock_.packages.size();
    is_member_ = false;
    for (const std::string_view written : split(descriptors, ',')) {
      const std::string_view descriptor = without_suffix(without_prefix(trim(written), "\""), "\"");
      const std::string_view name = name_of_descriptor(descriptor);
      lock_.packages.push_back(
          {std::string(name), plain_range(without_prefix(descriptor.substr(name.size()), "@"))});
    }
  }

  void read_field(const OutlineLine& line) {
    // A field that is repeated must not go through the descriptors again.
    for (; line.key == "version" && first_ < lock_.packages.size(); ++first_)
      lock_.packages[first_].version = line.value;
    table_ = line.key;
    if (table_ == "bin" && !lock_.packages.empty()) lock_.commands.push_back(lock_.packages.back().name);
    if (table_ == "resolution" && contains(line.value, "@workspace:")) {
      const std::string_view directory = after(line.value, "@workspace:");
      lock_.members.push_back({.key = std::string(directory == "." ? "" : directory)});
      is_member_ = true;
    }
  }

  LockContent lock_;
  std::size_t first_ = 0;
  std::string_view table_;
  bool is_member_ = false;
};

LockContent read_cargo_lock(const Source& source) {
  const Document document = parse_toml(source);
  LockContent lock{.is_known = static_cast<bool>(document.root()["package"]), .problem = document.problem};
  for (const Node& package : document.root()["package"].items()) {
    lock.packages.push_back({.name = package["name"].text, .version = package["version"].text});
    if (package["source"]) continue;
    LockedMember& member =
        lock.members.emplace_back(LockedMember{package["name"].text, package["version"].text});
    for (const Node& item : package["dependencies"].items()) {
      member.requests.push_back({.name = std::string(before(item.text, " ")),
                                 .version = std::string(before(after(item.text, " "), " "))});
    }
  }
  return lock;
}

}  // namespace

LockContent parse_lock(std::string_view tool, const Source& source) {
  if (const std::size_t at = find_text(source.text(), "\n<<<<<<< "); at != std::string_view::npos)
    return {.is_known = false, .problem = Diagnostic{source.span(at + 1, at + 8), "has a merge conflict"}};
  LockContent lock = tool == "npm"    ? read_npm_lock(source)
                     : tool == "pnpm" ? read_pnpm_lock(source)
                     : tool == "yarn" ? YarnLockReader().read(source.text())
                                      : read_cargo_lock(source);
  lock.is_known &= !lock.problem;
  std::ranges::sort(lock.members, {},
                    [](const LockedMember& member) { return std::tie(member.key, member.version); });
  const auto order = [](const LockedRequest& request) {
    return std::tie(request.name, request.text, request.version);
  };
  for (LockedMember& member : lock.members) std::ranges::sort(member.requests, {}, order);
  std::ranges::sort(lock.packages, {}, order);
  sort_unique(lock.peers);
  sort_unique(lock.commands);
  return lock;
}

}  // namespace seamlint::manifest
