#include "adapters/sources/housekeeping/bindings.h"

#include "adapters/sources/housekeeping/codeowners.h"
#include "adapters/sources/housekeeping/dependabot.h"

namespace seamlint::housekeeping {

void bind_housekeeping(engine::Bindings& bindings) {
  bindings.extend<Repo>()
      .edge("dependabot_update", [](const Repo& repo) { return &repo.get<Dependabot>().updates; })
      .edge("codeowners_rule", [](const Repo& repo) { return &repo.get<CodeOwners>().rules; });
  bindings.type<DependabotUpdate>("DependabotUpdate")
      .located(&DependabotUpdate::span)
      .property("ecosystem", &DependabotUpdate::ecosystem)
      .property("manifest_name", &DependabotUpdate::manifest_name)
      .property("target_branch", &DependabotUpdate::target_branch)
      .edge("directory", &DependabotUpdate::directories);
  bindings.type<DependabotDirectory>("DependabotDirectory")
      .located(&DependabotDirectory::span)
      .property("text", &DependabotDirectory::text)
      .property("path", &DependabotDirectory::path)
      .property("exists", &DependabotDirectory::exists)
      .edge("update", &DependabotDirectory::update)
      .edge("holding", [](const DependabotDirectory& directory, const engine::Arguments& arguments,
                          engine::Neighbors& out) {
        const Truth holds = directory.has_file(arguments["name"].as_string());
        if (holds == Truth::yes) out.add(directory);
        if (holds == Truth::unknown) out.mark_incomplete();
      });
  bindings.type<OwnerRule>("CodeOwnersRule")
      .located(&OwnerRule::span)
      .property("pattern", [](const OwnerRule& rule) { return rule.span.text(); })
      .property("owners", &OwnerRule::owners)
      .property("matches_a_file", &OwnerRule::matches_a_file);
}

}  // namespace seamlint::housekeeping
