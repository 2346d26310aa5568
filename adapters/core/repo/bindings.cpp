#include "adapters/core/repo/bindings.h"

#include "adapters/core/formats/version.h"
#include "adapters/core/repo/changes.h"
#include "adapters/core/repo/directory.h"
#include "adapters/core/repo/entry_points.h"
#include "adapters/core/repo/roles.h"
#include "adapters/core/repo/scalars.h"
#include "adapters/core/repo/workspace.h"
#include "adapters/core/repo/written_path.h"
#include "base/path.h"

namespace seamlint {
namespace {

using engine::Arguments;
using engine::Neighbors;
using engine::Value;

/// In a query, a bracket that is never closed is a slip that would make the lint match nothing.
std::optional<Glob> parse_query_glob(std::string_view pattern) {
  std::size_t open_braces = 0;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char c = pattern[at];
    if (c == '\\') ++at;
    if (c == '{') ++open_braces;
    if (c == '}' && open_braces > 0) --open_braces;
    if (c == '[') at = pattern.find(']', at);
    if (at == std::string_view::npos) return std::nullopt;
  }
  return open_braces == 0 ? Glob::parse(pattern) : std::nullopt;
}

void bind_scalars(engine::Bindings& bindings) {
  bindings.scalar<Version>("Version", Version::parse);
  bindings.scalar<VersionRange>("VersionRange", VersionRange::parse);
  bindings.scalar<Glob>("Glob", parse_query_glob);

  bindings.filter_operator<Version, VersionRange>(
      "satisfies", [](const Version& version, const VersionRange& range) { return range.contains(version); });
  bindings.filter_operator<VersionRange, VersionRange>(
      "disjoint_from",
      [](const VersionRange& left, const VersionRange& right) { return !left.intersects(right); });
  bindings.filter_operator<VersionRange, VersionRange>("same_as", std::equal_to<VersionRange>());
  bindings.filter_operator<VersionRange, VersionRange>("within", &VersionRange::is_subset_of);
  bindings.filter_operator<std::string_view, Glob>(
      "glob", [](std::string_view path, const Glob& glob) { return glob.matches(path); });
}

/// An edge's parameter, or else what the query requires of the property of that name.
std::optional<std::string_view> wanted_text(std::string_view name, const Arguments& arguments,
                                            Neighbors& out) {
  const Value value = arguments[name].is_null() ? out.known(name).value_or(Value()) : arguments[name];
  return value.kind() == Value::Kind::string ? std::optional(value.as_string()) : std::nullopt;
}

void add_file_at(const Repo& repo, std::string_view written, Neighbors& out) {
  const std::optional<std::string> path = resolve_path({}, written);
  const File* file = path ? repo.find(*path) : nullptr;
  if (file == nullptr && (!path || repo.exists(*path) == Truth::unknown)) out.mark_incomplete();
  out.add(file);
}

void add_files(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const Value glob = arguments["glob"];
  const std::optional<std::string_view> name = wanted_text("name", arguments, out);
  const auto add = [&](const File* file) {
    return !glob_admits(glob, file->path()) || (name && file_name(file->path()) != *name) || out.add(file);
  };
  if (const Value path = arguments["path"]; !path.is_null()) {
    const std::string resolved = resolve_path({}, path.as_string()).value_or("");
    if (glob_admits(glob, resolved) && (!name || file_name(resolved) == *name)) {
      add_file_at(repo, path.as_string(), out);
    }
    return;
  }
  if (!repo.unlisted().empty()) out.mark_incomplete();
  const std::string_view directory =
      glob.is_null() ? std::string_view() : parent_path(glob.as_scalar<Glob>().literal_prefix());
  for (const File* file : name ? repo.files_named(*name) : repo.files_under(directory)) {
    if (!add(file)) return;
  }
}

void add_directories(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const auto& directories = repo.get<Directories>();
  if (!repo.unlisted().empty()) out.mark_incomplete();
  if (const std::optional<std::string_view> path = wanted_text("path", arguments, out)) {
    if (const std::optional<std::string> real = repo.real_path(*path)) out.add(directories.find(*real));
    return;
  }
  for (const auto& [path, directory] : directories.by_path()) {
    if (!out.add(directory)) return;
  }
}

struct FileLine {
  Span span;
};

void add_lines(const File& file, const Arguments& /*arguments*/, Neighbors& out) {
  if (!file.is_readable()) out.mark_incomplete();
  for (std::uint32_t number = 1; number <= file.line_count(); ++number) {
    if (!out.add(FileLine{file.span_of(file.line(number))})) return;
  }
}

/// A path that a query asks about.
struct PathLookup {
  const Repo* repo;
  std::optional<std::string> path;
};

void bind_files(engine::Bindings& bindings) {
  bindings.type<File>("File")
      .located([](const File& file) { return file.whole(); })
      .property("path", [](const File& file) -> std::string_view { return file.path(); })
      .property("name", [](const File& file) { return file_name(file.path()); })
      .property("extension", [](const File& file) { return extension(file.path()); })
      .property("is_linted", &File::is_linted)
      .property("role", [](const File& file) { return name_of(role_of(file)); })
      .property("is_executable",
                [](const File& file) { return file.entry().kind == TreeEntry::Kind::executable; })
      .property("is_symlink", [](const File& file) { return file.entry().kind == TreeEntry::Kind::symlink; })
      .property("is_ignored", [](const File& file) { return file.repo().git_ignores(file.path()); })
      .property("is_text", [](const File& file) { return file.text_if_readable().has_value(); })
      .property("is_binary", [](const File& file) { return !file.may_be_text(); })
      .property("size", &File::size)
      .property(
          "text",
          [](const File& file) { return file.is_readable() ? Value::string(file.text()) : Value(unknown); })
      .edge("directory",
            [](const File& file) { return file.repo().get<Directories>().find(parent_path(file.path())); })
      .edge("text_line", add_lines);
  bindings.type<FileLine>("FileLine").located(&FileLine::span).property("text", [](const FileLine& line) {
    return line.span.text();
  });
  bindings.type<Directory>("Directory")
      .placed([](const Directory& directory) { return directory.place.whole(); })
      .property("path", &Directory::path)
      .property("name", [](const Directory& directory) { return file_name(directory.path); })
      .property("role",
                [](const Directory& directory) { return name_of(role_of(*directory.repo, directory.path)); })
      .edge("parent", &Directory::parent)
      .edge("directory", &Directory::directories)
      .edge("file", &Directory::files);
}

void bind_paths(engine::Bindings& bindings) {
  bindings.type<WrittenPath>("WrittenPath")
      .located(&WrittenPath::span)
      .property("text", &WrittenPath::text)
      .property("path",
                [](const WrittenPath& written) {
                  return written.path ? Value::string(*written.path) : Value(unknown);
                })
      .property("exists", &WrittenPath::exists)
      .property("is_directory", &WrittenPath::is_directory)
      .property("is_ignored", &WrittenPath::is_ignored)
      .edge("target", &WrittenPath::target);
  bindings.type<PathLookup>("PathLookup")
      .property("path", &PathLookup::path)
      .property("exists", [](const PathLookup& lookup) {
        return lookup.path ? lookup.repo->exists(*lookup.path) : Truth::unknown;
      });
}

void bind_trees(engine::Bindings& bindings) {
  bindings.type<EntryPoints>("Root").edge("Repo", &EntryPoints::repos).edge("Diff", &EntryPoints::diffs);
  bindings.type<Repo>("Repo")
      .property("root", [](const Repo& repo) -> std::string_view { return repo.workspace().root().native(); })
      .property(
          "origin",
          [](const Repo& repo) { return repo.origin().empty() ? Value() : Value::string(repo.origin()); })
      .edge("file", add_files)
      .edge("directory", add_directories)
      .edge("lookup", [](const Repo& repo, const Arguments& arguments) {
        return PathLookup{&repo, resolve_path(arguments["from"].as_string(), arguments["path"].as_string())};
      });
  bindings.type<Diff>("Diff")
      .edge("baseline", &Diff::baseline)
      .edge("current", &Diff::current)
      .edge("changed_file", [](const Diff& diff) { return changed_files(diff.baseline, *diff.current); });
  bindings.type<ChangedFile>("ChangedFile")
      .property("path", &ChangedFile::path)
      .property("status", &ChangedFile::status)
      .edge("old", &ChangedFile::old_file)
      .edge("new", &ChangedFile::new_file);
}

}  // namespace

void bind_repo(engine::Bindings& bindings) {
  bind_scalars(bindings);
  bind_trees(bindings);
  bind_files(bindings);
  bind_paths(bindings);
}

}  // namespace seamlint
