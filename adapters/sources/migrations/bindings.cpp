#include "adapters/sources/migrations/bindings.h"

#include "adapters/sources/migrations/migration.h"
#include "base/path.h"

namespace seamlint::migrations {

void bind_migrations(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("migration", [](const Repo& repo) { return &repo.get<Migrations>().all; });
  bindings.extend<File>().edge("migration", migration_in);
  bindings.type<Migration>("Migration")
      .located([](const Migration& migration) { return migration.file->whole(); })
      .property("framework", &Migration::framework)
      .property("id", &Migration::id)
      .property("home",
                [](const Migration& migration) {
                  const bool has_app = migration.framework == Migration::Framework::django;
                  return has_app ? parent_path(parent_path(migration.file->path())) : std::string_view();
                })
      .property("replaces", &Migration::replaces)
      .property("code", &Migration::code);
}

}  // namespace seamlint::migrations
