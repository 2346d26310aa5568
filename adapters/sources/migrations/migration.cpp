#include "adapters/sources/migrations/migration.h"

#include <array>

#include "adapters/core/formats/version.h"
#include "adapters/sources/migrations/plain_code.h"
#include "adapters/sources/python/module.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::migrations {
namespace {

using Framework = Migration::Framework;

bool is_flyway_class(std::string_view path) {
  return is_one_of(extension(path), {".java", ".kt"}) && contains(file_name(path), "__") &&
         contains(path, "migration");
}

/// The `1.2` of `V1_2__add_carts.sql`, or of `V01_2_0`, which Flyway takes for the same. Repeatable and undo
/// scripts have none.
std::optional<std::string> flyway_version(std::string_view path) {
  const std::string_view name = file_name(path);
  if (!name.starts_with('V') || !(name.ends_with(".sql") || is_flyway_class(path))) return std::nullopt;
  const auto version =
      Version::parse(replace_all(before(without_suffix(name.substr(1), extension(name)), "__"), "_", "."));
  if (!version || version->text().find_first_not_of("0123456789.") != std::string::npos) return std::nullopt;
  std::size_t count = version->release().size();
  while (count > 1 && version->part(count - 1) == 0) --count;
  return version->truncated(count).text();
}

std::optional<Framework> framework_of(const File& file) {
  const std::string& path = file.path();
  if (flyway_version(path)) return Framework::flyway;
  if (!path.ends_with(".py")) return std::nullopt;
  // Django passes over modules whose names start with `_` or `~`.
  const bool may_be_django =
      file_name(parent_path(path)) == "migrations" && file_name(path).find_first_of("_~") != 0;
  if (may_be_django && contains(file.text(), "\nclass Migration(")) return Framework::django;
  const bool may_be_alembic =
      contains(path, "versions/") || contains(path, "migrations/") || contains(path, "alembic/");
  if (may_be_alembic && contains(file.text(), "\ndown_revision")) return Framework::alembic;
  return std::nullopt;
}

/// Flyway's checksum is of all but the line breaks, and it keeps none of a class.
struct PlainCode {
  explicit PlainCode(const File& file) {
    if (file.path().ends_with(".py")) {
      text = plain_python(file.text());
      if (!text) file.repo().notice({file.whole(), "could not be read: it is not valid Python"});
    } else if (!file.is_readable()) {
      text = unknown;
    } else {
      text = is_flyway_class(file.path()) ? std::string() : replace_all(file.text(), "\n", "");
    }
  }

  Fact<std::string> text;
};

}  // namespace

Fact<std::string> Migration::id() const {
  const std::string_view name = file_name(file->path());
  if (framework == Framework::flyway) return flyway_version(file->path());
  if (framework == Framework::django) {
    return fmt::format("{}.{}", file_name(parent_path(parent_path(file->path()))),
                       without_suffix(name, ".py"));
  }
  const python::Binding* revision = python::module_of(*file).find("revision");
  if (revision == nullptr || !revision->string_value()) return unknown;
  return std::string(*revision->string_value());
}

std::vector<std::string> Migration::replaces() const {
  std::vector<std::string> ids;
  if (framework != Framework::django || !contains(file->text(), "replaces")) return ids;
  // The label in each pair need not be the directory's name, but a squash never leaves its app.
  const std::string app(before(*id(), "."));
  for (const std::string& name : strings_assigned_to("replaces", file->text())) {
    if (name != app) ids.push_back(fmt::format("{}.{}", app, name));
  }
  return ids;
}

const Fact<std::string>& Migration::code() const { return file->get<PlainCode>().text; }

std::string_view name_of(Framework framework) {
  constexpr std::array<std::string_view, 3> names = {"Django", "Alembic", "Flyway"};
  return names.at(static_cast<std::size_t>(framework));
}

const Migration* migration_in(const File& file) {
  struct Held : Migration {
    explicit Held(const File& source) : Migration{*framework_of(source), &source} {}
  };
  return file.is_linted() && framework_of(file) ? &file.get<Held>() : nullptr;
}

Migrations::Migrations(const Repo& repo) {
  for (const File* file : repo.files()) {
    if (const Migration* migration = migration_in(*file)) all.push_back(migration);
  }
}

}  // namespace seamlint::migrations
