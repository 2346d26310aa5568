#include "adapters/links/prose/bindings.h"

#include "adapters/links/commands/absence.h"
#include "adapters/links/prose/links.h"
#include "adapters/links/prose/shell_blocks.h"
#include "adapters/sources/manifest/bindings.h"
#include "base/path.h"
#include "base/unless_empty.h"

namespace seamlint::prose {
namespace {

using engine::Arguments;
using engine::Neighbors;

void add_prose_files(const Repo& repo, const Arguments& /*arguments*/, Neighbors& out) {
  const std::vector<const ProseFile*> all = prose_files(repo);
  if (out.needs("link") || out.needs("named_path"))
    parallel_for(all.size(), [&](std::size_t index) { all[index]->outline(); });
  out.add(all);
}

Fact<std::vector<std::string>> anchors_of(const ProseFile& document) {
  if (document.file->path().ends_with(".rst") || !document.file->text_if_readable()) return unknown;
  return document.outline().anchors;
}

Fact<commands::Absence> absence_of_target(const Link& link) {
  if (!link.path || link.tag != nullptr) return std::nullopt;
  return commands::absence_of(repo_of(link.span), *link.path);
}

}  // namespace

void bind_prose(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("prose_file", add_prose_files);
  bindings.type<ProseFile>("ProseFile")
      .located([](const ProseFile& document) { return document.file->whole(); })
      .property("has_front_matter",
                [](const ProseFile& document) { return document.outline().has_front_matter; })
      .property("anchors", anchors_of)
      .edge("source", &ProseFile::file)
      .edge("site", &ProseFile::site)
      .edge("manifest",
            [](const ProseFile& document, const Arguments& /*arguments*/, Neighbors& out) {
              manifest::add_manifests(
                  manifest::manifests_in(document.file->repo(), parent_path(document.file->path())), out);
            })
      .edge("link", [](const ProseFile& document) { return &document.file->get<Links>().all; })
      .edge("named_path", named_paths)
      .edge("shell_block", [](const ProseFile& document) { return &document.file->get<ShellBlocks>().all; });
  bindings.type<Link>("ProseLink")
      .located(&Link::span)
      .property("text", &Link::text)
      .property("anchor", [](const Link& link) { return unless_empty(link.anchor); })
      .property("form", &Link::form)
      .property("is_html", &Link::is_html)
      .property("path", &Link::path)
      .property("revision", [](const Link& link) { return unless_empty(link.revision); })
      .property("exists", &Link::exists)
      .property("parent_exists", &Link::parent_exists)
      .property("has_namesake", &Link::has_namesake)
      .edge("document", [](const Link& link) { return &file_of(link.span).get<ProseFile>(); })
      .edge("target", &Link::target)
      .edge("absence", absence_of_target);
  bindings.type<ShellBlock>("ShellBlock")
      .located([](const ShellBlock& block) { return block.written->lines.front(); })
      .property("follows_clone", &ShellBlock::follows_clone)
      .edge("document",
            [](const ShellBlock& block) { return &file_of(block.written->lines.front()).get<ProseFile>(); })
      .edge("command", [](const ShellBlock& block) { return &block.commands(); });
}

}  // namespace seamlint::prose
