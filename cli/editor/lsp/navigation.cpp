#include "cli/editor/lsp/navigation.h"

#include <fmt/format.h>

#include <algorithm>

#include "adapters/catalog/catalog.h"
#include "adapters/core/repo/entry_points.h"
#include "base/embedded.h"
#include "base/json_writer.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/fix/fix_writer.h"
#include "cli/driver/fix/moved_path.h"
#include "cli/editor/lsp/code_actions.h"
#include "engine/lint/lint.h"

namespace seamlint::editor {
namespace {

/// The references of a tree, as findings: see `links.graphql`.
struct Links {
  explicit Links(const Repo& repo) : roots{.repos = {&repo}}, session(product_graph(), roots) {
    static const TextSource source("links.graphql",
                                   std::string(embedded_text("cli/editor/lsp/links.graphql")));
    static const engine::Lint query(product_graph(), "links", source);
    all = query.run(session);
  }

  EntryPoints roots;
  engine::Session session;
  std::vector<engine::Finding> all;
};

const Repo& tree_of(Folder& folder) { return folder.project()->workspace().work_tree(); }

/// Of the links at a position, those with the narrowest place, and that place.
std::pair<std::vector<const engine::Finding*>, Span> links_at(Folder& folder, const std::string& path,
                                                              const Node& position) {
  std::pair<std::vector<const engine::Finding*>, Span> best;
  const File* file = tree_of(folder).find(path);
  if (file == nullptr) return best;
  const std::size_t offset = offset_at(file->text_if_readable().value_or(""), position, folder.encoding());
  for (const engine::Finding& link : tree_of(folder).get<Links>().all) {
    if (link.span.source != file || !link.span.has_lines()) continue;
    // One instruction may name several paths.
    const Span place =
        link.item.empty() ? link.span : driver::word_for_path(link.span, link.item).value_or(link.span);
    if (offset < place.begin || offset > place.end) continue;
    if (best.first.empty() || place.text().size() < best.second.text().size()) best = {{}, place};
    if (place.text().size() == best.second.text().size()) best.first.push_back(&link);
  }
  return best;
}

}  // namespace

std::string definitions(Folder& folder, const std::string& path, const Node& position) {
  std::vector<std::string> locations;
  const auto add = [&](Span target) {
    const std::string file(target.path());
    add_once(locations, fmt::format(R"({{"uri":{},"range":{}}})", json_quote(folder.uri_of(file)),
                                    folder.range_of(file, target.start(), target.stop())));
  };
  for (const engine::Finding* link : links_at(folder, path, position).first) {
    for (const engine::Related& target : link->related) add(target.span);
    const File* named = link->related.empty() ? tree_of(folder).find(link->item) : nullptr;
    if (named != nullptr) add(named->whole());
  }
  return fmt::format("[{}]", join(locations, ","));
}

std::string hover(Folder& folder, const std::string& path, const Node& position) {
  constexpr std::size_t most_lines = 20;
  const auto [links, place] = links_at(folder, path, position);
  std::vector<std::string> lines;
  for (const engine::Finding* link : links) {
    add_once(lines, link->message);
    for (const engine::Related& target : link->related) {
      const driver::Place where = driver::place_of(target.span, tree_of(folder));
      const std::string_view line = where.excerpt.lines.empty() ? "" : trim(where.excerpt.lines[0]);
      if (lines.size() < most_lines)
        add_once(lines,
                 fmt::format("{} {}{}{}", target.message, where.text(), line.empty() ? "" : ": ", line));
    }
  }
  if (lines.empty()) return "null";
  // As plain text, since it quotes the repository.
  return fmt::format(R"({{"contents":{{"kind":"plaintext","value":{}}},"range":{}}})",
                     json_quote(join(lines, "\n")), folder.range_of(path, place.start(), place.stop()));
}

std::string edits_for_renames(Folder& folder, std::span<const std::pair<std::string, std::string>> renames) {
  const auto new_path_of = [&](std::string_view path) {
    for (const auto& [from, to] : renames) {
      if (is_within(path, from)) return to + std::string(path.substr(from.size()));
    }
    return std::string(path);
  };
  driver::FixWriter writer(tree_of(folder));
  driver::Fix all;
  for (const engine::Finding& link : tree_of(folder).get<Links>().all) {
    const std::string target = new_path_of(link.item);
    const std::string_view home = link.span.path();
    if (target == link.item) continue;
    // A path that counts from its file's folder holds if the two move together.
    const std::optional<Span> word = driver::word_for_path(link.span, link.item);
    if (!word ||
        (new_path_of(home) != home && resolve_path(parent_path(new_path_of(home)), word->text()) == target))
      continue;
    const engine::Fix wanted{.edits = {{engine::Edit::Kind::move, link.span, link.item, {}, target}}};
    for (const driver::Fix& fix : writer.write({&wanted, 1})) {
      // Nor does one need an edit that counts from a folder which moves itself, such as a build's context.
      const std::string_view base = without_suffix(link.item, without_prefix(word->text(), "./"));
      const bool base_moves = base != link.item && !base.empty() &&
                              new_path_of(without_suffix(base, "/")) != without_suffix(base, "/");
      if (!base_moves && !fix.overlaps(all)) add_all(all.edits, fix.edits);
    }
  }
  return all.edits.empty() ? "null" : workspace_edit_json(folder, all.edits);
}

}  // namespace seamlint::editor
