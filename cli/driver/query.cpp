#include "cli/driver/query.h"

#include <unordered_set>

#include "adapters/catalog/catalog.h"
#include "adapters/core/repo/entry_points.h"
#include "base/disk.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "cli/driver/files.h"
#include "cli/driver/progress.h"
#include "cli/driver/rows.h"
#include "cli/driver/semver/pairing.h"

namespace seamlint::driver {
namespace {

struct QueryText {
  std::unique_ptr<const Source> query;
  /// Null if there are none.
  std::unique_ptr<const Source> fragments;
};

std::unique_ptr<const Source> copy_of(const QueryFile* file) {
  return file == nullptr ? nullptr
                         : std::make_unique<TextSource>(file->source().path(), std::string(file->text()));
}

QueryText read_query(const std::string& name, const LintLibrary& library) {
  if (name == "-") return {std::make_unique<TextSource>("<stdin>", read_input())};
  const std::filesystem::path path = name;
  if (const LintFile* lint = library.find(name); lint != nullptr && !exists(path)) {
    return {copy_of(lint->file), copy_of(lint->fragments)};
  }
  if (trim(name).starts_with('{'))
    throw Error("the query goes in a file", "or pipe it to `seamlint query -`");
  if (!exists(path) && !path.has_extension() && contains(name, "/") && path.is_relative()) {
    throw Error(fmt::format("there is no lint or file `{}`", name), library.suggest(name));
  }
  return {std::make_unique<TextSource>(name, read_file(path)),
          read_inside(absolute(path).parent_path(), std::string(fragments_file_name))};
}

engine::Variables read_variables(const std::vector<std::string>& arguments) {
  engine::Variables variables;
  for (const std::string& argument : arguments) {
    if (!contains(argument, "=")) {
      throw Error(fmt::format("`--arg {}` is not `NAME=JSON`", argument),
                  R"(a string needs quotes: --arg 'name="shop"')");
    }
    variables[std::string(before(argument, "="))] = after(argument, "=");
  }
  return variables;
}

ProjectOptions without_lint_checks(ProjectOptions options) {
  options.broken_lints = BrokenLints::unnoticed;
  return options;
}

/// Calls `use` with a session over one repository, and then prints the notices.
void in_session(const Project& project, const QueryRequest& request,
                const std::function<void(engine::Session&)>& use) {
  const Repo& current = request.tree.open(project.workspace());
  EntryPoints roots{.repos = {&current}};
  Pairing pairing;
  Diff diff{nullptr, &current};
  if (!request.baseline.empty()) {
    pairing = pair_packages(project, current, {.baseline = request.baseline});
    diff.baseline = pairing.baseline;
    for (const Comparison& comparison : pairing.comparisons) diff.packages.push_back(comparison.pair.get());
    if (diff.baseline == nullptr) throw Error("a query's baseline is a revision, a folder or an archive");
    roots.diffs.push_back(&diff);
  }
  engine::Session session(product_graph(), roots);
  use(session);
  flush_out();
  for (const Remark& notice : notices_of(current))
    print_error(fmt::format("notice: {}\n", printable(notice.text())));
}

}  // namespace

void query(const std::vector<ProjectOptions>& repositories, const QueryRequest& request) {
  for (const ProjectOptions& options : repositories) existing_path(options.path);
  const Project first(without_lint_checks(repositories.front()));
  const QueryText text = read_query(request.source, first.library());
  std::vector<engine::syntax::Fragment> beside;
  if (text.fragments != nullptr) beside = engine::parse_fragments(*text.fragments);
  const engine::Query compiled(product_graph(), *text.query, read_variables(request.arguments),
                               {beside, first.library().fragment_groups()});
  show_progress("running the query");

  const std::size_t limit = request.limit.value_or(SIZE_MAX);
  std::size_t count = 0;
  std::optional<RowPrinter> printer;
  if (!request.explains) printer.emplace(request.format, compiled.columns());
  std::unordered_set<std::string> seen;
  const engine::RowSink take_row = [&](std::span<const engine::Value> row) {
    if (request.is_distinct && !seen.insert(engine::Value::list(row).json()).second) return true;
    if (printer) printer->add(row);
    return ++count < limit;
  };
  const auto run = [&](engine::Session& session) {
    if (request.explains) return print_out(compiled.explain(session, take_row));
    if (limit > 0) compiled.run(session, take_row);
  };

  // One repository is open at a time. An outside adapter's own entry point needs only one.
  in_session(first, request, run);
  if (compiled.starts_at("Repo") || compiled.starts_at("Diff")) {
    for (const ProjectOptions& options : std::span(repositories).subspan(1)) {
      if (count < limit) in_session(Project(without_lint_checks(options)), request, run);
    }
  }
  if (printer) printer->finish();
  if (count == 0 && request.baseline.empty() && compiled.starts_at("Diff")) {
    print_error("notice: `Diff` is empty without `--baseline`\n");
  }
}

}  // namespace seamlint::driver
