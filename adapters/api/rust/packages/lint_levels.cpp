#include "adapters/api/rust/packages/lint_levels.h"

#include "base/embedded.h"
#include "base/text.h"

namespace seamlint::rust_api {
namespace {

const Node& lint_table(const Node& section) { return section["metadata"]["cargo-semver-checks"]["lints"]; }

std::optional<engine::Severity> read_level(const Node& level) {
  if (!level) return std::nullopt;
  if (level.text == "deny") return engine::Severity::error;
  if (level.text == "warn") return engine::Severity::warning;
  if (level.text == "allow") return engine::Severity::note;
  throw Error(Diagnostic{level.span, fmt::format("`{}` is not a lint level", level.span.text()),
                         "write `deny`, `warn` or `allow`"});
}

std::optional<engine::Bump> read_update(const Node& update) {
  if (!update) return std::nullopt;
  if (update.text == "major") return engine::Bump::major;
  if (update.text == "minor") return engine::Bump::minor;
  throw Error(Diagnostic{update.span, fmt::format("`{}` is not a required update", update.span.text()),
                         "write `major` or `minor`"});
}

void add_levels(const Node& table, std::vector<LintOverride>& overrides) {
  for (const Node& entry : table.entries()) {
    if (entry.key == "workspace") continue;
    const std::string lint = "rust-api/" + replace_all(entry.key, "_", "-");
    if (embedded_files(fmt::format("lints/{}.graphql", lint)).empty()) {
      repo_of(entry.key_span)
          .notice({entry.key_span, fmt::format("there is no lint `{}`, so this has no effect", lint)});
    }
    overrides.push_back(
        {lint, read_level(entry.is_map() ? entry["level"] : entry), read_update(entry["required-update"])});
  }
}

}  // namespace

std::vector<LintOverride> lint_levels(const manifest::CargoManifest& manifest) {
  const Node& own = lint_table((*manifest.root)["package"]);
  std::vector<LintOverride> overrides;
  if (own["workspace"].is_true() || (*manifest.root)["lints"]["workspace"].is_true()) {
    add_levels(lint_table((*workspace_root(manifest).root)["workspace"]), overrides);
  }
  add_levels(own, overrides);
  return overrides;
}

}  // namespace seamlint::rust_api
