#include "adapters/sources/manifest/python/lock.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <tuple>

#include "adapters/sources/manifest/python/marker.h"
#include "adapters/sources/manifest/python/uv_workspace.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

/// A lock file's TOML without its archives, which are nine tenths of the bytes and of no use here.
class SlimLock {
 public:
  explicit SlimLock(const File& file)
      : file_(file), source_(file.path(), without_archives(file.text())), document_(parse_toml(source_)) {}

  const Document& document() const { return document_; }

  /// The same place in the whole file. Lines that stay keep their numbers and their text.
  Span locate(Span slim) const {
    if (!slim.has_lines()) return file_.whole();
    return file_.span(file_.offset(slim.start()), file_.offset(slim.stop()));
  }

 private:
  static std::string without_archives(std::string_view text) {
    std::string slim;
    for (const std::string_view line : split_lines(text)) {
      const std::string_view start = without_prefix(line, "    ");
      const bool is_archive =
          start.starts_with("{ url = ") || start.starts_with("{file = ") || start.starts_with("sdist = {");
      if (!is_archive || !(line.ends_with("},") || line.ends_with('}'))) slim += line;
      slim += '\n';
    }
    return slim;
  }

  const File& file_;
  TextSource source_;
  Document document_;
};

Requirement locked_requirement(std::string_view name, const Node& details, Span span) {
  Requirement requirement{.name = normalize_name(name), .range = unknown, .span = span};
  requirement.origin = Requirement::Origin::lock;
  requirement.marker = (details["marker"] ? details["marker"] : details["markers"]).text;
  for (const Node& extra : (details["extra"] ? details["extra"] : details["extras"]).items()) {
    requirement.extras.push_back(normalize_name(extra.text));
  }
  std::ranges::sort(requirement.extras);
  return requirement;
}

void add_in_section(std::vector<Requirement>& list, Requirement requirement, Requirement::Kind kind,
                    std::string_view section) {
  requirement.kind = kind;
  requirement.section = normalize_name(section);
  list.push_back(std::move(requirement));
}

/// Each requirement of a name is set against each other one.
constexpr std::size_t max_repeats = 32;

std::shared_ptr<const Requirement> joint_of(const Requirement& own, std::span<Requirement* const> same,
                                            const VersionRange& pythons) {
  auto joint = std::make_shared<Requirement>(own);
  std::set<std::string> extras;
  for (const Requirement* other : same) {
    if (!holds_wherever(other->marker, own.marker, pythons)) continue;
    joint->range = joint->range && other->range
                       ? Fact<VersionRange>(joint->range->intersection(*other->range))
                       : unknown;
    extras.insert(other->extras.begin(), other->extras.end());
  }
  joint->extras.assign(extras.begin(), extras.end());
  return joint;
}

/// Sets the `joint` of each requirement that its section has more than once, and leaves out those past the
/// limit.
void join_repeated(Partial<Requirement>& list, const VersionRange& pythons) {
  using Key = std::tuple<std::string_view, Requirement::Kind, std::string_view>;
  std::map<Key, std::vector<Requirement*>> by_name;
  for (Requirement& requirement : list.items)
    by_name[{requirement.name, requirement.kind, requirement.section}].push_back(&requirement);
  std::set<std::string> too_many;
  for (const auto& [key, same] : by_name) {
    if (same.size() > max_repeats) {
      too_many.insert(same.front()->name);
    } else if (same.size() > 1) {
      for (Requirement* requirement : same) requirement->joint = joint_of(*requirement, same, pythons);
    }
  }
  std::erase_if(list.items, [&](const Requirement& one) { return too_many.contains(one.name); });
  list.complete &= too_many.empty();
}

Partial<Requirement> read_recorded(const SlimLock& lock, const Node& package) {
  const auto read = [&](const Node& item) {
    Requirement requirement = locked_requirement(item["name"].text, item, lock.locate(item.span));
    const bool has_source = std::ranges::any_of(item.entries(), [](const Node& entry) {
      return is_one_of(entry.key, {"url", "git", "path", "directory", "editable", "virtual"});
    });
    if (!has_source) set_specifier(requirement, item["specifier"].text);
    return requirement;
  };
  const Node& metadata = package["metadata"];
  // uv leaves the table out for a project that needs nothing, but its first releases never wrote one.
  Partial<Requirement> recorded{.complete =
                                    metadata || !(package["dependencies"] || package["dev-dependencies"] ||
                                                  package["optional-dependencies"])};
  for (const Node& item : metadata["requires-dist"].items()) add_by_marker(recorded.items, read(item));
  for (const Node& group : metadata["requires-dev"].entries()) {
    for (const Node& item : group.items())
      add_in_section(recorded.items, read(item), Requirement::Kind::group, group.key);
  }
  return recorded;
}

void read_uv_package(const SlimLock& lock, const Node& node, LockedPackage& package) {
  const auto read = [&](const Node& item) {
    return locked_requirement(item["name"].text, item, lock.locate(item.span));
  };
  for (const Node& item : node["dependencies"].items()) package.dependencies.push_back(read(item));
  for (const Node& extra : node["optional-dependencies"].entries()) {
    for (const Node& item : extra.items())
      add_in_section(package.dependencies, read(item), Requirement::Kind::extra, extra.key);
  }
  for (const char* kind : {"editable", "virtual", "directory"}) {
    if (const Node& path = node["source"][kind]) {
      package.directory = resolve_path(parent_path(package.span.path()), path.text);
      package.recorded = read_recorded(lock, node);
    }
  }
}

void read_poetry_package(const SlimLock& lock, const Node& node, LockedPackage& package) {
  for (const Node& entry : node["dependencies"].entries()) {
    for (const Node& constraint : entry.one_or_many()) {
      add_by_marker(package.dependencies,
                    locked_requirement(entry.key, constraint, lock.locate(entry.key_span)));
    }
  }
}

std::optional<Version> poetry_that_wrote(std::string_view text) {
  return Version::parse(before(after(before(text, "\n"), "@generated by Poetry "), " "));
}

bool uv_resolves(const Requirement& requirement) {
  return (requirement.origin == Requirement::Origin::standard ||
          requirement.origin == Requirement::Origin::uv) &&
         !is_contradiction(requirement.marker);
}

/// Poetry leaves out what is only for a Python that the project does not support.
bool is_for_supported_python(const Requirement& requirement, const PythonProject& project) {
  const VersionRange pythons = pythons_of_marker(requirement.marker);
  return pythons == VersionRange::any() ||
         (project.requires_python && pythons.intersects(project.requires_python->value));
}

bool poetry_resolves(const Requirement& requirement, const PythonProject& project,
                     const std::optional<Version>& writer) {
  if (!is_for_supported_python(requirement, project)) return false;
  if (requirement.origin != Requirement::Origin::standard)
    return requirement.origin == Requirement::Origin::poetry;
  const Version first_reader = requirement.kind == Requirement::Kind::group ? Version({2, 2}) : Version({2});
  return !writer || *writer >= first_reader;
}

}  // namespace

PythonLock::PythonLock(const File& source)
    : file(&source),
      tool(file_name(source.path()) == "uv.lock" ? Tool::uv : Tool::poetry),
      writer(poetry_that_wrote(source.text())) {
  const SlimLock lock(source);
  const Document& document = lock.document();
  if (document.problem) {
    // A repeated key is one more way in which a merge breaks it.
    const Cause cause = document.cause == Cause::repeated_key ? Cause::syntax : document.cause;
    problem = {{lock.locate(document.problem->span), document.problem->message}, cause};
    source.repo().notice({problem->diagnostic.span, "could not be read: " + document.problem->message});
  }
  packages.complete = !document.problem && !document.root().children.empty();
  if (!packages.complete) return;
  pythons = VersionRange::parse_pep440(document.root()["requires-python"].text).value_or(pythons);
  if (const Node& metadata = document.root()["metadata"]; metadata && tool == Tool::poetry) {
    const Node& hash = metadata["content-hash"];
    content_hash = {hash.text, lock.locate(hash ? hash.span : metadata.key_span)};
  }

  for (const Node& node : document.root()["package"].items()) {
    LockedPackage& package = packages.items.emplace_back();
    package.name = normalize_name(node["name"].text);
    package.span = lock.locate((node["version"] ? node["version"] : node["name"]).span);
    package.version = Version::parse(node["version"].text);
    if (node["version"] && !package.version) package.version = unknown;
    (tool == Tool::uv ? read_uv_package : read_poetry_package)(lock, node, package);
    join_repeated(package.recorded, pythons);
  }
  std::ranges::sort(packages.items, {},
                    [](const LockedPackage& package) { return std::tie(package.name, package.span.begin); });
}

std::span<const LockedPackage> PythonLock::find(std::string_view name) const {
  const auto found = std::ranges::equal_range(packages.items, name, std::less<>(), &LockedPackage::name);
  return {found.begin(), found.end()};
}

const LockedPackage* PythonLock::entry_of(const PythonProject& project) const {
  for (const LockedPackage& package : find(normalize_name(project.name))) {
    if (package.directory == project.directory) return &package;
  }
  return nullptr;
}

Partial<Requirement> PythonLock::inputs_from(const PythonProject& project) const {
  const std::string own_name = normalize_name(project.name);
  Partial<Requirement> inputs;
  for (const Requirement& requirement : project.requirements) {
    // A project that asks for its own extras is resolved in place.
    if (requirement.kind == Requirement::Kind::build || requirement.name == own_name) continue;
    if (tool == Tool::uv ? uv_resolves(requirement) : poetry_resolves(requirement, project, writer))
      inputs.items.push_back(requirement);
  }
  join_repeated(inputs, pythons);
  return inputs;
}

std::string_view name_of(PythonLock::Tool tool) { return tool == PythonLock::Tool::uv ? "uv" : "poetry"; }

std::vector<const PythonLock*> locks_of(const PythonProject& project) {
  std::vector<const PythonLock*> locks;
  for (const std::string& path : {join_path(workspace_root(project).directory, "uv.lock"),
                                  join_path(project.directory, "poetry.lock")}) {
    if (const File* file = project.repo().find(path)) locks.push_back(&file->get<PythonLock>());
  }
  return locks;
}

}  // namespace seamlint::manifest
