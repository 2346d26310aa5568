#include "adapters/core/repo/roles.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/templates.h"
#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

constexpr std::array<std::string_view, 7> role_names{"product",  "docs",      "example", "test",
                                                     "template", "test_data", "vendored"};

/// A row of `folder-roles.tsv`.
struct FolderName {
  Role role = Role::product;
  std::string_view condition;
  bool is_excluded = false;
  bool is_weak = false;
};

FolderName look_up_folder(std::string_view name) {
  static const auto table = [] {
    std::unordered_map<std::string_view, FolderName> by_name;
    for (const auto& row : embedded_table("adapters/core/repo/folder-roles.tsv")) {
      const auto role = static_cast<Role>(std::ranges::find(role_names, row[1]) - role_names.begin());
      by_name[row[0]] = {role, row[2], row[3] == "excluded", row[3] == "weak"};
    }
    return by_name;
  }();
  const auto found = table.find(name);
  return found == table.end() ? FolderName() : found->second;
}

bool is_test_file(const File* file) {
  static const Regex name(R"((test_.*|conftest)\.py|.*_test\.(py|go|cc|cpp)|.*\.(test|spec)\.[cm]?[jt]sx?)");
  return name.matches_whole(file_name(file->path()));
}

bool is_prose(const File* file) {
  return is_one_of(extension(file->path()), {".md", ".mdx", ".rst", ".adoc"});
}

/// Any project has a README and the like, which are named in capitals.
bool is_documentation_page(const File* file) {
  const std::string_view stem = before(file_name(file->path()), ".");
  return is_prose(file) && stem != to_upper(stem) && !equals_ignoring_case(stem, "readme");
}

bool is_license(const File* file) {
  const std::string name = to_upper(file_name(file->path()));
  return name.starts_with("LICEN") || name.starts_with("COPYING");
}

struct Folder {
  Folder parent() const { return {repo, parent_path(path)}; }
  std::string_view name() const { return file_name(path); }
  bool holds(std::initializer_list<std::string_view> names) const {
    return std::ranges::any_of(
        names, [&](std::string_view file) { return repo->tree().find(join_path(path, file)) != nullptr; });
  }
  bool holds_below(bool (*test)(const File*)) const {
    return std::ranges::any_of(repo->files_under(path), test);
  }
  bool holds_directly(bool (*test)(const File*)) const {
    return std::ranges::any_of(repo->files_under(path), [&](const File* file) {
      return parent_path(file->path()) == path && test(file);
    });
  }
  bool has_manifest() const {
    return holds({"pyproject.toml", "setup.py", "package.json", "Cargo.toml", "go.mod", "pom.xml"});
  }

  const Repo* repo;
  std::string_view path;
};

/// The tests, examples and docs of a project lie in it. What lies in a plain folder, such as `services`, does
/// not serve the folder around it. At the top, only a name that a product could have is in doubt.
bool is_one_of_projects(const Folder& folder, const FolderName& named) {
  const bool is_at_top = folder.parent().path.empty();
  const bool may_be_at_top = named.condition == "code" && named.role == Role::example;
  return folder.has_manifest() && !folder.parent().has_manifest() && (!is_at_top || may_be_at_top);
}

/// As the package `demo` of the Python project `demo`.
bool has_name_of_project(const Folder& folder) {
  static const Regex statement(R"((?m)(?:^|[\s(,])name\s*=\s*["']?([\w.-]+))");
  const Folder home = folder.parent().name() == "src" ? folder.parent().parent() : folder.parent();
  return std::ranges::any_of(std::array{"pyproject.toml", "setup.cfg", "setup.py"}, [&](const char* name) {
    const File* manifest = folder.repo->find(join_path(home.path, name));
    const auto match = statement.find(manifest != nullptr ? manifest->text_if_readable().value_or("") : "");
    return !match.empty() && equals_ignoring_case(match[1], folder.name());
  });
}

bool is_source_package(const Folder& folder, Role suggested) {
  const Folder parent = folder.parent();
  if (folder.holds({"__init__.py"})) {
    return parent.holds({"__init__.py"}) || (parent.name() == "src" && suggested != Role::test);
  }
  const auto is_go = [](const File* file) { return extension(file->path()) == ".go"; };
  return !parent.path.empty() && !parent.has_manifest() &&
         (folder.holds({"mod.rs", "index.ts", "index.tsx"}) || folder.holds_directly(is_go));
}

/// Whether its files bear out the role that its name suggests.
bool shows_role(const Folder& folder, Role role) {
  if (role == Role::test) return folder.holds_directly(is_test_file);
  return role == Role::docs && folder.holds_below(is_documentation_page);
}

Role own_role(const Folder& folder) {
  if (contains(folder.name(), "{{")) return Role::template_;
  if (folder.holds({".cargo-checksum.json"})) return Role::vendored;
  const FolderName named = look_up_folder(folder.name());
  if (named.role == Role::product) return Role::product;
  // Below `src/main`, a folder is a part of a package's name, such as `com.example`.
  const bool is_in_java_source = contains(fmt::format("/{}", folder.path), "/src/main/");
  if (is_in_java_source && !named.is_excluded && named.role != Role::template_) return Role::product;
  if (named.condition == "always") return named.role;
  if (named.condition == "license") return folder.holds_below(is_license) ? named.role : Role::product;
  if (has_name_of_project(folder)) return Role::product;
  if (shows_role(folder, named.role)) return named.role;
  const bool is_product = is_one_of_projects(folder, named) ||
                          (named.condition == "code" && is_source_package(folder, named.role));
  return is_product ? Role::product : named.role;
}

struct FolderRoles {
  explicit FolderRoles(const Repo& /*repo*/) {}

  PureOnceMap<std::string, Role> by_path;
};

}  // namespace

std::string_view name_of(Role role) { return role_names.at(static_cast<std::size_t>(role)); }

Role role_of(const File& file) {
  const Role around = role_of(file.repo(), parent_path(file.path()));
  if (around != Role::product) return around;
  if (is_template(file)) return Role::template_;
  if (is_test_file(&file)) return Role::test;
  return is_prose(&file) ? Role::docs : Role::product;
}

Role role_of(const Repo& repo, std::string_view directory) {
  if (directory.empty()) return Role::product;
  return repo.get<FolderRoles>().by_path.get(std::string(directory), [&] {
    const Role outer = role_of(repo, parent_path(directory));
    return outer == Role::vendored ? outer : std::max(outer, own_role({&repo, directory}));
  });
}

Role role_suggested_by(std::string_view name) {
  const FolderName named = look_up_folder(name);
  return named.is_weak ? Role::product : named.role;
}

bool is_excluded_by_default(std::string_view name) { return look_up_folder(name).is_excluded; }

}  // namespace seamlint
